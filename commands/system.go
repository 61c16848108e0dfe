package commands

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleshwound/commands/internal/system"
)

// checkDialect refuses a line written for the other system, which this one
// would take for a list of notes.
func (c *call) checkDialect(line string) error {
	if likely := c.likelySystem(line); likely != nil && likely.About().Name != c.system().About().Name {
		about := c.system().About()
		return fmt.Errorf("that stat line is written for %s, but this game is %s, where one reads like %s", likely.About().Title, about.Title, about.Character)
	}
	return nil
}

// likelySystem returns the system that stat lines are written for, or nil if
// they do not say.
func (c *call) likelySystem(lines ...string) (likeliest system.System) {
	most := 0
	for _, ruleset := range c.service.cache.Systems() {
		claims := 0
		for _, line := range lines {
			claims += ruleset.Claims(line)
		}
		if claims == most {
			likeliest = nil
		} else if claims > most {
			likeliest, most = ruleset, claims
		}
	}
	return likeliest
}

// ensureGame sees that the channel has a game, of the named system if one is
// named, and otherwise of the one that some stat lines are written for.
func (c *call) ensureGame(named string, lines ...string) (err error) {
	var ruleset system.System
	if named != "" {
		ruleset = c.systemNamed(named)
	} else if !c.tx.Exists() || c.tx.Undecided() {
		ruleset = c.likelySystem(entriesOf(strings.Join(lines, "|"))...)
	}
	switch {
	case ruleset == nil && !c.tx.Exists():
		return errors.New("there is no game here yet, and nothing says which rules it uses: run /game start first")
	case ruleset == nil:
	case c.tx.Exists():
		err = c.tx.ChangeSystem(ruleset, named == "")
	default:
		c.create(ruleset, named == "")
	}
	if err != nil {
		return err
	}
	return c.checkSystem()
}

// create makes the channel's game.
func (c *call) create(ruleset system.System, guessed bool) {
	c.tx.Create(c.Place.Channel, ruleset, guessed)
	if c.claiming {
		c.tx.Claim(c.Caller.ID)
	}
}

// borrow returns the rules to play by: the game's or, with no game, those of
// the named system.
func (c *call) borrow(name string) system.System {
	if c.tx.Exists() {
		return c.system()
	}
	c.borrowed = c.systemNamed(name)
	return c.borrowed
}

// systemNamed returns a system, with no house rules.
func (c *call) systemNamed(name string) system.System {
	systems := c.service.cache.Systems()
	return systems[slices.IndexFunc(systems, func(s system.System) bool { return s.About().Name == name })]
}
