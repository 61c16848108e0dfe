package tribe8

import (
	"slices"
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/tribe8"
)

// answerTaps are the defenses that someone is asked to choose among, with
// their name if the buttons could be taken for another's.
func answerTaps(asked tribe8.Asked, named bool) (taps []system.Tap) {
	var suffix string
	if named {
		suffix = ": " + asked.Target.Name
	}
	for _, with := range asked.Choices {
		tap := answerTap(with)
		tap.Label, tap.Options["attack"] = tap.Label+suffix, strconv.Itoa(asked.Number)
		taps = append(taps, tap)
	}
	return taps
}

// answerTap meets the oldest attack that whoever taps may answer.
func answerTap(with tribe8.Defense) system.Tap {
	labels := map[tribe8.Defense]string{tribe8.Dodge: "Dodge", tribe8.Parry: "Parry", tribe8.NoDefense: "Hold the set"}
	return system.Tap{Label: labels[with], Style: card.Primary, Command: answerCommand, Lasts: system.ThisFight, Options: map[string]string{"with": string(with)}}
}

// maxAsked is how many defenders the tracker gives buttons of their own.
const maxAsked = 2

// questionNotes returns the tracker's notes on the attacks that wait.
func questionNotes(open []tribe8.Asked) (notes []card.Text) {
	if len(open) > maxAsked {
		return []card.Text{card.Textf("%s and %d others must choose a defense", open[0].Target, len(open)-1)}
	}
	for _, asked := range open {
		notes = append(notes, card.Textf("%s must choose a defense", asked.Target))
	}
	return notes
}

// questionTaps returns the tracker's buttons for the attacks that wait.
func questionTaps(open []tribe8.Asked) (taps []system.Tap) {
	if len(open) <= maxAsked {
		for _, asked := range open {
			taps = append(taps, answerTaps(asked, asked.Crowded)...)
		}
		return taps
	}
	for _, with := range []tribe8.Defense{tribe8.Dodge, tribe8.Parry, tribe8.NoDefense} {
		if slices.ContainsFunc(open, func(asked tribe8.Asked) bool { return slices.Contains(asked.Choices, with) }) {
			taps = append(taps, answerTap(with))
		}
	}
	return taps
}

// asked returns the open questions that the viewer may know of.
func (s scene) asked(view system.View) []tribe8.Asked {
	return slices.DeleteFunc(s.fight.Questions(), func(a tribe8.Asked) bool { return a.Queued || !view.Witnesses(a) })
}
