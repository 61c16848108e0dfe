package oldschool

import "fleshwound/rules/encounter"

// PlayOut fights on until one side has nobody standing, and returns the other,
// or "" if that takes more than [encounter.MaxPlayout] rounds. Everyone makes
// standard attacks on one enemy until it falls, the front rank first. Nobody
// heals, flees or checks morale.
func (f *Fight) PlayOut() encounter.Side {
	for last := f.Round + encounter.MaxPlayout; f.Round < last; f.Next() {
		for _, c := range f.Roster {
			if f.Up.holds(c) && !c.Bout.Acted && !c.Bout.Done && encounter.Standing(c) {
				f.attackUnbidden(c)
			}
		}
		if victor, over := f.Roster.Victor(); over {
			return victor
		}
	}
	return ""
}

func (f *Fight) attackUnbidden(c *Character) {
	target, ok := f.Roster.Quarry(&c.Combatant, func(enemy *Character) bool { return enemy.Rank <= 1 }, f.source.Roll)
	if !ok {
		target, ok = f.Roster.Quarry(&c.Combatant, func(*Character) bool { return true }, f.source.Roll)
	}
	if !ok {
		return
	}
	a := Attack{Attacker: c, Target: target, Harm: Harm{Unasked: true}}
	if _, err := f.Attack(a); err == nil {
		return
	}
	// What they hold does not reach from where they stand. Something else may.
	for _, a.Weapon = range f.rules.Arms(c) {
		if _, err := f.Attack(a); err == nil {
			return
		}
	}
}
