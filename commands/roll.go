package commands

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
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

func keptRolls(c *call.Call) ([]call.KeptRoll, []int64, error) {
	rolls, serials, err := game.ReadJournal[call.KeptRoll](c.Ctx, c.Env.Store, call.SecretsOf(c.Caller.ID), call.MaxSecrets)
	if err != nil {
		return nil, nil, call.ReadFault(err)
	}
	return rolls, serials, nil
}

func reveal(c *call.Call) (call.Outcome, error) {
	rolls, serials, err := keptRolls(c)
	if err != nil {
		return call.Outcome{}, err
	}
	at := slices.IndexFunc(rolls, func(k call.KeptRoll) bool { return k.Channel == c.Place.Channel })
	if which := c.Options["which"]; which != "" {
		at = whichRoll(which, serials)
	}
	switch {
	case at < 0:
		return call.Outcome{}, fmt.Errorf("you have no such secret roll here: /reveal which: lists your last %d, from any channel", call.MaxSecrets)
	case rolls[at].Public == nil:
		return call.Outcome{}, errors.New("that roll concerns someone who was hidden, so it cannot be posted")
	}
	revealed := *rolls[at].Public
	revealed.To = card.ToChannel()
	revealed.Lines = append(revealed.Lines, card.Textf("-# Rolled in secret by %s, %s", card.User(rolls[at].Roller), card.Time(rolls[at].Time)))
	return call.Shown(revealed)
}

// whichRoll finds a roll by its serial or by its place in the list, which is
// also how its label starts.
func whichRoll(typed string, serials []int64) int {
	if serial, err := strconv.ParseInt(typed, 36, 64); err == nil && slices.Contains(serials, serial) {
		return slices.Index(serials, serial)
	}
	digits, _, _ := strings.Cut(typed, ".")
	if place, err := strconv.Atoi(digits); err == nil && place >= 1 && place <= len(serials) {
		return place - 1
	}
	return -1
}

func suggestSecrets(c *call.Call, typed string) (found []call.Suggestion) {
	rolls, serials, _ := keptRolls(c) // no suggestions is all that a failure can mean here
	for i, kept := range rolls {
		if label := fmt.Sprintf("%d. %s", i+1, kept.Label); strings.Contains(strings.ToLower(label), strings.ToLower(typed)) {
			found = append(found, call.Suggestion{Label: label, Value: strconv.FormatInt(serials[i], 36)})
		}
	}
	return found
}
