package help_test

import (
	"slices"
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestHelpShowsEachSystemUntilOneIsChosen(t *testing.T) {
	g := playtest.New(t)
	g.WantSeen("gm", g.Do("/help"), "Fighter 3", "Combat Sense")
	g.Do("/game start system:oldschool")
	g.WantUnseen("gm", g.Do("/help"), "Combat Sense")
	g.WantSeen("gm", g.Do("/help topic:/fight"), "/fight end (GM)")
	g.WantSeen("gm", g.Do("/help topic:attack"), "range: ", "point-blank")
}

func TestHelpFitsTheGamesSystem(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	g.WantSeen("gm", g.Do("/help"), "Again", "All attack", "GM menu", "End fight", "/dismember")
	g.WantUnseen("gm", g.Do("/help"), "eclare", "/push")

	g = playtest.New(t, "/game start system:tribe8")
	reply := g.Do("/help")
	g.WantSeen("gm", reply, "Declare for foes", "As declared", "Run foes", "/interrupt")
	g.WantUnseen("gm", reply, "All attack", "/dismember")
	playtest.WantWords(t, string(reply.Cards[0].Content), "</character add:0>", "</declare:0>", "link previews")
	g.Do("/rules set setting:declarations value:off")
	g.WantUnseen("gm", g.Do("/help"), "As declared")
}

func TestHelpTakesTopics(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	g.WantSeen("gm", g.Do("/help topic:stat lines"), "Fighter 3", "HD 4+1")
	g.WantSeen("gm", g.Do("/help topic:att"), "/attack", "/rules show topic:attack")
	g.WantSeen("gm", g.Do("/help topic:declare"), "Tribe 8")
	reply := g.Do("/help topic:chart")
	g.WantSeen("gm", reply, "Dismemberment")
	g.WantUnseen("alice", reply)
	g.Refused("/help topic:xyzzy", "no such topic")
	for typed, want := range map[string]string{"stat": "stat lines", "char": "chart", "fight e": "fight end"} {
		if got := g.Suggestions("/help topic:" + typed); !slices.Contains(got, want) {
			t.Errorf("%q suggests %q, without %q", typed, got, want)
		}
	}
}
