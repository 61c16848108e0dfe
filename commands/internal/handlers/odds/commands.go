// Package odds has the commands that work out chances, and change nothing.
package odds

import (
	"slices"

	"fleshwound/commands/internal/call"
)

// Commands returns them, in the order of /help.
func Commands() []call.Command {
	return slices.Concat(oddsRollCommands(), oddsAttackCommands(), oddsFightCommands())
}
