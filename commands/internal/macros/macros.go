// Package macros stores the dice that people have given names. They belong to
// no game, so each change is a commit of its own.
package macros

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"math"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
)

// Max is how many macros a person can have.
const Max = 100

// A Macro is one entry of a user's journal.
type Macro struct {
	Name string `json:"name"`
	Dice string `json:"dice"`
}

// Of is the journal of a user's macros.
func Of(user id.User) storage.Span {
	return storage.Span{Journal: "macros/" + string(user), Through: math.MaxInt64}
}

// Load returns the dice of each of a user's macros, by name.
func Load(ctx context.Context, store storage.Store, user id.User) (map[string]string, error) {
	// Saves that race for the last place can pass Max by a few, and none may go unseen.
	all, _, err := game.ReadJournal[Macro](ctx, store, Of(user), math.MaxInt32)
	byName := make(map[string]string, len(all))
	for _, macro := range all {
		byName[macro.Name] = macro.Dice
	}
	return byName, err
}

// Save adds a macro, or replaces the one with its name.
func Save(ctx context.Context, store storage.Store, user id.User, macro Macro) error {
	data, err := json.Marshal(macro)
	if err != nil {
		return err
	}
	at := place(user, macro.Name)
	return store.Commit(ctx, storage.Change{Write: []storage.Entry{{Journal: at.Journal, Seq: at.From, Format: game.Format, Data: data}}})
}

// Remove deletes a macro.
func Remove(ctx context.Context, store storage.Store, user id.User, name string) error {
	return store.Commit(ctx, storage.Change{Trim: []storage.Span{place(user, name)}})
}

// place follows from the name alone, so changes to different macros need no
// lock, and a change that arrives twice applies once.
func place(user id.User, name string) storage.Span {
	sum := sha256.Sum256([]byte(name))
	seq := int64(binary.BigEndian.Uint64(sum[:]) >> 1)
	return storage.Span{Journal: Of(user).Journal, From: seq, Through: seq}
}
