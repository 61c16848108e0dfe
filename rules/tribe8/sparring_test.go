package tribe8_test

import (
	"testing"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

func TestThePostsSparringMatch(t *testing.T) {
	tb := boutOf(t, mana, juniper)
	tb.dice(6, 2, 2, 5, 3, 5, 4).dodged("Mana", "Juniper", "").
		want("attack attack=8 defense=6 margin=2 damage=36 wound=deep real=false", "test kind=knockout total=3 passed=true").
		sheet("Juniper", "deep=0 penalty=-2")
	tb.round().sheet("Juniper", "penalty=-2").round().sheet("Juniper", "penalty=0")
	tb.dice(6, 2, 2, 1, 6, 5).attack("Juniper", "Mana", tribe8.Attack{Defense: tribe8.Parry}).
		want("attack attack=7 defense=4 margin=3 damage=33 wound=deep real=true")
	tb.did(tb.End(), nil).sheet("Mana", "deep=1 penalty=-2")
}

func TestTheSafeMarginIsTwiceTheLevelAlone(t *testing.T) {
	tb := boutOf(t, "A: AGI +3, Melee 1, ED 2, club", "T: STA 500")
	x, err := tb.Exchange(tb.aimed("A", "T", tribe8.Attack{EmergencyDice: 2}))
	if err != nil || x.Outcome(6, 4).Real || !x.Outcome(6, 3).Real {
		t.Errorf("the safe margin is %d (%v), want 2", x.SafeMargin, err)
	}
	tb.dice(2, 2, 4, 4).attack("A", "T", tribe8.Attack{Weapon: "unarmed"}).want("attack margin=1 real=true")

	tb = seat(t, rulesWith(t, "sparring=off"), tribe8.Setup{Sparring: true}, mana, raider)
	tb.dice(6, 2, 2, 5).dodged("Mana", "Raider", "").sheet("Raider", "status=dead")
}

func TestSparringKnockoutsAreShort(t *testing.T) {
	spar := func(faces ...int) *table { return boutOf(t, mana, raider).dice(faces...).dodged("Mana", "Raider", "") }
	spar(5, 2, 2, 6, 1, 1, 4).want("attack wound=flesh").sheet("Raider", "out=4 penalty=-1 flesh=0")
	spar(6, 2, 2, 6, 2, 2, 4).want("attack wound=deep", "test total=0").sheet("Raider", "out=40 penalty=-2 deep=0")
	spar(6, 2, 2, 5, 4).want("attack wound=death", "no test").sheet("Raider", "status=unconscious out=40 penalty=-2")

	// A slip is real in every way.
	spar(6, 6, 6, 2).want("attack margin=8 real=true").sheet("Raider", "status=dead")

	tb := spar(5, 2, 2, 6, 1, 1, 1)
	tb.round().sheet("Raider", "status=unconscious").round().want("status who=Raider to=up", "turn round=3 who=Raider")
}

func TestSparringPenaltiesStackButBringNoShock(t *testing.T) {
	tb := boutOf(t, "A: Melee 5, blade (DM 25)", "T: Dodge 1/+9, Combat Sense 1, HEA +3, STA 25, Shock 3")
	for i, knockout := range []string{"test total=7", "test total=5", "test total=3"} {
		tb.dice(6, 2, 2, 2, 2, 2, 6, 2).attack("A", "T", tribe8.Attack{Modifier: 6 - 2*i}).want("attack wound=deep", knockout, "no shock")
	}
	tb.sheet("T", "status=up penalty=-6")
	tb.dice(4).did(tb.Reroll(tb.who("T")), nil).sheet("T", "score=4")
	tb.did(tb.End(), nil).sheet("T", "penalty=0")
}

func (tb *table) push(name string, levels int, force bool) *table {
	tb.t.Helper()
	return tb.did(tb.Push(tb.who(name), levels, 0, force))
}

func (tb *table) refusesPush(words, name string, levels int) {
	tb.t.Helper()
	tb.refuses(words, func() ([]encounter.Event, error) { return tb.Push(tb.who(name), levels, 0, false) })
}

func TestPushingRisksAWound(t *testing.T) {
	push := func(levels int, faces ...int) *table {
		return boutOf(t, juniper).dice(faces...).push("Juniper", levels, false)
	}
	push(1, 4, 2).want("test kind=push threshold=4 passed=true").sheet("Juniper", "str=1 ud=4 ad=5 penalty=0")
	push(2, 6, 2).want("test kind=push threshold=6 passed=true").sheet("Juniper", "str=2 ud=5 ad=6")
	push(2, 5, 2, 3, 2).want("test passed=false", "test kind=knockout total=2").sheet("Juniper", "str=2 flesh=1")
	push(1, 1, 1, 2, 2, 1).want("test fumble=true", "knockout").sheet("Juniper", "deep=1 out=600")

	tb := fightOf(t, "Waif: BLD -1, FIT -1")
	tb.refusesPush("STR 0 or more", "Waif", 2)
	tb.refusesPush("one level or two", "Waif", 3)
	tb.dice(6, 6).push("Waif", 1, false).sheet("Waif", "str=0")
	tb.refusesPush("STR 0 or more", "Waif", 2)
	seat(t, rulesWith(t, "pushing=off"), tribe8.Setup{}, mana).refusesPush("plays without", "Mana", 1)
}

func TestAPushLastsUntilItIsUsed(t *testing.T) {
	pushed := func() *table { return fightOf(t, mana, raider+", STA 100").dice(6, 6).push("Mana", 2, false) }
	pushed().dice(5, 2, 2, 6).dodged("Mana", "Raider", "").want("attack damage=20").sheet("Mana", "str=1")
	pushed().dice(4, 2).check("Mana", "STR", 6).want("test total=7").sheet("Mana", "str=1")
	pushed().check("Mana", "AGI", 6).dice(2, 2, 6, 6).dodged("Raider", "Mana", "").sheet("Mana", "str=3").round().sheet("Mana", "str=1")
}

func TestOnePushAScene(t *testing.T) {
	tb := fightOf(t, mana).dice(6, 6).push("Mana", 1, false).want("push again=false").round()
	tb.refusesPush("scene", "Mana", 1)
	tb.dice(6, 6).push("Mana", 1, true).want("push again=true")

	c := tb.who("Mana")
	outside := tribe8.NewFight(tribe8.Default(), dice.NewScript([]int{6, 6, 6, 6, 6, 6}, nil))
	for _, newScene := range []func(){func() { tb.End() }, c.EndScene, func() { tb.Begin(tribe8.Setup{}) }} {
		if _, err := outside.Push(c, 1, 0, false); err == nil {
			t.Fatal("a second push in one scene was allowed")
		}
		newScene()
		if _, err := outside.Push(c, 1, 0, false); err != nil {
			t.Fatal(err)
		}
	}
}
