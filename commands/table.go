package commands

import (
	"slices"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/handlers/campaign"
	"fleshwound/commands/internal/handlers/fight"
	"fleshwound/commands/internal/handlers/help"
	"fleshwound/commands/internal/handlers/odds"
	"fleshwound/commands/internal/handlers/orders"
	"fleshwound/commands/internal/handlers/privacy"
	"fleshwound/commands/internal/handlers/roll"
	"fleshwound/commands/internal/handlers/sheets"
	"fleshwound/commands/internal/systems"
	"fleshwound/commands/wire"
)

// table lists every command, in the order of /help.
func table() call.Table {
	shared := slices.Concat(
		roll.Commands(), campaign.Commands(), sheets.Commands(), fight.Commands(),
		orders.Commands(), odds.Commands(), privacy.Commands(), help.Commands(),
	)
	return call.NewTable(shared, systems.All())
}

// Specs returns every slash command, in the order of /help.
func Specs() []wire.Spec {
	var specs []wire.Spec
	for _, cmd := range table().Listed() {
		spec := wire.Spec{Name: cmd.Name, Summary: cmd.Summary, Example: cmd.Example, GM: cmd.GM, InDMs: cmd.Needs == call.NeedsNothing}
		for _, o := range cmd.Options {
			spec.Options = append(spec.Options, wire.Option{
				Name: o.Name, Summary: o.Summary, Kind: o.Kind, Required: o.Mandatory, GM: o.GMOnly,
				Choices: o.Choices, Completes: o.Suggest != nil, Min: o.Min, Max: o.Max,
			})
		}
		specs = append(specs, spec)
	}
	return specs
}

// GroupSummary describes the words that commands start with, such as "fight"
// or "game gm".
func GroupSummary(group string) string { return help.GroupSummary(group) }
