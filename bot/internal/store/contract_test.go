package store

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.uber.org/goleak"

	"fleshwound/bot/internal/testpostgres"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A fixture is an open store, and checks on it.
type fixture struct {
	testing.TB
	store Store
}

func open(t testing.TB, url string) fixture {
	t.Helper()
	s, err := Open(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return fixture{t, s}
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "games.db") }

func (f fixture) commit(want error, change storage.Change) {
	f.Helper()
	if err := f.store.Commit(f.Context(), change); !errors.Is(err, want) {
		f.Errorf("commit: got %v, want %v", err, want)
	}
}

func (f fixture) same(want, got any, err error) {
	f.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
		f.Errorf("error %v, difference (-want +got):\n%s", err, diff)
	}
}

func (f fixture) holds(game id.Game, revision int64, want ...storage.Record) {
	f.Helper()
	got, err := f.store.Load(f.Context(), game)
	slices.SortFunc(got.Records, func(a, b storage.Record) int { return strings.Compare(a.Key, b.Key) })
	f.same(storage.Snapshot{Revision: revision, Records: want}, got, err)
}

func (f fixture) bound(channel id.Channel, want id.Game) {
	f.Helper()
	got, err := f.store.GameIn(f.Context(), channel)
	f.same(want, got, err)
}

func (f fixture) reads(span storage.Span, limit int, want ...storage.Entry) {
	f.Helper()
	got, err := f.store.Read(f.Context(), span, limit)
	f.same(want, got, err)
}

func record(key, data string) storage.Record {
	return storage.Record{Key: key, Format: 3, Data: []byte(data)}
}

func entry(journal string, seq int64, game id.Game) storage.Entry {
	return storage.Entry{Journal: journal, Seq: seq, Game: game, Format: 2, Data: fmt.Append(nil, game, seq)}
}

func whole(journal string) storage.Span {
	return storage.Span{Journal: journal, From: math.MinInt64, Through: math.MaxInt64}
}

func list[T any](items ...T) []T { return items }

// TestContract holds every store to what [storage.Store] promises.
func TestContract(t *testing.T) {
	t.Parallel()
	run := func(t *testing.T, tests map[string]func(fixture), newURL func(testing.TB) string) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) { test(open(t, newURL(t))) })
		}
	}
	tests := map[string]func(fixture){
		"records": keepsRecords, "channels": bindsChannels, "journals": keepsJournals,
		"refusals": refusesWhole, "erasure": erases, "races": settlesRaces,
		"search": searches, "servers": keepsServers, "owed": keepsWhatIsOwed,
	}
	t.Run("memory", func(t *testing.T) { run(t, tests, func(testing.TB) string { return InMemory }) })

	tests["groups"], tests["interactions"] = sparesTheGroup, keepsInteractionsForAnHour
	tests["registrations"] = keepsRegistrations
	t.Run("sqlite", func(t *testing.T) { run(t, tests, newPath) })
	t.Run("postgres", func(t *testing.T) { run(t, tests, testpostgres.New(t).Database) })
}

func keepsRecords(f fixture) {
	f.holds("g", 0)
	f.commit(nil, storage.Change{Game: "g", Revision: 1})
	f.holds("g", 1)
	odd := list(record("", ""), record("007", "007"), record("Zoë's", "\x00\xff"))
	f.commit(nil, storage.Change{Game: "g", Revision: 2, Put: odd})
	f.commit(nil, storage.Change{Game: "other", Revision: 1, Put: odd})
	f.commit(nil, storage.Change{Game: "g", Revision: 3, Delete: list("", "007", "absent"), Put: list(record("007", "a"), record("Zoë's", "b"))})
	f.holds("g", 3, record("007", "a"), record("Zoë's", "b"))
	f.holds("other", 1, odd...)
}

func bindsChannels(f fixture) {
	f.commit(nil, storage.Change{Game: "g", Revision: 1, Bind: list[id.Channel]("a", "b")})
	f.commit(nil, storage.Change{Game: "other", Revision: 1, Unbind: list[id.Channel]("a")})
	f.bound("a", "g")
	f.commit(storage.ErrConflict, storage.Change{Game: "other", Revision: 2, Unbind: list[id.Channel]("a"), Bind: list[id.Channel]("a")})
	f.commit(nil, storage.Change{Game: "g", Revision: 2, Unbind: list[id.Channel]("a", "b"), Bind: list[id.Channel]("b")})
	f.bound("a", "")
	f.bound("b", "g")
}

func keepsJournals(f fixture) {
	e := func(seq int64) storage.Entry { return entry("log", seq, "") }
	f.commit(nil, storage.Change{Write: list(e(3), e(0), e(1<<60), e(2), entry("undo", 2, ""))})
	f.reads(whole("log"), math.MaxInt, e(1<<60), e(3), e(2), e(0))
	f.reads(storage.Span{Journal: "log", Through: 3}, 2, e(3), e(2))
	f.reads(storage.Span{Journal: "log", From: 3, Through: 0}, 9)
	f.reads(whole("log"), -1)
	f.reads(whole("absent"), 9)

	replaced := entry("log", 0, "g")
	f.commit(nil, storage.Change{Trim: list(storage.Span{Journal: "log", From: 2, Through: 1 << 60}), Write: list(e(3), replaced)})
	f.reads(whole("log"), 9, e(3), replaced)
	f.reads(whole("undo"), 9, entry("undo", 2, ""))
}

