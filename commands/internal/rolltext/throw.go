package rolltext

import (
	"fleshwound/commands/card"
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

// RollTyped rolls typed dice.
func RollTyped(source dice.Source, typed string) (Throw, error) {
	expr, err := dice.Parse(typed)
	if err != nil {
		return Throw{}, err
	}
	return Roll(source, expr)
}

// Roll rolls dice that have been read.
func Roll(source dice.Source, expr *dice.Expr) (Throw, error) {
	results, err := expr.Roll(source)
	if err != nil {
		return Throw{}, err
	}
	return Throw{results, Card(expr, results)}, nil
}

// Events returns an event for each total.
func (t Throw) Events() []encounter.Event {
	events := make([]encounter.Event, len(t.Results), len(t.Results)+1)
	for i, result := range t.Results {
		events[i] = rolled{result.Total}
	}
	return events
}
