package odds

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/macros"
	"fleshwound/commands/internal/oddstext"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/odds"
)

func oddsRollCommands() []call.Command {
	return []call.Command{{
		Name: "odds roll", Summary: "A roll's exact average and chances, with a chart", Example: "/odds roll dice:4d6kh3 at-least:15",
		Options: []call.Option{
			macros.Notation("dice", "The roll, such as 3d6, 1d20+5 adv or sil3+2").Required(),
			call.Number("at-least", "Give the chance of this total or more", -math.MaxInt32, math.MaxInt32),
			macros.Notation("versus", "Give the chance of a higher total than this other roll"),
		},
		Needs: call.NeedsNothing, Looks: call.Always, Alone: call.Always,
		Run: rollOdds,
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

func rollOdds(c *call.Call) (call.Outcome, error) {
	if c.Has("at-least") && c.Has("versus") {
		return call.Outcome{}, errors.New("give at-least or versus, and not both")
	}
	done, err := admit(c)
	if err != nil {
		return call.Outcome{}, err
	}
	defer done()

	var q oddstext.Question
	if q.Roll, err = oddsOf(c, "dice"); err != nil {
		return call.Outcome{}, err
	}
	if c.Has("versus") {
		versus, err := oddsOf(c, "versus")
		if err != nil {
			return call.Outcome{}, fmt.Errorf("in versus, %w", err)
		}
		q.Versus = &versus
	}
	if c.Has("at-least") {
		q.AtLeast = new(int64(c.Number("at-least")))
	}

	answer, err := oddstext.Card(q)
	if err != nil {
		return call.Outcome{}, &call.Fault{Apology: "the chart could not be drawn; tell whoever hosts the bot", Cause: err}
	}
	if !dice.Private(c.Options["dice"]) && !dice.Private(c.Options["versus"]) {
		answer.To = card.ToChannel()
	}
	event := reckoned{Mean: q.Roll.Mean().String(), Estimate: q.Estimated()}
	if chance := q.Chance(); chance != nil {
		event.Chance = chance.String()
	}
	return call.Outcome{Events: []encounter.Event{event}, Cards: []card.Card{answer}}, nil
}

// oddsOf works out the roll in an option. An estimate has dice of its own,
// seeded by the question, so that asking again gives the same answer.
func oddsOf(c *call.Call, option string) (oddstext.Roll, error) {
	expr, err := macros.ParseDice(c, option)
	if err != nil {
		return oddstext.Roll{}, err
	}
	d, err := odds.Of(expr, dice.NewRandom(sha256.Sum256([]byte(option+expr.String()))))
	return oddstext.Roll{Expr: expr, Distribution: d}, err
}
