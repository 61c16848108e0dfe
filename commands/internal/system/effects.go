package system

import (
	"slices"

	"fleshwound/rules/encounter"
)

// A Conditioner is a [System] whose book has conditions.
type Conditioner interface {
	// Conditions returns each as an effect that lasts until it is removed.
	Conditions() []encounter.Effect
}

// An EffectReader is a [System] that adds options to /effect add.
type EffectReader interface {
	// ReadEffect adds to an effect what those options say.
	ReadEffect(effect *encounter.Effect, options Options) error
}

// Conditions lists what /effect add takes as a status. Helpless and fled are
// there whatever the book says, and with no system.
func Conditions(s System) (all []encounter.Effect) {
	if book, ok := s.(Conditioner); ok {
		all = slices.Clone(book.Conditions())
	}
	for _, condition := range []encounter.Condition{encounter.Helpless, encounter.Fled} {
		name := string(condition)
		if !slices.ContainsFunc(all, func(e encounter.Effect) bool { return e.Kind == name }) {
			all = append(all, encounter.Effect{Name: name, Kind: name, Condition: condition})
		}
	}
	return all
}

// Lasting says some rounds in the largest unit that suits them: "9 turns".
func (a About) Lasting(rounds int) string {
	return (encounter.Duration(rounds) * a.Round).Roughly(a.Round, a.Turn)
}
