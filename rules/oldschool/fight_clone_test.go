package oldschool_test

import (
	"slices"
	"testing"

	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
	"fleshwound/rules/oldschool/internal/sheettest"
)

// A slice with room to spare lets two copies that share it write over each other.
func TestClonesSpendTheirManeuversApart(t *testing.T) {
	tb := seat(t, sheettest.House(t), "Ulf: Fighter 1, hp 8, spear", "vs", "Orc: HD 1, hp 4", "Imp: HD 1, hp 4").begin(oldschool.Setup{}, 6, 1)
	tb.who("Ulf").Bout.Spent = slices.Grow(tb.who("Ulf").Bout.Spent, 1)

	setAgainst := func(target string) *oldschool.Character {
		twin := &table{t: t}
		twin.Fight = tb.Clone(twin)
		twin.play([]int{1}, func() ([]encounter.Event, error) {
			return twin.Attack(oldschool.Attack{Attacker: twin.who("Ulf"), Target: twin.who(target), Maneuver: "set"})
		})
		return twin.who("Ulf")
	}
	first, second := setAgainst("Orc"), setAgainst("Imp")
	want(t, "the first clone's target", first.Bout.Spent[0].Target, tb.who("Orc").ID)
	want(t, "the second clone's target", second.Bout.Spent[0].Target, tb.who("Imp").ID)
}
