package commands

import (
	"errors"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/wire"
)

// refuse is the one place where an error becomes a reply. The reply's first
// card, if it has any, adds its controls to the refusal.
func refuse(err error, partial wire.Reply) wire.Reply {
	reply := wire.Reply{Refusal: sentence(err.Error()), FacesLeft: partial.FacesLeft}
	if f, ok := errors.AsType[*call.Fault](err); ok {
		reply.Fault = f.Cause
	}
	refusal := card.Card{Tone: card.Refused, Lines: []card.Text{card.Plain(reply.Refusal), rolltext.Spot(err)}}
	if len(partial.Cards) > 0 {
		refusal.Rows = partial.Cards[0].Rows
	}
	reply.Cards = []card.Card{refusal}
	return reply
}

// sentence gives an error's words a capital and a period.
func sentence(words string) string {
	if last, _ := utf8.DecodeLastRuneInString(words); last != '.' && last != '?' && last != '!' {
		words += "."
	}
	return system.Capital(words)
}
