package game

import (
	"context"
	"slices"
	"strings"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/storage"
	"fleshwound/rules/encounter"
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
	// Roller is the side of whoever rolled its dice, if anyone did.
	Roller encounter.Side `json:"roller,omitempty"`
	// Secret narrows who may read the entry at all.
	Secret *Secrecy `json:"secret,omitempty"`
}

// Secrecy is who is entitled to a secret roll.
type Secrecy struct {
	Roller bool `json:"roller,omitempty"`
	GMs    bool `json:"gms,omitempty"`
}

// For returns the entry as a user may know it, which may be not at all.
func (e Entry) For(user id.User, view system.View) card.Text {
	switch {
	case e.Secret != nil && (!e.Secret.Roller || user != e.User) && (!e.Secret.GMs || !view.GM):
		return ""
	case view.GM && e.Full != "":
		return e.Full
	}
	return e.Public
}

// Headline returns the words of a logged line that is bold from end to end.
func Headline(line card.Text) (card.Text, bool) {
	words, opens := strings.CutPrefix(string(line), "**")
	words, closes := strings.CutSuffix(words, "**")
	return card.Text(words), opens && closes && !strings.Contains(words, "**")
}

// A Deed is what a command did, for the log and for undo.
type Deed struct {
	Entry
	Command string `json:"command"`
	// Final marks what only a GM can undo: a roll of the dice, or a GM's doing.
	Final bool `json:"final,omitempty"`
}

// Append adds an entry to the log.
func (t *Tx) Append(entry Entry) {
	t.ledger().LastEntry++
	seq := t.ledger().LastEntry
	write(t, t.journal(kindLog), seq, entry)
	if seq > MaxLog && seq%trimEvery == 0 {
		t.change.Trim = append(t.change.Trim, storage.Span{Journal: t.journal(kindLog), Through: seq - MaxLog})
	}
}

// Log returns a reader of the log's newest entries as they stand, oldest first.
// It needs no lock, so that a long log holds nobody up.
func (t *Tx) Log(newest int) func(context.Context) ([]Entry, error) {
	span := storage.Span{Journal: t.journal(kindLog), Through: t.ledger().LastEntry}
	return func(ctx context.Context) ([]Entry, error) {
		entries, _, err := ReadJournal[Entry](ctx, t.cache.store, span, newest)
		slices.Reverse(entries)
		return entries, err
	}
}
