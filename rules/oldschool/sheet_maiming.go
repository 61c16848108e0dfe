package oldschool

import (
	"slices"
	"strings"

	"fleshwound/rules/encounter"
)

// A maiming is what someone's injuries come to.
type maiming struct {
	melee, missile encounter.Modifiers
	handsLost      int
	lame           bool
	conditions     []string
}

func (r *Rules) maiming(c *Character) (m maiming) {
	if len(c.Injuries) == 0 || r.settings.Maiming == off {
		return m
	}
	for i := range r.parts {
		p := &r.parts[i]
		lost, injury := p.lost(c.Injuries)
		if lost == 0 {
			continue
		}
		m.melee.Add(injury.String(), p.Melee)
		m.missile.Add(injury.String(), p.Missile)
		m.lame = m.lame || p.Lame
		if p.Hand {
			m.handsLost += lost
		}
		if lost > 1 && p.Both != "" {
			m.conditions = append(m.conditions, p.Both)
		}
	}
	return m
}

// lost counts the sides on which a part is lost or broken, and returns one such
// injury. A left arm and a left hand are one side.
func (p *partEntry) lost(injuries []Injury) (count int, example Injury) {
	var left, right bool
	for _, injury := range injuries {
		part := strings.ToLower(injury.Part)
		rest, isLeft := strings.CutPrefix(part, "left ")
		rest, isRight := strings.CutPrefix(rest, "right ")
		if !slices.Contains(p.Covers, rest) && !slices.Contains(p.Covers, part) {
			continue
		}
		if !isLeft && !isRight || isLeft && !left || isRight && !right {
			count++
		}
		left, right, example = left || isLeft, right || isRight, injury
	}
	return count, example
}

// barsMaimed returns the injury that keeps someone from a move.
func (r *Rules) barsMaimed(m *maiming, with *arm, move *Maneuver) bar {
	switch {
	case m.lame && (move.Charge || move.Flees):
		return lamed
	case move.Flees:
	case r.blinds(m.conditions):
		return blinded
	case m.handsLost > 1 && with.held:
		return noArms
	case m.handsLost > 0 && (with.TwoHanded || move.Shield):
		return oneArm
	}
	return unbarred
}

// blinds reports whether any of the conditions that injuries bring forbids attacks.
func (r *Rules) blinds(conditions []string) bool {
	return slices.ContainsFunc(conditions, func(name string) bool { return r.conditions[name].NoAttack })
}

// Blinded reports whether c's injuries leave it unable to see.
func (r *Rules) Blinded(c *Character) bool { return r.blinds(r.maiming(c).conditions) }

// Handicaps says what c's injuries do to it in a fight.
func (r *Rules) Handicaps(c *Character) (list []string) {
	m := r.maiming(c)
	return m.words()
}

func (m *maiming) words() (list []string) {
	add := func(applies bool, words string) {
		if applies {
			list = append(list, words)
		}
	}
	add(m.handsLost == 1, "no two-handed weapon or shield")
	add(m.handsLost > 1, "no weapon or shield")
	add(m.melee.Sum() != 0, signed(m.melee.Sum())+" to hit in melee")
	add(m.missile.Sum() != 0, signed(m.missile.Sum())+" to hit with missiles")
	add(m.lame, "no charge or retreat")
	return append(list, m.conditions...)
}
