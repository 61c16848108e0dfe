package call

import (
	"strings"

	"fleshwound/rules/names"
)

// A Suggestion is one completion of an option being typed.
type Suggestion struct {
	Label, Value string
}

// Matching suggests the choices that start with what was typed, and then
// those that hold it.
func Matching(typed string, choices []string) []Suggestion {
	all := make([]Suggestion, len(choices))
	for i, choice := range choices {
		all[i] = Suggestion{Label: choice, Value: choice}
	}
	return Narrowed(typed, all)
}

// Narrowed is [Matching] for suggestions that have labels.
func Narrowed(typed string, all []Suggestion) []Suggestion {
	typed = names.Fold(typed)
	var starts, holds []Suggestion
	for _, suggestion := range all {
		if at := strings.Index(names.Fold(suggestion.Value), typed); at == 0 {
			starts = append(starts, suggestion)
		} else if at > 0 {
			holds = append(holds, suggestion)
		}
	}
	return append(starts, holds...)
}
