package commands

import (
	"bytes"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/storage"
)

func fileOf(reply Reply) []byte { return reply.Cards[0].Files[0].Data }

func TestCharactersAndFoesTravelInEveryFormat(t *testing.T) {
	for _, start := range []func(testing.TB) *group{goblinFight, raiderFight} {
		for _, noun := range []string{"character", "foe"} {
			for _, format := range []string{"txt", "csv", "json"} {
				g := start(t)
				g.do("/damage target:party amount:3")
				g.do(`/character add stats:=Zoë "the, Odd": ally, likes figs, ` + g.anyStats())
				exported := fileOf(g.do("/" + noun + " export format:" + format))
				g.in("other").attach(exported).do("/" + noun + " import file:x")
				if again := fileOf(g.do("/" + noun + " export format:" + format)); !bytes.Equal(again, exported) {
					t.Errorf("%ss as %s came back as\n%s\nwant\n%s", noun, format, again, exported)
				}
			}
		}
	}
}

func TestABadRowIsNamedAndNothingIsImported(t *testing.T) {
	g := goblinFight(t)
	g.attach([]byte("Our party\n\nName;Class;Level;HP;Gear\nUlf;Fighter;2;9;chain\n\nEda;Thief;1;4;feild plate\n"))
	g.refused("/character import file:party.csv", "row 6")
	g.attach([]byte("Rat: AC 9, HD 1\nrat: AC 8, HD 1\n")).refused("/foe import file:foes.txt", "line 2")
	g.as("alice").attach([]byte("name,player,stats\nUlf,bob,Fighter 1\n")).refused("/character import file:party.csv", "only a GM")
	g.attach(make([]byte, MaxFileSize+1)).refused("/character import file:big", "8 MiB")
}

func TestReplacingAGameAsksAndCanBeUndone(t *testing.T) {
	tribe8 := fileOf(raiderFight(t).do("/game export"))
	g := goblinFight(t)
	before, own := g.records(), fileOf(g.do("/game export"))

	g.attach(own).do("/game import file:game.json")
	superseded := g.control("Replace the game")
	g.attach(tribe8).do("/game import file:game.json")
	g.wantSheet("Brom", "hp=14")
	if g.use(superseded).Refusal == "" {
		t.Fatal("the button for one file imported another")
	}

	g.restart(2)
	if trackers := g.press("Replace the game").Trackers; len(trackers) != 2 || !trackers[0].Ended || trackers[1].Ended {
		t.Errorf("trackers = %+v, want the old one ended and a new one", trackers)
	}
	g.wantSheet("Mana", "initiative=5")
	g.do("/undo")
	if diff := cmp.Diff(before, g.records()); diff != "" {
		t.Errorf("the undo left a difference:\n%s", diff)
	}
}

func TestADamagedArchiveIsRefused(t *testing.T) {
	g := goblinFight(t)
	good := string(fileOf(g.do("/game export")))
	for _, test := range []struct{ old, new, words string }{
		{`"format": 1`, `"format": 2`, "another release"},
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
		g.in("other").attach([]byte(strings.Replace(good, test.old, test.new, 1))).refused("/game import file:game.json", test.words)
	}
}

func TestDeletingAGameLeavesNothing(t *testing.T) {
	g := goblinFight(t)
	secret := g.as("alice").do("/roll dice:1d6 secret:blind")
	if err := g.service.Hold(t.Context(), "carol", secret.Cards[1]); err != nil {
		t.Fatal(err)
	}
	gameID := secret.Cards[1].Game
	g.as("gm").do("/game delete")
	g.wantSheet("Brom", "hp=14")
	if trackers := g.press("Delete the game").Trackers; len(trackers) != 1 || !trackers[0].Ended || trackers[0].Card.Lines != nil {
		t.Errorf("trackers = %+v, want one that has ended and points to no log", trackers)
	}

	g.refused("/undo", "no game")
	if snapshot, err := g.store.Load(t.Context(), gameID); err != nil || snapshot.Records != nil {
		t.Errorf("records are left: %v, %v", snapshot, err)
	}
	for _, journal := range []string{"log/" + string(gameID), "undo/" + string(gameID), call.SecretsOf(id.User("gm")).Journal, heldJournal} {
		if entries, err := g.store.Read(t.Context(), storage.Span{Journal: journal, Through: 1 << 62}, 1); err != nil || len(entries) > 0 {
			t.Errorf("%s is left: %v, %v", journal, entries, err)
		}
	}
	g.do("/character add stats:" + manaLine)
}

func TestAnImportPostsNothingInAnotherChannel(t *testing.T) {
	g := goblinFight(t)
	g.in("table/cave").do("/fight start foes:Goblin")
	archive := fileOf(g.do("/game export"))

	g = newGroup(t).in("elsewhere")
	g.attach(archive)
	for _, line := range []string{"/game import file:game.json", "/damage target:Brom amount:1", "/undo", "/undo", "/redo"} {
		for _, tracker := range g.do(line).Trackers {
			if tracker.Channel != "elsewhere" {
				t.Errorf("%s has a tracker for %s", line, tracker.Channel)
			}
		}
	}
	g.refused("/fight join who:Brom", "another channel")
	g.wantSeen("alice", g.press("Bring them here"), "Brom joins")
}

func TestAPlayerInAFileMustBeAnID(t *testing.T) {
	g := newGroup(t).as("4100")
	g.attach([]byte("name,player,stats\nUlf,Alice Smith,Fighter 1\n")).refused("/character import file:party.csv", "user ID")
	g.attach([]byte("name,player,stats\nUlf,<@4200>,Fighter 1\n")).do("/character import file:party.csv")
	g.as("4200").do("/character edit who:Ulf stats:helm")
}
