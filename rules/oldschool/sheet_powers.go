package oldschool

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A Power is one of the book's powers, on the terms that a stat line gives it.
type Power struct {
	Name string `json:"name"`
	// Amount replaces the dice of its damage or its drain.
	Amount dice.Simple `json:"amount,omitzero"`
	// Save is added to the victim's save.
	Save int    `json:"save,omitempty"`
	Kind string `json:"kind,omitempty"`
	// Spares is the class or tag that it does not work on.
	Spares string `json:"spares,omitempty"`
	// Lasts replaces how long its conditions do.
	Lasts string `json:"lasts,omitempty"`
}

// String returns the power as a stat line has it: "breath (3d6, cold)".
func (p Power) String() string {
	var terms []string
	add := func(given bool, term string) {
		if given {
			terms = append(terms, term)
		}
	}
	add(p.Amount != dice.Simple{}, p.Amount.String())
	add(p.Kind != "", p.Kind)
	add(p.Save != 0, fmt.Sprintf("save %+d", p.Save))
	add(p.Spares != "", "not "+p.Spares)
	add(p.Lasts != "", p.Lasts)
	if terms == nil {
		return p.Name
	}
	return p.Name + " (" + strings.Join(terms, ", ") + ")"
}

// A SaveDue is a save against a power that has been asked for and not made.
type SaveDue struct {
	Power  Power        `json:"power"`
	By     encounter.ID `json:"by,omitempty"`
	Level  int          `json:"level,omitempty"`
	Damage *dice.Throw  `json:"damage,omitempty"`
}

// OwesSave reports whether c has been asked for a save, and has yet to make it.
func (c *Character) OwesSave() bool { return len(c.SavesDue) > 0 && !c.Dead }

// strikePowers returns the powers that a strike's hit works, and the words that are left to the GM.
func (r *Rules) strikePowers(s *Strike) (powers []Power, unread string) {
	lost := func(p Power) bool { return r.powers[p.Name] == nil }
	if len(s.Powers) == 0 || r.settings.Powers == off || slices.ContainsFunc(s.Powers, lost) {
		return nil, s.Extra
	}
	return s.Powers, s.Unread
}

// strikeUse returns the power that a strike stands for, if the book has it.
func (r *Rules) strikeUse(s *Strike) *Power {
	if s.Use == nil || !r.isUsed(s.Use) {
		return nil
	}
	return s.Use
}

// usesLeft reports whether c can use a power again today.
func (r *Rules) usesLeft(c *Character, p *Power) bool {
	uses := r.powers[p.Name].Uses
	return uses == 0 || c.spent(p.Name) < uses
}
