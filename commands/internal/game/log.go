package game

import (
	"context"
	"slices"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

const (
	// MaxLog is how many of its newest entries a game's log keeps.
	MaxLog = 10_000
	// trimEvery spreads the cost of dropping old entries.
	trimEvery = 64
)

// An Entry is one command in the log. It holds the words that each audience
// was given, so that what was hidden then is hidden in every recap.
type Entry struct {
	Time    time.Time  `json:"time"`
	User    id.User    `json:"user"`
	Channel id.Channel `json:"channel"`
	Fight   int        `json:"fight,omitempty"`
	// Public is for players. Full is for GMs, where they may know more.
	Public card.Text `json:"public,omitempty"`
	Full   card.Text `json:"full,omitempty"`
	// Secret narrows who may read the entry at all.
	Secret *Secrecy `json:"secret,omitempty"`
}

// Secrecy is who is entitled to a secret roll.
type Secrecy struct {
	Roller bool `json:"roller,omitempty"`
	GMs    bool `json:"gms,omitempty"`
}

// For returns the entry as a user may know it, which may be not at all.
func (e Entry) For(user id.User, view View) card.Text {
	switch {
	case e.Secret != nil && (!e.Secret.Roller || user != e.User) && (!e.Secret.GMs || !view.GM):
		return ""
	case view.GM && e.Full != "":
		return e.Full
	}
	return e.Public
}

// A Deed is what a command did, for the log and for undo.
type Deed struct {
	Entry
	Rolled bool `json:"rolled,omitempty"`
}

// Append adds an entry to the log.
func (t *Tx) Append(entry Entry) {
	t.ledger().LastEntry++
	seq := t.ledger().LastEntry
	write(t, t.journal("log"), seq, entry)
	if seq > MaxLog && seq%trimEvery == 0 {
		t.change.Trim = append(t.change.Trim, storage.Span{Journal: t.journal("log"), Through: seq - MaxLog})
	}
}

// Entries counts the entries ever logged, and so rises with every change.
func (t *Tx) Entries() int64 { return t.ledger().LastEntry }

// Log returns the log, oldest first.
func (t *Tx) Log(ctx context.Context) ([]Entry, error) {
	entries, err := read[Entry](ctx, t, storage.Span{Journal: t.journal("log"), Through: t.Entries()}, MaxLog)
	slices.Reverse(entries)
	return entries, err
}
