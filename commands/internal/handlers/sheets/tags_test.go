package sheets_test

import (
	"testing"

	"fleshwound/commands/internal/playtest"
)

func inBothSystems(t *testing.T, test func(t *testing.T, g *playtest.Group, stats string)) {
	t.Helper()
	for name, stats := range map[string]string{"oldschool": "Fighter 1, hp 6, spear", "tribe8": "Melee 1, spear"} {
		t.Run(name, func(t *testing.T) { test(t, playtest.New(t, "/game start system:"+name), stats) })
	}
}

func TestTagsOfWhoIsThereAreReadPrintedAndExported(t *testing.T) {
	inBothSystems(t, func(_ *testing.T, g *playtest.Group, stats string) {
		g.Do("/character add player:bob stats:Hireling: " + stats + ", hireling, holds back, away")
		file := playtest.FileOf(g.Do("/character export"))
		g.Do("/character edit who:Hireling stats:no away, no holds back, no hireling")
		g.WantUnseen("bob", g.Do("/character show who:Hireling"), "ally", "holds back", ", away")

		g.In("elsewhere").Attach(file).Do("/character import file:party.json")
		g.WantSeen("bob", g.Do("/character show who:Hireling"), "ally, holds back, away")
	})
}

func TestProseAndNotesAreNoTags(t *testing.T) {
	inBothSystems(t, func(_ *testing.T, g *playtest.Group, stats string) {
		g.Do("/character add player:bob stats:Wat: " + stats + ", runs away, sway, note (hireling), ally")
		g.WantSeen("bob", g.Do("/character show who:Wat"), "ally, note (runs away), note (sway), note (hireling)")
		g.Do("/character edit who:Wat stats:no hireling")
		g.WantSeen("bob", g.Do("/character show who:Wat"), "ally, note (runs away), note (sway)\n")
	})
}
