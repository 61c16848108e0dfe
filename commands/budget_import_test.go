package commands_test

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

// packedGame is a game file made by hand, with n foes in no fight. Each has the
// hit points given, in which # is its number.
func packedGame(n int, weapon string) []byte {
	foe := `"extra/#":{"id":#,"name":"Rat","side":"foes","hd":{"count":1},"hp":#,"max_hp":1000000,` +
		`"routines":[[{"name":"` + weapon + `","count":1,"damage":"1d6"}]],"powers":[` + strings.Repeat(`"regenerates 3",`, 9) + `"undead"]}`
	return []byte(`{"kind":"fleshwound game","format":1,"channel":"table","records":{"game":{"system":"oldschool"},` +
		numbered(n, foe, ",") + `}}`)
}

func TestAGameFileIsPaidForByTheSheetsThatDifferInMoreThanNumbers(t *testing.T) {
	const foes = 9000
	g := playtest.New(t, "/game start system:oldschool")
	g.Attach(packedGame(foes, "claw@")).Refused("/game import file:game.json", tooMuchWork)
	g.Attach(packedGame(foes, "claw")).Do("/game import file:game.json")

	oneTooMany := strings.Replace(string(packedGame(50, "claw")), `"count":1,`, `"count":21,`, 1)
	g.Attach([]byte(oneTooMany)).Refused("/game import file:game.json", "damaged")
}
