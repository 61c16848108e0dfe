package tribe8_test

import (
	"fmt"
	"testing"

	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
	"fleshwound/rules/tribe8/sheetline"
)

func read(t testing.TB, rules *tribe8.Rules, line string) *tribe8.Character {
	t.Helper()
	c, _, err := sheetline.Read(rules, line, encounter.Party)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return c
}

func TestDerivedTraits(t *testing.T) {
	for items, want := range map[string]string{
		"":                                   "0 0 25 3 3 5 13/25/50",
		"AGI +2, FIT +2, Melee 3":            "1 1 30 4 7 6 15/30/60",
		"BLD -1":                             "0 0 20 2 2 5 10/20/40",
		"BLD +1, WIL +1, Hand-to-Hand 2":     "0 0 30 6 4 5 15/30/60",
		"FIT -1, PSY -1":                     "0 -1 20 3 3 4 10/20/40",
		"BLD -5, FIT -6, PSY -6, WIL -6":     "-5 -6 10 1 1 1 5/10/20",
		"BLD +3, armor 5, cap (armor 2)":     "1 0 40 7 7 5 27/47/87",
		"STR +2, HEA +1":                     "2 1 30 5 5 6 15/30/60",
		"STA 33, AD 9, UD 2, Shock 8":        "0 0 33 2 9 8 17/33/66",
		"thresholds 15/30/60, armor 2, AD 5": "0 0 25 3 5 5 17/32/62",
	} {
		c := read(t, tribe8.Default(), "A: "+items)
		got := fmt.Sprint(c.Trait(tribe8.STR), c.Trait(tribe8.HEA), c.Trait(tribe8.STA), c.Trait(tribe8.UD), c.Trait(tribe8.AD), c.Trait(tribe8.Shock), tribe8.Default().Thresholds(c))
		if got != want {
			t.Errorf("%s: STR HEA STA UD AD Shock and thresholds are %s, want %s", items, got, want)
		}
	}
}
