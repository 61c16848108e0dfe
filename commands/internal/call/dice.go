package call

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// rolled is the event of one dice expression.
type rolled struct {
	Total int64 `json:"total"`
}

// Words is nothing: whoever rolled words the dice.
func (rolled) Words(system.View) system.Passage { return system.Passage{} }

func (rolled) Type() string { return "roll" }

func (rolled) Concerns() []encounter.Ref { return nil }

// A Throw is typed dice, rolled.
type Throw struct {
	Results []dice.Result
	Words   card.Card
}

// Throw rolls typed dice.
func (c *Call) Throw(typed string) (Throw, error) {
	expr, err := dice.Parse(typed)
	if err != nil {
		return Throw{}, err
	}
	return c.Roll(expr)
}

// Roll rolls dice that have been read.
func (c *Call) Roll(expr *dice.Expr) (Throw, error) {
	results, err := expr.Roll(c.Dice)
	if err != nil {
		return Throw{}, err
	}
	return Throw{results, rolltext.Card(expr, results)}, nil
}

// Events returns an event for each total.
func (t Throw) Events() []encounter.Event {
	events := make([]encounter.Event, len(t.Results), len(t.Results)+1)
	for i, result := range t.Results {
		events[i] = rolled{result.Total}
	}
	return events
}

// OwnDice returns dice for work that rolls very many: they wait for nobody,
// and count for nothing.
func (e *Env) OwnDice() dice.Source {
	var seed [32]byte
	for i := range seed {
		seed[i] = byte(e.Dice.Roll(256))
	}
	return dice.NewRandom(seed)
}
