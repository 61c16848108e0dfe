package tribe8

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/statline"
)

// StatLine returns a line that [Rules.Read] reads back as c, wounds and all.
// It leaves out their effects and their place in a fight.
func (r *Rules) StatLine(c *Character) string {
	items := slices.Concat(c.traitItems(), r.gearItems(c), c.stateItems(), statline.CommonItems(&c.Combatant))
	name := statline.Heading(&c.Combatant)
	if count, _, err := statline.Head(c.Name); count > 0 || err != nil {
		name = "1x x " + c.Name // or its first word would be read as a count
	}
	return strings.TrimSpace(name + ": " + strings.Join(items, ", "))
}

func (c *Character) traitItems() (items []string) {
	for _, t := range append(Attributes(), STR, HEA) {
		if n, ok := c.Stated[t]; ok {
			items = append(items, fmt.Sprintf("%s %+d", t, n))
		}
	}
	for _, s := range c.Skills {
		items = append(items, s.String())
	}
	for _, t := range []Trait{STA, UD, AD, Shock} {
		if n, ok := c.Stated[t]; ok {
			items = append(items, fmt.Sprintf("%s %d", t, n))
		}
	}
	if c.StatedThresholds != (Thresholds{}) {
		items = append(items, "thresholds "+c.StatedThresholds.String())
	}
	return items
}

// gearItems names what the book still lists, and describes the rest.
func (r *Rules) gearItems(c *Character) (items []string) {
	add := func(name string, listed bool, figures []string) {
		if !listed {
			name += " (" + strings.Join(figures, ", ") + ")"
		}
		items = append(items, name)
	}
	for _, w := range c.Weapons {
		_, inBook := r.weapons[w.Name]
		add(w.Name, w.Listed && inBook, r.weaponDetails(w))
	}
	if s := c.Shield; s.Name != "" {
		_, inBook := r.shields[s.Name]
		figures := s.Figures()
		if !namesShield(s.Name) {
			figures = append(figures, "shield")
		}
		add(s.Name, s.Listed && inBook, figures)
	}
	for _, a := range c.Armor {
		figures := present(when(a.Rating != 0 || a.Name != plainArmor, fmt.Sprintf("armor %d", a.Rating)), signed("ENC", a.Encumbrance))
		if _, inBook := r.armor[a.Name]; a.Name == plainArmor {
			items = append(items, figures...)
		} else {
			add(a.Name, a.Listed && inBook, figures)
		}
	}
	return items
}

// weaponDetails is a weapon's figures, and whatever else keeps its name from
// misleading the reader.
func (r *Rules) weaponDetails(w Weapon) []string {
	details := w.Figures()
	if w.Kind == "" && r.usualKind(w.Name) != "" {
		details = append(details, "plain")
	}
	if w.Skill == "" && r.usualSkill(w.Name, w.Damage) != "" {
		details = append(details, Melee)
	}
	if _, isShield := lookUp(r.shields, w.Name); isShield || namesShield(w.Name) {
		details = append(details, "weapon")
	}
	return details
}

// Figures lists w's figures as a stat line's brackets have them.
func (w Weapon) Figures() []string {
	skill := w.Skill
	if skill != "" && (Skill{Name: skill}).attribute() == "" {
		skill = "skill " + skill
	}
	return present(w.Damage.String(), string(w.Kind), signed("ACC", w.Accuracy), signed("Parry", w.Parry),
		skill, when(w.Ranged, "ranged"), when(w.Set, "set"))
}

// Figures lists s's figures as a stat line's brackets have them.
func (s Shield) Figures() []string {
	return present(fmt.Sprintf("DM %d", s.DM), signed("Parry", s.Parry), s.Material)
}

func (c *Character) stateItems() []string {
	items := present(
		when(c.EmergencyDice > 0, fmt.Sprintf("ED %d", c.EmergencyDice)),
		when(c.DefenseDice != 0, fmt.Sprintf("ED on defense %d", c.DefenseDice)),
		when(c.KnockoutDie, "ED on knockout"),
		when(c.Defense != "", "defense "+string(c.Defense)),
		when(c.Flesh > 0, fmt.Sprintf("flesh %d", c.Flesh)),
		when(c.Deep > 0, fmt.Sprintf("deep %d", c.Deep)),
		when(c.Stable, "stable"),
		when(c.Care.Sinking, "sinking"),
		when(c.Dead, "dead"),
		when(c.Out > 0, "unconscious "+encounter.Count(c.Out.In(RoundLength), "round")),
		when(c.Pushed && c.Push == 0, "pushed"),
		signed("pushed", c.Push),
	)
	for _, t := range c.Care.Treated {
		items = append(items, t.String())
	}
	for _, p := range c.Passing {
		penalty := when(p.Cause == Sparring, fmt.Sprintf("%d, ", p.Penalty))
		items = append(items, fmt.Sprintf("%s (%s%s)", p.Cause, penalty, encounter.Count(p.Rounds, "round")))
	}
	return items
}

func when(holds bool, text string) string {
	if holds {
		return text
	}
	return ""
}

func signed(label string, n int) string { return when(n != 0, fmt.Sprintf("%s %+d", label, n)) }

func present(items ...string) []string {
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}
