package commands

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/oddstext"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/odds"
)

func oddsRollCommands() []command {
	return []command{{
		name: "odds roll", summary: "A roll's exact average and chances, with a chart", example: "/odds roll dice:4d6kh3 at-least:15",
		options: []option{
			text("dice", "The roll, such as 3d6, 1d20+5 adv or sil3+2").required().upTo(maxDice),
			number("at-least", "Give the chance of this total or more", -math.MaxInt32, math.MaxInt32),
			text("versus", "Give the chance of a higher total than this other roll").upTo(maxDice),
		},
		needs: needsNothing, looks: always, alone: always,
		run: rollOdds,
	}}
}

// reckoned is the event of a roll's odds, as reduced fractions.
type reckoned struct {
	Mean string `json:"mean"`
	// Chance is empty unless one was asked for, or the roll is a comparison.
	Chance string `json:"chance"`
	// Estimate is set if either roll was sampled.
	Estimate bool `json:"estimate"`
}

// Words is nothing: the odds have a card of their own.
func (reckoned) Words(system.View) system.Passage { return system.Passage{} }

func (reckoned) Type() string              { return "odds" }
func (reckoned) Concerns() []encounter.Ref { return nil }

func rollOdds(c *call) (outcome, error) {
	if c.has("at-least") && c.has("versus") {
		return outcome{}, errors.New("give at-least or versus, and not both")
	}
	done, err := c.service.throttle.admit(c.Caller.ID)
	if err != nil {
		return outcome{}, err
	}
	defer done()

	var q oddstext.Question
	if q.Roll, err = c.oddsOf("dice"); err != nil {
		return outcome{}, err
	}
	if c.has("versus") {
		versus, err := c.oddsOf("versus")
		if err != nil {
			return outcome{}, fmt.Errorf("in versus, %w", err)
		}
		q.Versus = &versus
	}
	if c.has("at-least") {
		q.AtLeast = new(int64(c.number("at-least")))
	}

	answer, err := oddstext.Card(q)
	if err != nil {
		return outcome{}, &fault{"the chart could not be drawn; tell whoever hosts the bot", err}
	}
	if !dice.Private(c.values["dice"]) && !dice.Private(c.values["versus"]) {
		answer.To = card.ToChannel()
	}
	event := reckoned{Mean: q.Roll.Mean().String(), Estimate: q.Estimated()}
	if chance := q.Chance(); chance != nil {
		event.Chance = chance.String()
	}
	return outcome{events: []encounter.Event{event}, cards: []card.Card{answer}}, nil
}

// oddsOf works out the roll in an option. An estimate has dice of its own,
// seeded by the question, so that asking again gives the same answer.
func (c *call) oddsOf(option string) (oddstext.Roll, error) {
	expr, err := dice.Parse(c.values[option])
	if err != nil {
		return oddstext.Roll{}, err
	}
	d, err := odds.Of(expr, dice.NewRandom(sha256.Sum256([]byte(option+expr.String()))))
	return oddstext.Roll{Expr: expr, Distribution: d}, err
}
