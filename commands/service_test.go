package commands

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// A failingStore turns commits down while it has an error.
type failingStore struct {
	storage.Store
	err error
}

func (s *failingStore) Commit(ctx context.Context, change storage.Change) error {
	if s.err != nil {
		return s.err
	}
	return s.Store.Commit(ctx, change)
}

type panickingDice struct{}

func (panickingDice) Roll(int) int { panic("the secret is 7391") }

func wantApology(t *testing.T, reply Reply) {
	t.Helper()
	if reply.Fault == nil || !strings.Contains(reply.Refusal, "nothing changed") || len(reply.Cards) != 1 || reply.Cards[0].To.Public || reply.Trackers != nil {
		t.Fatalf("reply = %+v, want a private apology and a fault", reply)
	}
}

func TestAFailedCommitChangesNothing(t *testing.T) {
	g := goblinFight(t)
	store := &failingStore{Store: g.store, err: errors.New("disk full")}
	g.store = store
	g.restart(1)
	wantApology(t, g.service.Run(t.Context(), g.request("/damage target:Brom amount:5")))
	g.wantSheet("Brom", "hp=14")

	store.err = nil
	g.do("/damage target:Brom amount:5")
	g.wantSheet("Brom", "hp=9")
}

func TestAPanicChangesNothingAndQuotesNothing(t *testing.T) {
	g := goblinFight(t)
	g.service = New(g.store, Options{Dice: panickingDice{}})
	reply := g.service.Run(t.Context(), g.request("/damage target:Brom amount:20"))
	wantApology(t, reply)
	if strings.Contains(reply.Fault.Error(), "7391") {
		t.Errorf("the fault quotes the panic: %v", reply.Fault)
	}
	g.wantSheet("Brom", "hp=14")
	g.do("/damage target:Brom amount:1")
}

func TestARequestDeliveredTwiceAppliesOnce(t *testing.T) {
	g := goblinFight(t)
	r := g.request("/damage target:Brom amount:5")
	r.ID = "41"
	g.send(r)
	g.restart(2)
	if reply := g.send(r); !reply.Duplicate {
		t.Errorf("reply = %+v, want a duplicate", reply)
	}
	g.wantSheet("Brom", "hp=9")
}

func TestTwoServicesOnOneStoreLoseNothing(t *testing.T) {
	g := goblinFight(t)
	first := g.service
	g.restart(2)
	g.do("/damage target:Brom amount:1")
	g.service = first
	g.do("/damage target:Brom amount:2")
	g.wantSheet("Brom", "hp=11")
}

func TestAnEvictedGameComesBack(t *testing.T) {
	g := goblinFight(t)
	tracker := g.do("/damage target:Brom amount:5").Trackers[0]
	if err := g.service.TrackerPosted(t.Context(), tracker, "77"); err != nil {
		t.Fatal(err)
	}
	g.service.Evict(0)
	if _, loaded := g.service.env.Games.Home("table"); loaded {
		t.Fatal("the game is still in memory")
	}
	next := g.do("/damage target:Brom amount:1").Trackers[0]
	if next.Message != "77" || next.Revision <= tracker.Revision {
		t.Errorf("tracker = message %q, revision %d; want message 77, after revision %d", next.Message, next.Revision, tracker.Revision)
	}
	g.wantSheet("Brom", "hp=8")
}

func TestAnUnreadableGameIsLeftAloneAndStopsNoOther(t *testing.T) {
	for name, record := range map[string]storage.Record{
		"damaged": {Key: "character/1", Format: 1, Data: []byte(`{"id":`)},
		"newer":   {Key: "character/1", Format: 99, Data: []byte(`{}`)},
	} {
		g := goblinFight(t)
		tracker := g.do("/damage target:Brom amount:5").Trackers[0]
		if err := g.store.Commit(t.Context(), storage.Change{Game: tracker.Game, Revision: tracker.Revision + 1, Put: []storage.Record{record}}); err != nil {
			t.Fatal(err)
		}
		g.restart(2)
		before := g.records()
		wantApology(t, g.service.Run(t.Context(), g.request("/next")))
		if diff := cmp.Diff(before, g.records()); diff != "" {
			t.Errorf("a %s game was changed:\n%s", name, diff)
		}
		g.do("/roll dice:1d6")
		g.in("cellar").do("/fight start foes:" + goblinLine)
	}
}

