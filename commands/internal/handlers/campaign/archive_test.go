package campaign_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/internal/playtest"
)

func TestReplacingAGameAsksAndCanBeUndone(t *testing.T) {
	tribe8 := playtest.FileOf(playtest.RaiderFight(t).Do("/game export"))
	g := playtest.GoblinFight(t)
	before, own := g.Records(), playtest.FileOf(g.Do("/game export"))

	g.Attach(own).Do("/game import file:game.json")
	superseded := g.Control("Replace the game")
	g.Attach(tribe8).Do("/game import file:game.json")
	g.WantSheet("Brom", "hp=14")
	if g.Use(superseded).Refusal == "" {
		t.Fatal("the button for one file imported another")
	}

	g.Restart(2)
	if trackers := g.Press("Replace the game").Trackers; len(trackers) != 2 || !trackers[0].Ended || trackers[1].Ended {
		t.Errorf("trackers = %+v, want the old one ended and a new one", trackers)
	}
	g.WantSheet("Mana", "initiative=5")
	g.Do("/undo")
	if diff := cmp.Diff(before, g.Records()); diff != "" {
		t.Errorf("the undo left a difference:\n%s", diff)
	}
}

func TestADamagedArchiveIsRefused(t *testing.T) {
	g := playtest.GoblinFight(t)
	good := string(playtest.FileOf(g.Do("/game export")))
	for _, test := range []struct{ old, new, words string }{
		{`"format": 2`, `"format": 3`, "another release"},
		{`"fleshwound game"`, `"other"`, "/game export"},
		{`"records": {`, `"records": {,`, "line 5"},
		{`"character/1"`, `"character/9"`, "damaged"},
		{`"character/1"`, `"gms"`, "damaged"},
		{`"oldschool"`, `"gurps"`, "damaged"},
		{`"name": "Brom"`, `"name": 7`, "damaged"},
		{`"roster": [`, `"roster": [1,`, "damaged"},
	} {
		if !strings.Contains(good, test.old) {
			t.Fatalf("the export has no %s", test.old)
		}
		g.In("other").Attach([]byte(strings.Replace(good, test.old, test.new, 1))).Refused("/game import file:game.json", test.words)
	}
}

func TestAnImportPostsNothingInAnotherChannel(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.In("table/cave").Do("/fight start foes:Goblin")
	archive := playtest.FileOf(g.Do("/game export"))

	g = playtest.New(t).In("elsewhere")
	g.Attach(archive)
	for _, line := range []string{"/game import file:game.json", "/damage target:Brom amount:1", "/undo", "/undo", "/redo"} {
		for _, tracker := range g.Do(line).Trackers {
			if tracker.Channel != "elsewhere" {
				t.Errorf("%s has a tracker for %s", line, tracker.Channel)
			}
		}
	}
	g.Refused("/fight join who:Brom", "another channel")
	g.WantSeen("alice", g.Press("Bring them here"), "Brom joins")
}

func TestAFileCannotMakeOrdersSayAnything(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/orders set who:Brom target:Goblin 2 weapon:rapier when:turn")
	want := g.Fight().Orders
	const forged = `"orders": {"3": {"target": 1}, "99": {"target": 1},`
	archive := strings.NewReplacer(`"orders": {`, forged, `"at_once": true`, `"at_once": true, "spell": "@everyone", "maneuver": "flee now"`).
		Replace(string(playtest.FileOf(g.Do("/game export"))))
	if !strings.Contains(archive, forged) || !strings.Contains(archive, "@everyone") {
		t.Fatal("the export has no orders")
	}
	g.In("other").Attach([]byte(archive)).Do("/game import file:game.json")
	if diff := cmp.Diff(want, g.Fight().Orders); diff != "" {
		t.Errorf("the orders differ:\n%s", diff)
	}
}

func TestABlindResultOutsideAFightStaysBlindAfterAnImport(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool", "/character add player:alice stats:Brom: Fighter 5, hp 0/30")
	g.As("alice").Dice(1).Do("/dismember secret:blind")
	g.Attach(playtest.FileOf(g.As("gm").Do("/game export"))).In("other").Do("/game import file:game.json")
	g.WantSheet("Brom", "status=dead")
	g.WantUnseen("alice", g.As("alice").Do("/character show"), "dead")
	if file := string(playtest.FileOf(g.Do("/character export"))); strings.Contains(file, "dead") {
		t.Errorf("the player's own export tells: %s", file)
	}
}
