package tribe8

import (
	"slices"

	"fleshwound/rules/encounter"
)

// Targets lists everyone whom d names.
func (d Declaration) Targets() (targets []encounter.ID) {
	if d.Target == 0 {
		return nil
	}
	targets = append(targets, d.Target)
	for _, other := range d.Others {
		if other != 0 {
			targets = append(targets, other)
		}
	}
	return targets
}

// At returns d aimed at the first [MaxActions] of some targets, and no others.
func (d Declaration) At(targets ...encounter.ID) Declaration {
	d.Target, d.Others = 0, [MaxActions - 1]encounter.ID{}
	if len(targets) > 0 {
		d.Target = targets[0]
		copy(d.Others[:], targets[1:])
	}
	return d
}

func (f *Fight) standing(who encounter.ID) bool {
	c, ok := f.roster.Find(who)
	return ok && encounter.Standing(c)
}

func (f *Fight) fallen(who encounter.ID) bool { return !f.standing(who) }

// pendingTargets lists the declared targets that c has yet to attack, or all of
// them once each has been.
func (c *Character) pendingTargets() (pending []encounter.ID) {
	targets := c.Declared().Targets()
	for i, target := range targets {
		if c.Round.Struck&(1<<i) == 0 {
			pending = append(pending, target)
		}
	}
	if pending == nil {
		return targets
	}
	return pending
}

// NextTarget returns whom c's declaration has them attack next, if anyone.
func (f *Fight) NextTarget(c *Character) encounter.ID {
	if c.Round.Earlier != nil {
		then := *c
		then.Round = *c.Round.Earlier
		c = &then
	}
	d := c.Declared()
	if d.Others[0] == 0 {
		return d.Target
	}
	targets := append(c.pendingTargets(), d.Targets()...)
	if at := slices.IndexFunc(targets, f.standing); at >= 0 {
		return targets[at]
	}
	return d.Target
}

// Departs reports whether an attack is something other than what c declared.
// The target may be nil.
func (f *Fight) Departs(c *Character, maneuver string, target *Character) bool {
	switch d := c.Declared(); {
	case !d.Made():
		return false
	case d.Text != "", !f.rules.sameAction(d.Maneuver, maneuver):
		return true
	case target == nil, d.Target == 0, slices.Contains(d.Targets(), target.ID):
		return false
	}
	return !slices.ContainsFunc(c.pendingTargets(), f.fallen)
}

// sameAction reports whether a maneuver carries out the one declared. A plain
// attack does that for one that only adds speed to it.
func (r *Rules) sameAction(declared, used string) bool {
	if declared == used {
		return true
	}
	m := r.maneuver(declared)
	return used == PlainAttack && m != nil && m.Speed != "" && m.Effect == "" && m.Figures() == ""
}
