package commands_test

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

// packedGame is a game file made by hand, with n foes in no fight. Each has the
// hit points given, in which # is its number.
func packedGame(n int, hp string) []byte {
	foe := `"extra/#":{"id":#,"name":"Rat","side":"foes","hd":{"count":1},"hp":` + hp + `,"max_hp":1000000,"powers":[` +
		strings.Repeat(`"regenerates 3",`, 9) + `"undead"]}`
	return []byte(`{"kind":"fleshwound game","format":1,"channel":"table","records":{"game":{"system":"oldschool"},` +
		numbered(n, foe, ",") + `}}`)
}

func TestAGameFileIsPaidForByTheSheetsThatDiffer(t *testing.T) {
	const foes = 6000
	g := playtest.New(t, "/game start system:oldschool")
	g.Attach(packedGame(foes, "#")).Refused("/game import file:game.json", tooMuchWork)
	g.Attach(packedGame(foes, "7")).Do("/game import file:game.json")
}
