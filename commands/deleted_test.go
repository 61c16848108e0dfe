package commands_test

import (
	"maps"
	"strings"
	"testing"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

func deleteGame(g *playtest.Group) wire.Reply {
	g.T.Helper()
	g.Do("/game delete")
	return g.Press("Delete the game")
}

func TestAStrangerCannotDeleteAGame(t *testing.T) {
	g := playtest.New(t).As("alice")
	g.Do("/character add stats:" + playtest.BromLine)
	g.As("carol").Refused("/game delete", "no part")
	g.WantRefusal(g.Use("game delete|sure=true|erase=true"), "no part")

	g.Do("/game start system:oldschool")
	g.Do("/character remove who:Brom")
	g.WantUnseen("carol", g.Do("/game delete"), "Erase now")
	g.WantRefusal(g.Use("game delete|sure=true|erase=true"), "only a server manager")
	g.Press("Delete the game")
	g.WantRefusal(g.Use(g.Control("Erase now")), "only a server manager")
	g.WantSeen("alice", g.As("alice").Do("/undo"), "The game is back")
}

func TestThoseWithAPartBringADeletedGameBackWhole(t *testing.T) {
	for _, user := range []id.User{"gm", "alice", "admin"} {
		g := playtest.GoblinFight(t)
		g.Do("/game link add channel:cellar")
		g.Do("/damage target:Brom amount:3")
		before := g.Records()
		if trackers := deleteGame(g).Trackers; len(trackers) != 1 || !trackers[0].Ended || trackers[0].Card.Lines != nil {
			t.Errorf("trackers = %+v, want one that has ended and points to no log", trackers)
		}
		g.Restart(2)
		g.Refused("/fight status", "no fight")
		g.As("carol").Refused("/undo", "only one of its GMs or players")

		back := g.As(user).In("cellar").Do("/undo")
		if !maps.Equal(before, g.In("table").Records()) || len(back.Trackers) != 1 || back.Trackers[0].Ended {
			t.Errorf("%s brings back %v with the trackers %+v, want %v with one", user, g.Records(), back.Trackers, before)
		}
		g.WantRefusal(g.Use(g.Control("Bring it back")), "no longer waiting")
		g.As("gm").Do("/undo")
		g.WantSheet("Brom", "hp=14")
	}
}

func TestADeletedGameLeavesNothingOnceErased(t *testing.T) {
	for name, erase := range map[string]func(*slowGroup){
		"after 7 days": func(s *slowGroup) {
			s.wait(7*24 - 1)
			s.As("gm").Do("/undo")
			deleteGame(s.Group)
			s.wait(1)
			s.wait(7 * 24)
		},
		"by a manager": func(s *slowGroup) { s.As("admin").Press("Erase now") },
	} {
		t.Run(name, func(t *testing.T) {
			s := slow(playtest.GoblinFight(t))
			secret := s.As("alice").Do("/roll dice:1d6 secret:blind")
			if err := s.Service.Undelivered(t.Context(), "carol", secret.Cards[1]); err != nil {
				t.Fatal(err)
			}
			gameID := string(secret.Cards[1].Game)
			deleteGame(s.As("gm"))
			erase(s)

			s.As("gm").Refused("/undo", "no game")
			if snapshot, err := s.Store.Load(t.Context(), id.Game(gameID)); err != nil || snapshot.Records != nil {
				t.Errorf("records are left: %v, %v", snapshot, err)
			}
			for _, journal := range []string{"log/" + gameID, "undo/" + gameID, "deleted/table", game.SecretsOf("gm").Journal, "owed"} {
				if entries, err := s.Store.Read(t.Context(), storage.Span{Journal: journal, Through: 1 << 62}, 1); err != nil || len(entries) > 0 {
					t.Errorf("%s is left: %v, %v", journal, entries, err)
				}
			}
		})
	}
}

func TestWhoeverPlayedAloneCanEraseAtOnce(t *testing.T) {
	g := playtest.New(t, "/character add stats:"+playtest.BromLine, "/game delete")
	g.Press("Erase now")
	g.Refused("/undo", "no game")
}

func TestADeletedGamesDeadlinesSleep(t *testing.T) {
	s := slow(playtest.GoblinFight(t), "skip-after value:1 day")
	before := s.Records()
	deleteGame(s.Group)
	if cards := s.wait(72).Cards; cards != nil {
		t.Errorf("a deleted game sends %+v", cards)
	}
	s.Do("/undo")
	if s.wait(23); !maps.Equal(before, s.Records()) {
		t.Error("a deadline came early")
	}
	s.WantEvents(s.wait(1), "turn who=foes")
	s.wait(7 * 24)
	s.WantSheet("Brom", "status=up")
}

func TestPrivacyReachesADeletedGame(t *testing.T) {
	g := playtest.GoblinFight(t)
	deleteGame(g)
	g.WantSeen("alice", g.As("alice").Do("/privacy show"), "Characters that are yours")
	g.Do("/privacy delete")
	g.Press("Delete")
	g.Refused("/undo", "only one of its GMs or players")
	g.As("gm").Do("/undo")
	for key, record := range g.Records() {
		if strings.Contains(record, "alice") {
			t.Errorf("%s is %s", key, record)
		}
	}
}

func TestANewGameOffersTheOldOneAndIsNotLostToIt(t *testing.T) {
	for _, first := range []string{"/game start system:tribe8", "/character add stats:" + playtest.ManaLine, "/foe save stats:" + playtest.RaiderLine} {
		g := playtest.GoblinFight(t)
		old := g.Records()
		deleteGame(g)
		g.WantSeen("carol", g.As("carol").Do(first), "Bring it back")
		newer := g.Records()
		g.WantRefusal(g.Use(g.Control("Bring it back")), "GMs or players")

		g.WantSeen("bob", g.As("alice").Press("Bring it back"), "makes way", "The game is back")
		if !maps.Equal(old, g.Records()) {
			t.Errorf("after %s, the old game comes back as %v", first, g.Records())
		}
		if g.As("carol").Press("Bring it back"); !maps.Equal(newer, g.Records()) {
			t.Errorf("after %s, the newer game comes back as %v", first, g.Records())
		}
	}
}

func TestUndoInAThreadBringsBackItsOwnGame(t *testing.T) {
	g := playtest.GoblinFight(t)
	parent := g.Records()
	g.In("table/cave").Do("/game start system:tribe8")
	deleteGame(g)
	g.Do("/undo")
	if !strings.Contains(g.Records()["game"], "tribe8") || !maps.Equal(parent, g.In("table").Records()) {
		t.Error("the undo reached the parent's game")
	}
}

func TestOnlySoManyDeletedGamesWait(t *testing.T) {
	g := playtest.New(t)
	for range game.MaxDeleted {
		g.Do("/game start system:tribe8")
		deleteGame(g)
	}
	g.Do("/game start system:tribe8")
	g.Do("/game delete")
	g.WantRefusal(g.Use(g.Control("Delete the game")), "most 10")
}

func TestUndoPointsToTheGameThatANewOneReplaced(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/game link add channel:cellar")
	deleteGame(g)
	g.As("carol").In("cellar").Do("/fight start foes:Orc: HD 1")
	g.WantSeen("alice", g.As("alice").Refused("/undo", "can still be brought back"), "Bring it back")
	g.WantSeen("bob", g.In("table").Do("/undo"), "cellar has a newer game")
}
