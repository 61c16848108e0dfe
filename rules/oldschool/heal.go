package oldschool

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/books"
	"fleshwound/rules/names"
	"fleshwound/rules/rulebook"
)

type spell struct {
	Source rulebook.Source `toml:"source"`
	Heals  dice.Simple     `toml:"heals"`
	Full   bool            `toml:"full"`
	Bones  bool            `toml:"bones"`
	Parts  string          `toml:"parts"`
	Raises Effect          `toml:"raises"`
	Weeks  int             `toml:"weeks"`

	name string
}

// The severed parts that a spell can restore.
const (
	freshParts = "fresh"
	anyParts   = "any"
)

func (r *Rules) loadSpells(c *contents) error {
	for _, name := range books.Names(c.Spells) {
		s := c.Spells[name]
		err := books.Check(r.book, "spells", name,
			books.OneOf("parts", s.Parts, freshParts, anyParts), books.OneOf("raises", s.Raises, Dead, Grisly), books.Within("weeks", s.Weeks, 0, maxAmount))
		if err != nil {
			return err
		}
		if s.name = name; name == "cure-serious" && r.settings.Reattach == "critical" {
			s.Parts = ""
		}
		r.spells = append(r.spells, s)
	}
	slices.SortStableFunc(r.spells, func(a, b spell) int { return cmp.Compare(a.power(), b.power()) })
	return nil
}

// power orders spells from the weakest, as far as their dice tell.
func (s spell) power() int {
	switch {
	case s.Full:
		return 3 * maxNumber
	case s.Heals == dice.Simple{}:
		return 2 * maxNumber
	}
	return s.Heals.Count*(s.Heals.Sides+1) + 2*s.Heals.Bonus
}

func (s spell) mends(c *Character, injury Injury) bool {
	if !injury.Severed {
		return s.Bones
	}
	return s.Parts == anyParts || s.Parts == freshParts && (c.Preserved || injury.Age <= ReattachWithin)
}

func (s spell) raises(c *Character) bool { return s.Raises == Grisly || s.Raises == Dead && !c.Grisly }

func (r *Rules) spellsThat(do func(spell) bool) (found []string) {
	for _, s := range r.spells {
		if do(s) {
			found = append(found, s.name)
		}
	}
	return found
}

// Spells lists the healing spells, the weakest first.
func (r *Rules) Spells() []string { return r.spellsThat(func(spell) bool { return true }) }

// Cures lists the spells that would mend one of c's injuries now.
func (r *Rules) Cures(c *Character, injury Injury) []string {
	return r.spellsThat(func(s spell) bool { return s.mends(c, injury) })
}

// Revivals lists the spells that would bring c back from death.
func (r *Rules) Revivals(c *Character) []string {
	return r.spellsThat(func(s spell) bool { return s.raises(c) })
}

// Healing is an amount of hit points, a spell, or both. An amount alone is
// mundane; with a spell it replaces the spell's dice.
type Healing struct {
	Amount *int
	Spell  string
}

// Heal heals c. Any spell stops a death clock, and mends the worst injury that it can.
func (r *Rules) Heal(c *Character, h Healing, source dice.Source) (Healed, error) {
	s, err := r.spellFor(c, h)
	if err != nil {
		return Healed{}, err
	}
	e := Healed{Who: c.Ref(), Spell: s.name, Raised: c.Dead, Saved: s.name != "" && c.DiesIn > 0}
	if e.Raised {
		c.Dead, c.Grisly, c.HP = false, false, 0
		c.Recovering = encounter.Duration(s.Weeks) * encounter.Week
	}
	if e.Saved {
		c.DiesIn = 0
	}

	var hp int
	switch {
	case h.Amount != nil:
		hp = *h.Amount
	case s.Full:
		hp = c.MaxHP - c.HP
	case s.Heals != dice.Simple{}:
		e.Throw = s.Heals.Roll(source)
		hp = e.Throw.Total
	}
	if e.Raised {
		hp = max(hp, 1)
	}
	if e.Healed = c.regain(hp); c.HP > 0 {
		c.Knockout, c.Stun = Countdown{}, Countdown{}
	}
	e.Mended = c.mend(s)
	e.Unmended, e.Recovery, e.After = slices.Clone(c.Injuries), c.Recovery(), c.vitals()
	return e, nil
}

// spellFor returns the spell of a healing that can go ahead: the zero spell, if it is mundane.
func (r *Rules) spellFor(c *Character, h Healing) (s spell, err error) {
	if h.Spell != "" {
		// The books call it Cure Light Wounds.
		at, err := names.Match("spell", strings.TrimSuffix(names.Fold(h.Spell), " wounds"), r.Spells())
		if err != nil {
			return s, err
		}
		s = r.spells[at]
	}
	onlyRaises := s.Raises != "" && !s.Full && !s.Bones && s.Parts == "" && s.Heals == dice.Simple{}
	switch {
	case h.Amount == nil && h.Spell == "":
		return s, errors.New("give an amount of hit points, or a spell such as cure-light")
	case h.Amount != nil && *h.Amount < 0:
		return s, errors.New("healing cannot be negative: use /damage to take hit points away")
	case c.Dead && len(r.Revivals(c)) == 0:
		return s, fmt.Errorf("%s is dead, and no spell in this game can change that", called(c))
	case c.Dead && !s.raises(c):
		return s, fmt.Errorf("%s is dead, and it takes %s to bring them back", called(c), names.List(r.Revivals(c), "or"))
	case onlyRaises && c.Status() < encounter.Dying:
		return s, fmt.Errorf("%s is not dead: choose a spell that heals", called(c))
	}
	return s, nil
}

// mend removes the worst injury that a spell can: a severed part before a
// bone, and then the one with the longest to go.
func (c *Character) mend(s spell) *Injury {
	worst := -1
	for i, injury := range c.Injuries {
		if s.mends(c, injury) && (worst < 0 || injury.worseThan(c.Injuries[worst])) {
			worst = i
		}
	}
	if worst < 0 {
		return nil
	}
	mended := c.Injuries[worst]
	c.Injuries = slices.Delete(c.Injuries, worst, worst+1)
	return &mended
}

func (i Injury) worseThan(other Injury) bool {
	if i.Severed != other.Severed {
		return i.Severed
	}
	return i.Recovery > other.Recovery
}
