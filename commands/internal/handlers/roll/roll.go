package roll

import (
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
)

func rollCommands() []call.Command {
	notation := call.Text("dice", "What to roll, such as 2d6+1, 4d6kh3, 1d20 adv or 3/+2").Required().UpTo(call.MaxDice)
	return []call.Command{{
		Name: "roll", Summary: "Roll dice", Example: "/roll dice:2d6+1",
		Options: []call.Option{notation, call.SecretRoll()},
		Needs:   call.NeedsNothing,
		Alone: func(given system.Options) bool {
			return strings.TrimSpace(given["secret"]) == "" && !dice.Private(given["dice"])
		},
		Run: func(c *call.Call) (call.Outcome, error) { return rollDice(c, c.Options["secret"]) },
	}, {
		Name: "gmroll", Summary: "Roll dice for yourself and the GMs, by DM", Example: "/gmroll dice:1d20",
		Options: []call.Option{notation},
		Needs:   call.NeedsNothing,
		Run:     func(c *call.Call) (call.Outcome, error) { return rollDice(c, string(call.GMToo)) },
	}, {
		Name: "reveal", Summary: "Post a secret roll as it was rolled", Example: "/reveal",
		// The label of a suggestion may hold what only a GM knows.
		Options: []call.Option{call.Text("which", "Which roll; by default the newest in this channel").From(suggestSecrets).Secret()},
		Needs:   call.NeedsNothing,
		Alone:   call.Always,
		Run:     reveal,
	}}
}

func rollDice(c *call.Call, asked string) (call.Outcome, error) {
	if asked == "" && dice.Private(c.Options["dice"]) {
		asked = string(call.Me)
	}
	secret, err := c.Secrecy(asked)
	if err != nil {
		return call.Outcome{}, err
	}
	t, err := c.Throw(c.Options["dice"])
	if err != nil {
		return call.Outcome{}, err
	}
	if secret == call.Openly {
		t.Words.To = card.ToChannel()
		return call.Outcome{Events: t.Events(), Cards: []card.Card{t.Words}}, nil
	}
	return call.Outcome{Events: append(t.Events(), narration.Say(t.Words.Title, t.Words.Lines...)), Secret: secret, Unlogged: true}, nil
}
