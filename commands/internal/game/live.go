package game

import (
	"encoding/json"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

// A LiveCard is the message in a channel that has its fight's controls. No undo
// takes it back, since none takes back a message.
type LiveCard struct {
	// Number is the card's Live, and 0 if there is no such card.
	Number  int64      `json:"number"`
	Fight   int        `json:"fight"`
	Message id.Message `json:"message,omitempty"`
	// Result is what stays of the card once a newer one comes.
	Result card.Card `json:"result"`
	// Heading stands for the result of a card that has none.
	Heading card.Text `json:"heading,omitempty"`
	// Shown is a digest of the card as it stands.
	Shown uint64 `json:"shown"`
	// Status marks the card of /fight status.
	Status bool `json:"status,omitempty"`
	// Awaited is who has been pinged, and for what.
	Awaited []string `json:"awaited,omitempty"`
}

// LiveCard returns a channel's live card.
func (t *Tx) LiveCard(channel id.Channel) (live LiveCard) {
	if k := (key{kindLive, string(channel)}); t.raw(k) != nil {
		t.decode(k, t.raw(k), &live)
	}
	return live
}

// SetLiveCard stores a channel's live card, and gives a new one its number.
func (t *Tx) SetLiveCard(channel id.Channel, live *LiveCard) {
	if live.Number == 0 {
		t.ledger().LastCard++
		live.Number = t.ledger().LastCard
	}
	k := key{kindLive, string(channel)}
	data, err := json.Marshal(live)
	t.fail(k, err)
	t.overwrite(k, data)
}

// DropLiveCard forgets a channel's live card.
func (t *Tx) DropLiveCard(channel id.Channel) { t.overwrite(key{kindLive, string(channel)}, nil) }

// SetLiveMessage remembers which message a card is, if it is still the live one.
func (t *Tx) SetLiveMessage(channel id.Channel, number int64, message id.Message) {
	if live := t.LiveCard(channel); live.Number == number && number != 0 {
		live.Message = message
		t.SetLiveCard(channel, &live)
	}
}
