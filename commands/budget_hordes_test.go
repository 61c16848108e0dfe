package commands_test

import (
	"slices"
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestAnExportOfHordesImportsWithoutRollingThemAll(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	for part := range slices.Chunk(strings.Split(numbered(260, "100 Rat@: HD 100", "\n"), "\n"), 130) {
		g.Attach([]byte(strings.Join(part, "\n"))).Do("/foe import file:foes.txt")
	}
	file := playtest.FileOf(g.Do("/foe export"))
	g.In("elsewhere").Attach(file).Do("/foe import file:foes.txt")
	if again := playtest.FileOf(g.Do("/foe export")); !slices.Equal(file, again) {
		t.Errorf("the foes came back as:\n%s", again)
	}
}
