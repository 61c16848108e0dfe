package commands

import (
	"fmt"
	"testing"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
)

func TestWhoGetsASecretRoll(t *testing.T) {
	for line, entitled := range map[string]map[id.User]bool{
		"/roll dice:1d1000 secret:me":    {"alice": true},
		"/roll dice:p 1d1000":            {"alice": true},
		"/roll dice:1d1000 secret:gm":    {"alice": true, "gm": true},
		"/gmroll dice:1d1000":            {"alice": true, "gm": true},
		"/roll dice:1d1000 secret:blind": {"gm": true},
	} {
		g := newGroup(t, "/game start system:oldschool")
		reply := g.as("alice").dice(739).do(line)
		if reply.Cards[0].To != card.ToCaller() {
			t.Errorf("%s: the answer is not private", line)
		}
		g.wantUnseen("bob", reply)
		for _, user := range []id.User{"alice", "gm"} {
			if !entitled[user] {
				g.wantUnseen(user, reply, "739")
				g.as(user).refused("/reveal", "no such secret roll")
				continue
			}
			var dms Reply
			for _, c := range reply.Cards {
				if c.To == card.ToDM(user) {
					dms.Cards = append(dms.Cards, c)
				}
			}
			g.wantSeen(user, dms, "739", "#table")
			g.wantSeen("bob", g.as(user).do("/reveal"), "739", "@alice", "2026-03-14")
			g.as("alice")
		}
	}
}

func TestSecretRollsWithNoGM(t *testing.T) {
	g := newGroup(t).as("alice")
	g.wantSeen("alice", g.dice(5).do("/gmroll dice:1d6"), "no GM here")
	g.refused("/roll dice:1d6 secret:blind", "none here")
	g.wantSeen("bob", g.press("Reveal"), "5")
}

func TestTheLastTwentySecretsOutliveARestart(t *testing.T) {
	g := newGroup(t)
	for face := 101; face <= 125; face++ {
		g.dice(face).do("/gmroll dice:1d1000")
	}
	g.restart(2)
	kept := g.suggestions("/reveal which:")
	if len(kept) != call.MaxSecrets {
		t.Fatalf("%d rolls are kept, want %d", len(kept), call.MaxSecrets)
	}
	g.wantSeen("bob", g.do("/reveal which:"+kept[call.MaxSecrets-1]), "106")
	g.wantSeen("bob", g.do("/reveal which:2"), "124")
	g.in("cellar").refused("/reveal", "no such secret roll")
}

func TestAHeldCardComesOnceWithTheNextCommand(t *testing.T) {
	g := newGroup(t, "/game start system:oldschool")
	for face := 731; face < 738; face++ {
		reply := g.as("alice").dice(face).do("/roll dice:1d1000 secret:blind")
		if err := g.service.Hold(t.Context(), "gm", reply.Cards[1]); err != nil {
			t.Fatal(err)
		}
	}
	g.restart(2)
	g.wantUnseen("alice", g.do("/roll dice:1d6"), "73")

	reply := g.as("gm").do("/roll dice:1d6")
	g.wantSeen("gm", reply, "731", fmt.Sprint(730+heldAtOnce))
	g.wantUnseen("alice", reply, "73")
	g.wantSeen("gm", g.do("/roll dice:1d6"), "736", "737")
	g.wantUnseen("gm", g.do("/roll dice:1d6"), "73")
}

func TestSecretAttacksChecksAndChartRolls(t *testing.T) {
	g := goblinFight(t)
	for _, line := range []string{
		"/attack who:Goblin 1 target:Brom secret:gm",
		"/check who:Brom what:death secret:blind",
		"/check who:Goblin what:morale",
		"/dismember who:Ysolde secret:me",
	} {
		reply := g.as("gm").do(line)
		g.wantSeen("gm", reply, "Reveal")
		g.wantUnseen("alice", reply)
		g.wantUnseen("alice", g.as("alice").do("/fight log"), "Goblin 1 ", "save", "orale", "Ysolde:")
	}
	g.wantSeen("gm", g.as("gm").do("/fight log"), "Goblin 1 ")
}

