package campaign_test

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestAGameFileIsBoundedBeforeItIsDecoded(t *testing.T) {
	file := `{"kind": "fleshwound game", "format": 1, "log": [` + strings.Repeat("{},", 2<<20) + "{}]}"
	playtest.GoblinFight(t).Attach([]byte(file)).Refused("/game import file:game.json", "100,000 entries")
}
