package fight_test

import (
	"fmt"
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/wire"
)

func TestTwoTapsLandABlow(t *testing.T) {
	g := playtest.GoblinFight(t).As("alice")
	g.Restart(2)
	g.WantUnseen("bob", g.Press("Attack"))
	g.WantEvents(g.Dice(15, 1).Press("Goblin 2"), "attack attacker=Brom target=Goblin_2 hit=true")
	if g.Use(g.Control("Goblin 3")).Refusal == "" {
		t.Error("a second pick attacked again")
	}
}

func TestATapPicksAWeaponOrManeuver(t *testing.T) {
	g := playtest.GoblinFight(t).As("alice")
	g.Press("Attack")
	if dirk := g.Control("Dirk"); g.As("bob").Use(dirk).Refusal == "" {
		t.Error("bob drew Brom's dirk")
	}
	g.As("alice").Press("Attack")
	g.Press("Dirk")
	g.WantEvents(g.Dice(15, 4).Press("Goblin 1"), "attack damage=7")

	g = playtest.GoblinFight(t).As("alice")
	g.Press("Attack")
	g.Press("All-out: rapier")
	g.Dice(2).Press("Goblin 1")
	g.WantSheet("Brom", "ac=6")
}

func TestAGMAttacksWithAGroupByTaps(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Press("Next")
	g.Press("Attack")
	first := g.Control("Brom")
	g.WantEvents(g.Dice(2).Press("Brom"), "attack attacker=Goblin_1")
	if g.Use(first).Refusal == "" {
		t.Error("a double tap attacked twice")
	}
	g.Press("Attack")
	g.WantUnseen("gm", g.Press("Every Goblin (5)"), "\nGoblin 3\n")
	if got := playtest.CountEvents(g.Dice(2, 2, 2, 2, 2, 6, 1).Press("Anyone in the party"), "attack"); got != 5 {
		t.Errorf("%d goblins attack, want 5", got)
	}
}

func TestNextPressedTwiceAdvancesOnce(t *testing.T) {
	g := playtest.RaiderFight(t)
	next := g.Control("Next")
	g.WantEvents(g.Use(next), "turn who=Mana")
	if reply := g.Use(next); !strings.Contains(reply.Refusal, "out of date") {
		t.Errorf("the second press: %+v", reply)
	}

	g.Do("/fight end")
	g.Dice(5, 2, 3, 6).Do("/fight start foes:Raider")
	if g.Use(next).Refusal == "" {
		t.Error("the last fight's button moved this one")
	}
}

func TestEveryOneOfManyTargetsIsOnAMenu(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/fight add foes:92 Goblin")
	g.As("alice").Press("Attack")
	for n := 1; n < 98; n++ {
		g.Control(fmt.Sprint("Goblin ", n))
	}
	g.WantEvents(g.Dice(2).Press("Goblin 98"), "attack target=Goblin_98")
}

func TestAFormTakesALongStatLine(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	form := g.Do("/character add player:alice").Form
	g.Accepted("the form", g.Send(g.Signed(wire.Request{Control: form.ID, Options: map[string]string{"stats": "Brom: Fighter 3,\nhp 14"}})))
	g.As("alice").Do("/character edit who:Brom stats:helm")
	g.WantSheet("Brom", "hp=14")
}

func TestAManeuverWithNoTargetAsksForNone(t *testing.T) {
	g := playtest.GoblinFight(t).As("alice")
	g.Press("Attack")
	g.WantUnseen("alice", g.Press("Retreat"), "Goblin")
	g.WantSeen("bob", g.Press("Retreat"), "Brom: retreat")
}
