package drafts_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/drafts"
	"fleshwound/commands/storage"
)

func lateEvening() time.Time { return time.Date(2026, time.March, 14, 23, 0, 0, 0, time.UTC) }

func keep(t *testing.T, store storage.Store, after time.Duration, text string) string {
	t.Helper()
	key, err := drafts.Keep(t.Context(), store, "alice", drafts.Draft{Time: lateEvening().Add(after), Text: text})
	if err != nil || len(key) > 16 {
		t.Fatalf("key %q, error %v", key, err)
	}
	return key
}

func TestADraftIsItsAuthorsForADay(t *testing.T) {
	store := storage.NewMemory()
	key := keep(t, store, 0, "a long roll")
	keep(t, store, 23*time.Hour, "another")
	for _, test := range []struct {
		user      id.User
		key, want string
		after     time.Duration
	}{
		{"alice", key, "a long roll", drafts.Lifetime},
		{"alice", key, "", drafts.Lifetime + time.Second},
		{"bob", key, "", 0},
		{"alice", "?", "", 0},
	} {
		got, err := drafts.Open(t.Context(), store, test.user, test.key, lateEvening().Add(test.after))
		if got.Text != test.want || errors.Is(err, drafts.ErrGone) != (test.want == "") {
			t.Errorf("%+v: got %q, %v", test, got.Text, err)
		}
	}
}

func TestDraftsAreBounded(t *testing.T) {
	store := storage.NewMemory()
	stored := func() int {
		entries, err := store.Read(t.Context(), drafts.Of("alice"), 1e6)
		if err != nil {
			t.Fatal(err)
		}
		return len(entries)
	}
	var keys []string
	for i := range 2000 {
		keys = append(keys, keep(t, store, 0, strconv.Itoa(i)))
	}
	for i, key := range keys {
		if got, err := drafts.Open(t.Context(), store, "alice", key, lateEvening()); err == nil && got.Text != strconv.Itoa(i) {
			t.Fatalf("the key of %d fetched %s", i, got.Text)
		}
	}
	if n := stored(); n > 1024 {
		t.Errorf("%d drafts from one day", n)
	}
	if keep(t, store, 2*drafts.Lifetime, "later"); stored() != 1 {
		t.Errorf("%d drafts two days on, want 1", stored())
	}
}
