package commands

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/internal/system"
)

// A fault is an error that is the bot's doing. Every other error is a refusal,
// whose words are for the caller.
type fault struct {
	// apology is all that the caller is told.
	apology string
	cause   error
}

func (f *fault) Error() string { return f.apology }
func (f *fault) Unwrap() error { return f.cause }

func readFault(cause error) error {
	return &fault{"this game could not be read from the bot's database, so nothing changed; try again, and tell whoever hosts the bot if it goes on", cause}
}

func saveFault(cause error) error {
	return &fault{"that could not be saved, so nothing changed; try again, and tell whoever hosts the bot if it goes on", cause}
}

// recoverFault turns a panic into a fault. Only the runtime's own messages
// are kept, since any other might quote a secret.
func recoverFault(err *error) {
	if value := recover(); value != nil {
		what := fmt.Sprintf("a %T", value)
		if problem, ok := value.(runtime.Error); ok {
			what = problem.Error()
		}
		*err = &fault{"something went wrong inside the bot, and nothing changed; tell whoever hosts it", fmt.Errorf("panic: %s\n%s", what, debug.Stack())}
	}
}

// refuse is the one place where an error becomes a reply. The reply's first
// card, if it has any, adds its controls to the refusal.
func refuse(err error, partial Reply) Reply {
	reply := Reply{Refusal: sentence(err.Error()), FacesLeft: partial.FacesLeft}
	if f, ok := errors.AsType[*fault](err); ok {
		reply.Fault = f.cause
	}
	refusal := card.Card{Tone: card.Refused, Lines: []card.Text{card.Plain(reply.Refusal), rolltext.Spot(err)}}
	if len(partial.Cards) > 0 {
		refusal.Rows = partial.Cards[0].Rows
	}
	reply.Cards = []card.Card{refusal}
	return reply
}

// offerOf returns the controls that come with a refusal.
func (c *call) offerOf(err error) card.Card {
	if offer, ok := errors.AsType[*system.Offer](err); ok {
		return card.Card{Rows: []card.Row{c.buttons(offer.Taps...)}}
	}
	return card.Card{}
}

// sentence gives an error's words a capital and a period.
func sentence(words string) string {
	if last, _ := utf8.DecodeLastRuneInString(words); last != '.' && last != '?' && last != '!' {
		words += "."
	}
	return system.Capital(words)
}