func TestOptionsThatMayHoldASecretGetAPrivateAnswer(t *testing.T) {
	g := goblinFight(t)
	for _, line := range []string{
		"/fight add foes:Ogre: AC 5, HD 4+1, hp 19, D 1d10",
		"/fight add foes:Lurker: hidden, AC 4, HD 3, hp 12, D 1d8",
		"/damage target:Lurker, Ogre amount:1",
		"/effect add target:Ogre name:Enraged attack:2",
		"/character edit who:Ogre stats:hp 3",
		"/attack who:Lurker target:Brom",
		"/character add stats:Wat: ally, Fighter 1, hp 5",
	} {
		if reply := g.do(line); reply.Cards[0].To != card.ToCaller() {
			t.Errorf("%s is answered in public", line)
		}
	}
	if reply := g.do("/attack who:Ogre target:Brom"); !reply.Cards[0].To.Public {
		t.Error("an ordinary attack is answered in private")
	}
}

func TestNumbersDoNotBetrayTheHidden(t *testing.T) {
	g := goblinFight(t)
	g.do("/fight add foes:3 Goblin: hidden, HD 1, hp 5")
	g.wantSeen("alice", g.do("/fight add foes:2 Goblin"), "Goblin 7-8 join")
	g.wantSheet("Goblin 8", "hp=4")
	g.wantSheet("Goblin 11", "hp=5")

	g.do("/fight add foes:Lurker: hidden, HD 1, hp 6")
	g.as("alice").do("/character add stats:Lurker: Thief 1, hp 3")
	g.wantSheet("Lurker", "hp=3")
	g.wantSheet("Lurker 2", "hp=6")
}

func TestAGroupsRefusalsAreTheGMsAlone(t *testing.T) {
	g := goblinFight(t)
	g.do("/fight add foes:Lurker: hidden, HD 1, hp 1")
	reply := g.dice(20, 6).do("/attack who:party target:Lurker")
	g.wantSeen("gm", reply, "Not Ysolde: Lurker has already fallen")
	g.wantUnseen("alice", reply, "Lurker")
}

func TestAHiddenChangeAfterARestartSendsNoTracker(t *testing.T) {
	g := goblinFight(t)
	g.restart(2)
	g.wantUnseen("alice", g.do("/fight add foes:Lurker: hidden, HD 1"))
}

func TestTheTableHearsOfANewTurnOrGMHoweverSecretTheRoll(t *testing.T) {
	g := raiderFight(t)
	g.do("/next to:actions")
	reply := g.dice(6, 6, 6, 1).do("/attack who:Mana target:Raider defense:dodge secret:gm")
	g.wantSeen("bob", reply, "Mana acts")
	g.wantUnseen("bob", reply, "Instant Death")
	g.as("alice").press("Next")

	for _, line := range []string{"/check what:reaction", "/odds fight"} {
		g = goblinFight(t)
		g.do("/game gm remove user:gm")
		g.wantSeen("bob", g.as("alice").do(line), "@alice is now the GM")
		g.as("bob").refused("/fight end", "only a GM")
	}
}

func TestTheGMHearsThatAPlayerAttackedInSecret(t *testing.T) {
	g := goblinFight(t)
	reply := g.as("alice").dice(2).do("/attack target:Goblin 1 secret:me")
	g.wantSeen("gm", reply, "@alice used /attack in secret")
	g.wantUnseen("gm", reply, "misses")
	g.wantSeen("gm", g.as("gm").do("/fight log"), "Brom misses Goblin 1")
}

func TestAFoesRealDiceAreNoOptionOfAPublicAnswer(t *testing.T) {
	if raiderFight(t).do("/attack who:Raider target:Mana rolled:5 2").Cards[0].To.Public {
		t.Error("anyone could click to count the dice")
	}
}
