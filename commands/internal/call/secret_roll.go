package call

import (
	"errors"
	"math"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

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
