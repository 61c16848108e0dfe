package publish

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

const (
	// cardJournal has the cards that are owed, apart from their rows, where /privacy finds them.
	cardJournal = "owed"
	// longestWait is how long a card waits for its reader.
	longestWait = 90 * 24 * time.Hour
)

// An owedCard is an entry of the journal. It is sent whenever its row falls due.
type owedCard struct {
	Reader id.User   `json:"reader"`
	Card   card.Card `json:"card"`
	// Waits marks one that could not be sent. It comes with its reader's next
	// command, or is given up when its row falls due.
	Waits bool `json:"waits,omitempty"`
}

func cardEntry(number int64) storage.Span {
	return storage.Span{Journal: cardJournal, From: number, Through: number}
}

func cardRow(number int64) storage.Owed {
	return storage.Owed{Key: fmt.Sprint("card/", number), Card: number}
}

// cardSettled is the change that leaves nothing of a card.
func cardSettled(number int64) storage.Change {
	return storage.Change{Trim: []storage.Span{cardEntry(number)}, Settle: []storage.Owed{cardRow(number)}}
}

// oweCards stores the cards that nobody would know to ask for again: the direct
// messages, and all of a timed action's.
func (c *publisher) oweCards(cards []card.Card) {
	for i, told := range cards {
		if told.To.DM == "" && !c.timed {
			continue
		}
		now := c.Env.Now()
		owed := cardRow(c.serials.next(now))
		owed.Game, owed.Server, owed.Channel = c.Tx.ID(), c.Place.Guild, c.Place.Channel
		owed.Since, owed.Due = now, now.Add(headStart)
		c.Tx.Write(cardJournal, owed.Card, owedCard{Reader: told.To.DM, Card: told.Fit()})
		c.Tx.Owe(owed)
		cards[i].Owed = owed.Card
	}
}

// oweWaiting adds to a change a card that waits for its reader.
func oweWaiting(change *storage.Change, number int64, entry owedCard, now time.Time) {
	entry.Waits = true
	data, _ := json.Marshal(entry) // it has nothing that can fail
	owed := cardRow(number)
	owed.Game, owed.Since, owed.Due = entry.Card.Game, now, now.Add(longestWait)
	change.Write = append(change.Write, storage.Entry{Journal: cardJournal, Seq: number, Game: owed.Game, Format: game.Format, Data: data})
	change.Owe = append(change.Owe, owed)
}

// readCard finds nothing if the card was delivered meanwhile, or its reader was forgotten.
func (o *Outbox) readCard(ctx context.Context, number int64) (entry owedCard, found bool, err error) {
	entries, _, err := game.ReadJournal[owedCard](ctx, o.env.Store, cardEntry(number), 1)
	if len(entries) == 0 {
		return entry, false, err
	}
	entries[0].Card.Owed = number
	return entries[0], true, nil
}

// resend returns a card whose row has fallen due, if it is still to be sent.
func (o *Outbox) resend(ctx context.Context, number int64) (wire.Reply, error) {
	entry, found, err := o.readCard(ctx, number)
	switch {
	case err != nil:
		return wire.Reply{}, err
	case !found, entry.Waits:
		return wire.Reply{}, o.env.Store.Commit(ctx, cardSettled(number))
	}
	return wire.Reply{Cards: []card.Card{entry.Card}}, nil
}

// Delivered notes that a card has arrived, or never can.
func (o *Outbox) Delivered(ctx context.Context, sent card.Card) error {
	if sent.Owed == 0 {
		return nil
	}
	return o.env.Store.Commit(ctx, cardSettled(sent.Owed))
}

// Undelivered notes that a card could not reach its reader. It is then owed to
// them in private, with the reply to their next command.
func (o *Outbox) Undelivered(ctx context.Context, reader id.User, missed card.Card) error {
	if missed.Owed != 0 && missed.To == card.ToCaller() { // it was waiting already
		o.readers.putBack(reader, missed.Owed)
		return nil
	}
	var change storage.Change
	if missed.Owed != 0 {
		change = cardSettled(missed.Owed)
	}
	now := o.env.Now()
	number := o.serials.next(now) // a new one, since other processes look only at the newest
	oweWaiting(&change, number, owedCard{Reader: reader, Card: missed}, now)
	if err := o.env.Store.Commit(ctx, change); err != nil {
		return err
	}
	o.readers.add(reader, number)
	return nil
}