func refusesWhole(f fixture) {
	f.commit(nil, storage.Change{Interaction: "first", Game: "g", Revision: 1, Bind: list[id.Channel]("taken")})
	change := func(interaction id.Interaction, revision int64, channel id.Channel) storage.Change {
		return storage.Change{
			Interaction: interaction, Game: "g", Revision: revision,
			Put: list(record("k", "v")), Bind: list(channel), Write: list(entry("log", 1, "g")),
		}
	}
	f.commit(storage.ErrDuplicate, change("first", 1, "free"))
	f.commit(storage.ErrDuplicate, storage.Change{Interaction: "first"})
	f.commit(storage.ErrConflict, change("second", 1, "free"))
	f.commit(storage.ErrConflict, change("second", 3, "free"))
	f.commit(storage.ErrConflict, change("second", 2, "taken"))
	f.commit(storage.ErrConflict, storage.Change{Game: "g", Revision: 1, Erase: true})
	f.commit(storage.ErrConflict, storage.Change{Game: "absent", Revision: 2})
	f.holds("g", 1)
	f.bound("free", "")
	f.reads(whole("log"), 9)
	f.commit(nil, change("second", 2, "free"))
}

func erases(f fixture) {
	for i, game := range list[id.Game]("g", "other") {
		f.commit(nil, storage.Change{
			Game: game, Revision: 1, Put: list(record("k", "v")), Bind: list(id.Channel(game)),
			Write: list(entry("mail", int64(i), game), entry("mail", 9, "")),
		})
	}
	f.commit(nil, storage.Change{Game: "g", Revision: 2, Erase: true})
	f.commit(nil, storage.Change{Erase: true})
	f.holds("g", 0)
	f.bound("g", "")
	f.holds("other", 1, record("k", "v"))
	f.bound("other", "other")
	f.reads(whole("mail"), 9, entry("mail", 9, ""), entry("mail", 1, "other"))
}

// settlesRaces has two writers try every revision of each game: one wins each.
func settlesRaces(f fixture) {
	const games, revisions = 8, 10
	var writers sync.WaitGroup
	wins := make(chan struct{}, 2*games*revisions)
	for writer := range 2 * games {
		writers.Go(func() {
			game := id.Game(fmt.Sprint(writer / 2))
			for before := range int64(revisions) {
				change := storage.Change{Game: game, Revision: before + 1, Put: list(record("k", fmt.Sprint(before+1)))}
				if err := f.store.Commit(f.Context(), change); err == nil {
					wins <- struct{}{}
				} else if !errors.Is(err, storage.ErrConflict) {
					f.Error(err)
				}
				got, err := f.store.Load(f.Context(), game)
				f.same(list(record("k", fmt.Sprint(max(got.Revision, before+1)))), got.Records, err)
			}
		})
	}
	writers.Wait()
	f.same(games*revisions, len(wins), nil)
}

func sparesTheGroup(f fixture) {
	outcomes := []struct {
		change storage.Change
		want   error
	}{
		{storage.Change{Game: "a", Revision: 5}, storage.ErrConflict},
		{storage.Change{Interaction: "i", Game: "a", Revision: 1, Bind: list[id.Channel]("c")}, nil},
		{storage.Change{Game: "b", Revision: 1, Put: list(record("k", "v")), Bind: list[id.Channel]("c")}, storage.ErrConflict},
		{storage.Change{Game: "a", Revision: 2}, nil},
		{storage.Change{Game: "b", Revision: 1}, nil},
		{storage.Change{Interaction: "i"}, storage.ErrDuplicate},
	}
	var group []pending
	for _, o := range outcomes {
		group = append(group, pending{change: &o.change, outcome: make(chan error, 1)})
	}
	f.writer().commit(group)
	for i, p := range group {
		if err := <-p.outcome; !errors.Is(err, outcomes[i].want) {
			f.Errorf("change %d: got %v, want %v", i, err, outcomes[i].want)
		}
	}
	f.holds("a", 2)
	f.holds("b", 1)
}

func keepsInteractionsForAnHour(f fixture) {
	now := time.Now()
	f.writer().now = func() time.Time { return now }
	f.commit(nil, storage.Change{Interaction: "i"})
	for _, step := range []struct {
		wait time.Duration
		want error
	}{{time.Hour, storage.ErrDuplicate}, {time.Second, nil}} {
		now = now.Add(step.wait)
		f.commit(nil, storage.Change{})
		f.commit(step.want, storage.Change{Interaction: "i"})
	}
}
