package publish

import (
	"context"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/handlers/campaign"
	"fleshwound/commands/storage"
)

// oweErasure stores when a game that has just been deleted is to be erased.
func (c *publisher) oweErasure() {
	if at := c.Tx.DeletedAt(); !at.IsZero() {
		due := at.Add(game.KeepDeleted)
		c.Tx.Owe(storage.Owed{
			Key: "erase/" + string(c.Tx.ID()), Stamp: c.Tx.Revision() + 1, Game: c.Tx.ID(), Server: c.Place.Guild,
			Due: due, Since: due, Channel: c.Place.Channel, Erase: true,
		})
	}
}

// eraseIfDue erases a deleted game whose time is up. One that was brought back stays.
func (o *Outbox) eraseIfDue(ctx context.Context, owed storage.Owed) error {
	o.env.Games.Reload(owed.Game)
	tx, err := o.env.Games.EditDeleted(ctx, owed.Game, o.env.Dice)
	if err != nil {
		return err
	}
	defer tx.Close()
	if !tx.Exists() || o.env.Now().Sub(tx.DeletedAt()) < game.KeepDeleted {
		return o.settle(ctx, owed)
	}
	tx.Erase()
	_, err = tx.Commit(ctx, "", game.Deed{})
	return err
}

// offerReturn gives a new game's first card the button that brings back the one before it.
// If the channel is told nothing, it returns a private card for that.
func (c *publisher) offerReturn(out *call.Outcome, told bool) (cards []card.Card) {
	if !c.Tx.Exists() || c.Tx.Revision() > 0 {
		return nil
	}
	const line card.Text = "-# A game that was deleted here can still be brought back, in this one's place."
	switch taps := campaign.ReturnTaps(c.Call); {
	case taps == nil:
	case told:
		out.Taps = append(out.Taps, taps...)
	default:
		cards = append(cards, card.Card{Lines: []card.Text{line}, Rows: []card.Row{c.Buttons(taps...)}})
	}
	return cards
}
