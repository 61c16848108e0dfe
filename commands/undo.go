package commands

import (
	"errors"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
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
		label := capital(c.command.name) + " it"
		return c.confirm("That was in another channel", card.Textf("In %s: %s", card.Channel(step.Channel), summaryOf(step, c.view())), label)
	}

	before := c.guardFor(game.ThisTurn, c.fight())
	c.tx.Cross(step, direction)
	c.tx.Fights() // any of their trackers may have changed
	out := outcome{events: []encounter.Event{notice(func(view game.View) game.Passage {
		if summary := summaryOf(step, view); summary != "" {
			return game.Passage{Headline: done + ": " + summary}
		}
		return game.Passage{}
	})}}
	if fight := c.fight(); fight != nil && c.guardFor(game.ThisTurn, fight) != before {
		out.events, out.announce = append(out.events, fight.Scene.Turn()), true
	}
	return out, nil
}

// mayRewind lets a player take back only their own change, and no dice.
func (c *call) mayRewind(step game.Step) error {
	switch {
	case step.User != c.Caller.ID:
		return c.requireGM("undo what someone else did")
	case step.Rolled:
		return c.requireGM("undo a roll of the dice")
	case step.Full != "" && step.Public == "" && !c.isGM():
		return errors.New("only a GM can undo that: /game show says who that is")
	}
	return nil
}

// summaryOf names a step in the words that a viewer had for it, if any.
func summaryOf(step game.Step, view game.View) card.Text {
	if step.Secret != nil && !view.GM {
		return ""
	}
	step.Secret = nil
	return card.Plain(step.For("", view).Bare())
}
