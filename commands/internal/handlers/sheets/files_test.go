package sheets_test

import (
	"bytes"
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
