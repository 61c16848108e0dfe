package game

import (
	"bytes"
	"context"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// people lists the GMs, and the players of the living and of the fallen.
func (t *Tx) people() []id.User {
	all := slices.Clone(t.GMs())
	for _, m := range t.Everyone() {
		all = append(all, id.User(m.Self().Player))
	}
	for _, f := range *t.Memorial() {
		all = append(all, id.User(f.Player))
	}
	return without(all, []id.User{""})
}

// HasPart reports whether someone is a GM or a player of the game. A player whose
// character an undo would bring back is one still.
func (t *Tx) HasPart(ctx context.Context, user id.User) bool {
	if slices.Contains(t.people(), user) {
		return true
	}
	for slot := range int64(MaxUndo) { // one at a time, as a step can be as large as the game
		steps, err := t.cache.store.Read(ctx, storage.Span{Journal: t.journal(kindUndo), From: slot, Through: slot}, 1)
		t.fail(key{kind: kindUndo}, err)
		if len(steps) > 0 && bytes.Contains(steps[0].Data, person{id: user}.as("player")) {
			return true
		}
	}
	return false
}

// IsOnlyTheirs reports whether one person, and nobody else, has ever played in the
// game. Of a game that has outgrown its log, that is not known.
func (t *Tx) IsOnlyTheirs(ctx context.Context, user id.User) bool {
	if len(without(t.people(), []id.User{user})) > 0 || t.LogLength() == maxLog {
		return false
	}
	for entry, err := range t.Log(ctx) {
		t.fail(key{kind: kindLog}, err)
		if entry.User != user {
			return false
		}
	}
	return t.HasPart(ctx, user)
}
