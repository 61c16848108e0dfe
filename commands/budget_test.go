package commands_test

import (
	"context"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/wire"
)

const tooMuchWork = "more work than one command may do"

// stormFight is a mage, whose turn it is and whose spell takes 32,000 dice a target, against some characters.
func stormFight(t *testing.T, characters int) *playtest.Group {
	return versus(partyOf(t, "oldschool", storm, characters, giantLine), "Mage: HD 40, hp 9, spells (storm)", "foes")
}

func TestTooMuchWorkIsRefusedAndCanBeDoneInParts(t *testing.T) {
	g := stormFight(t, 90)
	g.Refused("/cast who:Mage spell:storm level:40 target:party", tooMuchWork+", so nothing has changed: do it for fewer combatants")
	g.Do("/cast who:Mage spell:storm level:40 target:Hero1, Hero2")
}

func TestTooMuchTimeIsRefusedAndCanBePassedInParts(t *testing.T) {
	g := afflict(partyOf(t, "oldschool", "", 10, giantLine+", half from fire"), "party", "status:burning")
	g.Refused("/time pass:2 days", "pass less time at once")
	g.Do("/time pass:1 hour")
}

func TestDaysPassUnderTheLargestEffects(t *testing.T) {
	g := afflict(partyOf(t, "oldschool", "", 20, giantLine), "party", "each-round:100d6", "each-round:-100d6")
	if words := g.Do("/time pass:2 days").Cards[0].Words(); !strings.Contains(words, "Time passes: 2 days") {
		t.Errorf("the card reads %q", words)
	}
}

func TestAForecastThatCannotFinishOneFightIsRefused(t *testing.T) {
	g := versus(partyOf(t, "oldschool", storm, 50, giantLine), "50 Mage: HD 40, hp 1000000, spells (storm)", "foes")
	g.Refused("/odds fight", "too much work to play out even once")
}

func TestStoppingEndsHeavyWorkAndFinishesLight(t *testing.T) {
	g := stormFight(t, 5)
	stopping, stop := context.WithCancel(t.Context())
	stop()
	ctx, before := commands.WindDown(t.Context(), stopping), g.Records()
	for _, line := range []string{"/cast who:Mage spell:storm level:40 target:party", "/odds fight"} {
		if reply := g.Service.Run(ctx, g.Request(line)); !strings.Contains(reply.Refusal, "The bot stopped") || reply.Fault != nil {
			t.Errorf("%s: refusal = %q, fault = %v", line, reply.Refusal, reply.Fault)
		}
	}
	if diff := cmp.Diff(before, g.Records()); diff != "" {
		t.Errorf("the game changed:\n%s", diff)
	}
	g.Accepted("a light command", g.Service.Run(ctx, g.Request("/damage target:Hero1 amount:2d6")))
}

// cancelingDice end a context with their first die, and count the rest.
type cancelingDice struct {
	cancel context.CancelFunc
	rolled int
}

func (d *cancelingDice) Roll(int) int {
	d.cancel()
	d.rolled++
	return 1
}

func TestACanceledCommandRollsNoMoreAndChangesNothing(t *testing.T) {
	g := stormFight(t, 5)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	source, before := &cancelingDice{cancel: cancel}, g.Records()
	reply := commands.New(g.Store, commands.Options{Dice: source}).Run(ctx, g.Request("/cast who:Mage spell:storm level:40 target:party"))
	if !strings.Contains(reply.Refusal, "The bot stopped") || source.rolled != 1 {
		t.Errorf("refusal = %q after %d dice", reply.Refusal, source.rolled)
	}
	if diff := cmp.Diff(before, g.Records()); diff != "" {
		t.Errorf("the game changed:\n%s", diff)
	}
}

func TestAChartRowDoesNotSetItselfOff(t *testing.T) {
	for _, effects := range []string{`"burning for 2 rounds"`, `"burning for 2 rounds", "seared for 2 rounds"`} {
		g := partyOf(t, "oldschool", chartOf(effects), 1, "Fighter 1, hp 1")
		g.Do("/damage target:Hero1 amount:5")
		if got, want := chartRolls(g.Do("/time pass:2 days")), 2*strings.Count(effects, "for"); got != want {
			t.Errorf("%s: %d rolls on the chart, want %d", effects, got, want)
		}
		if got := chartRolls(g.Do("/time pass:2 days")); got != 0 {
			t.Errorf("%s: %d rolls on the chart once it is over", effects, got)
		}
	}
}

func TestAnEffectWithNoEndCallsForADozenRollsOnAChartThatNeverKills(t *testing.T) {
	g := partyOf(t, "oldschool", chartOf(`"burning"`), 1, "Fighter 1, hp 1")
	g.Do("/effect add target:Hero1 name:Acid each-round:2")
	if got := chartRolls(g.Do("/time pass:2 days")); got != 12 {
		t.Errorf("%d rolls on the chart, want 12", got)
	}
}

func chartRolls(reply wire.Reply) (n int) {
	for _, event := range reply.Events {
		if event.Type() == "chart" {
			n++
		}
	}
	return n
}
