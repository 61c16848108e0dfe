// Package veil keeps a secret blow from players until they may know of it. Any
// private answer that depended on the blow would be a free look at it, so their
// commands are run on the game as they know it. No handler needs to know.
package veil

import (
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"reflect"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/storage"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// Table stands for every player at once, in [game.Tx.Seen].
const Table id.User = ""

// Handle is [call.Call.Handle], giving away nothing that is veiled. It costs
// nothing while nobody is.
func Handle(c *call.Call) (call.Outcome, error) {
	looks, gm := c.Command.Looks.Holds(c.Options), c.Tx.IsGM(c.Caller.ID)
	switch {
	case c.Tx.IsCopy(), !c.Tx.HasVeils():
		return c.Handle()
	case looks && gm:
		return lookTwice(c)
	case looks:
		return handleOn(c, c.Tx.Seen(Table, c.Dice))
	case gm && c.Command.Counts && !c.Has("who") && slices.ContainsFunc(c.Tx.Characters(), secretlyDead(c)):
		return call.Outcome{}, errors.New("that would give away a secret death: reveal it first, or name some with the option who")
	case gm, c.Command.Needs == call.NeedsServer: // those make games and sheets, and touch none
		return c.Handle()
	}
	return play(c)
}

func secretlyDead(c *call.Call) func(encounter.Member) bool {
	seen := c.Tx.Seen(Table, c.Dice)
	return func(m encounter.Member) bool { return !crowd.Alive(m) && crowd.Alive(seen.Member(m.Self().ID)) }
}

// Seen returns a call with the game as the whole table knows it.
func Seen(c *call.Call) *call.Call {
	seen := *c
	seen.Tx = c.Tx.Seen(Table, c.Dice)
	return &seen
}

// handleOn runs the handler on a copy of the game. The call learns what was meant, and keeps its own game.
func handleOn(c *call.Call, tx *game.Tx) (call.Outcome, error) {
	inner := *c
	inner.Tx = tx
	out, err := inner.Handle()
	own := c.Tx
	*c = inner
	c.Tx = own
	return out, err
}

func isPublic(k card.Card) bool { return k.To.Public }

// lookTwice answers a GM. The channel gets what players know, and the GM the truth
// in private if that is different.
func lookTwice(c *call.Call) (call.Outcome, error) {
	out, err := c.Handle()
	if err != nil || !slices.ContainsFunc(out.Cards, isPublic) {
		return out, err
	}
	seen := rehearse(c, asSeenBy(c, Table))
	if reflect.DeepEqual(seen.Cards, out.Cards) {
		return out, nil
	}
	for i := range out.Cards {
		out.Cards[i].To = card.ToCaller()
	}
	out.Cards = append(out.Cards, slices.DeleteFunc(seen.Cards, func(k card.Card) bool { return !isPublic(k) })...)
	return out, nil
}

// play runs a player's command that may change the game.
func play(c *call.Call) (call.Outcome, error) {
	seen := rehearse(c, asSeenBy(c, c.Caller.ID))
	switch {
	case seen.refusal != nil:
		return call.Outcome{}, seen.refusal
	case len(seen.Events) == 0: // nothing happens to anyone
		viewer := c.Caller.ID
		if slices.ContainsFunc(seen.Cards, isPublic) {
			viewer = Table
		}
		tx := c.Tx.Seen(viewer, c.Dice)
		out, err := handleOn(c, tx)
		c.Tx.Take(tx)
		return out, err
	case seen.Tx.Disguised() == nil:
		return c.Handle()
	case seen.Secret != call.Openly:
		return secretly(c)
	}
	if actual := rehearse(c, c.Tx.Copy); actual.refusal == nil && len(actual.Events) > 0 {
		return c.Handle()
	}
	return discover(c, seen), nil
}

// A rehearsal is a call that was tried on a copy of the game.
type rehearsal struct {
	*call.Call
	call.Outcome
	refusal error
}

func asSeenBy(c *call.Call, player id.User) func(dice.Source) *game.Tx {
	return func(source dice.Source) *game.Tx { return c.Tx.Seen(player, source) }
}

// unwritten is a store that keeps nothing new.
type unwritten struct{ storage.Store }

func (unwritten) Commit(context.Context, storage.Change) error { return nil }

// rehearse tries a call with dice of its own, and stores nothing. Whatever is
// costly waits in an outcome's Later, which nobody calls.
func rehearse(c *call.Call, copyOf func(dice.Source) *game.Tx) rehearsal {
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], uint64(c.Tx.Changes()))
	env := *c.Env
	env.Store, env.Dice = unwritten{env.Store}, env.Budget.Meter(dice.NewRandom(seed))
	return try(c, &env, env.Dice, copyOf)
}

func try(c *call.Call, env *call.Env, source dice.Source, copyOf func(dice.Source) *game.Tx) rehearsal {
	inner := *c
	inner.Env, inner.Options, inner.Dice = env, maps.Clone(c.Options), dice.NewScript(nil, source)
	inner.Tx = copyOf(inner.Dice)
	out, err := inner.Handle()
	return rehearsal{&inner, out, err}
}

// follow has a call mean what a rehearsal of it did.
func follow(c *call.Call, r rehearsal) {
	env, rolls, tx := c.Env, c.Dice, c.Tx
	*c = *r.Call
	c.Env, c.Dice, c.Tx = env, rolls, tx
}

// discover is the outcome of an open command that comes to nothing. It costs
// nothing, and lifts the veils of those whom it would have touched: or all of
// them, if it would have touched none.
func discover(c *call.Call, seen rehearsal) (out call.Outcome) {
	touched := witnessed(seen.Events)
	for _, o := range c.Command.Options {
		for _, m := range seen.Meant(o.Name) {
			touched = append(touched, m.Self().ID)
		}
	}
	inTheWay := slices.DeleteFunc(seen.Tx.Disguised(), func(who encounter.ID) bool { return !slices.Contains(touched, who) })
	if len(inTheWay) == 0 {
		inTheWay = seen.Tx.Disguised()
	}
	follow(c, seen)
	for _, who := range inTheWay {
		m := c.Tx.Member(who)
		c.Tx.Lift(m)
		out.Events = append(out.Events, narration.SayOf(m, turnsOut(c, m)))
	}
	free := card.Textf("-# A secret roll came first, so %s has lost nothing by trying.", card.User(c.Caller.ID))
	out.Events = append(out.Events, narration.Say("", free))
	return out
}
