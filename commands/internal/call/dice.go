package call

import (
	"errors"
	"math"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/storage"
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
// and count for nothing until a budget meters them.
func (e *Env) OwnDice() dice.Source {
	var seed [32]byte
	for i := range seed {
		seed[i] = byte(e.Dice.Roll(256))
	}
	return dice.NewRandom(seed)
}

// A Secrecy is who may see a result.
type Secrecy string

// The secrecies.
const (
	Openly Secrecy = ""
	Me     Secrecy = "me"    // the roller
	GMToo  Secrecy = "gm"    // the roller and the GMs
	Blind  Secrecy = "blind" // the GMs
)

// MaxSecrets is how many secret rolls are kept for each user.
const MaxSecrets = 20

// Secrecy checks that a result can be kept as secret as was asked.
func (c *Call) Secrecy(asked string) (Secrecy, error) {
	if Secrecy(asked) == Blind && len(c.Tx.GMs()) == 0 {
		return Openly, errors.New("a blind roll goes to the GM alone, and there is none here: use secret:me, or have the GM run /game start")
	}
	return Secrecy(asked), nil
}

// A KeptRoll is a secret roll, as one person who may see it keeps it.
type KeptRoll struct {
	Time    time.Time  `json:"time"`
	Roller  id.User    `json:"roller"`
	Game    id.Game    `json:"game,omitempty"`
	Channel id.Channel `json:"channel"`
	// Label tells it from the others in a list.
	Label string `json:"label"`
	// Change is the game's count of changes with it, by which its veils know it.
	Change int64 `json:"change,omitempty"`
	// Public is the roll as players may see it, if they may.
	Public *card.Card `json:"public,omitempty"`
}

// SecretsOf is the journal of a user's secret rolls.
func SecretsOf(user id.User) storage.Span {
	return storage.Span{Journal: "secrets/" + string(user), Through: math.MaxInt64}
}
