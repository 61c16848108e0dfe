package oldschool

import (
	"fmt"
	"slices"

	"fleshwound/rules/dice"
)

// A Move is a legal way to attack.
type Move struct {
	Weapon   string
	Maneuver Maneuver
}

// Moves lists the ways in which c can attack, with the wielded weapon first.
func (r *Rules) Moves(c *Character) []Move {
	wielded := r.wielded(c)
	arms := slices.DeleteFunc(r.arms(c), func(a arm) bool { return a.name == wielded.name || a.name == unarmed })
	arms = slices.Insert(arms, 0, wielded)
	moves := make([]Move, 0, len(arms)*len(r.maneuvers))
	for i := range arms {
		for j := range r.maneuvers {
			m, with := &r.maneuvers[j], &arms[i]
			if m.Shield && i > 0 || r.barsManeuver(c, m) != unbarred {
				continue
			}
			if m.Shield {
				with = &arm{name: c.Shield.String()}
			}
			if r.barsArm(c, with, m, with.Missile) == unbarred {
				moves = append(moves, Move{with.name, *m})
			}
		}
	}
	return moves
}

// A bar is a reason why someone cannot make a move. It is put into words only
// for a move that was asked for, since most are met while listing the others.
type bar int

const (
	unbarred bar = iota
	notFighting
	wrongClass
	noShield
	notMelee
	notSettable
	outOfReach
)

// barsManeuver returns what keeps c from a maneuver with any weapon.
func (r *Rules) barsManeuver(c *Character, m *Maneuver) bar {
	switch {
	case m.Fighting && !c.Fighting && !slices.Contains(r.settings.FightingClasses, c.Class):
		return notFighting
	case len(m.Classes) > 0 && !slices.Contains(m.Classes, c.Class):
		return wrongClass
	case m.Shield && r.shieldOf(c).Pummel == dice.Simple{}:
		return noShield
	}
	return unbarred
}

// barsArm returns what keeps c from using an arm in some way from where it stands.
func (r *Rules) barsArm(c *Character, a *arm, m *Maneuver, missile bool) bar {
	reaches := a.Reach && c.Rank == 2 && r.settings.SecondRank == on
	switch {
	case missile && (m.Melee || m.Shield):
		return notMelee
	case m.Set && !a.Set:
		return notSettable
	case c.Rank > 1 && !missile && !reaches:
		return outOfReach
	}
	return unbarred
}

// refusal puts b into words. It is nil for unbarred.
func (b bar) refusal(c *Character, m *Maneuver) error {
	switch b {
	case notFighting:
		return fmt.Errorf("%s is for the fighting classes, and for anyone tagged fighting: make a standard attack", m.Name)
	case wrongClass:
		return fmt.Errorf("%s is only for the %s class: make a standard attack", m.Name, listClasses(m.Classes))
	case noShield:
		return fmt.Errorf("%s takes a shield to strike with, and %s has none", m.Name, called(c))
	case notMelee:
		return fmt.Errorf("%s is for melee: choose another weapon, or make a standard attack", m.Name)
	case notSettable:
		return fmt.Errorf("%s needs a weapon that can be set against a charge, such as a spear", m.Name)
	case outOfReach:
		return fmt.Errorf("that cannot reach from rank %d: choose another weapon, or edit the character to rank 1", c.Rank)
	}
	return nil
}
