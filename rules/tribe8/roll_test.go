package tribe8_test

import (
	"math/big"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// everyRoll calls roll with each way in which n dice can fall.
func everyRoll(n int, roll func(dice.Source)) {
	faces := make([]int, n)
	var fill func(int)
	fill = func(i int) {
		if i == n {
			roll(dice.NewScript(faces, nil))
			return
		}
		for faces[i] = 1; faces[i] <= 6; faces[i]++ {
			fill(i + 1)
		}
	}
	fill(0)
}

// The counts for results 1, 2, 3 and up. Levels 0 and 2 to 4 are as published;
// the others are k^n - (k-1)^n below six, and C(n,j) 5^(n-j) for j sixes.
func TestEveryRollGivesTheKnownCounts(t *testing.T) {
	for level, want := range [][]int64{
		{11, 9, 7, 5, 3, 1},
		{1, 1, 1, 1, 1, 1},
		{1, 3, 5, 7, 9, 10, 1},
		{1, 7, 19, 37, 61, 75, 15, 1},
		{1, 15, 65, 175, 369, 500, 150, 20, 1},
		{1, 31, 211, 781, 2101, 3125, 1250, 250, 25, 1},
		{1, 63, 665, 3367, 11529, 18750, 9375, 2500, 375, 30, 1},
	} {
		pool := tribe8.Pool{Level: level}
		got := make([]int64, len(want))
		var all int64
		everyRoll(pool.Dice(), func(source dice.Source) {
			roll := pool.Roll(source)
			got[max(roll.Total, 1)-1]++
			if all++; roll.Fumble != (roll.Total == 0) {
				t.Fatalf("%v totals %d, with fumble %t", roll.Faces, roll.Total, roll.Fumble)
			}
		})
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("level %d: %s", level, diff)
		}

		x := tribe8.Exchange{Attack: pool, Defense: tribe8.Pool{Idle: true}}
		for i, ways := range want {
			chance := x.Chance(func(o tribe8.Outcome) bool { return max(o.Attack, 1) == i+1 })
			if chance.Cmp(big.NewRat(ways, all)) != 0 {
				t.Errorf("level %d: the chance of %d is %v, want %d/%d", level, i+1, chance, ways, all)
			}
		}
	}
}

func TestTheLargestPoolsHaveExactOdds(t *testing.T) {
	x := tribe8.Exchange{Attack: tribe8.Pool{Level: 2 * tribe8.MaxLevel}, Defense: tribe8.Pool{Level: tribe8.MaxLevel}}
	if all := x.Chance(func(tribe8.Outcome) bool { return true }); all.Cmp(big.NewRat(1, 1)) != 0 {
		t.Errorf("all outcomes add up to %v", all)
	}
}

func TestOddsMatchEveryRollOfTheRealAttack(t *testing.T) {
	for _, fumble := range []string{"fumble=zero", "fumble=one"} {
		for _, maneuver := range []string{"attack", "stab", "stun"} {
			tb := seat(t, rulesWith(t, fumble), tribe8.Setup{Sparring: true}, "A: AGI +1, Melee 2, sword", "B: Dodge 1, Melee 2, knife, flesh 1")
			order := tribe8.Attack{Maneuver: maneuver}
			x, err := tb.Exchange(tb.aimed("A", "B", order))
			if err != nil {
				t.Fatal(err)
			}
			counts := map[tribe8.Outcome]int64{}
			everyRoll(4, func(source dice.Source) {
				trial := tb.Clone(dice.NewScript(source.(*dice.Script).Left(), tb.random))
				order.Attacker, order.Target = trial.Roster()[0], trial.Roster()[1]
				events, err := trial.Attack(order)
				if err != nil {
					t.Fatal(err)
				}
				counts[events[0].(tribe8.Attacked).Outcome]++
			})
			for outcome, ways := range counts {
				if got := x.Chance(func(o tribe8.Outcome) bool { return o == outcome }); got.Cmp(big.NewRat(ways, 1296)) != 0 {
					t.Errorf("%s, %s: the chance of %+v is %v, want %d/1296", fumble, maneuver, outcome, got, ways)
				}
			}
		}
	}
}

func TestChecks(t *testing.T) {
	tb := fightOf(t, mana+", Sneak 2/-3", raider)
	tb.dice(6, 6, 6).check("Mana", "melee", 9).want("test kind=skill total=10 passed=true")
	tb.dice(5, 2).check("Mana", "fitness", 7).want("test kind=ability total=7 passed=false draw=true")
	tb.dice(2, 2).check("Mana", "sne", 1).want("test total=0 fumble=false passed=false")
	tb.dice(1, 1, 1).check("Mana", "Melee", 1).want("test total=0 fumble=true passed=false draw=false")
	tb.dice(6, 6).check("Mana", "Archery", 7).want("test total=8 passed=true")
	tb.dice(6, 1).check("Mana", "0/+5", 1).want("test total=0 fumble=true")
	tb.edit("Mana", "flesh 1, deep 1").dice(6).check("Mana", "1/+0", 2).want("test total=3")

	for what, words := range map[string]string{"Juggling": "0/+1", "11/+0": "0 to 10", "2/x": "like 3/+2", "A": "could be"} {
		tb.refuses(words, func() ([]encounter.Event, error) {
			_, err := tb.Check(tribe8.Check{Who: tb.who("Mana"), What: what, EmergencyDice: 1}, 4)
			return nil, err
		})
	}
}

func TestAFumbleCanCountAsOne(t *testing.T) {
	tb := seat(t, rulesWith(t, "fumble=one"), tribe8.Setup{}, mana, raider)
	tb.dice(1, 1, 1).check("Mana", "Melee", 2).want("test total=3 passed=true")
	tb.dice(1, 1, 1, 3).dodged("Mana", "Raider", "").want("attack attack=3 defense=3")
}

func TestEmergencyDice(t *testing.T) {
	tb := fightOf(t, mana, raider)
	tb.dice(2, 2, 2, 4, 6).attack("Mana", "Raider", tribe8.Attack{EmergencyDice: 1, Defense: tribe8.Dodge}).want("attack attack=6").sheet("Mana", "ed=1")
	tb.refusesAttack("too few", "Mana", "Raider", tribe8.Attack{EmergencyDice: 2})

	// One die lifts the unskilled to level 1.
	test, err := tb.dice(5).Check(tribe8.Check{Who: tb.who("Mana"), What: "Archery", EmergencyDice: 1}, 4)
	tb.did([]encounter.Event{test}, err).want("test total=7").sheet("Mana", "ed=0")
}

func TestAnOpposedRollNeedsNoSheets(t *testing.T) {
	fight := tribe8.NewFight(tribe8.Default(), dice.NewScript([]int{6, 2, 2, 5, 3, 6, 2, 2, 5, 3}, nil))
	for _, test := range []struct {
		multiplier int
		thresholds tribe8.Thresholds
		want       string
	}{{18, tribe8.Thresholds{18, 30, 55}, "margin=2 damage=36 wound=deep"}, {18, tribe8.Thresholds{}, "damage=36 wound=none"}} {
		got, err := fight.Oppose(tribe8.Check{What: "3/+2"}, tribe8.Skill{Level: 2, Bonus: 1}, test.multiplier, test.thresholds)
		if err != nil || !hasFields(marshal(t, got), test.want) {
			t.Errorf("got %s, %v; want %s", marshal(t, got), err, test.want)
		}
	}
}
