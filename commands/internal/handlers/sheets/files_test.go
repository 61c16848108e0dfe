package sheets_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"fleshwound/commands"
	"fleshwound/commands/internal/playtest"
)

func TestCharactersAndFoesTravelInEveryFormat(t *testing.T) {
	for _, start := range []func(testing.TB) *playtest.Group{playtest.GoblinFight, playtest.RaiderFight} {
		for _, noun := range []string{"character", "foe"} {
			for _, format := range []string{"txt", "csv", "json"} {
				g := start(t)
				g.Do("/damage target:party amount:3")
				g.Do(`/character add stats:=Zoë "the, Odd": ally, likes figs, ` + g.AnyStats())
				exported := playtest.FileOf(g.Do("/" + noun + " export format:" + format))
				g.In("other").Attach(exported).Do("/" + noun + " import file:x")
				if again := playtest.FileOf(g.Do("/" + noun + " export format:" + format)); !bytes.Equal(again, exported) {
					t.Errorf("%ss as %s came back as\n%s\nwant\n%s", noun, format, again, exported)
				}
			}
		}
	}
}

func TestABadRowIsNamedAndNothingIsImported(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Attach([]byte("Our party\n\nName;Class;Level;HP;Gear\nUlf;Fighter;2;9;chain\n\nEda;Thief;1;4;feild plate\n"))
	g.Refused("/character import file:party.csv", "row 6")
	g.Attach([]byte("Rat: AC 9, HD 1\nrat: AC 8, HD 1\n")).Refused("/foe import file:foes.txt", "line 2")
	g.As("alice").Attach([]byte("name,player,stats\nUlf,bob,Fighter 1\n")).Refused("/character import file:party.csv", "only a GM")
	g.Attach(make([]byte, commands.MaxFileSize+1)).Refused("/character import file:big", "8 MiB")
}

func TestAPlayerInAFileMustBeAnID(t *testing.T) {
	g := playtest.New(t).As("4100")
	g.Attach([]byte("name,player,stats\nUlf,Alice Smith,Fighter 1\n")).Refused("/character import file:party.csv", "user ID")
	g.Attach([]byte("name,player,stats\nUlf,<@4200>,Fighter 1\n")).Do("/character import file:party.csv")
	g.As("4200").Do("/character edit who:Ulf stats:helm")
}

func TestANameCellIsAName(t *testing.T) {
	for _, start := range []func(testing.TB) *playtest.Group{playtest.GoblinFight, playtest.RaiderFight} {
		for _, format := range []string{"txt", "csv", "json"} {
			g := start(t)
			g.Attach([]byte("name,stats\n3 Fingers,\"" + g.AnyStats() + "\"\na;=1+1;,\"" + g.AnyStats() + "\"\n")).Do("/character import file:x")
			exported := playtest.FileOf(g.Do("/character export format:" + format))
			g.In("other").Attach(exported).Do("/character import file:x")
			g.WantSeen("gm", g.Do("/character list"), "3 Fingers", "a;=1+1;")
			g.WantUnseen("gm", g.Do("/character list"), "Fingers 1")
			if again := playtest.FileOf(g.Do("/character export format:" + format)); !bytes.Equal(again, exported) {
				t.Errorf("%s came back as\n%s\nwant\n%s", format, again, exported)
			}
		}
	}
	g := playtest.GoblinFight(t)
	g.Attach([]byte("name,HD\nGuard (2),1\n")).Refused("/foe import file:x", "count")
	g.Attach([]byte("name,HD\n3 Fingers,1\n3 Fingers,1\n")).Refused("/character import file:x", "already a 3 Fingers")
}

func TestAnImportSaysWhatItLeftOut(t *testing.T) {
	g := playtest.GoblinFight(t)
	for _, noun := range []string{"foe", "character"} {
		reply := g.Attach([]byte(`{"name": "Moth", "ac": 7, "hd": 1, "mount": {"ac": 2}}`)).Do("/" + noun + " import file:x")
		g.WantSeen("gm", reply, "Left out of the import: mount", "AC 7")
	}
}

func TestTheReadingsOfALargeFileAreCutShort(t *testing.T) {
	var file bytes.Buffer
	for i := range 200 {
		fmt.Fprintf(&file, "Moth%d: HD 1, note (%s)\n", i, strings.Repeat("a", 1800))
	}
	g := playtest.New(t, "/game start system:oldschool")
	readings := playtest.FileOf(g.Attach(file.Bytes()).Do("/foe import file:x"))
	if len(readings) > 600<<10 || !bytes.Contains(readings, []byte("The rest were imported too")) {
		t.Errorf("the readings take %d bytes, and end %q", len(readings), readings[len(readings)-80:])
	}
	if exported := playtest.FileOf(g.Do("/foe export")); bytes.Count(exported, []byte("\n")) != 200 {
		t.Error("some foes were not saved")
	}
}
