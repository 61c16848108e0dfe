package oldschool_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
	"fleshwound/rules/oldschool/internal/sheettest"
)

func TestStridesEndWhereRoundsWouldWhenEffectsHaveNoDice(t *testing.T) {
	rules, random := sheettest.House(t), rand.New(rand.NewPCG(1, 2))
	natures := []string{"", ", regenerates 3", ", immune fire", ", half from fire"}
	for trial := range 2000 {
		line := fmt.Sprintf("Ogre: HD 9, hp %d%s", 1+random.IntN(400), natures[random.IntN(len(natures))])
		c := readOne(t, rules, line, []encounter.Side{encounter.Party, encounter.Foes}[random.IntN(2)])
		c.HP -= random.IntN(2) * random.IntN(c.HP)
		for i := range random.IntN(5) {
			effect := encounter.Effect{Name: fmt.Sprint(i), Rounds: random.IntN(2) * random.IntN(200), Delayed: random.IntN(8) == 0}
			if amount := (dice.Simple{Bonus: 1 + random.IntN(4)}); random.IntN(2) == 0 {
				effect.Heals = amount
			} else {
				effect.Hurts, effect.Element = amount, []string{"", "fire"}[random.IntN(2)]
			}
			c.Effects = append(c.Effects, effect)
		}
		rounds, seed, start, want := 1+random.IntN(500), [32]byte{byte(trial)}, c.Clone(), c.Clone()

		oldschool.NewFight(rules, dice.NewRandom(seed)).RoundByRound(want, rounds)
		oldschool.NewFight(rules, dice.NewRandom(seed)).Pass(c, encounter.Duration(rounds)*oldschool.RoundLength, true)
		if c.Vitals() != want.Vitals() || c.Regrowth != want.Regrowth || len(c.Effects) != len(want.Effects) {
			t.Fatalf("%s at %d hp, %d rounds under %+v:\ngot  %+v %+v\nwant %+v %+v",
				line, start.HP, rounds, start.Effects, c.Vitals(), c.Regrowth, want.Vitals(), want.Regrowth)
		}
	}
}

func TestStridesDealDamageWithTheMeanAndSpreadOfTheDice(t *testing.T) {
	const trials, rounds = 2000, 1000
	rules := sheettest.House(t)
	f, ogre := oldschool.NewFight(rules, dice.NewRandom([32]byte{1})), readOne(t, rules, "Ogre: HD 9, hp 100000", encounter.Foes)
	ogre.Effects = []encounter.Effect{{Name: "Acid", Influence: encounter.Influence{Hurts: dice.Simple{Count: 3, Sides: 6, Bonus: 1}}}}
	mean, deviation := 11.5*rounds, math.Sqrt(3*35.0/12*rounds)

	var sum, squares float64
	for range trials {
		c := ogre.Clone()
		events := f.Pass(c, rounds*oldschool.RoundLength, false)
		if told, _ := events[0].(oldschool.Damaged); len(events) != 1 || told.Damage != ogre.HP-c.HP || told.After != c.Vitals() {
			t.Fatalf("%d hp were lost, and the events are %+v", ogre.HP-c.HP, events)
		}
		off := (float64(ogre.HP-c.HP) - mean) / deviation
		sum, squares = sum+off, squares+off*off
	}
	if math.Abs(sum/trials) > 0.1 || math.Abs(squares/trials-1) > 0.1 {
		t.Errorf("in standard deviations, the mean is off by %.2f and the variance is %.2f", sum/trials, squares/trials)
	}
}

func TestFallingAndRisingAllDayIsToldOnce(t *testing.T) {
	rules := sheettest.House(t)
	troll := readOne(t, rules, "Troll: HD 6, hp 30, regenerates 3", encounter.Foes)
	troll.Effects = []encounter.Effect{{Name: "Spikes", Influence: encounter.Influence{Hurts: dice.Simple{Bonus: 50}}}}
	if events := oldschool.NewFight(rules, dice.NewRandom([32]byte{})).Pass(troll, encounter.Day, false); len(events) != 3 {
		t.Errorf("got %d events, want the damage, the fall and the rising", len(events))
	}
}
