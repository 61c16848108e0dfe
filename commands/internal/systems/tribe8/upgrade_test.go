package tribe8_test

import (
	"slices"
	"testing"

	"fleshwound/commands/internal/systems/tribe8"
)

func TestAnOldSheetKeepsTheManeuversThatItsGearsNamesGave(t *testing.T) {
	rules := tribe8.Ruleset().System
	for gear, want := range map[string]string{
		`"weapons":[{"name":"Long Spear","damage":"AD+10","kind":"piercing"}]`: "set",
		`"shield":{"name":"oaken targe","dm":2}`:                               "shield-bash",
		`"shield":{"name":"targe","material":"metal"}`:                         "shield-bash",
		`"shield":{"name":"oaken targe","material":"hide"}`:                    "",
	} {
		sheet, err := rules.UpgradeSheet([]byte(`{"name":"Tam",` + gear + `}`))
		if err != nil {
			t.Fatal(err)
		}
		actions := rules.Suggest("action", sheet)
		for _, maneuver := range []string{"set", "shield-bash"} {
			if got := slices.Contains(actions, maneuver); got != (maneuver == want) {
				t.Errorf("%s: can %s is %t", gear, maneuver, got)
			}
		}
	}
}
