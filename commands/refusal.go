package commands

import (
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/wire"
	"fleshwound/rules/dice"
)

// recoverFault turns a panic into a fault, or a budget's into its refusal. Only
// the runtime's own messages are kept, since any other might quote a secret.
func recoverFault(err *error) {
	switch value := recover().(type) {
	case nil:
	case dice.Halt:
		*err = value.Reason
	default:
		what := fmt.Sprintf("a %T", value)
		if problem, ok := value.(runtime.Error); ok {
			what = problem.Error()
		}
		*err = &call.Fault{Apology: "something went wrong inside the bot, and nothing changed; tell whoever hosts it", Cause: fmt.Errorf("panic: %s\n%s", what, debug.Stack())}
	}
}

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
