package publish

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

const (
	// headStart is how long a reply has before what it owes falls due.
	headStart = 3 * time.Second
	// slowestRetry bounds the wait between two tries, which grows with a row's age.
	slowestRetry = time.Minute
	// dueAtOnce is how many rows are handed out together.
	dueAtOnce = 64
)

// An Outbox has what the bot owes. Each thing is a row, committed with the action
// that caused it and settled once it is delivered. The reply to that action is the
// first try. [Outbox.Due] finds what is left, and [Outbox.Perform] makes another
// reply of it. An Outbox is safe for concurrent use.
type Outbox struct {
	env     *call.Env
	serials serials
	readers readers
}

// NewOutbox returns the outbox of a service.
func NewOutbox(env *call.Env) *Outbox { return &Outbox{env: env} }

// Due returns the next few rows of some shards. Each comes again, after a growing
// wait, until it is settled. Call it about once a second: it also learns of the
// cards that other processes could not deliver.
func (o *Outbox) Due(ctx context.Context, shards storage.Shards) ([]storage.Owed, error) {
	now := o.env.Now()
	due, err := o.env.Store.Due(ctx, now, shards, dueAtOnce)
	if err != nil {
		return nil, fmt.Errorf("listing what is due: %w", err)
	}
	for i, owed := range due {
		due[i].Due = now.Add(min(max(now.Sub(owed.Since)/2, headStart), slowestRetry))
	}
	if len(due) > 0 {
		if err := o.env.Store.Commit(ctx, storage.Change{Postpone: due}); err != nil {
			return nil, fmt.Errorf("taking up what is due: %w", err)
		}
	}
	return due, o.learnReaders(ctx)
}

// Perform returns what there is to deliver for a row. Public cards are for the
// row's channel, and no card is for a caller. It never panics. Faces are as in a
// [wire.Request].
func (o *Outbox) Perform(ctx context.Context, owed storage.Owed, faces []int) wire.Reply {
	reply, err := o.perform(ctx, owed, faces)
	reply.Fault = err
	if fault, ok := errors.AsType[*call.Fault](err); ok {
		reply.Fault = fault.Cause
	}
	if !owed.Clocks {
		reply.FacesLeft = faces
	}
	return reply
}

func (o *Outbox) perform(ctx context.Context, owed storage.Owed, faces []int) (reply wire.Reply, err error) {
	defer call.Recover(&err)
	switch {
	case owed.Clocks:
		return o.lookAtClocks(ctx, owed, faces)
	case owed.Erase:
		return wire.Reply{}, o.eraseIfDue(ctx, owed)
	case owed.Card != 0:
		return o.resend(ctx, owed.Card)
	case owed.Tracker != nil:
		return o.retrack(ctx, owed)
	}
	return wire.Reply{}, errors.New("the row does not say what is owed")
}

// HandOver takes a reply through the steps of delivery at once, for a carrier
// that neither waits nor fails, as the console. The trackers that it returns are
// worded, and have news. A failure joins the reply's Fault.
func (o *Outbox) HandOver(ctx context.Context, reply wire.Reply) wire.Reply {
	for _, c := range reply.Cards {
		reply.Fault = errors.Join(reply.Fault, o.Delivered(ctx, c))
	}
	trackers := reply.Trackers
	reply.Trackers = nil
	for _, t := range trackers {
		worded, news, err := o.WordTracker(ctx, t)
		if err == nil {
			err = o.TrackerShown(ctx, worded)
		}
		if news {
			reply.Trackers = append(reply.Trackers, worded)
		}
		reply.Fault = errors.Join(reply.Fault, err)
	}
	return reply
}

func (o *Outbox) settle(ctx context.Context, owed storage.Owed) error {
	return o.env.Store.Commit(ctx, storage.Change{Settle: []storage.Owed{owed}})
}

// callOfNobody locks a game for work that nobody asked for.
func (o *Outbox) callOfNobody(ctx context.Context, gameID id.Game, r wire.Request) (c *call.Call, err error) {
	c = call.New(ctx, *o.env, r, &call.Command{})
	c.Tx, err = o.env.Games.Edit(ctx, gameID, c.Dice)
	if err != nil {
		return nil, err
	}
	// A caller's ID tells which players' IDs could be real, so it borrows one.
	for _, clock := range c.Tx.Pace(r.Place.Channel).Clocks {
		c.Caller.ID = clock.User
	}
	if gms := c.Tx.GMs(); len(gms) > 0 {
		c.Caller.ID = gms[0]
	}
	c.AsPlayer = true
	return c, nil
}

// note commits a change that is no command's.
func (o *Outbox) note(ctx context.Context, gameID id.Game, change func(*game.Tx)) (err error) {
	defer call.Recover(&err)
	tx, err := o.env.Games.Edit(ctx, gameID, o.env.Dice)
	if err != nil {
		return err
	}
	defer tx.Close()
	change(tx)
	_, err = tx.Commit(ctx, "", game.Deed{})
	return err
}

// serials hands out numbers that rise with the clock and never repeat.
type serials struct {
	mu   sync.Mutex
	last int64
}

func (s *serials) next(now time.Time) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last = max(s.last+1, now.UnixNano())
	return s.last
}
