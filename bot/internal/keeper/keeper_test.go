package keeper

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fleshwound/bot/internal/rest"
	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

func TestMain(m *testing.M) { testdiscord.Main(m) }

// A table is one fight, and the game that remembers its tracker.
type table struct {
	t       *testing.T
	discord *testdiscord.Server
	*testdiscord.Channel

	mu     sync.Mutex
	stored id.Message
	// broken, if set, is why nothing can be stored.
	broken error
	missed []card.Card
	// same is set while trackers have nothing new to show.
	same bool
	// lives has the number of each live card whose message was stored.
	lives []int64
}

func newTable(t *testing.T) *table {
	discord := testdiscord.New(t)
	return &table{t: t, discord: discord, Channel: discord.Channel("table")}
}

func (tb *table) TrackerPosted(_ context.Context, _ wire.Tracker, message id.Message) error {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	if tb.broken == nil {
		tb.stored = message
	}
	return tb.broken
}

func (tb *table) Undelivered(_ context.Context, _ id.User, c card.Card) error {
	tb.missed = append(tb.missed, c)
	return nil
}

func (tb *table) keeper(gap time.Duration) *Keeper {
	client, err := rest.New(testdiscord.Token, tb.discord.URL)
	if err != nil {
		tb.t.Fatal(err)
	}
	return New(client, tb, nil, gap, tb.discord.NewLog().Logger())
}

func (tb *table) state(revision int64) wire.Tracker {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return wire.Tracker{
		Game: "g", Channel: id.Channel(tb.ID), Fight: 1, Revision: revision, Message: tb.stored,
		Card: card.Card{Title: card.Textf("Round %d", revision)}, GMs: []id.User{id.User(tb.discord.User("gm").ID)},
	}
}

// show has a new process show one state.
func (tb *table) show(t wire.Tracker) {
	k := tb.keeper(time.Hour)
	k.Update(tb.t.Context(), t, Ordinary)
	k.Close()
}

func (tb *table) expect(messages, pins string) {
	tb.t.Helper()
	if got, pinned := testdiscord.Text(tb.Messages()), testdiscord.Text(tb.Pins()); got != messages || pinned != pins {
		tb.t.Errorf("the channel shows %q with %q pinned, want %q with %q", got, pinned, messages, pins)
	}
}

func TestEditsAreCoalescedAndNeverGoBackward(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(time.Hour)
	k.Update(t.Context(), tb.state(1), Ordinary)
	tb.discord.Await("the pin", func() bool { return len(tb.Pins()) == 1 })
	for _, revision := range []int64{2, 3, 9, 4} {
		k.Update(t.Context(), tb.state(revision), Ordinary)
	}
	k.Close()
	tb.expect("Round 9", "Round 9")
	if edits := tb.Pins()[0].Edits; edits != 1 {
		t.Errorf("%d edits, want 1", edits)
	}
}

func TestATrackerWithNothingNewIsEditedOnlyToClearItsMenu(t *testing.T) {
	for _, c := range []struct {
		menuUsed string
		edits    int
	}{{"never", 0}, {"before the state is seen to", 1}, {"after", 1}} {
		tb := newTable(t)
		tb.show(tb.state(1))
		tb.same = true
		k, state := tb.keeper(0), tb.state(2)
		useMenu := func(when string) {
			if when == c.menuUsed && !k.Refresh(state.Channel, state.Message, time.Now()) {
				t.Errorf("menu used %s: the keeper does not know its tracker", when)
			}
		}
		tb.mu.Lock() // holds up the wording
		k.Update(t.Context(), state, Ordinary)
		useMenu("before the state is seen to")
		tb.mu.Unlock()
		k.busy.Wait()
		useMenu("after")
		k.Close()
		if edits := tb.Pins()[0].Edits; edits != c.edits {
			t.Errorf("menu used %s: %d edits, want %d", c.menuUsed, edits, c.edits)
		}
	}
}

func TestATrackerIsInHandOnlyWhileItIsSeenTo(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(time.Hour)
	row := func(stamp int64) storage.Owed {
		return storage.Owed{Stamp: stamp, Channel: id.Channel(tb.ID), Tracker: &storage.OwedTracker{Game: "g", Fight: 1}}
	}
	before := k.InHand(row(2))
	k.Update(t.Context(), tb.state(2), Unknown)
	same, newer := k.InHand(row(2)), k.InHand(row(3))
	k.Close()
	if after := k.InHand(row(2)); before || !same || newer || after {
		t.Errorf("in hand before: %t, meanwhile: %t, a newer state: %t, after: %t; want only meanwhile", before, same, newer, after)
	}
}

