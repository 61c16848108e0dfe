package commands

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/storage"
	"fleshwound/rules/dice"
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

// Run carries out a request. What the reply tells of is already stored, and a
// refusal has changed nothing. It never panics.
func (s *Service) Run(ctx context.Context, r Request) Reply {
	reply, err := s.attempt(ctx, r)
	// Another process changed the game first. Nobody has seen these dice.
	for retries := 2; retries > 0 && errors.Is(err, storage.ErrConflict); retries-- {
		reply, err = s.attempt(ctx, r)
	}
	if errors.Is(err, storage.ErrDuplicate) {
		return Reply{Duplicate: true}
	}
	if err != nil {
		reply = refuse(err, reply)
	}
	if reply.Form == nil {
		held, err := s.collect(ctx, r.Caller.ID)
		reply.Cards, reply.Fault = append(reply.Cards, held...), errors.Join(reply.Fault, err)
	}
	for i, c := range reply.Cards {
		reply.Cards[i] = c.Fit()
	}
	return reply
}

// attempt takes a request down the path of a command. With an error, the
// reply holds only what the refusal should add to its words.
func (s *Service) attempt(ctx context.Context, r Request) (reply Reply, err error) {
	reply.FacesLeft = r.Faces
	defer recoverFault(&err)

	c, err := s.begin(ctx, r)
	if err != nil {
		return reply, err
	}
	defer func() { c.tx.Close() }() // a handler may trade its transaction for another

	out, err := c.handle()
	if err == nil {
		c.settle(&out)
	}
	switch {
	case c.tx.Err() != nil:
		return reply, readFault(c.tx.Err())
	case c.dice.Err() != nil:
		return Reply{}, c.dice.Err() // the faces go, or they would refuse every later roll
	case err != nil:
		reply.Cards = []card.Card{c.offerOf(err)}
		return reply, err
	}

	done, err := c.publish(out)
	if err != nil {
		return reply, err
	}
	c.tx.Close()
	if out.later != nil {
		cards, err := s.heavy.do(r.Caller.ID, out.later)
		if err != nil {
			return reply, err
		}
		done.Cards = append(cards, done.Cards...)
	}
	done.DiceUsed, done.FacesLeft = c.dice.Used(), c.dice.Left()
	return done, nil
}

// begin finds a request's command, checks its options and opens its game.
func (s *Service) begin(ctx context.Context, r Request) (*call, error) {
	r, guard := expand(r)
	cmd := s.commands[r.Command]
	switch {
	case cmd == nil && r.Control != "":
		return nil, errStale
	case cmd == nil, cmd.unlisted && r.Control == "":
		return nil, errors.New("there is no such command: /help lists them")
	case r.Place.Guild == "" && cmd.needs != needsNothing:
		return nil, fmt.Errorf("/%s works in a server's channel, and not in direct messages", cmd.name)
	}
	options, err := cmd.readOptions(r)
	if err != nil {
		return nil, err
	}
	c := &call{ctx: ctx, service: s, Request: r, command: cmd, values: options, guard: guard, dice: dice.NewScript(r.Faces, s.dice)}
	return c, c.open(holds(cmd.looks, r))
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
	if offer, ok := errors.AsType[*game.Offer](err); ok {
		return card.Card{Rows: []card.Row{c.buttons(offer.Taps...)}}
	}
	return card.Card{}
}

// sentence gives an error's words a capital and a period.
func sentence(words string) string {
	if last, _ := utf8.DecodeLastRuneInString(words); last != '.' && last != '?' && last != '!' {
		words += "."
	}
	return capital(words)
}

func capital(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + words[size:]
}
