package game

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// Seal ends the changes to the campaign, and reports whether there are any that
// an undo would take back. After it, only the log and journals can be added to.
func (t *Tx) Seal() (changed bool) {
	if !t.sealed {
		t.flush()
		t.sealed, t.changed = true, t.marked || len(t.undoable()) > 0
	}
	return t.changed
}

// Mark makes this a change of its own even if no record differs, so that the undo
// that its card offers takes back nothing older.
func (t *Tx) Mark() { t.marked = true }

// Changes counts the game's changes, this one among them once it is sealed.
// It only ever rises.
func (t *Tx) Changes() int64 {
	if t.changed {
		return t.ledger().Changes + 1
	}
	return t.ledger().Changes
}

// undoable returns the old values of the flushed records that undo covers.
func (t *Tx) undoable() map[string]json.RawMessage {
	old := map[string]json.RawMessage{}
	for k := range t.written {
		if k.kind.undoable() && !t.settled[k] {
			old[k.String()] = t.game.records.get(k)
		}
	}
	return old
}

// Commit stores the changed records, their undo step and the deed's log entry
// at once, and only then changes the game in memory. It returns the game's
// revision.
func (t *Tx) Commit(ctx context.Context, interaction id.Interaction, deed Deed) (int64, error) {
	if t.IsCopy() {
		return 0, errors.New("a copy of a game cannot be committed")
	}
	g := t.game
	t.Seal()
	if t.Exists() {
		t.record(deed)
	}
	if t.err != nil {
		return 0, fmt.Errorf("game %s: %w", g.id, t.err)
	}
	change := t.assemble(interaction)
	if change.Game == "" && change.Write == nil && change.Trim == nil && change.Owe == nil && change.Settle == nil {
		return g.revision, nil
	}

	err := t.cache.store.Commit(ctx, change)
	switch {
	case errors.Is(err, storage.ErrDuplicate):
	case err != nil, change.Erase:
		// Only the store knows whether a commit that failed late took hold.
		t.cache.unload(g)
	case change.Game != "":
		t.swapIn(change)
	}
	return change.Revision, err
}

// record adds the undo step and the log entry.
func (t *Tx) record(deed Deed) {
	if old := t.undoable(); t.marked || len(old) > 0 {
		t.ledger().Changes++
		if !t.rewound {
			t.pushStep(deed, old)
		}
	}
	if deed.Public != "" || deed.Full != "" {
		t.appendEntry(deed.Entry)
	}
	if k := (key{kind: kindLedger}); t.copies[k] != nil {
		t.encode(k)
	}
}

func (t *Tx) assemble(interaction id.Interaction) storage.Change {
	g, change := t.game, t.change
	if change.Erase {
		return storage.Change{Interaction: interaction, Game: g.id, Revision: g.revision + 1, Erase: true, Owe: change.Owe}
	}
	change.Interaction, change.Revision = interaction, g.revision
	if len(t.written) == 0 || !t.Exists() {
		return change
	}

	change.Game, change.Revision = g.id, g.revision+1
	for k, data := range t.written {
		if data == nil {
			change.Delete = append(change.Delete, k.String())
		} else {
			change.Put = append(change.Put, storage.Record{Key: k.String(), Format: Format, Data: data})
		}
	}
	for _, k := range g.upgraded {
		if _, replaced := t.written[k]; !replaced {
			change.Put = append(change.Put, storage.Record{Key: k.String(), Format: Format, Data: g.records.get(k)})
		}
	}
	if _, linked := t.written[key{kind: kindChannels}]; linked {
		before, after := t.committed().Channels(), t.Channels()
		change.Bind, change.Unbind = without(after, before), without(before, after)
	}
	return change
}

// committed returns a view of the game without this transaction's changes.
func (t *Tx) committed() *Tx { return newTx(t.cache, t.game, t.dice, nil) }

func (t *Tx) swapIn(change storage.Change) {
	g := t.game
	if g.revision == 0 {
		return // a new game is not in the cache: its next command loads it
	}
	rules := t.System()
	g.upgraded = nil
	g.state.Lock()
	for k, data := range t.written {
		g.records.set(k, data)
	}
	g.revision, g.system = change.Revision, rules
	g.state.Unlock()
	t.cache.bind(g, change.Bind, change.Unbind)
}

func without[T comparable](all, some []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return slices.Contains(some, item) })
}
