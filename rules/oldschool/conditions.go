package oldschool

import (
	"fmt"
	"slices"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/books"
	"fleshwound/rules/internal/conditions"
	"fleshwound/rules/names"
)

// A condition is the book's, with the keys that only the old school has. Those
// are looked up when they count, and not copied to the effect.
type condition struct {
	conditions.Entry
	AC          *int        `toml:"ac"`
	RangedAC    *int        `toml:"ranged-ac"`
	Resists     string      `toml:"resists"`
	ExtraDamage dice.Simple `toml:"extra-damage"`
	Magic       bool        `toml:"magic"`
	Attacks     int         `toml:"attacks"`
}

// The conditions that the rules put on by themselves.
const (
	attachedCondition = "attached"
	fledCondition     = string(encounter.Fled)
)

// resistBonus is what resisting a kind of damage adds to saves against it.
const resistBonus = 2

const maxAttacks = 4

func (r *Rules) loadConditions(written *contents) error {
	r.conditions = map[string]*condition{}
	for _, name := range books.Names(written.Conditions) {
		c := written.Conditions[name]
		faults := []*books.Fault{books.Within("attacks", c.Attacks, 0, maxAttacks)}
		if c.AC != nil {
			faults = append(faults, books.Within("ac", *c.AC, bestAC, unarmored))
		}
		if c.RangedAC != nil {
			faults = append(faults, books.Within("ranged-ac", *c.RangedAC, bestAC, unarmored))
		}
		if err := c.Check(r.book, name); err != nil {
			return err
		}
		if err := books.Check(r.book, "conditions", name, faults...); err != nil {
			return err
		}
		c.Resists, c.Element = r.addKind(c.Resists), r.addKind(c.Element)
		r.conditions[name] = &c
	}
	return nil
}

// own says what the old school's keys do.
func (c *condition) own() (does []string) {
	if c.AC != nil {
		does = append(does, fmt.Sprintf("AC %d unless it is better", *c.AC))
	}
	if c.RangedAC != nil {
		does = append(does, fmt.Sprintf("AC %d against missiles", *c.RangedAC))
	}
	if c.Resists != "" {
		does = append(does, fmt.Sprintf("%+d to saves against %s, and 1 less from each of its dice", resistBonus, c.Resists))
	}
	if c.ExtraDamage != (dice.Simple{}) {
		does = append(does, c.ExtraDamage.String()+" more damage")
	}
	if c.Magic {
		does = append(does, "blows count as magic")
	}
	if c.Attacks > 1 {
		does = append(does, fmt.Sprintf("attacks × %d", c.Attacks))
	}
	return does
}

// conditionNamed returns the book's spelling of a condition, or "".
func (r *Rules) conditionNamed(typed string) string {
	typed = names.Fold(typed)
	if r.conditions[typed] != nil {
		return typed
	}
	for name := range r.conditions {
		if names.Fold(name) == typed {
			return name
		}
	}
	return ""
}

// Conditions returns each of the book's conditions as an effect that lasts
// until it is removed.
func (r *Rules) Conditions() (effects []encounter.Effect) {
	for _, name := range books.Names(r.conditions) {
		effects = append(effects, r.conditions[name].Effect(name))
	}
	return effects
}

// ConditionsOf names the conditions that c is in, those from injuries included.
func (r *Rules) ConditionsOf(c *Character) []string {
	list := append(c.Conditions(), r.maiming(c).conditions...)
	slices.Sort(list)
	return slices.Compact(list)
}

// under yields the book's entry for each of c's effects that has one.
func (r *Rules) under(c *Character) func(yield func(*condition) bool) {
	return func(yield func(*condition) bool) {
		for i := range c.Effects {
			if entry := r.conditions[c.Effects[i].Kind]; entry != nil && !yield(entry) {
				return
			}
		}
	}
}

func (r *Rules) resists(c *Character, kind string) bool {
	if kind == "" {
		return false
	}
	for entry := range r.under(c) {
		if entry.Resists == kind {
			return true
		}
	}
	return false
}

// impose puts c in a condition, with the Rounds, By, On and Delayed of terms.
// Of two cases of one condition the longer stands, unless each has damage to come.
func (r *Rules) impose(c *Character, name string, terms encounter.Effect) {
	effect := encounter.Effect{Name: name, Kind: name}
	if entry := r.conditions[name]; entry != nil {
		effect = entry.Effect(name)
	} else if name == fledCondition {
		effect.Condition = encounter.Fled
	}
	effect.Imposed, effect.Rounds, effect.By, effect.On, effect.Delayed = true, terms.Rounds, terms.By, terms.On, terms.Delayed

	at := slices.IndexFunc(c.Effects, func(e encounter.Effect) bool { return e.Kind == name && e.Name == name && e.Imposed })
	switch full := len(c.Effects) >= maxBorne; {
	case at < 0 && full: // a sheet full of the player's own effects is no defense
		c.Effects[max(0, slices.IndexFunc(c.Effects, func(e encounter.Effect) bool { return !e.Imposed }))] = effect
	case at < 0 || effect.Delayed && !full:
		c.Effects = append(c.Effects, effect)
	case effect.Rounds == 0, c.Effects[at].Rounds != 0 && c.Effects[at].Rounds < effect.Rounds:
		c.Effects[at] = effect
	}
}

// hindrance names the first of c's effects that forbids something, if any does.
func (c *Character) hindrance(forbids func(*encounter.Effect) bool) string {
	for i := range c.Effects {
		if e := &c.Effects[i]; forbids(e) {
			return e.Kind
		}
	}
	return ""
}

func noAttack(e *encounter.Effect) bool { return e.NoAttack }
func noSpell(e *encounter.Effect) bool  { return e.NoSpell }
