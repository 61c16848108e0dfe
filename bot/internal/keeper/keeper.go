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

	// busy counts the messages that are queued, being written or resting.
	busy sync.WaitGroup

	mu       sync.Mutex
	channels map[id.Channel]*channel
	// queue has the channels that wait their turn with a worker. Neither they nor
	// resting messages hold a goroutine, since there may be thousands.
	queue   []*channel
	workers int
	// places numbers the messages as they become ready.
	places int64
	// retired has the cards that have had their final state, oldest first.
	retired []*message
	closing bool
	// pinless has the channels whose GMs have heard that it takes no pins.
	pinless map[id.Channel]bool
}

// New returns a keeper that leaves gap between two edits of a message.
func New(discord *rest.Client, games Games, links embeds.Links, gap time.Duration, log *slog.Logger) *Keeper {
	return &Keeper{discord: discord, games: games, links: links, gap: gap, log: log, channels: map[id.Channel]*channel{}}
}

// Refresh sees to it that a message's newest state is written later than since.
// It reports false if it has none, as the message has not changed lately.
func (k *Keeper) Refresh(channel id.Channel, which id.Message, since time.Time) bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, m := range k.channels[channel].where(func(m *message) bool { return m.id == which }) {
		if m.next == nil && m.last == nil {
			continue
		}
		if m.next == nil && !m.written.After(since) {
			k.offer(m, m.last)
		}
		m.wanted = m.wanted || m.next != nil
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
	maps.DeleteFunc(k.channels, func(_ id.Channel, in *channel) bool {
		in.messages = slices.DeleteFunc(in.messages, func(m *message) bool {
			if !m.busy && time.Since(m.written) > recent {
				m.last = nil
			}
			return !m.busy && time.Since(m.updated) > idle
		})
		return len(in.messages) == 0
	})
}

// Close writes what is waiting, and returns when that is done. No other call
// may follow.
func (k *Keeper) Close() {
	k.mu.Lock()
	k.closing = true
	for _, in := range k.channels {
		for _, m := range in.messages {
			if m.rest != nil && m.rest.Stop() {
				k.enqueue(m)
			}
		}
	}
	k.mu.Unlock()
	k.busy.Wait()
}
