package session

import (
	"context"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/keeper"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

const (
	dueEvery = time.Second
	// owedAtOnce leaves most of the rate limit to commands.
	owedAtOnce = 8
)

// deliverOwed delivers what is due on this process's shards, until ctx ends.
// What it has begun by then may go on for as long as work does.
func (s *session) deliverOwed(ctx, work context.Context, shards storage.Shards, every time.Duration) {
	var running errgroup.Group
	running.SetLimit(owedAtOnce)
	defer func() { _ = running.Wait() }() // none returns an error
	for ctx.Err() == nil {
		due, err := s.service.Due(ctx, shards)
		if err != nil && ctx.Err() == nil {
			s.log.Error("could not find what is due", "error", err)
		}
		for _, owed := range due {
			if ctx.Err() == nil {
				running.Go(func() error {
					s.guard(slog.String("owed", owed.Key), func() { s.perform(work, owed) })
					return nil
				})
			}
		}
		if len(due) == 0 {
			select {
			case <-ctx.Done():
			case <-time.After(every):
			}
		}
	}
}

func (s *session) perform(ctx context.Context, owed storage.Owed) {
	// One that only waits its turn under the rate limit need not be worded again.
	if s.keeper.InHand(owed) {
		return
	}
	reply := s.service.Perform(ctx, owed, nil)
	if reply.Fault != nil {
		s.log.Error("could not do what is owed", "owed", owed.Key, "error", reply.Fault)
	}
	for _, c := range reply.Cards {
		if !s.sending.begin(c) {
			continue
		}
		if c.To.Public {
			s.announce(ctx, owed.Channel, c)
		} else if s.directMessage(ctx, c) {
			s.undelivered(ctx, c.To.DM, c)
		}
		s.sending.end(c)
	}
	for _, edit := range reply.Edits {
		s.keeper.Edit(ctx, edit)
	}
	for _, t := range reply.Trackers {
		s.keeper.Update(ctx, t, keeper.Unknown)
	}
}

// announce posts a card that answers nobody. It stays owed while Discord is failing.
func (s *session) announce(ctx context.Context, channel id.Channel, c card.Card) {
	posted, err := s.discord.PostOnce(ctx, channel, embeds.Message(c, s.links), nonce(c))
	if err != nil {
		s.log.Warn("could not post a card that was due", "channel", channel, "error", err)
	} else if isLive(c) {
		s.keeper.Posted(ctx, channel, c, keeper.Sent{Message: posted.ID})
	}
	if !rest.Temporary(err) {
		s.delivered(ctx, c)
	}
}

// directMessage sends a card to its reader, and reports whether it must reach them
// some other way. After a passing failure, one that is owed stays so and is sent again.
func (s *session) directMessage(ctx context.Context, c card.Card) (refused bool) {
	err := s.discord.DMOnce(ctx, c.To.DM, embeds.Message(c, s.links), nonce(c))
	switch {
	case err == nil:
		s.delivered(ctx, c)
		return false
	case rest.Temporary(err) && c.Owed != 0:
		s.log.Warn("a direct message will be sent again", "error", err)
		return false
	}
	s.log.Debug("could not send a direct message", "user", c.To.DM, "error", err)
	return true
}

// nonce is the same in every process for a card that is owed, so that Discord
// drops a second copy of one that was sent just before a crash.
func nonce(c card.Card) string {
	if c.Owed == 0 {
		return rest.NewNonce()
	}
	return strconv.FormatInt(c.Owed, 10)
}

// delivered notes that a card is no longer owed, even if the bot is stopping.
func (s *session) delivered(ctx context.Context, c card.Card) {
	if err := s.service.Delivered(context.WithoutCancel(ctx), c); err != nil {
		s.log.Error("could not note a delivery", "error", err)
	}
}

// undelivered keeps a card for its reader's next command, even if the bot is stopping.
func (s *session) undelivered(ctx context.Context, reader id.User, c card.Card) bool {
	err := s.service.Undelivered(context.WithoutCancel(ctx), reader, c)
	if err != nil {
		s.log.Error("could not keep an undelivered card", "user", reader, "error", err)
	}
	return err == nil
}

// sending has the owed cards that this process is at work on, so that a slow
// delivery is not begun again.
type sending struct{ numbers sync.Map }

// begin reports whether a card is free to be sent, and takes it.
func (s *sending) begin(c card.Card) bool {
	if c.Owed == 0 {
		return true
	}
	_, taken := s.numbers.LoadOrStore(c.Owed, true)
	return !taken
}

func (s *sending) end(c card.Card) { s.numbers.Delete(c.Owed) }
