// Package tracker keeps each fight's pinned message up to date.
package tracker

import (
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"fleshwound/bot/internal/rest"
	"fleshwound/commands"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

// Games is what a [Keeper] needs of the commands.
type Games interface {
	TrackerPosted(ctx context.Context, t commands.Tracker, message id.Message) error
	Hold(ctx context.Context, user id.User, c card.Card) error
}

const (
	// atOnce keeps trackers from using up the rate limit that results need.
	atOnce = 8
	// retries is how often a state is tried again while Discord is failing.
	retries = 3
)

// A Keeper shows the newest state of each tracker. States that come faster
// than it may edit are skipped. It is safe for concurrent use.
type Keeper struct {
	discord *rest.Client
	games   Games
	gap     time.Duration
	log     *slog.Logger

	// busy counts the fights that are queued, being shown or resting.
	busy sync.WaitGroup

	mu     sync.Mutex
	fights map[key]*fight
	// queue has the fights that wait for one of the workers. Neither they nor
	// the resting ones hold a goroutine, since there may be thousands.
	queue   []*fight
	workers int
	closing bool
}

type key struct {
	game    id.Game
	channel id.Channel
	fight   int
}

// A fight is what is known of one tracker.
type fight struct {
	// The keeper's lock guards these.
	revision int64
	updated  time.Time
	// next shows the newest state that has not been shown.
	next func() error
	busy bool
	// rest ends the gap after an edit.
	rest     *time.Timer
	failures int

	// pin belongs to the worker who is showing the fight.
	pin pin
}

// New returns a keeper that leaves gap between two edits of a message.
func New(discord *rest.Client, games Games, gap time.Duration, log *slog.Logger) *Keeper {
	return &Keeper{discord: discord, games: games, gap: gap, log: log, fights: map[key]*fight{}}
}

// Update has t shown soon, unless a newer state came first. It never blocks.
func (k *Keeper) Update(ctx context.Context, t commands.Tracker) {
	k.mu.Lock()
	defer k.mu.Unlock()
	at := key{t.Game, t.Channel, t.Fight}
	f := k.fights[at]
	if f == nil {
		f = &fight{}
		k.fights[at] = f
	}
	if t.Revision < f.revision {
		return
	}
	f.revision, f.updated = t.Revision, time.Now()
	f.next = func() error {
		err := k.show(ctx, &f.pin, t)
		if err != nil {
			k.log.Warn("could not update a tracker", "channel", t.Channel, "error", err)
		}
		return err
	}
	if !f.busy {
		f.busy = true
		k.busy.Add(1)
		k.enqueue(f)
	}
}

// enqueue has a fight's next state shown, or lets it go if there is none. The
// caller holds the lock.
func (k *Keeper) enqueue(f *fight) {
	if f.rest = nil; f.next == nil {
		f.busy = false
		k.busy.Done()
		return
	}
	if k.queue = append(k.queue, f); k.workers < atOnce {
		k.workers++
		go k.work()
	}
}

// work shows states until none is waiting.
func (k *Keeper) work() {
	k.mu.Lock()
	defer k.mu.Unlock()
	for len(k.queue) > 0 {
		f := k.queue[0]
		show := f.next
		k.queue, f.next = k.queue[1:], nil

		k.mu.Unlock()
		err := show()
		k.mu.Lock()

		if !rest.Temporary(err) || f.failures == retries {
			f.failures = 0
		} else if f.failures++; f.next == nil {
			f.next = show
		}
		k.restAfterEdit(f)
	}
	k.workers--
}

func (k *Keeper) restAfterEdit(f *fight) {
	if k.closing {
		k.enqueue(f)
		return
	}
	f.rest = time.AfterFunc(k.gap<<f.failures, func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.enqueue(f)
	})
}

// Forget frees the fights that have had no news for a while. Until then even
// an ended one is remembered, so that a late state cannot bring it back.
func (k *Keeper) Forget(idle time.Duration) {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.fights, func(_ key, f *fight) bool { return !f.busy && time.Since(f.updated) > idle })
}

// Close shows what is waiting, and returns when that is done. No Update may
// follow.
func (k *Keeper) Close() {
	k.mu.Lock()
	k.closing = true
	for _, f := range k.fights {
		if f.rest != nil && f.rest.Stop() {
			k.enqueue(f)
		}
	}
	k.mu.Unlock()
	k.busy.Wait()
}
