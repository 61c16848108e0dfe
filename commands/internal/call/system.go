package call

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// CheckDialect refuses lines written for the other system, which this one
// would take for a list of notes.
func (c *Call) CheckDialect(lines ...string) error {
	if likely := c.likelySystem(lines...); likely != nil && likely.About().Name != c.System().About().Name {
		about := c.System().About()
		return fmt.Errorf("that stat line is written for %s, but this game is %s, where one reads like %s", likely.About().Title, about.Title, about.Character)
	}
	return nil
}

// likelySystem returns the system that stat lines are written for, or nil if
// they do not say.
func (c *Call) likelySystem(lines ...string) (likeliest system.System) {
	most := 0
	for _, ruleset := range c.Env.Games.Systems() {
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

// EnsureGame sees that the channel has a game, of the named system if one is
// named, and otherwise of the one that some stat lines are written for.
func (c *Call) EnsureGame(named string, lines ...string) (err error) {
	var ruleset system.System
	if named != "" {
		ruleset = c.SystemNamed(named)
	} else if !c.Tx.Exists() || c.Tx.Undecided() {
		ruleset = c.likelySystem(strings.Split(strings.Join(lines, "|"), "|")...)
	}
	switch {
	case ruleset == nil && !c.Tx.Exists():
		return c.askSystem()
	case ruleset == nil:
	case c.Tx.Exists():
		err = c.Tx.ChangeSystem(ruleset, named == "")
	default:
		c.Create(ruleset, named == "")
	}
	if err != nil {
		return err
	}
	return c.checkSystem()
}

// askSystem refuses a call for want of a system, with a button for each that
// goes on with it.
func (c *Call) askSystem() error {
	return &system.Offer{Reason: errors.New("there is no game here yet, and nothing says which rules it uses: pick them below"), Taps: c.resuming(c.SystemTaps(system.Tap{}))}
}

// SystemTaps returns a copy of a tap for each system, named in the option system.
func (c *Call) SystemTaps(tap system.Tap) (taps []system.Tap) {
	given := tap.Options
	for _, ruleset := range c.Env.Games.Systems() {
		tap.Label, tap.Options = ruleset.About().Title, map[string]string{}
		maps.Copy(tap.Options, given)
		tap.Options["system"] = ruleset.About().Name
		taps = append(taps, tap)
	}
	return taps
}

// ChooseSystem is anyone's say in which rules a game uses. It counts for no more
// than a stat line's, so it makes no GM and overrules none.
func (c *Call) ChooseSystem(name string) error {
	switch ruleset := c.SystemNamed(name); {
	case !c.Tx.Exists():
		c.Create(ruleset, true)
	case c.System().About().Name == name:
	case c.Tx.Undecided():
		return c.Tx.ChangeSystem(ruleset, true)
	default:
		return fmt.Errorf("this game has become %s in the meantime: type the command again", c.System().About().Title)
	}
	return nil
}

// Create makes the channel's game.
func (c *Call) Create(ruleset system.System, guessed bool) {
	c.Tx.Create(c.Place.Channel, ruleset, guessed)
	if c.Claiming {
		c.Tx.Claim(c.Caller.ID)
	}
}

// Borrow returns the rules to play by: the game's or, with no game, the ones
// given.
func (c *Call) Borrow(ruleset system.System) system.System {
	if !c.Tx.Exists() {
		c.borrowed = ruleset
	}
	return c.Narrator()
}

// Examples returns the sample stat lines of the game's system or, with no game,
// of the first.
func (c *Call) Examples() system.About {
	if c.Tx.Exists() {
		return c.System().About()
	}
	return c.Env.Games.Systems()[0].About()
}

// SystemNamed returns a system, with no house rules.
func (c *Call) SystemNamed(name string) system.System {
	systems := c.Env.Games.Systems()
	return systems[slices.IndexFunc(systems, func(s system.System) bool { return s.About().Name == name })]
}

// Narrator returns the system whose events a call makes.
func (c *Call) Narrator() system.System {
	if c.Tx.Exists() {
		return c.System()
	}
	return c.borrowed
}

// ReadStats makes the combatants of a stat line under the game's rules.
func (c *Call) ReadStats(line string, count int, side encounter.Side, source dice.Source) (crowd.Crowd, error) {
	if err := c.CheckDialect(line); err != nil {
		return nil, err
	}
	return c.read(line, count, side, source)
}

// read is [Call.ReadStats] for a line that is known to be of the game's system.
func (c *Call) read(line string, count int, side encounter.Side, source dice.Source) (crowd.Crowd, error) {
	copies, doubts, err := c.System().Review(line, count, side, source)
	if err != nil {
		return nil, err
	}
	for _, doubt := range doubts {
		c.doubt(copies[0].Self().Name, doubt)
	}
	return copies, nil
}
