package veil

import (
	"context"
	"encoding/binary"
	"maps"
	"slices"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A trial is a call that was run on a copy of the game.
type trial struct {
	*call.Call
	call.Outcome
	refusal error
}

// A copier makes the copy for a trial, with its dice.
type copier func(dice.Source) *game.Tx

func (g guarded) asSeenBy(player id.User) copier {
	return func(source dice.Source) *game.Tx { return g.Tx.Seen(player, source) }
}

func (g guarded) try(env *call.Env, source dice.Source, copyOf copier) trial {
	inner := *g.Call
	inner.Env, inner.Options, inner.Dice = env, maps.Clone(g.Options), dice.NewScript(nil, source)
	inner.Tx = copyOf(inner.Dice)
	out, err := g.run(&inner)
	return trial{&inner, out, err}
}

// unwritten is a store that keeps nothing new.
type unwritten struct{ storage.Store }

func (unwritten) Commit(context.Context, storage.Change) error { return nil }

// rehearse is a trial with dice of its own, that stores nothing. Whatever is
// costly waits in an outcome's Later, which nobody calls.
func (g guarded) rehearse(copyOf copier) trial {
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], uint64(g.Tx.Changes()))
	env := *g.Env
	env.Store, env.Dice = unwritten{env.Store}, env.Budget.Meter(dice.NewRandom(seed))
	return g.try(&env, env.Dice, copyOf)
}

// follow has the call mean what a trial of it did.
func (g guarded) follow(t trial) {
	env, rolls, tx := g.Env, g.Dice, g.Tx
	*g.Call = *t.Call
	g.Env, g.Dice, g.Tx = env, rolls, tx
}

// take makes a trial the call's own.
func (g guarded) take(t trial) (call.Outcome, error) {
	g.follow(t)
	g.Tx.Take(t.Tx)
	return t.Outcome, t.refusal
}

// touched lists those whose sheets in a trial were not the real ones, and whom it
// named, told of or changed.
func (t trial) touched() (some []encounter.ID) {
	involved := witnessed(t.Events)
	for _, o := range t.Command.Options {
		for _, m := range t.Meant(o.Name) {
			involved = append(involved, m.Self().ID)
		}
	}
	for _, who := range t.Tx.Disguised() {
		if m := t.Tx.Member(who); m == nil || slices.Contains(involved, who) || t.Tx.Alters(m) {
			some = append(some, who)
		}
	}
	return some
}

// A tape is dice that can be rolled again. They show the same faces for as long as
// the same dice are asked for.
type tape struct {
	source dice.Source
	rolled []face
	at     int
}

type face struct{ sides, shows int }

func (t *tape) rewind() { t.at = 0 }

// Roll implements [dice.Source].
func (t *tape) Roll(sides int) int {
	if t.at == len(t.rolled) || t.rolled[t.at].sides != sides {
		t.rolled = append(t.rolled[:t.at], face{sides, t.source.Roll(sides)})
	}
	t.at++
	return t.rolled[t.at-1].shows
}

// Spend implements [dice.Meter].
func (t *tape) Spend(units int) { dice.Spend(t.source, units) }
