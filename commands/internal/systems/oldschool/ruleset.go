package oldschool

import (
	"slices"

	"fleshwound/commands/internal/call"
)

// Ruleset returns the old school, with its commands and options.
func Ruleset() call.Ruleset {
	nonlethal := call.Flag("nonlethal", "Old school: damage that subdues")
	chartModifier := call.Modifier("chart-modifier", "Old school: added to any roll on the chart")
	return call.Ruleset{System: builtIn(), Commands: slices.Concat(oldschoolCommands(), castCommands(), answerCommands()), Options: map[string][]call.Option{
		"fight start": {call.Flag("cramped", "Old school: close quarters, where a pike is awkward")},
		"attack":      {nonlethal.Repeats(), chartModifier.ForGM()},
		"damage": {
			call.Text("save", "Old school: the save that halves it").From(call.SuggestFrom("save")), nonlethal, chartModifier,
			call.Text("kind", "Old school: fire, cold or the like, for immunities and regeneration").UpTo(call.MaxName).From(call.SuggestFrom("kind")),
		},
		"effect add": {
			call.Modifier("damage", "Old school: added to their damage").SecretOf("target"),
			call.Modifier("save", "Old school: added to their saves").SecretOf("target"),
			call.Modifier("initiative", "Old school: added to their individual initiative").SecretOf("target"),
			call.Text("each-round", "Old school: damage at the end of each round, as a number or dice; negative heals").UpTo(call.MaxName).SecretOf("target"),
		},
		"heal": {
			call.Text("amount", "Old school: hit points, as a number or dice").UpTo(call.MaxDice),
			call.Text("spell", "Old school: the spell or potion").From(call.SuggestFrom("spell")),
		},
	}}
}
