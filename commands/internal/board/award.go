package board

import (
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
)

// AwardTap pays a fight's experience, and any that is kept from before it. It never goes
// stale, and a press leaves its card, so that an award can be undone and given again.
func AwardTap(owed game.Unpaid) system.Tap {
	return system.Tap{
		Label: "Award", Style: card.Primary, Command: "character xp",
		Options: map[string]string{"kept": strconv.Itoa(owed.Amount), "fight": strconv.Itoa(owed.Fight)},
	}
}
