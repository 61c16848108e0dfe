package commands

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A call is one request on its way through a handler.
type call struct {
	Request
	values
	ctx     context.Context
	service *Service
	command *command
	// guard is what a control was good for, if a control was used.
	guard string
	tx    *game.Tx
	dice  *dice.Script

	// discreet is set once the options typed may give a secret away.
	discreet bool
	// claiming is set when the caller is to be the GM of a game that has none.
	claiming bool
	// wasGM is whether the caller was a GM before the handler ran.
	wasGM bool
	// borrowed is the system that a command plays by where there is no game.
	borrowed system.System
	// unlogged is set for a command that is no part of the game's story.
	unlogged bool
}

var (
	errNoGame  = errors.New("there is no game in this channel yet: begin with /character add, /fight start or /game start")
	errNoFight = errors.New("there is no fight in this channel: the GM begins one with /fight start")
)

// open finds the game of the call's channel and locks it, or only peeks.
func (c *call) open(peek bool) (err error) {
	cache := c.service.cache
	var gameID id.Game
	if c.Place.Guild != "" && !holds(c.command.alone, c.Request) {
		gameID, err = cache.Find(c.ctx, c.Place.Channel, c.Place.Parent)
	}
	if err != nil {
		return readFault(err)
	}
	begin := cache.Edit
	if peek {
		begin = cache.Peek
	}
	tx, err := begin(c.ctx, gameID, c.dice)
	if err != nil {
		return readFault(err)
	}
	c.tx = tx
	return nil
}

// handle checks that the caller may do this here, and runs the handler. A
// control gets the same checks as a typed command.
func (c *call) handle() (outcome, error) {
	for _, check := range []func() error{c.checkFresh, c.checkNeeds, c.checkSystem, c.checkGM} {
		if err := check(); err != nil {
			return outcome{}, err
		}
	}
	for _, o := range c.command.options {
		c.discreet = c.discreet || o.secret && c.has(o.Name)
	}
	c.wasGM = c.isGM()
	return c.command.run(c)
}

func (c *call) checkNeeds() error {
	switch {
	case c.command.needs == needsFight && c.fight() == nil:
		return errNoFight
	case c.command.needs == needsGame && !c.tx.Exists():
		return errNoGame
	}
	return nil
}

func (c *call) checkSystem() error {
	if !c.tx.Exists() {
		return nil
	}
	about := c.system().About()
	if c.command.system != "" && c.command.system != about.Name {
		return fmt.Errorf("/%s is not part of this game's rules, which are %s", c.command.name, about.Title)
	}
	for _, o := range c.command.options {
		if o.system != "" && o.system != about.Name && c.has(o.Name) && c.values[o.Name] != "false" {
			return fmt.Errorf("the option %s is not part of this game's rules, which are %s: leave it out", o.Name, about.Title)
		}
	}
	return nil
}

func (c *call) checkGM() error {
	if c.command.openTo != nil && c.command.openTo(c) {
		return nil
	}
	if c.command.gm {
		return c.requireGM("use /" + c.command.name)
	}
	for _, o := range c.command.options {
		if o.GM && c.has(o.Name) {
			return c.requireGM("give the option " + o.Name)
		}
	}
	return nil
}

// requireGM refuses all but a GM to do something. In a game with no GM, the
// caller becomes it.
func (c *call) requireGM(toDo string) error {
	switch {
	case c.isGM():
	case len(c.tx.GMs()) > 0:
		return fmt.Errorf("only a GM can %s: /game show says who that is", toDo)
	default:
		c.claiming = true
		if c.tx.Exists() {
			c.tx.Claim(c.Caller.ID)
		}
	}
	return nil
}

func (c *call) isGM() bool            { return c.claiming || c.tx.IsGM(c.Caller.ID) }
func (c *call) system() system.System { return c.tx.System() }
func (c *call) fight() *game.Fight    { return c.tx.Fight(c.Place.Channel) }
func (c *call) view() system.View     { return c.tx.ViewOf(c.Caller.ID) }

// owns reports whether someone is the caller's own character.
func (c *call) owns(m encounter.Member) bool { return m.Self().Player == string(c.Caller.ID) }

// requireOwn refuses a player anyone who is not theirs.
func (c *call) requireOwn(members ...encounter.Member) error {
	for _, m := range members {
		if !c.isGM() && !c.owns(m) {
			return fmt.Errorf("%s is not yours: only their player or a GM can do that", m.Self().Name)
		}
	}
	return nil
}

// couldBeUser reports whether text from a file has the form of the IDs here:
// Discord's are all digits, and the console's are anything.
func (c *call) couldBeUser(user id.User) bool {
	digits := func(user id.User) bool { return strings.Trim(string(user), "0123456789") == "" }
	return user != "" && (digits(user) || !digits(c.Caller.ID))
}
