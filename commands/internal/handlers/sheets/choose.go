package sheets

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/narration"
	"fleshwound/rules/encounter"
)

func chooseCommand() call.Command {
	return call.Command{
		Name: call.ChooseCommand, Summary: "Say which rules a new game uses, and go on with what was typed",
		Options: []call.Option{call.WhichSystem("The rules").Required(), call.Draft()},
		Needs:   call.NeedsServer, Unlisted: true,
		Run: choose,
	}
}

// choose becomes the command that was refused for want of a system, with all of its checks.
func choose(c *call.Call) (call.Outcome, error) {
	if err := c.ChooseSystem(c.Options["system"]); err != nil {
		return call.Outcome{}, err
	}
	if !c.Has("draft") {
		return call.Told([]encounter.Event{narration.Say(card.Textf("This game plays %s", c.System().About().Title), "Now send that command again.")}, nil)
	}
	cmd, options, err := c.Drafted()
	if err != nil {
		return call.Outcome{}, err
	}
	c.Command, c.Options, c.Typed = cmd, options, options
	return c.Handle()
}
