package commands

import (
	"fmt"
	"testing"
)

func TestUndoTakesBackAWholeActionAndRedoRollsNothing(t *testing.T) {
	g := goblinFight(t)
	g.dice(3, 5, 2, 3, 4).do("/damage target:Brom amount:20")
	g.restart(2)
	g.wantSeen("alice", g.do("/undo"), "Undone: Brom")
	g.wantSheet("Brom", "hp=14 status=up cha=10 chart_rolls=0")
	g.restart(3)
	if reply := g.do("/redo"); reply.DiceUsed != 0 {
		t.Errorf("a redo rolled %d dice", reply.DiceUsed)
	}
	g.wantSheet("Brom", "hp=-6 status=dying dies_in_turns=5")
	g.refused("/redo", "nothing to redo")
	g.wantSeen("alice", g.as("alice").do("/fight log"), "Undone: Brom", "Redone: Brom")
}

func TestUndoGoesFiftyDeep(t *testing.T) {
	g := goblinFight(t)
	for hp := 101; hp <= 160; hp++ {
		g.do(fmt.Sprint("/character edit who:Brom stats:hp ", hp))
	}
	for range 50 {
		g.do("/undo")
	}
	g.wantSheet("Brom", "hp=110")
	g.refused("/undo", "50")
	g.do("/redo")
	g.do("/damage target:Brom amount:1")
	g.refused("/redo", "nothing to redo")
	g.do("/undo")
	g.do("/undo")
	g.wantSheet("Brom", "hp=110")
}

func TestUndoingTheEndOfAFightPostsANewTracker(t *testing.T) {
	g := goblinFight(t)
	if err := g.service.TrackerPosted(t.Context(), g.do("/next").Trackers[0], "77"); err != nil {
		t.Fatal(err)
	}
	if ended := g.do("/fight end").Trackers[0]; !ended.Ended || ended.Message != "77" {
		t.Errorf("tracker = %+v, want message 77 ended", ended)
	}
	if back := g.do("/undo").Trackers[0]; back.Ended || back.Message != "" {
		t.Errorf("tracker = %+v, want a live one with no message", back)
	}
	g.do("/undo")
	if gone := g.do("/undo").Trackers[0]; !gone.Ended {
		t.Errorf("tracker = %+v, want it ended with the fight's start", gone)
	}
}

func TestUndoAsksAboutAnotherChannel(t *testing.T) {
	g := goblinFight(t)
	g.do("/damage target:Brom amount:5")
	g.wantSeen("gm", g.in("table/cave").do("/undo"), "another channel", "Brom")
	g.wantSheet("Brom", "hp=9")
	yes := g.control("Undo it")
	g.press("Undo it")
	g.wantSheet("Brom", "hp=14")
	if g.use(yes).Refusal == "" {
		t.Error("one answer undid two things")
	}
}

func TestAPlayerUndoesOnlyTheirOwnAndNoDice(t *testing.T) {
	g := goblinFight(t).as("alice")
	g.do("/character edit who:Brom stats:hp 9")
	g.as("bob").refused("/undo", "someone else")
	g.as("alice").do("/undo")
	g.do("/attack target:Goblin 1 rolled:2")
	g.refused("/undo", "roll")
}

func TestUndoNeverChangesWhoIsInCharge(t *testing.T) {
	g := newGroup(t).as("bob")
	g.do("/character add stats:" + ysoldeLine)
	g.as("alice").refused("/undo", "only a GM")

	g.as("gm").do("/game start system:oldschool")
	g.do("/game gm remove user:gm")
	g.as("alice").do("/game start system:oldschool")
	g.as("gm").refused("/undo", "only a GM")
}

func TestUndoingAnUnlinkLeavesAnotherGamesChannelAlone(t *testing.T) {
	g := goblinFight(t)
	g.do("/damage target:Brom amount:5")
	g.do("/game link add channel:cellar")
	g.do("/game link remove channel:cellar")
	g.in("cellar").do("/character add stats:" + manaLine)
	for range 3 {
		g.in("table").do("/undo")
	}
	g.wantSheet("Brom", "hp=14")
	g.in("cellar").wantSheet("Mana", "ad=7")
}

func TestControlsGoStaleAcrossUndoAndPrivateChanges(t *testing.T) {
	g := raiderFight(t)
	g.do("/next")
	abandoned := g.control("Next")
	g.do("/undo")
	g.do("/next to:round")
	if g.use(abandoned).Refusal == "" {
		t.Error("the button of an undone turn moved another")
	}

	g.in("table/cave").do("/undo")
	g.in("table").as("alice").do("/declare action:fend")
	if g.in("table/cave").as("gm").use(g.control("Undo it")).Refusal == "" {
		t.Error("the answer about one change undid a later one")
	}
	g.wantSeen("gm", g.in("table").do("/undo"), "a private /declare by @alice")
}

func TestASavedNameMayEndInASlash(t *testing.T) {
	g := goblinFight(t)
	g.do("/foe save stats:Goblin/: HD 2")
	g.do("/undo")
	g.restart(2)
	g.do("/fight add foes:Goblin")
	g.wantSheet("Goblin 7", "hp=4")
}
