package commands

import (
	"slices"

	"fleshwound/commands/internal/call"
)

// table lists every command, in the order of /help.
func table() call.Table {
	return call.NewTable(slices.Concat(
		rollCommands(), checkCommands(),
		gameCommands(), archiveCommands(), characterCommands(), foeCommands(), fileCommands(),
		timeCommands(), rulesCommands(), undoCommands(),
		fightCommands(), turnCommands(), attackCommands(), aimCommands(), harmCommands(), effectCommands(),
		oddsRollCommands(), oddsAttackCommands(), oddsFightCommands(), helpCommands(),
	), rulesets())
}

func rulesets() []call.Ruleset { return []call.Ruleset{oldschoolRuleset(), tribe8Ruleset()} }

// Specs returns every slash command, in the order of /help.
func Specs() []Spec {
	kinds := map[call.Kind]Kind{
		call.TextOption: TextOption, call.IntegerOption: IntegerOption, call.BooleanOption: BooleanOption,
		call.UserOption: UserOption, call.ChannelOption: ChannelOption, call.FileOption: FileOption,
	}
	var specs []Spec
	for _, cmd := range table().Listed() {
		spec := Spec{Name: cmd.Name, Summary: cmd.Summary, Example: cmd.Example, GM: cmd.GM, InDMs: cmd.Needs == call.NeedsNothing}
		for _, o := range cmd.Options {
			spec.Options = append(spec.Options, Option{
				Name: o.Name, Summary: o.Summary, Kind: kinds[o.Kind], Required: o.Mandatory, GM: o.GMOnly,
				Choices: o.Choices, Completes: o.Suggest != nil, Min: o.Min, Max: o.Max,
			})
		}
		specs = append(specs, spec)
	}
	return specs
}

// GroupSummary describes the words that commands start with, such as "fight"
// or "game gm".
func GroupSummary(group string) string {
	return map[string]string{
		"game":      "Start and manage this channel's campaign",
		"game gm":   "Who runs the game",
		"game link": "Other channels that share the game",
		"character": "The party's sheets",
		"foe":       "The GM's private bestiary",
		"rules":     "Look up and change the house rules",
		"fight":     "Start, follow and end a fight",
		"effect":    "Timed modifiers, sleep and flight",
		"odds":      "Exact chances, before you commit",
	}[group]
}
