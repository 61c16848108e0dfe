package sheets_test

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

func twoFighters(t *testing.T) *playtest.Group {
	t.Helper()
	return playtest.New(t, "/game start system:oldschool",
		"/character add player:alice stats:Brom: Fighter 1, hp 7", "/character add player:bob stats:Odo: Fighter 1, hp 7")
}

// win plays a fight that is worth some experience, and returns what the GM is told at its end.
func win(g *playtest.Group, xp string, during ...string) string {
	g.T.Helper()
	g.As("gm").Do("/fight start foes:Orc: HD 1, hp 4, XP " + xp)
	for _, line := range append(during, "/damage target:Orc amount:9") {
		g.Do(line)
	}
	return g.SeenBy("gm", g.Do("/fight end"))
}

func TestKeptExperienceGoesOnceToThoseWhoFoughtForIt(t *testing.T) {
	g := twoFighters(t)
	g.As("bob").Do("/character show")
	g.Press("Away")
	win(g, "300")
	first := g.Control("Award")
	g.As("bob").Press("Back")
	playtest.WantWords(t, win(g, "100", "/fight remove who:Odo"), "among Brom and Odo", "300 xp kept")
	g.Do("/character add player:carol stats:Newt: Fighter 1, hp 7")
	g.Restart(2)
	g.Press("Award")
	g.WantSheet("Brom", "xp=350")
	g.WantSheet("Odo", "xp=50")
	g.WantSheet("Newt", "xp=0")
	g.WantRefusal(g.Use(first), "awarded already")
	g.Refused("/character xp", "no experience is kept")

	g.Do("/undo")
	g.Do("/fight start foes:Rat: HD 1")
	g.Accepted("an old Award", g.Use(first))
	g.WantSheet("Brom", "xp=300")
}

func TestKeptExperienceGoesWithAnExport(t *testing.T) {
	g := twoFighters(t)
	win(g, "300")
	file := playtest.FileOf(g.Do("/game export"))
	g.In("elsewhere").Attach([]byte(strings.Replace(string(file), `"amount": 300`, `"amount": -3`, 1)))
	g.Refused("/game import file:game.json", "damaged")
	g.Attach(file).Do("/game import file:game.json")
	win(g, "100")
	g.Do("/character xp")
	g.WantSheet("Brom", "xp=200")
	g.Refused("/character xp", "no experience is kept")
}

func TestATypedAwardIsNeverPaidAgain(t *testing.T) {
	g := twoFighters(t)
	win(g, "300")
	treasure := g.Do("/character xp amount:1000")
	g.WantSeen("gm", treasure, "Still kept from fights: 300 xp")
	g.WantUnseen("alice", treasure, "300")
	g.WantSeen("gm", g.Do("/character xp amount:300"), "counts as paid")
	g.WantRefusal(g.Use(g.Control("Award")), "awarded already")
	g.WantSheet("Brom", "xp=650")

	win(g, "40")
	g.Do("/character xp amount:140")
	g.WantUnseen("alice", g.Press("Count it as paid"))
	g.Refused("/character xp", "no experience is kept")
	g.WantSheet("Brom", "xp=720")
}

func TestOnlySoManyFightsAreKept(t *testing.T) {
	g := twoFighters(t)
	win(g, "700")
	for range 99 {
		win(g, "2")
	}
	playtest.WantWords(t, win(g, "2"), "the oldest 700 xp is gone")
	g.Press("Award")
	g.WantSheet("Brom", "xp=100")
}

func TestATurnPassesOnceAfterAnAward(t *testing.T) {
	g := twoFighters(t)
	win(g, "300")
	g.Press("Award")
	rest := g.Control("Pass a turn (10 minutes)")
	g.WantSeen("alice", g.Use(rest), "Time passes")
	g.WantRefusal(g.Use(rest), "out of date")
}

func TestOnlyAGMSendsSomeoneAwayFromAFight(t *testing.T) {
	g := twoFighters(t)
	g.Do("/fight start foes:Orc: HD 1")
	g.Refused("/character edit who:Orc stats:away", "only a character")
	g.As("bob").Refused("/character edit who:Odo stats:away", "only a GM")
	g.WantSeen("bob", g.As("gm").Do("/character edit who:Odo stats:away"), "Odo leaves the fight")
	g.Do("/character xp amount:10")
	g.WantSheet("Odo", "xp=0")
	g.As("bob").Refused("/fight join", "Odo is away")
	g.WantSeen("alice", g.Press("Come back and join"), "Odo joins", "no longer away")
}

func TestAnOldSavedFoeKeepsItsNotes(t *testing.T) {
	for _, line := range []string{"Thug: AC 7, HD 1, hireling, away", "Thug (AC 7, HD 1, hireling; holds back)"} {
		g := playtest.New(t)
		g.Attach([]byte(`{"kind":"fleshwound game","format":1,"channel":"table","records":{"game":{"system":"oldschool"},` +
			`"saved/thug":{"name":"Thug","line":"` + line + `"}}}`)).Do("/game import file:game.json")
		g.WantSeen("gm", g.Do("/fight start foes:Thug"), "“hireling” stays a note")
		shown := g.Do("/character show who:Thug")
		g.WantSeen("gm", shown, "note (hireling)")
		g.WantUnseen("gm", shown, ", ally", ", holds back")
	}
}
