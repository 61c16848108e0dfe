package commands

import (
	"fmt"
	"testing"

	"fleshwound/commands/internal/system"
)

func TestTwoTapsLandABlow(t *testing.T) {
	g := goblinFight(t).as("alice")
	g.restart(2)
	g.wantUnseen("bob", g.press("Attack"))
	g.wantEvents(g.dice(15, 1).press("Goblin 2"), "attack attacker=Brom target=Goblin_2 hit=true")
	if g.use(g.control("Goblin 3")).Refusal == "" {
		t.Error("a second pick attacked again")
	}
}

func TestATapPicksAWeaponOrManeuver(t *testing.T) {
	g := goblinFight(t).as("bob")
	if g.use(g.control("Dirk")).Refusal == "" {
		t.Error("bob drew Brom's dirk")
	}
	g.as("alice").press("Dirk")
	g.wantEvents(g.dice(15, 4).press("Goblin 1"), "attack damage=7")

	g = goblinFight(t).as("alice")
	g.press("All-out: rapier")
	g.dice(2).press("Goblin 1")
	g.wantSheet("Brom", "ac=6")
}

func TestAGMAttacksWithAGroupByTaps(t *testing.T) {
	g := goblinFight(t)
	g.press("Next")
	g.press("Attack")
	first := g.control("Brom")
	g.wantEvents(g.dice(2).press("Brom"), "attack attacker=Goblin_1")
	if g.use(first).Refusal == "" {
		t.Error("a double tap attacked twice")
	}
	g.press("Attack")
	g.press("Every Goblin (5)")
	if got := countEvents(g.dice(2, 2, 2, 2, 2).press("Anyone in the party"), "attack"); got != 5 {
		t.Errorf("%d goblins attack, want 5", got)
	}
}

func TestNextPressedTwiceAdvancesOnce(t *testing.T) {
	g := raiderFight(t)
	next := g.control("Next")
	g.wantEvents(g.use(next), "turn who=Mana")
	if reply := g.use(next); reply.Refusal != sentence(system.ErrStale.Error()) {
		t.Errorf("the second press: %+v", reply)
	}

	g.do("/fight end")
	g.dice(5, 2, 3, 6).do("/fight start foes:Raider")
	if g.use(next).Refusal == "" {
		t.Error("the last fight's button moved this one")
	}
}

func TestEveryOneOfManyTargetsIsOnAMenu(t *testing.T) {
	g := goblinFight(t)
	g.do("/fight add foes:92 Goblin")
	g.as("alice").press("Attack")
	for n := 1; n < 98; n++ {
		g.control(fmt.Sprint("Goblin ", n))
	}
	g.wantEvents(g.dice(2).press("Goblin 98"), "attack target=Goblin_98")
}

func TestAFormTakesALongStatLine(t *testing.T) {
	g := newGroup(t, "/game start system:oldschool")
	form := g.do("/character add player:alice").Form
	g.accepted("the form", g.send(g.signed(Request{Control: form.ID, Options: map[string]string{form.Inputs[0].Option: "Brom: Fighter 3,\nhp 14"}})))
	g.as("alice").do("/character edit who:Brom stats:helm")
	g.wantSheet("Brom", "hp=14")
}
