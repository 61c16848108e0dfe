// Package fight has the commands of a fight that every system shares.
package fight

import (
	"slices"

	"fleshwound/commands/internal/call"
)

// Commands returns them, in the order of /help.
func Commands() []call.Command {
	return slices.Concat(fightCommands(), turnCommands(), attackCommands(), aimCommands(), holdCommands(), runCommands(),
		damageCommands(), effectCommands(), gmCommands())
}
