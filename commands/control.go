package commands

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
)

// A control's ID is the command that it stands for, so it needs nothing stored
// and works after any restart:
//
//	next|to=round|@t7QF2.3.12
//
// The part after @ is its guard: what must still be so for it to work.

// expand fills in the command and options that a request's control stands
// for, and returns its guard.
func expand(r Request) (Request, string) {
	if r.Control == "" {
		return r, ""
	}
	parts := strings.Split(r.Control, "|")
	options, guard := map[string]string{}, ""
	maps.Copy(options, r.Options)
	for _, part := range parts[1:] {
		if rest, ok := strings.CutPrefix(part, "@"); ok {
			guard = rest
		} else if name, value, ok := strings.Cut(part, "="); ok {
			options[name], _ = url.PathUnescape(value) // a mangled value counts as none
		}
	}
	r.Command, r.Options = parts[0], options
	return r, guard
}

// control turns a tap into a control that works in a fight, which may be nil.
func (c *call) control(tap system.Tap, fight *game.Fight) card.Control {
	id := tap.Command
	for _, name := range slices.Sorted(maps.Keys(tap.Options)) {
		if value := tap.Options[name]; value != "" {
			id += "|" + name + "=" + strings.ReplaceAll(strings.ReplaceAll(value, "%", "%25"), "|", "%7C")
		}
	}
	if guard := c.guardFor(tap.Lasts, fight); guard != "" {
		id += "|@" + guard
	}
	return card.Control{Label: tap.Label, Hint: tap.Hint, Style: tap.Style, ID: id}
}

// guardFor describes the present, as finely as a lifetime needs.
func (c *call) guardFor(lasts system.Lifetime, fight *game.Fight) string {
	if lasts == system.Forever || !c.tx.Exists() {
		return ""
	}
	if fight == nil {
		fight = &game.Fight{}
	}
	// A channel's next game counts its fights from 1 again.
	gameTag := c.tx.ID()[:4]
	switch lasts {
	case system.ThisFight:
		return fmt.Sprintf("f%s.%d", gameTag, fight.Number)
	case system.ThisTurn:
		return fmt.Sprintf("t%s.%d.%d", gameTag, fight.Number, fight.Move)
	}
	return fmt.Sprintf("c%s.%d", gameTag, c.tx.Changes())
}

// checkFresh refuses a control whose time has passed. Of two presses of one
// Next, the second ends here.
func (c *call) checkFresh() error {
	if c.guard == "" {
		return nil
	}
	lasts := system.UntilChange
	switch c.guard[0] {
	case 'f':
		lasts = system.ThisFight
	case 't':
		lasts = system.ThisTurn
	}
	if c.guard != c.guardFor(lasts, c.fight()) {
		return system.ErrStale
	}
	return nil
}

// buttons returns a row of buttons for this channel.
func (c *call) buttons(taps ...system.Tap) card.Row { return c.row("", taps, c.fight()) }

// menu returns a menu for this channel. One with more than 25 entries is sent
// as several.
func (c *call) menu(placeholder string, taps []system.Tap) card.Row {
	return c.row(placeholder, taps, c.fight())
}

func (c *call) row(menu string, taps []system.Tap, fight *game.Fight) card.Row {
	row := card.Row{Menu: menu}
	for _, tap := range taps {
		row.Controls = append(row.Controls, c.control(tap, fight))
	}
	return row
}

// confirm asks before something drastic, with a button that repeats the
// command with sure set.
func (c *call) confirm(question, detail card.Text, label string) (outcome, error) {
	return c.ask(question, detail, system.Tap{Label: label, Command: c.command.name, Options: map[string]string{"sure": "true"}})
}

// ask puts a question whose answer works only until the game next changes.
func (c *call) ask(question, detail card.Text, yes system.Tap) (outcome, error) {
	yes.Style, yes.Lasts = card.Danger, system.UntilChange
	return shown(card.Card{Title: question, Lines: []card.Text{detail}, Tone: card.Prompt, Rows: []card.Row{c.buttons(yes)}})
}

func sureOption() option { return flag("sure", "The question was answered").forTaps() }
