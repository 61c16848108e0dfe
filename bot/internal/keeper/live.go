package keeper

import (
	"cmp"
	"context"
	"slices"
	"time"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

const (
	// liveLimit is how many of a game's live cards are remembered in a channel.
	// If edits fall further behind than that, the oldest cards stay as they are.
	liveLimit = 16
	// retiredLimit is the same for the old cards of all channels together. The
	// rate limit allows that many edits in about a minute.
	retiredLimit = 2000
)

// A live is what a live card's slot knows besides its message.
type live struct {
	// posted is set if this process sent the card.
	posted bool
	// early is an edit that waits to hear which message the card is.
	early *wire.Edit
}

// Sent is how a card reached its channel.
type Sent struct {
	Message id.Message
	// By is the interaction whose answer or follow-up it was, if any.
	By rest.Interaction
}

// Posted notes which message a live card is. The game is told once the card has
// stayed live for the gap, so that a busy fight does not write twice a turn.
func (k *Keeper) Posted(ctx context.Context, channel id.Channel, c card.Card, sent Sent) {
	k.mu.Lock()
	defer k.mu.Unlock()
	l, game, number := k.line(channel), c.Game, c.Live
	s := k.liveSlot(l, game, number)
	if s == nil || s.live.posted { // only a game that has begun afresh repeats a number
		for _, old := range l.where(func(s *slot) bool { return s.game == game && s.kind != tracker }) {
			k.drop(old)
		}
		s = k.liveSlot(l, game, number)
	}
	s.message, s.live.posted = sent.Message, true
	if sent.By.Token != "" {
		l.keep(token{by: sent.By, message: sent.Message, as: sent.Message, expiry: time.Now().Add(tokenLife)})
	}
	if early := s.live.early; early != nil {
		k.offerEdit(ctx, s, *early)
	}

	if record := l.slot(key{kind: liveID, game: game}); record.advance(number) {
		k.offerLater(record, func() error {
			err := k.games.LivePosted(ctx, game, channel, number, sent.Message)
			if err != nil {
				k.log.Warn("could not store which message a live card is", "channel", channel, "error", err)
			}
			return err
		})
	}
}

// Edit has a live card rewritten soon, unless a newer or a final state came first.
func (k *Keeper) Edit(ctx context.Context, e wire.Edit) {
	k.mu.Lock()
	defer k.mu.Unlock()
	s := k.liveSlot(k.line(e.Channel), e.Card.Game, e.Card.Live)
	if s == nil || s.final || !s.advance(e.Revision) && !e.Final {
		return
	}
	if e.Final {
		k.noteRetired(s)
	}
	if s.message = cmp.Or(s.message, e.Message); s.message == "" {
		s.live.early = new(e)
		return
	}
	k.offerEdit(ctx, s, e)
}

// noteRetired marks a card's state as its last, and makes room for it.
func (k *Keeper) noteRetired(s *slot) {
	if s.final, k.retired = true, append(k.retired, s); len(k.retired) > retiredLimit {
		k.drop(k.retired[0])
		k.retired = k.retired[1:]
	}
}

// liveSlot returns a card's slot, or nil if the card is too old to have one.
func (k *Keeper) liveSlot(l *line, game id.Game, number int64) *slot {
	wanted := l.slot(key{liveCard, game, number})
	if wanted.live == nil {
		wanted.live = &live{}
	}
	if cards := l.where(func(s *slot) bool { return s.kind == liveCard && s.game == game }); len(cards) > liveLimit {
		oldest := slices.MinFunc(cards, func(a, b *slot) int { return cmp.Compare(a.number, b.number) })
		if k.drop(oldest); oldest == wanted {
			return nil
		}
	}
	return wanted
}

func (k *Keeper) offerEdit(ctx context.Context, s *slot, e wire.Edit) {
	s.live.early = nil
	message := s.message
	k.offer(s, func() error {
		k.sending(s, true)
		e.Card.To = card.ToChannel()
		m := embeds.Message(e.Card, k.links)
		m.Files, m.KeepFiles = nil, true
		err := k.rewrite(ctx, e.Channel, message, m)
		if err != nil {
			k.log.Debug("could not edit a live card", "channel", e.Channel, "error", err)
		}
		return err
	})
}