func TestCommandsAtOnceAreEachApplied(t *testing.T) {
	g := goblinFight(t)
	g.do("/character edit who:Brom stats:hp 100")
	var players sync.WaitGroup
	for range 40 {
		players.Go(func() { g.service.Run(t.Context(), g.request("/damage target:Brom amount:1")) })
		players.Go(func() { g.suggestions("/attack target:gob") })
		players.Go(func() { g.service.Evict(0) })
	}
	players.Wait()
	g.wantSheet("Brom", "hp=60")
}

func TestLanes(t *testing.T) {
	g := goblinFight(t)
	g.do("/game link add channel:cellar")
	for _, test := range []struct{ channel, line, want string }{
		{"table", "/next", "table"},
		{"table/cave", "/next", "table"},
		{"cellar", "/gmroll dice:1d6", "table"},
		{"attic", "/next", "attic"},
		{"table", "/roll dice:1d6", ""},
		{"table", "/character add", ""},
	} {
		if got := g.service.Lane(g.in(id.Channel(test.channel)).request(test.line)); got != test.want {
			t.Errorf("%s in %s has lane %q, want %q", test.line, test.channel, got, test.want)
		}
	}
}

func TestBadOptions(t *testing.T) {
	g := goblinFight(t)
	for line, words := range map[string]string{
		"/attack modifier:lots":                             "whole number",
		"/attack range:far":                                 "point-blank",
		"/attack nonlethal:maybe":                           "true or false",
		"/attack speed:run":                                 "not part of this game",
		"/attack who:Brom target:Goblin 1 rolled:21":        "1 to 20",
		"/declare action:fend":                              "not part of this game",
		"/damage target:Brom":                               "needs its amount",
		"/damage target:Brom amount:-3":                     "from 0 to",
		"/damage target:Brom amount:2d":                     "amount",
		"/next bogus:1":                                     "no option",
		"/aim":                                              "no such command",
		"/time pass:3 fortnights":                           "weeks",
		"/time pass:1.5 days":                               "whole numbers",
		"/roll dice:" + strings.Repeat("1", 501):            "500",
		"/character add stats:" + strings.Repeat("x", 2001): "2,000",
		"/character add stats:" + manaLine:                  "written for Tribe 8",
		"/fight add foes:93 Goblin":                         "100",
		"/fight add foes:Gobiln":                            "did you mean Goblin",
		"/fight start":                                      "already a fight",
	} {
		g.refused(line, words)
	}
	g.dice(7).refused("/roll dice:1d6", "cannot show 7")
	g.place.Guild = ""
	g.refused("/next", "not in direct messages")
}

type panickingStore struct {
	storage.Store
	panicked bool
}

func (s *panickingStore) Load(ctx context.Context, game id.Game) (storage.Snapshot, error) {
	if !s.panicked {
		s.panicked = true
		panic("once")
	}
	return s.Store.Load(ctx, game)
}

func TestAPanicWhileLoadingLeavesNoLockBehind(t *testing.T) {
	g := goblinFight(t)
	g.store = &panickingStore{Store: g.store}
	g.restart(2)
	wantApology(t, g.service.Run(t.Context(), g.request("/next")))
	g.wantEvents(g.do("/next"), "turn who=foes")
}

func TestAForecastTakesAPlaceAmongHeavyWork(t *testing.T) {
	g := goblinFight(t)
	done, err := g.service.env.Throttle.Admit("gm")
	if err != nil {
		t.Fatal(err)
	}
	defer done()
	g.refused("/odds fight", "still being worked out")
	g.do("/next")
}
