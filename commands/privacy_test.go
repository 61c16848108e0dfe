package commands_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/storage"
)

func whereIs(g *playtest.Group, text string) storage.Found {
	found, _ := g.Store.(*storage.Memory).Search(g.T.Context(), text) // memory cannot fail
	return found
}

func wantNowhere(g *playtest.Group, texts ...string) {
	g.T.Helper()
	for _, text := range texts {
		if found := whereIs(g, text); found.Games != nil || found.Journals != nil {
			g.T.Errorf("%q is still in %+v", text, found)
		}
	}
}

func TestDeletingAPersonLeavesNoTraceAndSparesOthers(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.As("alice").Dice(19, 1).Do("/attack target:Goblin 1 secret:blind")
	g.Dice(987654).Do("/roll dice:1d1000000 secret:gm")
	g.As("bob").Dice(876543).Do("/roll dice:1d1000000 secret:me")
	g.As("gm").Do("/game gm add user:alice")
	g.Do("/undo")
	g.Do(`/character edit who:Ysolde stats:owes <@alice> five \u003c@alice`)
	g.Attach(playtest.FileOf(g.Do("/game export"))).Do("/game import file:game.json") // set aside
	g.In("other").As("alice").Do("/game start system:tribe8")
	for range 250 { // more than a page
		g.Do("/roll dice:1d6")
	}
	for reader, held := range map[id.User]card.Card{"alice": {Title: "for her"}, "carol": {Title: card.Named("alice", "Liddell")}, "dave": {Title: "for him"}} {
		if err := g.Service.Undelivered(t.Context(), reader, held); err != nil {
			t.Fatal(err)
		}
	}
	for _, journal := range []string{"macros/alice", "drafts/alice", "macros/bob"} {
		entry := storage.Entry{Journal: journal, Seq: math.MaxInt64, Format: 1, Data: fmt.Appendf(nil, `"of %s"`, journal[:3]+journal[7:8])}
		if err := g.Store.Commit(t.Context(), storage.Change{Write: []storage.Entry{entry}}); err != nil {
			t.Fatal(err)
		}
	}

	shown := g.Do("/privacy show")
	g.WantSeen("alice", shown, "Games with your ID: 2", "Games that you run: 1", "Saved rolls: 1", "Drafts: 1", "Undelivered cards: 2", "wait to be imported: 1")
	g.WantUnseen("bob", shown)
	g.Do("/privacy delete")
	if whereIs(g, "987654").Journals == nil {
		t.Fatal("the question alone deleted a roll")
	}
	g.WantSeen("alice", g.Press("Delete"), "Your data is deleted")

	wantNowhere(g, "alice", "Liddell", "987654", "for her", "of maca", "of draa")
	g.WantSeen("alice", g.Do("/privacy show"), "Nothing is stored")
	for _, text := range []string{"876543", "for him", "of macb", `"player":"bob"`} {
		if found := whereIs(g, text); found.Games == nil && found.Journals == nil {
			t.Errorf("%q is gone too", text)
		}
	}
	g.In("table").As("gm").WantSeen("gm", g.Do("/character list"), "Brom (no player)")
	g.Do("/fight log")
	g.As("alice").Refused("/attack who:Brom target:Goblin 2", "not yours")
}

func TestWhatIsStoredDoesNotMoveWithASecretBlow(t *testing.T) {
	g := playtest.GoblinFight(t)
	before := g.SeenBy("bob", g.As("bob").Do("/privacy show"))
	g.As("gm").Dice(19, 6, 1).Do("/attack who:Goblin 1 target:Ysolde secret:gm")
	g.WantSheet("Ysolde", "status=dead")
	if after := g.SeenBy("bob", g.As("bob").Do("/privacy show")); after != before {
		t.Errorf("bob saw\n%s\nand now sees\n%s", before, after)
	}
}

func TestNoUndoBringsBackAPersonWhoWasDeleted(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, g *playtest.Group, m playtest.Monkey) {
		for range 120 {
			if r := m.Request(g.As(playtest.OneOf[id.User](m, "gm", "alice"))); keepsTheTable(r) {
				g.Send(r)
			}
		}
		g.As("alice").Do("/privacy delete")
		g.Press("Delete")
		wantNowhere(g, "alice")

		before := g.Records()
		g.As("gm").Try("/fight status")
		g.Do("/game export")
		if diff := cmp.Diff(before, g.Records()); diff != "" {
			t.Errorf("looking changed the game:\n%s", diff)
		}
		g.Do("/undo")
		for g.Try("/undo").Refusal == "" {
			wantNowhere(g, "alice")
		}
	})
}

// An unlocated store has games as release 1 left them, with no server.
type unlocated struct{ storage.Store }

func (unlocated) Locate(context.Context, id.Game, storage.Home, time.Time) error { return nil }

func TestARemovedServersGamesGoInTimeAndNoOthers(t *testing.T) {
	const day, keep = 24 * time.Hour, 30 * 24 * time.Hour
	type step struct {
		after     time.Duration
		in, known bool
		// plays has a command come first.
		plays bool
	}
	joined, removed, later := step{in: true, known: true}, step{known: true}, step{after: keep, known: true}
	for name, c := range map[string]struct {
		steps   []step
		keep    time.Duration
		unknown bool
		deleted int
	}{
		"removed":              {steps: []step{joined, removed, later}, keep: keep, deleted: 1},
		"a day short":          {steps: []step{joined, removed, {after: keep - day, known: true}}, keep: keep},
		"kept for good":        {steps: []step{joined, removed, later}},
		"invited back":         {steps: []step{joined, removed, {after: keep, in: true, known: true}}, keep: keep},
		"removed again":        {steps: []step{joined, removed, joined, later}, keep: keep},
		"another shard's":      {steps: []step{joined, {}, later}, keep: keep},
		"due while offline":    {steps: []step{joined, removed, {after: keep}}, keep: keep},
		"never a member":       {steps: []step{removed, later}, keep: keep},
		"still played":         {steps: []step{joined, removed, {after: keep, known: true, plays: true}}, keep: keep},
		"no server is stored":  {steps: []step{joined, removed, later}, keep: keep, unknown: true},
		"learned by a command": {steps: []step{{in: true, known: true, plays: true}, removed, later}, keep: keep, unknown: true, deleted: 1},
	} {
		t.Run(name, func(t *testing.T) {
			g, now := playtest.New(t), time.Date(2026, time.May, 1, 9, 30, 0, 0, time.UTC)
			options := commands.Options{Now: func() time.Time { return now }}
			if g.Service = commands.New(g.Store, options); c.unknown {
				g.Service = commands.New(unlocated{g.Store}, options)
			}
			g.Do("/game start system:tribe8")
			g.Service = commands.New(g.Store, options)
			deleted := 0
			for _, s := range c.steps {
				if now = now.Add(s.after); s.plays {
					g.Do("/game show")
				}
				servers := commands.Servers{In: map[id.Guild]bool{}, Known: func(id.Guild) bool { return s.known }}
				if s.in {
					servers.In[g.Place.Guild] = true
				}
				removals, err := g.Service.NoteServers(t.Context(), servers, c.keep)
				if deleted += removals.Deleted; err != nil {
					t.Fatal(err)
				}
			}
			if gone := strings.Contains(g.Try("/game show").Refusal, "no game"); deleted != c.deleted || gone != (c.deleted > 0) {
				t.Errorf("%d deleted, and gone is %t; want %d", deleted, gone, c.deleted)
			}
		})
	}
}
