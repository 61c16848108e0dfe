package commands

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// figures returns the words of a reply with the padding of its tables removed.
func (g *group) figures(line string) string {
	g.t.Helper()
	return strings.Join(strings.Fields(g.seenBy(g.user, g.do(line))), " ")
}

func wantWords(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in: %s", want, got)
		}
	}
}

func TestOldSchoolAttackOdds(t *testing.T) {
	g := goblinFight(t)
	// Brom needs 12 at +2 for 1d6+3, which always drops 4 hp. A pummel's 1d4+2 does on a 2.
	wantWords(t, g.figures("/odds attack who:Brom target:Goblin 1"),
		"B All-out: rapier · +1 to hit, own AC 2 worse", "D Pummel", "hit 55% 60% 45% 55% mean 3.6 3.9 2.9 2.5 drop 55% 60% 45% 41% AC 4 6 3 4")
	g.refused("/odds attack who:Brom target:Goblin 1 weapon:axe", "weapon")
	g.as("bob").refused("/odds attack who:Brom target:Goblin 1", "not yours")
}

func TestTribe8AttackOdds(t *testing.T) {
	g := newGroup(t, "/fight start sparring:true foes:Ash: Melee 1, blade (DM 13, slashing) | Birch: Dodge 1")
	// One die against one: 15 rolls in 36 hit. A fumble totals 0, so the margins
	// are 1 in four of them, 2 in four, 3 in three and 4 to 6 in four.
	wantWords(t, g.figures("/odds attack who:Ash target:Birch"), "A Attack: blade", "C Stab: blade",
		"miss 58%", "none 0%", "Flesh 11%", "Deep 19%", "Death 11%", "real 19%")
}

func TestAPlayersOddsAreTheSameWhateverTheFoesNumbers(t *testing.T) {
	for name, test := range map[string]struct {
		start       func(testing.TB) *group
		foe, change string
	}{
		"old school": {goblinFight, "Goblin 1", "AC -2, hp 900, shield"},
		"Tribe 8":    {raiderFight, "Raider", "Dodge 5, BLD +4, armor 20, flesh 1, defense parry"},
	} {
		g := test.start(t)
		line := "/odds attack target:" + test.foe
		before := g.as("alice").figures(line)
		g.as("gm").do(fmt.Sprintf("/character edit who:%s stats:%s", test.foe, test.change))
		g.do("/effect add name:Warded defense:3 target:" + test.foe)
		if after := g.as("alice").figures(line); after != before || !strings.Contains(after, "Against") {
			t.Errorf("%s: the odds were\n%s\nand are\n%s", name, before, after)
		}
		g.as("gm").do("/rules set setting:foe-numbers value:shown")
		if shown := g.as("alice").figures(line); strings.Contains(shown, "Against") {
			t.Errorf("%s: with the numbers shown, the odds still use stand-ins: %s", name, shown)
		}
	}
}

func TestAForecastIsPrivateAndChangesNothing(t *testing.T) {
	for _, g := range []*group{goblinFight(t), raiderFight(t)} {
		g.do("/fight add foes:Zorlurker: hidden, " + g.anyStats())
		before := g.records()
		reply := g.do("/odds fight")
		g.wantSeen("gm", reply, "The party wins", "lasting injury", "19 times in 20")
		g.wantUnseen("alice", reply)
		if diff := cmp.Diff(before, g.records()); diff != "" || reply.DiceUsed != 0 {
			t.Errorf("it rolled %d dice, and changed:\n%s", reply.DiceUsed, diff)
		}
		g.do("/effect add target:foes name:Routed status:fled")
		g.refused("/odds fight", "each side")
	}
}

// forecast plays the group's fight out so many times.
func (g *group) forecast(fights int) forecast {
	c := g.call("/odds fight")
	return forecastOf(c.Fight().Scene, len(c.Fight().Roster), dice.NewRandom([32]byte{}), func() bool { fights--; return fights > 0 })
}

func TestAForecastAgreesWithADuelWorkedByHand(t *testing.T) {
	// Each kills on any hit, half the time. Ulf strikes first in round 1, and
	// after that it is even: he wins 1/2 + 1/4 × 1/2 of the time.
	g := newGroup(t, "/character add stats:Ulf: hp 1, AC 8, THAC0 19, club")
	g.dice(6, 1).do("/fight start foes:Orc: hp 1, AC 8, THAC0 19, club")
	f := g.forecast(forecastFights)
	near := func(what string, count int, want float64) {
		if got := 100 * float64(count) / float64(f.fights); math.Abs(got-want) > 2*f.margin() {
			t.Errorf("%s: %.1f%%, want %.1f%%", what, got, want)
		}
	}
	near("the party wins", f.wins[encounter.Party], 62.5)
	near("Ulf dies", f.dead[0], 37.5*0.2)
	near("Ulf is dying", f.dying[0], 37.5*0.2)
	near("Ulf is maimed", f.maimed[0], 37.5*0.4)
}

func BenchmarkForecast(b *testing.B) {
	for name, lines := range map[string][2]string{
		"oldschool": {"4 Hero: Fighter 1, hp 7, STR 13, chain, shield, helm, sword", "6 Goblin: AC 6, HD 1-1, Att 1 x spear (1d6)"},
		"tribe8":    {"4 Hero: AGI +1, Melee 2, Dodge 2, Combat Sense 1, sword, armor 5", "6 Goblin: Melee 1, Dodge 1, Combat Sense 1, spear"},
	} {
		b.Run(name, func(b *testing.B) {
			g := newGroup(b, "/character add stats:"+lines[0], "/fight start foes:"+lines[1])
			for b.Loop() {
				g.forecast(forecastFights)
			}
		})
	}
}
