package commands

import (
	"errors"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func undoCommands() []command {
	return []command{{
		name: "undo", summary: "Take back the game's newest change", example: "/undo",
		options: []option{sureOption()},
		run:     func(c *call) (outcome, error) { return rewind(c, game.Undo, "Undone") },
	}, {
		name: "redo", summary: "Put back what was undone, without rolling again", example: "/redo",
		options: []option{sureOption()},
		gm:      true,
		run:     func(c *call) (outcome, error) { return rewind(c, game.Redo, "Redone") },
	}}
}

func rewind(c *call, direction game.Direction, done card.Text) (outcome, error) {
	step, err := c.tx.Step(c.ctx, direction)
	if err == nil {
		err = c.mayRewind(step)
	}
	if err != nil {
		return outcome{}, err
	}
	if step.Channel != c.Place.Channel && !c.flag("sure") {
		label := system.Capital(c.command.name) + " it"
		return c.confirm("That was in another channel", card.Textf("In %s: %s", card.Channel(step.Channel), summaryOf(step, c.view())), label)
	}

	before := c.guardFor(system.ThisTurn, c.fight())
	c.tx.Cross(step, direction)
	if err := c.keepOwnChannels(); err != nil {
		return outcome{}, err
	}
	c.tx.Fights() // any of their trackers may have changed
	out := outcome{events: []encounter.Event{narration.Notice(func(view system.View) system.Passage {
		if summary := summaryOf(step, view); summary != "" {
			return system.Passage{Headline: done + ": " + summary}
		}
		return system.Passage{}
	})}}
	if fight := c.fight(); fight != nil && c.guardFor(system.ThisTurn, fight) != before {
		out.events, out.announce = append(out.events, fight.Scene.Turn()), true
	}
	return out, nil
}

// mayRewind lets a player take back only their own change, and no dice. Trying
// it makes nobody a GM.
func (c *call) mayRewind(step game.Step) error {
	switch {
	case c.isGM():
	case step.User != c.Caller.ID:
		return errors.New("only a GM can undo what someone else did: /game show says who that is")
	case step.Final:
		return errors.New("only a GM can undo a roll of the dice, or what was done as GM: /game show says who that is")
	}
	return nil
}

// keepOwnChannels drops, from the channels that an undo has linked again, those
// where another game has begun since.
func (c *call) keepOwnChannels() error {
	var own []id.Channel
	for _, channel := range c.tx.Channels() {
		switch other, err := c.service.cache.Find(c.ctx, channel); {
		case err != nil:
			return readFault(err)
		case other == "" || other == c.tx.ID():
			own = append(own, channel)
		}
	}
	c.tx.SetChannels(own)
	return nil
}

// summaryOf names a step in the words that a viewer had for it, if any.
func summaryOf(step game.Step, view system.View) card.Text {
	if step.Secret != nil && !view.GM {
		return ""
	}
	step.Secret = nil
	if summary := step.For("", view); summary != "" || !view.GM {
		return card.Plain(summary.Bare())
	}
	return card.Textf("a private /%s by %s", step.Command, card.User(step.User))
}
