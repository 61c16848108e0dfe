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

	slots   chan struct{}
	closing chan struct{}
	workers sync.WaitGroup

	mu     sync.Mutex
	fights map[key]*fight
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
	next     *commands.Tracker
	working  bool
	updated  time.Time

	// pin belongs to the fight's worker.
	pin pin
}

// New returns a keeper that leaves gap between two edits of a message.
func New(discord *rest.Client, games Games, gap time.Duration, log *slog.Logger) *Keeper {
	return &Keeper{
		discord: discord, games: games, gap: gap, log: log,
		slots: make(chan struct{}, atOnce), closing: make(chan struct{}), fights: map[key]*fight{},
	}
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
	f.revision, f.next, f.updated = t.Revision, &t, time.Now()
	if !f.working {
		f.working = true
		k.workers.Go(func() { k.work(ctx, f) })
	}
}

// work shows a fight's states until no more come.
func (k *Keeper) work(ctx context.Context, f *fight) {
	var failed *commands.Tracker
	for failures := 0; ; {
		k.slots <- struct{}{}
		t := k.take(f, failed)
		if t == nil {
			<-k.slots
			return
		}
		err := k.show(ctx, &f.pin, *t)
		<-k.slots

		if err != nil {
			k.log.Warn("could not update a tracker", "channel", t.Channel, "error", err)
		}
		if rest.Temporary(err) && failures < retries {
			failed, failures = t, failures+1
		} else {
			failed, failures = nil, 0
		}
		select {
		case <-time.After(k.gap << failures):
		case <-k.closing:
		}
	}
}

// take returns the state to show next. With none, the worker must stop.
func (k *Keeper) take(f *fight, failed *commands.Tracker) *commands.Tracker {
	k.mu.Lock()
	defer k.mu.Unlock()
	t := f.next
	if t == nil {
		t = failed
	}
	f.next, f.working = nil, t != nil
	return t
}

// Forget frees the fights that have had no news for a while. Until then even
// an ended one is remembered, so that a late state cannot bring it back.
func (k *Keeper) Forget(idle time.Duration) {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.fights, func(_ key, f *fight) bool { return !f.working && time.Since(f.updated) > idle })
}

// Close shows what is waiting, and returns when that is done. No Update may
// follow.
func (k *Keeper) Close() {
	close(k.closing)
	k.workers.Wait()
}
