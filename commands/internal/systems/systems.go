// Package systems is the one place that names the sets of rules.
package systems

import (
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/internal/systems/oldschool"
	"fleshwound/commands/internal/systems/tribe8"
)

// All lists every system. The first gives the examples where there is no game.
func All() []call.Ruleset { return []call.Ruleset{oldschool.Ruleset(), tribe8.Ruleset()} }

// Plain returns the rules of each, with no house rules of a GM's.
func Plain() (plain []system.System) {
	for _, ruleset := range All() {
		plain = append(plain, ruleset.System)
	}
	return plain
}
