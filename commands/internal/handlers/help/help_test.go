package help_test

import (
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
