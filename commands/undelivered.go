package commands

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"sync"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
)

const (
	heldJournal = "held"
	// heldFor is how long a card waits for its reader.
	heldFor = 90 * 24 * time.Hour
	// heldAtOnce is how many waiting cards come with one reply.
	heldAtOnce = 5
)

// A heldCard waits for its reader's next command.
type heldCard struct {
	Reader id.User   `json:"reader"`
	Card   card.Card `json:"card"`
}

// undelivered knows which entries of the journal are whose, so that a command
// by anyone else costs no read.
type undelivered struct {
	mu      sync.Mutex
	waiting map[id.User][]int64 // nil until read from the store; oldest first
}

// Hold keeps a card that could not reach a user. It comes privately with the
// reply to their next command.
func (s *Service) Hold(ctx context.Context, user id.User, message card.Card) error {
	data, err := json.Marshal(heldCard{Reader: user, Card: message})
	if err != nil {
		return err
	}
	now := s.env.Now()
	entry := storage.Entry{Journal: heldJournal, Seq: s.serials.next(now), Game: message.Game, Format: game.Format, Data: data}
	expired := storage.Span{Journal: heldJournal, Through: now.Add(-heldFor).UnixNano()}
	if err := s.env.Store.Commit(ctx, storage.Change{Trim: []storage.Span{expired}, Write: []storage.Entry{entry}}); err != nil {
		return err
	}

	s.undelivered.mu.Lock()
	defer s.undelivered.mu.Unlock()
	if waiting := s.undelivered.waiting; waiting != nil && !slices.Contains(waiting[user], entry.Seq) {
		waiting[user] = append(waiting[user], entry.Seq)
	}
	return nil
}

// collect takes the cards that are waiting for a user.
func (s *Service) collect(ctx context.Context, user id.User) (cards []card.Card, err error) {
	defer recoverFault(&err)
	seqs, err := s.undelivered.take(ctx, s.env.Store, user)
	if len(seqs) == 0 {
		return nil, err
	}
	var taken storage.Change
	for _, seq := range seqs {
		span := storage.Span{Journal: heldJournal, From: seq, Through: seq}
		found, _, err := game.ReadJournal[heldCard](ctx, s.env.Store, span, 1)
		if err != nil {
			return nil, err
		}
		for _, held := range found {
			held.Card.To, held.Card.SecretRoll, held.Card.Live, held.Card.Quiet = card.ToCaller(), false, 0, false
			held.Card.Lines = append(held.Card.Lines, "-# This could not reach you when it happened.")
			cards, taken.Trim = append(cards, held.Card), append(taken.Trim, span)
		}
	}
	return cards, s.env.Store.Commit(ctx, taken)
}

func (u *undelivered) take(ctx context.Context, store storage.Store, user id.User) ([]int64, error) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.waiting == nil {
		u.waiting = map[id.User][]int64{}
		held, seqs, err := game.ReadJournal[heldCard](ctx, store, storage.Span{Journal: heldJournal, Through: math.MaxInt64}, math.MaxInt32)
		if err != nil {
			u.waiting = nil
			return nil, err
		}
		for i, h := range slices.Backward(held) {
			u.waiting[h.Reader] = append(u.waiting[h.Reader], seqs[i])
		}
	}
	seqs := u.waiting[user]
	if len(seqs) <= heldAtOnce {
		delete(u.waiting, user)
		return seqs, nil
	}
	u.waiting[user] = seqs[heldAtOnce:]
	return seqs[:heldAtOnce], nil
}