func TestACrashBeforeStoringPostsNoSecond(t *testing.T) {
	tb := newTable(t)
	tb.show(tb.state(1))
	posted := tb.stored
	tb.stored = ""
	tb.show(tb.state(2))
	tb.expect("Round 2", "Round 2")
	if tb.stored != posted {
		t.Errorf("stored %q, want %q", tb.stored, posted)
	}
}

func TestATrackerThatWasNeverStoredIsNeverPinned(t *testing.T) {
	tb := newTable(t)
	tb.broken = errors.New("killed")
	tb.show(tb.state(1))
	tb.broken = nil
	tb.discord.Advance(time.Hour) // Discord forgets the nonce
	tb.show(tb.state(2))
	tb.expect("Round 1\n\nRound 2", "Round 2")
}

// spoil gives a fault to the next n requests with a method.
func (tb *table) spoil(method string, n int32, fault testdiscord.Fault) {
	var seen atomic.Int32
	tb.discord.Intercept(func(r *http.Request) testdiscord.Fault {
		if r.Method != method || seen.Add(1) > n {
			return testdiscord.Fault{}
		}
		return fault
	})
}

func TestACrashBeforePinningIsMadeGood(t *testing.T) {
	tb := newTable(t)
	tb.spoil(http.MethodPut, 1, testdiscord.Fault{Status: 400})
	tb.show(tb.state(1))
	tb.expect("Round 1", "")
	tb.show(tb.state(2))
	tb.expect("Round 2", "Round 2")
}

func TestARateLimitOnlyDelaysATracker(t *testing.T) {
	const moreThanACallSitsOut = 5
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		tb := newTable(t)
		tb.spoil(method, moreThanACallSitsOut, testdiscord.Fault{Status: 429, RetryAfter: time.Millisecond})
		tb.show(tb.state(1))
		tb.expect("Round 1", "Round 1")
		last := tb.state(2)
		last.Ended = true
		tb.show(last)
		tb.expect("Round 2", "")
	}
}

func TestEachObstacleIsExplainedOnce(t *testing.T) {
	for remedy, obstruct := range map[string]func(*table){
		"View Channel":  func(tb *table) { tb.Restrict(testdiscord.NoAccess) },
		"Send Messages": func(tb *table) { tb.Restrict(testdiscord.NoPosting) },
		"Pin Messages":  func(tb *table) { tb.Restrict(testdiscord.NoPinning) },
		"unlock it":     func(tb *table) { tb.Restrict(testdiscord.Locked) },
		"unpin one":     func(tb *table) { tb.spoil(http.MethodPut, 99, testdiscord.Fault{Status: 400, Code: 30003}) },
	} {
		tb := newTable(t)
		obstruct(tb)
		k := tb.keeper(0)
		for revision := range int64(3) {
			k.Update(t.Context(), tb.state(revision), Ordinary)
			k.busy.Wait()
		}
		if tb.stored != "" {
			tb.show(tb.state(3)) // nor does a new process repeat what it can tell was said
		}
		if told := tb.discord.User("gm").DMs().Messages(); len(told) != 1 || !strings.Contains(told[0].Text(), remedy) {
			t.Errorf("the GM was told %q, want %q once", testdiscord.Text(told), remedy)
		}
	}
}

func TestADeletedTrackerIsPostedAgain(t *testing.T) {
	tb := newTable(t)
	for revision := range int64(3) {
		tb.show(tb.state(revision))
		tb.discord.Delete(tb.Pins()[0])
	}
	tb.show(tb.state(3))
	tb.expect("Round 3", "Round 3")
}

func TestAnArchivedThreadGetsANewTracker(t *testing.T) {
	tb := newTable(t)
	tb.show(tb.state(1))
	tb.Restrict(testdiscord.Archived)
	tb.show(tb.state(2))
	tb.expect("Round 1\n\nRound 2", "Round 2")
}

func TestTheEndUnpinsAndItsUndoingPinsAgain(t *testing.T) {
	tb := newTable(t)
	tb.show(tb.state(1))
	last := tb.state(2)
	last.Ended, tb.stored = true, ""
	tb.show(last)
	tb.expect("Round 2", "")
	tb.show(tb.state(3))
	tb.expect("Round 3", "Round 3")
}

func TestANoticeWaitsForAGMWithClosedDMs(t *testing.T) {
	tb := newTable(t)
	tb.discord.User("gm").CloseDMs()
	tb.Restrict(testdiscord.NoPinning)
	tb.show(tb.state(4))
	tb.expect("Round 4", "")
	if len(tb.missed) != 1 || !strings.Contains(tb.missed[0].Words(), "Pin Messages") {
		t.Errorf("missed for the GM: %v", tb.missed)
	}
}

func (*table) TrackerShown(context.Context, wire.Tracker) error { return nil }

func (tb *table) WordTracker(_ context.Context, t wire.Tracker) (wire.Tracker, bool, error) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	return t, !tb.same, nil
}
