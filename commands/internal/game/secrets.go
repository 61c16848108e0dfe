package game

import (
	"math"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// MaxSecrets is how many secret rolls are kept for each user.
const MaxSecrets = 20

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
