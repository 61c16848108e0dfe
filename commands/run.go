package commands

import (
	"context"
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/storage"
	"fleshwound/rules/dice"
)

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
		cards, err := s.throttle.do(r.Caller.ID, out.later)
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
		return nil, system.ErrStale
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
