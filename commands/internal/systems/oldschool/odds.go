package oldschool

import (
	"cmp"
	"fmt"
	"strconv"

	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func (s scene) Prospects(attacker, target encounter.Member, weapon string, view system.View) (system.Prospects, error) {
	p := system.Prospects{
		Figures: []string{"hit", "mean", "drop", "AC"},
		Key:     "The chance to hit, the mean damage with misses counted, the chance to drop the target, and the attacker's own AC afterward.",
	}
	if view.Knows(target.Self().Ref()) {
		return p, s.weigh(&p, "", oldschool.Attack{Attacker: Character(attacker), Target: Character(target), Weapon: weapon})
	}
	for _, foe := range []struct{ ac, hp int }{{7, 4}, {5, 9}, {3, 18}} {
		standIn := &oldschool.Character{Combatant: system.StandIn(target), StatedAC: &foe.ac, Health: oldschool.Health{HP: foe.hp, MaxHP: foe.hp}}
		against := fmt.Sprintf("AC %d and %d hp", foe.ac, foe.hp)
		if err := s.weigh(&p, against, oldschool.Attack{Attacker: Character(attacker), Target: standIn, Weapon: weapon}); err != nil {
			return p, err
		}
	}
	return p, nil
}

// weigh adds a table with the figures of each legal maneuver.
func (s scene) weigh(p *system.Prospects, against string, a oldschool.Attack) (refusal error) {
	table := system.Table{Against: against}
	p.Moves = nil
	for _, m := range s.rules.Maneuvers() {
		a.Maneuver = m.Name
		plan, err := s.fight.Plan(a)
		if err != nil {
			refusal = cmp.Or(refusal, err)
			continue
		}
		odds, err := plan.Odds(a.Target)
		if err != nil {
			return err
		}
		p.Moves = append(p.Moves, system.Move{Weapon: plan.Weapon, Maneuver: m.Name, Hint: m.Summary})
		table.Moves = append(table.Moves, []string{
			system.Percent(odds.Hit), odds.Damage.FloatString(1), system.Percent(odds.Drop), strconv.Itoa(s.fight.ACAfter(a.Attacker, &plan)),
		})
	}
	// A pummel needs no weapon, so it alone says nothing of the one asked about.
	if table.Moves == nil || a.Weapon != "" && p.Moves[0].Maneuver != s.rules.Maneuvers()[0].Name {
		return refusal
	}
	p.Tables = append(p.Tables, table)
	return nil
}

func (s scene) PlayOut(source dice.Source) system.Ending {
	twin := s.fight.Clone(source)
	ending := system.Ending{Victor: twin.PlayOut(), Round: twin.Round, Fates: make([]system.Fate, len(twin.Roster))}
	for i, c := range twin.Roster {
		was := s.fight.Roster[i]
		ending.Fates[i] = system.Fate{Status: c.Status(), Maimed: len(c.Injuries) > len(was.Injuries) || c.Scars > was.Scars}
	}
	return ending
}

func (scene) Tactics() string {
	return "Everyone makes standard attacks on one enemy, picked at random from the front rank, until it falls. Nobody casts, heals, flees or checks morale. A lasting injury is a broken bone, a lost part or a scar."
}
