package commands

import (
	"context"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// owedJournal has the cards on their way. They are kept apart from their duties,
// where /privacy finds them.
const owedJournal = "owed"

func entryOf(journal string, seq int64) storage.Span {
	return storage.Span{Journal: journal, From: seq, Through: seq}
}

func cardDuty(seq int64) storage.Duty { return storage.Duty{Key: fmt.Sprint("card/", seq)} }

// oweCards stores the cards that nobody would know to ask for again: the direct
// messages, and all of a timed action's.
func (c *publisher) oweCards(cards []card.Card) {
	for i, owed := range cards {
		if !c.receipts || owed.To.DM == "" && !c.timed {
			continue
		}
		now := c.Env.Now()
		seq := c.serials.next(now)
		duty := cardDuty(seq)
		duty.Game, duty.Server, duty.Due = c.Tx.ID(), c.Place.Guild, now.Add(headStart)
		duty.Data = chore{Since: now, Channel: c.Place.Channel, Card: seq}.encode()
		game.Add(c.Tx, owedJournal, seq, heldCard{Reader: owed.To.DM, Card: owed.Fit()})
		c.Tx.Owe(duty)
		cards[i].Receipt = seq
	}
}

// resend returns a card that is still owed.
func (s *Service) resend(ctx context.Context, seq int64) (wire.Reply, error) {
	found, _, err := game.ReadJournal[heldCard](ctx, s.env.Store, entryOf(owedJournal, seq), 1)
	switch {
	case err != nil:
		return wire.Reply{}, err
	case len(found) == 0: // it was delivered meanwhile, or its reader was forgotten
		return wire.Reply{}, s.settle(ctx, cardDuty(seq))
	}
	found[0].Card.Receipt = seq
	return wire.Reply{Cards: []card.Card{found[0].Card}}, nil
}

// Delivered notes that a card with a [card.Card.Receipt] has arrived, or never can.
func (s *Service) Delivered(ctx context.Context, sent card.Card) error {
	switch {
	case sent.Receipt == 0:
		return nil
	case wasHeld(sent):
		return s.env.Store.Commit(ctx, storage.Change{Trim: []storage.Span{entryOf(heldJournal, sent.Receipt)}})
	}
	return s.env.Store.Commit(ctx, noLongerOwed(sent.Receipt))
}

func noLongerOwed(seq int64) storage.Change {
	return storage.Change{Trim: []storage.Span{entryOf(owedJournal, seq)}, Settle: []storage.Duty{cardDuty(seq)}}
}
