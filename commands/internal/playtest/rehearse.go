package playtest

import (
	"context"
	"testing"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
	"fleshwound/rules/dice"
)

// A Rehearsal is a group that can also try a control without its taking effect.
type Rehearsal struct {
	*Group
	store *forgetful
}

// forgetful is a store that can pass a change off as one that it has already,
// which leaves the game as it was, in memory too. It is the dice as well, so
// that what is forgotten changes no later roll.
type forgetful struct {
	storage.Store
	forgets     bool
	kept, spare dice.Source
}

func (f *forgetful) Roll(sides int) int {
	if f.forgets {
		return f.spare.Roll(sides)
	}
	return f.kept.Roll(sides)
}

func (f *forgetful) Commit(ctx context.Context, change storage.Change) error {
	if f.forgets {
		return storage.ErrDuplicate
	}
	return f.Store.Commit(ctx, change)
}

// Rehearse is [New], with dice from a seed.
func Rehearse(t testing.TB, seed byte, lines ...string) Rehearsal {
	t.Helper()
	g := New(t)
	store := &forgetful{Store: g.Store, kept: dice.NewRandom([32]byte{seed}), spare: dice.NewRandom([32]byte{seed, 1})}
	g.Store = store
	g.start(store)
	for _, line := range lines {
		g.Do(line)
	}
	return Rehearsal{g, store}
}

// WouldUse plays a control up to its commit. The reply is a refusal, the cards of a
// control that only shows something, or else marked Duplicate.
func (r Rehearsal) WouldUse(user id.User, control string) wire.Reply {
	r.T.Helper()
	r.store.forgets = true
	reply := r.Service.Run(r.T.Context(), r.As(user).Signed(wire.Request{Control: control}))
	r.store.forgets = false
	if reply.Fault != nil {
		r.T.Fatalf("%s, as %s: %v", control, user, reply.Fault)
	}
	return reply
}
