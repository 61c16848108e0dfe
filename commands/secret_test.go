package commands_test

import (
	"strings"
	"testing"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/wire"
)

func TestWhoGetsASecretRoll(t *testing.T) {
	for line, entitled := range map[string]map[id.User]bool{
		"/roll dice:1d1000 secret:me":    {"alice": true},
		"/roll dice:p 1d1000":            {"alice": true},
		"/roll dice:1d1000 secret:gm":    {"alice": true, "gm": true},
		"/gmroll dice:1d1000":            {"alice": true, "gm": true},
		"/roll dice:1d1000 secret:blind": {"gm": true},
	} {
		g := playtest.New(t, "/game start system:oldschool")
		reply := g.As("alice").Dice(739).Do(line)
		if reply.Cards[0].To != card.ToCaller() {
			t.Errorf("%s: the answer is not private", line)
		}
		g.WantUnseen("bob", reply)
		for _, user := range []id.User{"alice", "gm"} {
			if !entitled[user] {
				g.WantUnseen(user, reply, "739")
				g.As(user).Refused("/reveal", "no such secret roll")
				continue
			}
			var dms wire.Reply
			for _, c := range reply.Cards {
				if c.To == card.ToDM(user) {
					dms.Cards = append(dms.Cards, c)
				}
			}
			g.WantSeen(user, dms, "739", "#table")
			g.WantSeen("bob", g.As(user).Do("/reveal"), "739", "@alice", "2026-03-14")
			g.As("alice")
		}
	}
}

func TestSecretRollsWithNoGM(t *testing.T) {
	g := playtest.New(t).As("alice")
	g.WantSeen("alice", g.Dice(5).Do("/gmroll dice:1d6"), "no GM here")
	g.Refused("/roll dice:1d6 secret:blind", "none here")
	g.WantSeen("bob", g.Press("Reveal"), "5")
}

func TestASecretRollWithNoGMStaysItsRollers(t *testing.T) {
	g := playtest.New(t).As("alice")
	g.Do("/character add stats:Brom: Fighter 3, hp 14")
	g.Do("/check what:STR secret:gm")
	g.Dice(2).Do("/dismember who:Brom secret:gm")
	exported := func(user id.User) string { return string(playtest.FileOf(g.As(user).Do("/game export"))) }
	playtest.WantWords(t, exported("alice"), "STR check", `"secret"`)
	if file := exported("bob"); strings.Contains(file, `"secret": {`) {
		t.Errorf("another player exports a secret roll:\n%s", file)
	}
	if g.Do("/game start system:oldschool"); strings.Contains(exported("bob"), "STR check") {
		t.Error("a later GM exports a roll that was for its roller alone")
	}
}

func TestTheLastTwentySecretsOutliveARestart(t *testing.T) {
	g := playtest.New(t)
	for face := 101; face <= 125; face++ {
		g.Dice(face).Do("/gmroll dice:1d1000")
	}
	g.Restart(2)
	kept := g.Suggestions("/reveal which:")
	if len(kept) != game.MaxSecrets {
		t.Fatalf("%d rolls are kept, want %d", len(kept), game.MaxSecrets)
	}
	g.WantSeen("bob", g.Do("/reveal which:"+kept[game.MaxSecrets-1]), "106")
	g.WantSeen("bob", g.Do("/reveal which:2"), "124")
	g.In("cellar").Refused("/reveal", "no such secret roll")
}

func TestAnUndeliveredCardComesOnceWithTheNextCommand(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	for face := 731; face < 738; face++ {
		reply := g.As("alice").Dice(face).Do("/roll dice:1d1000 secret:blind")
		if err := g.Service.Undelivered(t.Context(), "gm", reply.Cards[1]); err != nil {
			t.Fatal(err)
		}
	}
	g.Restart(2)
	g.WantUnseen("alice", g.Do("/roll dice:1d6"), "73")

	reply := g.As("gm").Do("/roll dice:1d6")
	g.WantSeen("gm", reply, "731", "735")
	g.WantUnseen("alice", reply, "73")
	g.WantSeen("gm", g.Do("/roll dice:1d6"), "736", "737")
	g.WantUnseen("gm", g.Do("/roll dice:1d6"), "73")
}

