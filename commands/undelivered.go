package commands

import (
	"context"
	"encoding/json"
	"maps"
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
	// heldLag allows for another process's clock, and for its commit.
	heldLag = time.Minute

	heldFooter card.Text = "-# This could not reach you when it happened."
)

// A heldCard waits for its reader's next command.
type heldCard struct {
	Reader id.User   `json:"reader"`
	Card   card.Card `json:"card"`
}

// wasHeld reports whether a card is one that collect returned, and is still stored.
func wasHeld(c card.Card) bool { return c.Receipt != 0 && c.To == card.ToCaller() }

// Hold keeps a card that could not reach a user. It comes privately with the
// reply to their next command.
func (s *Service) Hold(ctx context.Context, user id.User, message card.Card) error {
	if wasHeld(message) {
		s.undelivered.putBack(user, message.Receipt)
		return nil
	}
	data, err := json.Marshal(heldCard{Reader: user, Card: message})
	if err != nil {
		return err
	}
	var change storage.Change
	if message.Receipt != 0 {
		change = noLongerOwed(message.Receipt)
	}
	now := s.env.Now()
	seq := s.serials.next(now)
	change.Write = []storage.Entry{{Journal: heldJournal, Seq: seq, Game: message.Game, Format: game.Format, Data: data}}
	change.Trim = append(change.Trim, storage.Span{Journal: heldJournal, Through: now.Add(-heldFor).UnixNano()})
	if err := s.env.Store.Commit(ctx, change); err != nil {
		return err
	}
	s.undelivered.mu.Lock()
	defer s.undelivered.mu.Unlock()
	s.undelivered.add(user, seq)
	return nil
}

// collect returns the cards that are waiting for a user. With receipts, each
// stays stored until it is known to have arrived.
func (s *Service) collect(ctx context.Context, user id.User) (cards []card.Card, err error) {
	defer recoverFault(&err)
	seqs, err := s.undelivered.take(ctx, s.env.Store, user, s.env.Now())
	var taken storage.Change
	for _, seq := range seqs {
		found, _, err := game.ReadJournal[heldCard](ctx, s.env.Store, entryOf(heldJournal, seq), 1)
		if err != nil {
			s.undelivered.putBack(user, seqs...)
			return nil, err
		}
		for _, held := range found {
			held.Card.To, held.Card.SecretRoll, held.Card.Live, held.Card.Quiet = card.ToCaller(), false, 0, false
			held.Card.Lines = append(slices.DeleteFunc(held.Card.Lines, func(line card.Text) bool { return line == heldFooter }), heldFooter)
			if s.receipts {
				held.Card.Receipt = seq
			} else {
				taken.Trim = append(taken.Trim, entryOf(heldJournal, seq))
			}
			cards = append(cards, held.Card)
		}
	}
	if taken.Trim == nil {
		return cards, err
	}
	return cards, s.env.Store.Commit(ctx, taken)
}

// undelivered knows which entries of the journal are whose, so that a command
// by anyone else costs no read.
type undelivered struct {
	mu      sync.Mutex
	waiting map[id.User][]int64 // nil until read from the store; oldest first
	// The journal is next read from a Seq on, where those in known are no news.
	from  int64
	known map[int64]bool
}

// learn reads the entries that have come since it last did.
func (u *undelivered) learn(ctx context.Context, store storage.Store, now time.Time) (err error) {
	defer recoverFault(&err)
	u.mu.Lock()
	from := u.from
	u.mu.Unlock()
	held, seqs, err := game.ReadJournal[heldCard](ctx, store, storage.Span{Journal: heldJournal, From: from, Through: math.MaxInt64}, math.MaxInt32)
	if err != nil {
		return err
	}

	u.mu.Lock()
	defer u.mu.Unlock()
	if u.waiting == nil {
		u.waiting, u.known = map[id.User][]int64{}, map[int64]bool{}
	}
	for i, h := range slices.Backward(held) {
		if seqs[i] >= u.from { // or else another reading has had it
			u.add(h.Reader, seqs[i])
		}
	}
	u.from = max(u.from, now.Add(-heldLag).UnixNano())
	maps.DeleteFunc(u.known, func(seq int64, _ bool) bool { return seq < u.from })
	return nil
}

// add notes an entry, once. The caller holds the lock.
func (u *undelivered) add(user id.User, seq int64) {
	if u.waiting != nil && !u.known[seq] {
		u.waiting[user], u.known[seq] = append(u.waiting[user], seq), true
	}
}

// putBack undoes take.
func (u *undelivered) putBack(user id.User, seqs ...int64) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.waiting != nil {
		u.waiting[user] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(u.waiting[user], seqs))))
	}
}

func (u *undelivered) take(ctx context.Context, store storage.Store, user id.User, now time.Time) ([]int64, error) {
	u.mu.Lock()
	unread := u.waiting == nil
	u.mu.Unlock()
	if unread {
		if err := u.learn(ctx, store, now); err != nil {
			return nil, err
		}
	}

	u.mu.Lock()
	defer u.mu.Unlock()
	seqs := u.waiting[user]
	if len(seqs) <= heldAtOnce {
		delete(u.waiting, user)
		return seqs, nil
	}
	u.waiting[user] = seqs[heldAtOnce:]
	return seqs[:heldAtOnce], nil
}
