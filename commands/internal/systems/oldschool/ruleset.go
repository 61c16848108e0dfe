package oldschool

import "fleshwound/commands/internal/call"

// Ruleset returns the old school, with its commands and options.
func Ruleset() call.Ruleset {
	nonlethal := call.Flag("nonlethal", "Old school: damage that subdues")
	chartModifier := call.Modifier("chart-modifier", "Old school: added to any roll on the chart")
	return call.Ruleset{System: builtIn(), Commands: oldschoolCommands(), Options: map[string][]call.Option{
		"fight start": {call.Flag("cramped", "Old school: close quarters, where a pike is awkward")},
		"attack":      {nonlethal.Repeats(), chartModifier.ForGM()},
		"damage":      {call.Text("save", "Old school: the save that halves it").From(call.SuggestFrom("save")), nonlethal, chartModifier},
		"heal": {
			call.Text("amount", "Old school: hit points, as a number or dice").UpTo(call.MaxDice),
			call.Text("spell", "Old school: the spell or potion").From(call.SuggestFrom("spell")),
		},
	}}
}
