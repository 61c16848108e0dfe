package sheetline_test

import (
	"strings"
	"testing"

	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
	"fleshwound/rules/tribe8/sheetline"
)

// FuzzPastedFoe reads foes, as a form gives them, under the built-in rules.
func FuzzPastedFoe(f *testing.F) {
	for _, pair := range statLines() {
		f.Add(pair[0])
		f.Add("Two Raiders:" + strings.ReplaceAll(pair[0][strings.IndexByte(pair[0], ':')+1:], ", ", ",\n"))
	}
	f.Add("3 Raider: Melee 2/+1, AD 5, club, hidden, note (likes figs)")
	f.Add("Name: Ka\x00\x01\x00\x00ttributes: AGI M1. [kills: Melee 2. Equipment: axe.") // a colon inside the name
	for typed := range layouts() {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		rules := tribe8.Default()
		sheetline.Claims(rules, line)
		if c, _, err := sheetline.Read(rules, line, encounter.Foes); err == nil {
			checkRoundTrip(t, rules, c)
		}
	})
}
