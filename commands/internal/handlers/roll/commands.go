// Package roll has the commands that roll dice and tests, reveal secret ones,
// and keep macros.
package roll

import (
	"slices"

	"fleshwound/commands/internal/call"
)

// Commands returns them, in the order of /help.
func Commands() []call.Command {
	return slices.Concat(rollCommands(), macroCommands(), checkCommands())
}
