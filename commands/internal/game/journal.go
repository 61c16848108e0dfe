package game

import (
	"context"
	"encoding/json"
	"fmt"

	"fleshwound/commands/storage"
)

func (t *Tx) journal(family Kind) string { return key{family, string(t.game.id)}.String() }

func write[T any](t *Tx, journal string, seq int64, value T) {
	data, err := json.Marshal(value)
	t.fail(key{kind: "journal"}, err)
	t.change.Write = append(t.change.Write, storage.Entry{Journal: journal, Seq: seq, Game: t.game.id, Format: Format, Data: data})
}

// read decodes a span of one of the game's journals. A failure also fails the
// transaction, since it is the bot's fault and no refusal.
func read[T any](ctx context.Context, t *Tx, span storage.Span, limit int) ([]T, error) {
	values, _, err := ReadJournal[T](ctx, t.cache.store, span, limit)
	t.fail(key{kind: "journal"}, err)
	return values, err
}

// ReadJournal decodes a span of a journal, newest first, with each value's Seq.
func ReadJournal[T any](ctx context.Context, store storage.Store, span storage.Span, limit int) ([]T, []int64, error) {
	entries, err := store.Read(ctx, span, limit)
	if err != nil {
		return nil, nil, fmt.Errorf("reading a journal: %w", err)
	}
	values, seqs := make([]T, len(entries)), make([]int64, len(entries))
	for i, entry := range entries {
		data, err := Upgrade(parseKey(span.Journal).kind, entry.Format, entry.Data)
		if err == nil {
			err = json.Unmarshal(data, &values[i])
		}
		if err != nil {
			return nil, nil, fmt.Errorf("reading a journal: %w", err)
		}
		seqs[i] = entry.Seq
	}
	return values, seqs, nil
}

// Keep adds a value to a journal that is not the game's own, as part of the
// commit, and drops all but its newest few. Erasing the game erases the value.
func Keep[T any](ctx context.Context, t *Tx, journal storage.Span, seq int64, value T, few int) {
	entries, err := t.cache.store.Read(ctx, journal, few)
	t.fail(key{kind: "journal"}, err)
	if len(entries) == few {
		journal.Through = entries[few-1].Seq
		t.change.Trim = append(t.change.Trim, journal)
	}
	write(t, journal.Journal, seq, value)
}

// Add writes a value in a journal that is not the game's own, as part of the
// commit. Erasing the game erases the value.
func Add[T any](t *Tx, journal string, seq int64, value T) { write(t, journal, seq, value) }

// Owe stores a duty as part of the commit.
func (t *Tx) Owe(duty storage.Duty) { t.change.Owe = append(t.change.Owe, duty) }

// Settle removes a duty as part of the commit.
func (t *Tx) Settle(duty storage.Duty) { t.change.Settle = append(t.change.Settle, duty) }

// Revision returns the game's revision as last committed.
func (t *Tx) Revision() int64 { return t.game.revision }
