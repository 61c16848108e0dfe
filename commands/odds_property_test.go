package commands

import (
	"fmt"
	"math/big"
	"testing"

	"fleshwound/commands/internal/system"
	cantons "fleshwound/commands/internal/systems/oldschool"
	silhouette "fleshwound/commands/internal/systems/tribe8"
	"fleshwound/rules/dice"
	"fleshwound/rules/oldschool"
	"fleshwound/rules/tribe8"
)

// An odometer is dice that go through every way in which they can fall.
type odometer struct {
	faces, sides []int
	next         int
	// most is how many dice vary. Any after them show their highest face.
	most int
}

func (o *odometer) Roll(sides int) int {
	if o.next == o.most {
		return sides
	}
	if o.next == len(o.faces) {
		o.faces, o.sides = append(o.faces, 1), append(o.sides, sides)
	}
	o.next++
	return o.faces[o.next-1]
}

// everyRoll calls play once for each fall of its dice, and adds up the values
// that it returns, each weighted by its chance.
func everyRoll(most int, play func(dice.Source) []int) (means []*big.Rat) {
	for o := (&odometer{most: most}); ; {
		o.next = 0
		values, ways := play(o), int64(1)
		for _, sides := range o.sides {
			ways *= int64(sides)
		}
		for i, value := range values {
			if i == len(means) {
				means = append(means, new(big.Rat))
			}
			means[i].Add(means[i], big.NewRat(int64(value), ways))
		}
		last := len(o.faces) - 1
		for last >= 0 && o.faces[last] == o.sides[last] {
			last--
		}
		if last < 0 {
			return means
		}
		o.faces, o.sides = o.faces[:last+1], o.sides[:last+1]
		o.faces[last]++
	}
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// duel returns a fight between two foes, with the prospects of the first
// against the second.
func duel(t *testing.T, lines ...string) (system.Scene, system.Prospects) {
	fight := newGroup(t, lines...).call("/odds fight").Fight()
	prospects, err := fight.Scene.Prospects(fight.Roster[0], fight.Roster[1], "", system.View{GM: true})
	if err != nil {
		t.Fatal(err)
	}
	return fight.Scene, prospects
}

func TestOldSchoolOddsEqualEveryRollOfTheRealAttack(t *testing.T) {
	for seed := range 12 {
		m := newMonkey(seed)
		attacker := oneOf(m, "Fighter 2, hp 9, STR 17, spear, small shield", "Elf 1, hp 5, STR 4, dirk", "HD 3, Att 2 x claw (1d3)", "HD 2, D 1-2/2-4")
		foes := fmt.Sprintf("A: %s | B: AC %d, hp %d, nonlethal %d", attacker, m.IntN(12)-2, 3+m.IntN(5), m.IntN(2))
		lines := []string{"/fight start foes:" + foes, fmt.Sprint("/effect add target:A name:Luck attack:", m.IntN(7)-3)}
		if m.IntN(4) == 0 {
			lines = append(lines, "/effect add target:B name:Asleep status:helpless")
		}
		scene, prospects := duel(t, lines...)
		for i, move := range prospects.Moves {
			var plan oldschool.Plan
			want := everyRoll(-1, func(source dice.Source) []int {
				f := cantons.Fight(scene).Clone(source)
				target, was := f.Roster[1], f.Roster[1].Status()
				a := oldschool.Attack{Attacker: f.Roster[0], Target: target, Maneuver: move.Maneuver, Free: true}
				plan, _ = f.Plan(a)
				hp := target.HP
				if _, err := f.Attack(a); err != nil {
					t.Fatal(err)
				}
				return []int{oneIf(target.HP < hp), hp - target.HP, oneIf(target.Status() != was)}
			})
			odds, err := plan.Odds(cantons.Fight(scene).Roster[1])
			if got := []*big.Rat{odds.Hit, odds.Damage, odds.Drop}; err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s, %s: odds %v (%v), want %v", foes, move.Maneuver, got, err, want)
			}
			if got := prospects.Tables[0].Moves[i]; got[0] != system.Percent(want[0]) || got[1] != want[1].FloatString(1) || got[2] != system.Percent(want[2]) {
				t.Errorf("%s, %s: the row is %v, want %v", foes, move.Maneuver, got, want)
			}
		}
	}
}

func TestTribe8OddsEqualEveryRollOfTheRealAttack(t *testing.T) {
	for seed := range 6 {
		m := newMonkey(seed)
		foes := fmt.Sprintf("A: Melee %d, AGI %+d, %s | B: Dodge %d, Melee 1, armor %d, flesh %d, club",
			m.IntN(3), m.IntN(4)-1, oneOf(m, "sword", "club, wood shield (DM 3)"), 1+m.IntN(2), m.IntN(6), m.IntN(2))
		scene, prospects := duel(t, fmt.Sprintf("/fight start system:tribe8 sparring:%t foes:%s", seed%2 == 0, foes))
		for i, move := range prospects.Moves {
			want := everyRoll(4, func(source dice.Source) []int { // attack and defense come first
				f := silhouette.Fight(scene).Clone(source)
				events, err := f.Attack(tribe8.Attack{Attacker: f.Roster()[0], Target: f.Roster()[1], Maneuver: move.Maneuver})
				if err != nil {
					t.Fatal(err)
				}
				e := events[0].(tribe8.Attacked)
				values := []int{oneIf(!e.Hit), 0, 0, 0, 0, oneIf(f.Roster()[1].Dead || f.Roster()[1].WoundPenalty() < silhouette.Fight(scene).Roster()[1].WoundPenalty())}
				values[1+e.Wound] = oneIf(e.Hit)
				return values
			})
			for column, got := range prospects.Tables[0].Moves[i] {
				if got != system.Percent(want[column]) {
					t.Errorf("%s, %s: %s is %s, want %s", foes, move.Maneuver, prospects.Figures[column], got, want[column])
				}
			}
		}
	}
}
