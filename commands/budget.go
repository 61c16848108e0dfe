package commands

import (
	"context"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/wire"
)

// WindDown returns a context for commands and duties that outlive stopping. Once
// that has ended, light work is still finished, and heavy work is refused at once.
func WindDown(ctx, stopping context.Context) context.Context { return call.WindDown(ctx, stopping) }

// budgeted returns the service's environment with a budget for one call, from
// which its dice are paid for.
func (s *Service) budgeted(ctx context.Context, r wire.Request, cmd *call.Command) *call.Env {
	env := s.env
	env.Budget = call.NewBudget(ctx, call.CommandWork, inParts(r, cmd))
	env.Dice = env.Budget.Meter(env.Dice)
	return &env
}

// inParts says how to do with less work what a request asks for.
func inParts(r wire.Request, cmd *call.Command) string {
	switch {
	case r.File != nil:
		return "split the file, or shorten its longest entries"
	case cmd.Name == "time":
		return "pass less time at once, or first end some effects and treat wounds"
	}
	return "do it for fewer combatants at once, or first end some effects or standing orders"
}
