// Package keeper keeps the messages that outlive their interaction up to date:
// each fight's pinned tracker, and its live cards.
package keeper

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

// Games is what a [Keeper] needs of the commands.
type Games interface {
	WordTracker(ctx context.Context, t wire.Tracker) (worded wire.Tracker, news bool, err error)
	TrackerPosted(ctx context.Context, t wire.Tracker, message id.Message) error
	TrackerShown(ctx context.Context, t wire.Tracker) error
	LivePosted(ctx context.Context, game id.Game, channel id.Channel, live int64, message id.Message) error
	Undelivered(ctx context.Context, user id.User, c card.Card) error
}

// A Keeper shows the newest state of each message. States that come faster
// than it may edit are skipped. It is safe for concurrent use, and only
// [Keeper.Close] blocks.
type Keeper struct {
	discord *rest.Client
	games   Games
	links   embeds.Links
	gap     time.Duration
	log     *slog.Logger

	// busy counts the slots that are queued, being written or resting.
	busy sync.WaitGroup

	mu    sync.Mutex
	lines map[id.Channel]*line
	// queue has the lines that wait their turn with a worker. Neither they nor
	// resting slots hold a goroutine, since there may be thousands.
	queue   []*line
	workers int
	// retired has the cards that have had their final state, oldest first.
	retired []*slot
	closing bool
	// pinless has the channels whose GMs have heard that it takes no pins.
	pinless map[id.Channel]bool
}

// New returns a keeper that leaves gap between two edits of a message.
func New(discord *rest.Client, games Games, links embeds.Links, gap time.Duration, log *slog.Logger) *Keeper {
	return &Keeper{discord: discord, games: games, links: links, gap: gap, log: log, lines: map[id.Channel]*line{}}
}

// Refresh sees to it that a message's newest state is written later than since.
// It reports false if it has none, as the message has not changed lately.
func (k *Keeper) Refresh(channel id.Channel, message id.Message, since time.Time) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, s := range k.lines[channel].where(func(s *slot) bool { return s.message == message }) {
		if s.next == nil && s.last == nil {
			continue
		}
		if s.next == nil && !s.written.After(since) {
			k.offer(s, s.last)
		}
		s.wanted = s.wanted || s.next != nil
		return true
	}
	return false
}

// Forget frees the messages that have had no news for a while. Until then even
// a finished one is remembered, so that a late state cannot bring it back.
func (k *Keeper) Forget(idle time.Duration) {
	// recent is far longer than an interaction's copy of a message is in use.
	const recent = time.Minute
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.lines, func(_ id.Channel, l *line) bool {
		l.slots = slices.DeleteFunc(l.slots, func(s *slot) bool {
			if !s.busy && time.Since(s.written) > recent {
				s.last = nil
			}
			return !s.busy && time.Since(s.updated) > idle
		})
		return len(l.slots) == 0
	})
}

// Close writes what is waiting, and returns when that is done. No other call
// may follow.
func (k *Keeper) Close() {
	k.mu.Lock()
	k.closing = true
	for _, l := range k.lines {
		for _, s := range l.slots {
			if s.rest != nil && s.rest.Stop() {
				k.enqueue(s)
			}
		}
	}
	k.mu.Unlock()
	k.busy.Wait()
}
