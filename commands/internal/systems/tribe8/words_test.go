package tribe8_test

import (
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestCardsRoundAKnockoutAndExportsDoNot(t *testing.T) {
	g := playtest.RaiderFight(t)
	g.WantSeen("bob", g.Do("/character edit who:Mana stats:unconscious 2998 rounds"), "After: unconscious 5 hours")
	g.WantSeen("bob", g.Do("/time"), "wakes in 5 hours")
	g.WantUnseen("bob", g.Do("/character show who:Mana"), "2998")
	playtest.WantWords(t, string(playtest.FileOf(g.Do("/character export"))), "unconscious 2998 rounds")
}

func TestMenusCarryNoNotesForAuthors(t *testing.T) {
	g := playtest.RaiderFight(t).As("bob")
	reply := g.Press("Declare")
	g.WantSeen("bob", reply, "Fend")
	g.WantUnseen("bob", reply, "Companion", "yours to add", "Heavy Gear")
}
