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

// process returns another service on a group's store.
func process(g *playtest.Group, now *time.Time) *commands.Service {
	return commands.New(g.Store, commands.Options{Now: func() time.Time { return *now }})
}

// undelivered plays a line, and leaves all that it owes undelivered.
func undelivered(g *playtest.Group, line string, faces ...int) wire.Reply {
	g.T.Helper()
	r := g.Request(line)
	r.Faces = faces
	return g.Accepted(line, g.Service.Run(g.T.Context(), r))
}

// owedCards performs what is due, and returns its cards.
func owedCards(t *testing.T, s *commands.Service) (cards []card.Card) {
	t.Helper()
	due, err := s.Due(t.Context(), storage.Shards{})
	if err != nil {
		t.Fatal(err)
	}
	for _, owed := range due {
		reply := s.Perform(t.Context(), owed, nil)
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
	sent := undelivered(g.As("alice"), "/roll dice:1d1000 secret:blind", 731).Cards[1]

	next := process(g, &now)
	for range 2 {
		now = now.Add(time.Hour)
		if again := owedCards(t, next); len(again) != 1 || again[0].Words() != sent.Words() || again[0].To != sent.To || again[0].Owed != sent.Owed {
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
	undelivered(g.As("alice"), "/roll dice:1d1000 secret:blind")
	g.Do("/privacy delete")
	g.Press("Delete")
	now = now.Add(time.Hour)
	if again := owedCards(t, g.Service); again != nil {
		t.Errorf("still owed: %+v", again)
	}
}

func TestAnotherProcessLearnsOfAnUndeliveredCard(t *testing.T) {
	g, now := playtest.New(t, "/game start system:oldschool"), time.Now()
	first := process(g, &now)
	g.Service = process(g, &now)
	sent := undelivered(g.As("alice"), "/roll dice:1d1000 secret:blind", 731).Cards[1]
	if err := first.Undelivered(t.Context(), "gm", sent); err != nil {
		t.Fatal(err)
	}
	now = now.Add(10 * time.Second)
	if again := owedCards(t, g.Service); again != nil {
		t.Errorf("it waits, and is sent too: %+v", again)
	}

	for range 2 {
		cards := undelivered(g.As("gm"), "/roll dice:1d6").Cards
		if len(cards) != 2 || !strings.Contains(cards[1].Words(), "731") || strings.Count(cards[1].Words(), "could not reach") != 1 {
			t.Fatalf("the GM got %+v", cards)
		}
		if err := g.Service.Undelivered(t.Context(), "gm", cards[1]); err != nil {
			t.Fatal(err)
		}
	}
}

func TestACardWaitsNinetyDaysForItsReader(t *testing.T) {
	for days, want := range map[time.Duration]int{89: 2, 90: 1} {
		g, now := playtest.New(t), time.Now()
		g.Service = process(g, &now)
		if err := g.Service.Undelivered(t.Context(), "gm", card.Card{To: card.ToDM("gm"), Title: "Late"}); err != nil {
			t.Fatal(err)
		}
		now = now.Add(days * 24 * time.Hour)
		sent, cards := owedCards(t, g.Service), g.Do("/roll dice:1d6").Cards
		if sent != nil || len(cards) != want {
			t.Errorf("after %d days, %+v is sent, and the next command gets %+v", days, sent, cards)
		}
		wantNowhere(g, "Late")
		if rows, err := g.Store.Due(t.Context(), now.AddDate(1, 0, 0), storage.Shards{}, 1); err != nil || rows != nil {
			t.Errorf("after %d days, rows are left: %+v, %v", days, rows, err)
		}
	}
}

// withEarlierCards has what release 2 stored of a card on its way to gm, and what
// both releases stored of one that waits for them.
func withEarlierCards(t *testing.T, now *time.Time) *playtest.Group {
	g := playtest.New(t)
	err := g.Store.Commit(t.Context(), storage.Change{
		Write: []storage.Entry{
			{Journal: "held", Seq: 7, Format: 1, Data: []byte(`{"reader":"gm","card":{"to":{"dm":"gm"},"title":"Refused then"}}`)},
			{Journal: "owed", Seq: 8, Format: 1, Data: []byte(`{"reader":"gm","card":{"to":{"dm":"gm"},"title":"Never sent"}}`)},
		},
		Owe: []storage.Owed{{Key: "card/8", Card: 8, Due: *now}},
	})
	if err != nil {
		t.Fatal(err)
	}
	g.Service = process(g, now)
	return g
}

func TestTheCardsOfEarlierReleasesAreDeliveredOnce(t *testing.T) {
	now := time.Now()
	g := withEarlierCards(t, &now)
	sent := owedCards(t, g.Service)
	if len(sent) != 1 || sent[0].Title != "Never sent" || sent[0].To != card.ToDM("gm") {
		t.Fatalf("sent %+v", sent)
	}
	g.Service = process(g, &now)
	reply := g.Do("/roll dice:1d6")
	g.WantSeen("gm", reply, "Refused then")
	g.WantUnseen("gm", reply, "Never sent")
	g.Service.HandOver(t.Context(), wire.Reply{Cards: sent})
	wantNowhere(g, "Refused then", "Never sent")
}

func TestForgettingSomeoneDropsTheCardsOfEarlierReleases(t *testing.T) {
	now := time.Now()
	g := withEarlierCards(t, &now)
	g.Service = commands.New(playtest.New(t).Store, commands.Options{}) // so that the next command is the first to meet them
	g.Do("/privacy delete")
	g.Service = process(g, &now)
	g.WantUnseen("gm", g.Press("Delete"), "Refused then")
	wantNowhere(g, "Refused then", "Never sent")
}

func TestATrackerIsOwedUntilItsNewestStateIsShown(t *testing.T) {
	g, now := playtest.New(t, "/character add stats:Brom: Fighter 3, hp 20", "/fight start foes:Orc: AC 6, HD 1, hp 8"), time.Now()
	g.Service = process(g, &now)
	older, newer := undelivered(g, "/damage target:Brom amount:5").Trackers[0], undelivered(g, "/damage target:Brom amount:1").Trackers[0]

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
			t.Errorf("after state %d, %d rows are due: %v", i, len(due), err)
		}
	}
}

func TestATrackerWordedLateShowsNoSecretBlow(t *testing.T) {
	g, now := playtest.New(t, "/character add stats:Brom: Fighter 3, hp 20, sword", "/fight start foes:Orc: AC 6, HD 1, hp 8"), time.Now()
	g.Service = process(g, &now)
	tracker := undelivered(g, "/damage target:Brom amount:5").Trackers[0]
	g.Dice(19, 7).Do("/attack who:Brom target:Orc secret:gm")
	if worded, _, err := g.Service.WordTracker(t.Context(), tracker); err != nil || !strings.Contains(worded.Card.Words(), "Orc · unhurt") {
		t.Errorf("the tracker says %q, %v", worded.Card.Words(), err)
	}
}
