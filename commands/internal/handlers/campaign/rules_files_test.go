package campaign_test

import (
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestUndoAfterAnIdleRulesImportTakesBackNothingOlder(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/damage target:Brom amount:3")
	g.WantSeen("gm", g.ImportRules(string(playtest.FileOf(g.Do("/rules export")))), "Nothing changed")
	g.Do("/undo")
	g.WantSheet("Brom", "hp=11")
}

func TestTheTableIsToldOfAReplacedBuiltIn(t *testing.T) {
	const replaced = "oil: replaces the built-in one whole"
	g := playtest.GoblinFight(t)
	g.WantUnseen("gm", g.ImportRules("[weapons.oil]\ncost = 2"), "replace")
	g.WantSeen("alice", g.ImportRules("[weapons.oil]\ndamage = '1d4'"), replaced, "format")
	g.WantSeen("gm", g.Do("/rules export"), replaced)
}
