package commands_test

import (
	"strings"
	"testing"
	"time"

	"fleshwound/commands"
	"fleshwound/commands/card"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// process returns a service that reports its deliveries, on a group's store.
func process(g *playtest.Group, now *time.Time) *commands.Service {
	return commands.New(g.Store, commands.Options{Receipts: true, Now: func() time.Time { return *now }})
}

// owedCards performs what is due, and returns its cards.
func owedCards(t *testing.T, s *commands.Service) (cards []card.Card) {
	t.Helper()
	due, err := s.Due(t.Context(), storage.Shards{})
	if err != nil {
		t.Fatal(err)
	}
	for _, duty := range due {
		_, reply := s.Perform(t.Context(), duty, nil)
		if reply.Fault != nil {
			t.Fatal(reply.Fault)
		}
		cards = append(cards, reply.Cards...)
	}
	return cards
}

func TestADirectMessageIsDueUntilItIsDelivered(t *testing.T) {
	g, now := playtest.New(t, "/game start system:oldschool"), time.Now()
	g.Service = process(g, &now)
	sent := g.As("alice").Dice(731).Do("/roll dice:1d1000 secret:blind").Cards[1]

	next := process(g, &now)
	for range 2 {
		now = now.Add(time.Hour)
		if again := owedCards(t, next); len(again) != 1 || again[0].Words() != sent.Words() || again[0].To != sent.To || again[0].Receipt != sent.Receipt {
			t.Fatalf("owed %+v, want %+v", again, sent)
		}
	}
	if err := next.Delivered(t.Context(), sent); err != nil {
		t.Fatal(err)
	}
	now = now.Add(time.Hour)
	if again := owedCards(t, next); again != nil {
		t.Errorf("still owed: %+v", again)
	}
}

func TestForgettingSomeoneDropsTheCardsOwedAboutThem(t *testing.T) {
	g, now := playtest.New(t, "/game start system:oldschool"), time.Now()
	g.Service = process(g, &now)
	g.As("alice").Do("/roll dice:1d1000 secret:blind")
	g.Do("/privacy delete")
	g.Press("Delete")
	now = now.Add(time.Hour)
	if again := owedCards(t, g.Service); again != nil {
		t.Errorf("still owed: %+v", again)
	}
}

func TestAnotherProcessLearnsOfAHeldCard(t *testing.T) {
	g, now := playtest.New(t, "/game start system:oldschool"), time.Now()
	first := process(g, &now)
	g.Service = process(g, &now)
	sent := g.As("alice").Dice(731).Do("/roll dice:1d1000 secret:blind").Cards[1]
	if err := first.Hold(t.Context(), "gm", sent); err != nil {
		t.Fatal(err)
	}
	now = now.Add(10 * time.Second)
	if again := owedCards(t, g.Service); again != nil {
		t.Errorf("both held and owed: %+v", again)
	}

	for range 2 {
		cards := g.As("gm").Do("/roll dice:1d6").Cards
		if len(cards) != 2 || !strings.Contains(cards[1].Words(), "731") || strings.Count(cards[1].Words(), "could not reach") != 1 {
			t.Fatalf("the GM got %+v", cards)
		}
		if err := g.Service.Hold(t.Context(), "gm", cards[1]); err != nil {
			t.Fatal(err)
		}
	}
}

func TestATrackerIsOwedUntilItsNewestStateIsShown(t *testing.T) {
	g, now := playtest.New(t, "/character add stats:Brom: Fighter 3, hp 20", "/fight start foes:Orc: AC 6, HD 1, hp 8"), time.Now()
	g.Service = process(g, &now)
	older, newer := g.Do("/damage target:Brom amount:5").Trackers[0], g.Do("/damage target:Brom amount:1").Trackers[0]

	for i, tracker := range []wire.Tracker{older, newer} {
		worded, news, err := g.Service.WordTracker(t.Context(), tracker)
		if err != nil || news != (i == 0) || !strings.Contains(worded.Card.Words(), "14/20") {
			t.Fatalf("state %d is %q, news: %t, %v; want the newest, and news once", i, worded.Card.Words(), news, err)
		}
		if err := g.Service.TrackerShown(t.Context(), worded); err != nil {
			t.Fatal(err)
		}
		now = now.Add(time.Hour)
		if due, err := process(g, &now).Due(t.Context(), storage.Shards{}); err != nil || len(due) != 1-i {
			t.Errorf("after state %d, %d duties are due: %v", i, len(due), err)
		}
	}
}

func TestATrackerWordedLateShowsNoSecretBlow(t *testing.T) {
	g, now := playtest.New(t, "/character add stats:Brom: Fighter 3, hp 20, sword", "/fight start foes:Orc: AC 6, HD 1, hp 8"), time.Now()
	g.Service = process(g, &now)
	tracker := g.Do("/damage target:Brom amount:5").Trackers[0]
	g.Dice(19, 7).Do("/attack who:Brom target:Orc secret:gm")
	if worded, _, err := g.Service.WordTracker(t.Context(), tracker); err != nil || !strings.Contains(worded.Card.Words(), "Orc · unhurt") {
		t.Errorf("the tracker says %q, %v", worded.Card.Words(), err)
	}
}
