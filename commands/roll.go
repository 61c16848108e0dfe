package commands

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

func rollCommands() []command {
	notation := text("dice", "What to roll, such as 2d6+1, 4d6kh3, 1d20 adv or 3/+2").required().upTo(maxDice)
	return []command{{
		name: "roll", summary: "Roll dice", example: "/roll dice:2d6+1",
		options: []option{notation, secretOption()},
		needs:   needsNothing,
		alone: func(r Request) bool {
			return strings.TrimSpace(r.Options["secret"]) == "" && !dice.Private(r.Options["dice"])
		},
		run: func(c *call) (outcome, error) { return rollDice(c, c.values["secret"]) },
	}, {
		name: "gmroll", summary: "Roll dice for yourself and the GMs, by DM", example: "/gmroll dice:1d20",
		options: []option{notation},
		needs:   needsNothing,
		run:     func(c *call) (outcome, error) { return rollDice(c, string(gmToo)) },
	}, {
		name: "reveal", summary: "Post a secret roll as it was rolled", example: "/reveal",
		options: []option{text("which", "Which roll; by default the newest in this channel").from(suggestSecrets)},
		needs:   needsNothing,
		alone:   always,
		run:     reveal,
	}}
}

// rolled is the event of one dice expression.
type rolled struct {
	Total int64 `json:"total"`
}

// Words is nothing: whoever rolled words the dice.
func (rolled) Words(system.View) system.Passage { return system.Passage{} }

func (rolled) Type() string              { return "roll" }
func (rolled) Concerns() []encounter.Ref { return nil }

// A throw is typed dice, rolled.
type throw struct {
	results []dice.Result
	words   card.Card
}

func (c *call) throwDice(typed string) (throw, error) {
	expr, err := dice.Parse(typed)
	if err != nil {
		return throw{}, err
	}
	results, err := expr.Roll(c.dice)
	if err != nil {
		return throw{}, err
	}
	return throw{results, rolltext.Card(expr, results)}, nil
}

func (t throw) events() []encounter.Event {
	events := make([]encounter.Event, len(t.results), len(t.results)+1)
	for i, result := range t.results {
		events[i] = rolled{result.Total}
	}
	return events
}

func rollDice(c *call, asked string) (outcome, error) {
	if asked == "" && dice.Private(c.values["dice"]) {
		asked = string(me)
	}
	secret, err := c.secrecy(asked)
	if err != nil {
		return outcome{}, err
	}
	t, err := c.throwDice(c.values["dice"])
	if err != nil {
		return outcome{}, err
	}
	if secret == open {
		t.words.To = card.ToChannel()
		return outcome{events: t.events(), cards: []card.Card{t.words}}, nil
	}
	c.unlogged = true
	return outcome{events: append(t.events(), narration.Say(t.words.Title, t.words.Lines...)), secret: secret}, nil
}

func (c *call) keptRolls() ([]keptRoll, []int64, error) {
	rolls, serials, err := game.ReadJournal[keptRoll](c.ctx, c.service.store, secretsOf(c.Caller.ID), maxSecrets)
	if err != nil {
		return nil, nil, readFault(err)
	}
	return rolls, serials, nil
}

func reveal(c *call) (outcome, error) {
	rolls, serials, err := c.keptRolls()
	if err != nil {
		return outcome{}, err
	}
	at := slices.IndexFunc(rolls, func(k keptRoll) bool { return k.Channel == c.Place.Channel })
	if which := c.values["which"]; which != "" {
		// The label of a suggestion may hold what only a GM knows.
		c.discreet, at = c.Control == "", whichRoll(which, serials)
	}
	switch {
	case at < 0:
		return outcome{}, fmt.Errorf("you have no such secret roll here: /reveal which: lists your last %d, from any channel", maxSecrets)
	case rolls[at].Public == nil:
		return outcome{}, errors.New("that roll concerns someone who was hidden, so it cannot be posted")
	}
	revealed := *rolls[at].Public
	revealed.To = card.ToChannel()
	revealed.Lines = append(revealed.Lines, card.Textf("-# Rolled in secret by %s, %s", card.User(rolls[at].Roller), card.Time(rolls[at].Time)))
	return shown(revealed)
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

func suggestSecrets(c *call, typed string) (found []Suggestion) {
	rolls, serials, _ := c.keptRolls() // no suggestions is all that a failure can mean here
	for i, kept := range rolls {
		if label := fmt.Sprintf("%d. %s", i+1, kept.Label); strings.Contains(strings.ToLower(label), strings.ToLower(typed)) {
			found = append(found, Suggestion{Label: label, Value: strconv.FormatInt(serials[i], 36)})
		}
	}
	return found
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " · ") }