func TestSecretAttacksChecksAndChartRolls(t *testing.T) {
	g := playtest.GoblinFight(t)
	for _, line := range []string{
		"/attack who:Goblin 1 target:Brom secret:gm",
		"/check who:Brom what:death secret:blind",
		"/check who:Goblin what:morale",
		"/dismember who:Ysolde secret:me",
	} {
		reply := g.As("gm").Do(line)
		g.WantSeen("gm", reply, "Reveal")
		g.WantUnseen("alice", reply)
		g.WantUnseen("alice", g.As("alice").Do("/fight log"), "Goblin 1 ", "save", "orale", "Ysolde:")
	}
	g.WantSeen("gm", g.As("gm").Do("/fight log"), "Goblin 1 ")
}

func TestOptionsThatMayHoldASecretGetAPrivateAnswer(t *testing.T) {
	g := playtest.GoblinFight(t)
	for _, line := range []string{
		"/fight add foes:Ogre: AC 5, HD 4+1, hp 19, D 1d10",
		"/fight add foes:Lurker: hidden, AC 4, HD 3, hp 12, D 1d8",
		"/damage target:Lurker, Ogre amount:1",
		"/effect add target:Ogre name:Enraged attack:2",
		"/character edit who:Ogre stats:hp 3",
		"/attack who:Lurker target:Brom",
		"/character add stats:Wat: ally, Fighter 1, hp 5",
	} {
		if reply := g.Do(line); reply.Cards[0].To != card.ToCaller() {
			t.Errorf("%s is answered in public", line)
		}
	}
	if reply := g.Do("/attack who:Ogre target:Brom"); !reply.Cards[0].To.Public {
		t.Error("an ordinary attack is answered in private")
	}
}

func TestNumbersDoNotBetrayTheHidden(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/fight add foes:3 Goblin: hidden, HD 1, hp 5")
	g.WantSeen("alice", g.Do("/fight add foes:2 Goblin"), "Goblin 7-8 join")
	g.WantSheet("Goblin 8", "hp=4")
	g.WantSheet("Goblin 11", "hp=5")

	g.Do("/fight add foes:Lurker: hidden, HD 1, hp 6")
	g.As("alice").Do("/character add stats:Lurker: Thief 1, hp 3")
	g.WantSheet("Lurker", "hp=3")
	g.WantSheet("Lurker 2", "hp=6")
}

func TestAGroupsRefusalsAreTheGMsAlone(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/fight add foes:Lurker: hidden, HD 1, hp 1")
	reply := g.Dice(20, 6).Do("/attack who:party target:Lurker")
	g.WantSeen("gm", reply, "Not Ysolde: Lurker has already fallen")
	g.WantUnseen("alice", reply, "Lurker")
}

func TestAHiddenChangeAfterARestartSendsNoTracker(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Restart(2)
	g.WantUnseen("alice", g.Do("/fight add foes:Lurker: hidden, HD 1"))
}

func TestASecretBlowEndsNoTurnButANewGMIsAlwaysTold(t *testing.T) {
	g := playtest.RaiderFight(t)
	g.Dice(2).Do("/fight add foes:Hound: Combat Sense 1")
	g.Do("/next to:actions")
	reply := g.Dice(6, 6, 6, 1).Do("/attack who:Mana target:Raider defense:dodge secret:gm")
	g.WantUnseen("bob", reply)
	reply = g.Do("/next")
	g.WantSeen("bob", reply, "Raider turns out to be dead", "Mana acts")
	g.WantUnseen("bob", reply, "Instant Death")
	g.As("alice").Press("Next")

	for _, line := range []string{"/foe remove name:Goblin", "/fight add foes:Lurker: hidden, HD 1"} {
		g = playtest.GoblinFight(t)
		g.Do("/game gm remove user:gm")
		g.WantSeen("bob", g.As("alice").Do(line), "@alice is now the GM")
		g.As("bob").Refused("/fight end", "only a GM")
	}
}

func TestTheGMHearsThatAPlayerAttackedInSecret(t *testing.T) {
	g := playtest.GoblinFight(t)
	reply := g.As("alice").Dice(2).Do("/attack target:Goblin 1 secret:me")
	g.WantSeen("gm", reply, "@alice used /attack in secret")
	g.WantUnseen("gm", reply, "misses")
	g.WantSeen("gm", g.As("gm").Do("/fight log"), "Brom misses Goblin 1")
}

func TestAFoesRealDiceAreNoOptionOfAPublicAnswer(t *testing.T) {
	if playtest.RaiderFight(t).Do("/attack who:Raider target:Mana rolled:5 2").Cards[0].To.Public {
		t.Error("anyone could click to count the dice")
	}
}
