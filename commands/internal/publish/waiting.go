package publish

import (
	"context"
	"maps"
	"math"
	"slices"
	"sync"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
)

const (
	// waitingAtOnce is how many waiting cards come with one reply.
	waitingAtOnce = 5
	// lag allows for another process's clock, and for its commit.
	lag = time.Minute

	lateFooter card.Text = "-# This could not reach you when it happened."
)

// WaitingFor returns the oldest few cards that wait for a user. Each stays owed
// until it is known to have arrived.
func WaitingFor(ctx context.Context, o *Outbox, user id.User) (cards []card.Card, err error) {
	defer call.Recover(&err)
	if _, begun := o.readers.next(); !begun {
		if err := o.learnReaders(ctx); err != nil {
			return nil, err
		}
	}
	numbers := o.readers.take(user)
	for _, number := range numbers {
		entry, found, err := o.readCard(ctx, number)
		if err != nil {
			o.readers.putBack(user, numbers...)
			return nil, err
		}
		if found {
			late := entry.Card
			late.To, late.SecretRoll, late.Live, late.Quiet = card.ToCaller(), false, 0, false
			late.Lines = append(slices.DeleteFunc(late.Lines, func(line card.Text) bool { return line == lateFooter }), lateFooter)
			cards = append(cards, late)
		}
	}
	return cards, nil
}

// learnReaders reads the cards that have come since it last did.
func (o *Outbox) learnReaders(ctx context.Context) (err error) {
	defer call.Recover(&err)
	now := o.env.Now()
	from, begun := o.readers.next()
	if !begun {
		if err := o.adoptHeld(ctx); err != nil {
			return err
		}
	}
	newest := storage.Span{Journal: cardJournal, From: from, Through: math.MaxInt64}
	entries, numbers, err := game.ReadJournal[owedCard](ctx, o.env.Store, newest, math.MaxInt32)
	if err == nil {
		o.readers.learn(entries, numbers, now.Add(-lag).UnixNano())
	}
	return err
}

// adoptHeld takes over the waiting cards of releases 1 and 2, which gave them a
// journal of their own and no rows.
func (o *Outbox) adoptHeld(ctx context.Context) error {
	held := storage.Span{Journal: "held", Through: math.MaxInt64}
	entries, numbers, err := game.ReadJournal[owedCard](ctx, o.env.Store, held, math.MaxInt32)
	if len(entries) == 0 {
		return err
	}
	held.Through = numbers[0]
	change := storage.Change{Trim: []storage.Span{held}}
	for i, entry := range entries {
		oweWaiting(&change, numbers[i], entry, o.env.Now())
	}
	return o.env.Store.Commit(ctx, change)
}

// readers knows whom cards wait for, so that a command by anyone else costs no read.
type readers struct {
	mu      sync.Mutex
	waiting map[id.User][]int64 // nil until read from the store; oldest first
	// The journal is next read from a number on, where those in known are no news.
	from  int64
	known map[int64]bool
}

// next returns where to read the journal from, and whether it has ever been read.
func (r *readers) next() (from int64, begun bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.from, r.waiting != nil
}

// learn notes a reading of the journal, newest first, and where the next may start.
func (r *readers) learn(entries []owedCard, numbers []int64, from int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting == nil {
		r.waiting, r.known = map[id.User][]int64{}, map[int64]bool{}
	}
	for i, entry := range slices.Backward(entries) {
		if entry.Waits && numbers[i] >= r.from { // or else another reading has had it
			r.note(entry.Reader, numbers[i])
		}
	}
	r.from = max(r.from, from)
	maps.DeleteFunc(r.known, func(number int64, _ bool) bool { return number < r.from })
}

func (r *readers) add(user id.User, number int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.note(user, number)
}

// note adds a card, once. The caller holds the lock.
func (r *readers) note(user id.User, number int64) {
	if r.waiting != nil && !r.known[number] {
		r.waiting[user], r.known[number] = append(r.waiting[user], number), true
	}
}

func (r *readers) take(user id.User) []int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	numbers := r.waiting[user]
	if len(numbers) <= waitingAtOnce {
		delete(r.waiting, user)
		return numbers
	}
	r.waiting[user] = numbers[waitingAtOnce:]
	return numbers[:waitingAtOnce]
}

// putBack undoes take.
func (r *readers) putBack(user id.User, numbers ...int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.waiting != nil {
		r.waiting[user] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.waiting[user], numbers))))
	}
}
