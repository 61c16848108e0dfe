package commands

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// Whatever the bot owes is a duty, committed with the action that caused it. The
// reply to that action is the first try at delivery. [Service.Due] finds what is
// left, and [Service.Perform] makes another reply of it.

const (
	// headStart is how long a reply has before what it owes falls due.
	headStart = 3 * time.Second
	// slowestRetry bounds the wait between two tries, which grows with a duty's age.
	slowestRetry = time.Minute
	// dueAtOnce is how many duties are handed out together.
	dueAtOnce = 64
)

// A chore is a duty's data. One of its parts is set.
type chore struct {
	Since   time.Time  `json:"since"`
	Channel id.Channel `json:"channel"`
	// Card is an entry of the journal of cards owed.
	Card    int64        `json:"card,omitempty"`
	Tracker *owedTracker `json:"tracker,omitempty"`
	// Clocks is a look at those of the channel's fight.
	Clocks bool `json:"clocks,omitempty"`
	// Erase is the end of a deleted game.
	Erase bool `json:"erase,omitempty"`
}

func choreOf(duty storage.Duty) (ch chore, err error) {
	err = json.Unmarshal(duty.Data, &ch)
	return ch, err
}

func (ch chore) encode() []byte {
	data, _ := json.Marshal(ch) // it has nothing that can fail
	return data
}

// Due returns the next few duties of some shards. Each comes again, after a
// growing wait, until it has been done. Call it about once a second: it also
// learns of the cards that other processes hold.
func (s *Service) Due(ctx context.Context, shards storage.Shards) ([]storage.Duty, error) {
	now := s.env.Now()
	due, err := s.env.Store.Due(ctx, now, shards, dueAtOnce)
	if err != nil {
		return nil, fmt.Errorf("listing what is due: %w", err)
	}
	for i, duty := range due {
		ch, _ := choreOf(duty) // Perform reports it
		due[i].Due = now.Add(min(max(now.Sub(ch.Since)/2, headStart), slowestRetry))
	}
	if len(due) > 0 {
		if err := s.env.Store.Commit(ctx, storage.Change{Postpone: due}); err != nil {
			return nil, fmt.Errorf("taking up what is due: %w", err)
		}
	}
	return due, s.undelivered.learn(ctx, s.env.Store, now)
}

// Perform returns what there is to deliver for a duty, and the channel that its
// public cards are for. The reply has no caller, so no card is for one. It never
// panics. Faces are as in a [Request].
func (s *Service) Perform(ctx context.Context, duty storage.Duty, faces []int) (channel id.Channel, reply wire.Reply) {
	ch, err := choreOf(duty)
	if err == nil {
		reply, err = s.perform(ctx, duty, ch, faces)
	}
	if reply.Fault = err; !ch.Clocks {
		reply.FacesLeft = faces
	}
	if fault, ok := errors.AsType[*call.Fault](err); ok {
		reply.Fault = fault.Cause
	}
	return ch.Channel, reply
}

func (s *Service) perform(ctx context.Context, duty storage.Duty, ch chore, faces []int) (reply wire.Reply, err error) {
	defer recoverFault(&err)
	switch {
	case ch.Clocks:
		return s.lookAtClocks(ctx, duty, ch.Channel, faces)
	case ch.Erase:
		return wire.Reply{}, s.eraseIfDue(ctx, duty)
	case ch.Card != 0:
		return s.resend(ctx, ch.Card)
	case ch.Tracker != nil:
		return s.retrack(ctx, duty, ch)
	}
	return wire.Reply{}, s.settle(ctx, duty)
}

// callOfNobody locks a game for work that nobody asked for.
func (s *Service) callOfNobody(ctx context.Context, gameID id.Game, r wire.Request) (c *call.Call, err error) {
	c = s.newCall(ctx, r, &call.Command{})
	c.Tx, err = s.env.Games.Edit(ctx, gameID, c.Dice)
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

func (s *Service) settle(ctx context.Context, duty storage.Duty) error {
	return s.env.Store.Commit(ctx, storage.Change{Settle: []storage.Duty{duty}})
}
