package keeper

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// A pin is a tracker's message in Discord.
type pin struct {
	message id.Message
	// posted tells a message of this process from one that was stored, of whose
	// troubles the GMs have heard.
	posted bool
	// settled is set once Discord has pinned the message, or refused to.
	settled bool
	// told holds the problems that the GMs have heard of.
	told  []card.Text
	venue Venue
}

// unfinished reports whether a message has yet to be posted, stored or pinned.
func (p *pin) unfinished(t wire.Tracker) bool {
	return t.Message == "" || p.message != "" && (p.message != t.Message || !p.settled)
}

func trackerKey(t wire.Tracker) key { return key{tracker, t.Game, int64(t.Fight)} }

// Update has a tracker shown soon, unless a newer state came first.
func (k *Keeper) Update(ctx context.Context, t wire.Tracker, venue Venue) {
	k.mu.Lock()
	defer k.mu.Unlock()
	s := k.line(t.Channel).slot(trackerKey(t))
	if !s.advance(t.Revision) {
		return
	}
	if s.pin == nil {
		s.pin = &pin{}
	}
	s.message, s.venue = cmp.Or(s.message, t.Message), cmp.Or(venue, s.venue)
	venue = s.venue
	k.offer(s, func() error {
		t, news, err := k.games.WordTracker(ctx, t)
		if s.pin.venue = venue; err == nil && t.Card.Title != "" && k.sending(s, news || s.pin.unfinished(t)) {
			err = k.show(ctx, s.pin, t)
			k.mu.Lock()
			s.message = s.pin.message
			k.mu.Unlock()
		}
		if err != nil {
			k.log.Warn("could not update a tracker", "channel", t.Channel, "error", err)
		}
		if _, answered := errors.AsType[*rest.Error](err); err == nil || answered && !rest.Temporary(err) {
			if err := k.games.TrackerShown(ctx, t); err != nil {
				k.log.Warn("could not note that a tracker is up to date", "channel", t.Channel, "error", err)
			}
		}
		return err
	})
}

// InHand reports whether a row is for a tracker's state that is being seen to, or has a newer one that is.
func (k *Keeper) InHand(owed storage.Owed) bool {
	if owed.Tracker == nil {
		return false
	}
	at := key{tracker, owed.Tracker.Game, int64(owed.Tracker.Fight)}
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.lines[owed.Channel].where(func(s *slot) bool { return s.key == at && s.busy && s.revision >= owed.Stamp }) != nil
}

// show brings the message up to date with t.
func (k *Keeper) show(ctx context.Context, p *pin, t wire.Tracker) error {
	p.message = cmp.Or(p.message, t.Message)
	t.Card.To = card.ToChannel()
	m := embeds.Message(t.Card, k.links)
	if t.Ended {
		return k.retire(ctx, p, t, m)
	}
	if err := k.write(ctx, p, t, m); err != nil {
		k.explain(ctx, p, t, "post", remedy(err, p.venue, "View Channel, Send Messages, Send Messages in Threads and Embed Links"))
		return err
	}
	// Storing comes before pinning, so that a crash leaves no pin that the game
	// does not know of. The next process pins what this one may not have.
	if t.Message != p.message {
		if err := k.games.TrackerPosted(ctx, t, p.message); err != nil {
			return err
		}
	}
	if p.settled {
		return nil
	}
	err := k.discord.Pin(ctx, t.Channel, p.message)
	p.settled = !rest.Temporary(err)
	if p.posted {
		k.explain(ctx, p, t, "pin", k.pinRemedy(err, t.Channel, p.venue))
	}
	return err
}

// write edits the message, or posts one if there is none to edit.
func (k *Keeper) write(ctx context.Context, p *pin, t wire.Tracker, m rest.Message) (err error) {
	// A nonce can return a message that was deleted since, and so on down a chain.
	const longestChain = 4
	for range longestChain {
		if p.message != "" {
			// Only a post reopens an archived thread.
			if err = k.rewrite(ctx, t.Channel, p.message, m); !rest.Is(err, rest.UnknownMessage, rest.ArchivedThread) {
				return err
			}
		}
		posted, err := k.discord.PostOnce(ctx, t.Channel, m, nonce(t, p.message))
		if err != nil {
			return err
		}
		if p.message != "" {
			_ = k.discord.Unpin(ctx, t.Channel, p.message) // it is usually gone, and its pin with it
		}
		p.message, p.posted, p.settled = posted.ID, true, false
		if slices.EqualFunc(posted.Embeds, m.Embeds, sameWords) {
			return nil
		}
	}
	return err
}

// retire shows a fight's last state and unpins it.
func (k *Keeper) retire(ctx context.Context, p *pin, t wire.Tracker, m rest.Message) error {
	if p.message == "" {
		return nil
	}
	err := k.rewrite(ctx, t.Channel, p.message, m)
	if unpinning := k.discord.Unpin(ctx, t.Channel, p.message); rest.Temporary(unpinning) {
		err = unpinning
	}
	if !rest.Temporary(err) {
		p.message = ""
	}
	if rest.Is(err, rest.UnknownMessage, rest.UnknownChannel) {
		return nil
	}
	return err
}

// nonce is the same in every process for the message that follows previous,
// so that a restart finds a tracker that was posted but not yet stored.
func nonce(t wire.Tracker, previous id.Message) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q", t.Game, t.Channel, t.Fight, previous))
	return hex.EncodeToString(sum[:])[:rest.MaxNonce]
}

func sameWords(a, b *discordgo.MessageEmbed) bool {
	return a.Title == b.Title && a.Description == b.Description &&
		slices.EqualFunc(a.Fields, b.Fields, func(a, b *discordgo.MessageEmbedField) bool { return *a == *b })
}
