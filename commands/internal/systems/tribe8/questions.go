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
func answerTaps(asked tribe8.Asked, named bool, view system.View) (taps []system.Tap) {
	var suffix string
	if named {
		suffix = ": " + asked.Answerer().Name
	}
	taps = choiceTaps(asked, view)
	for i := range taps {
		taps[i].Label, taps[i].Options["attack"] = taps[i].Label+suffix, strconv.Itoa(asked.Number)
	}
	return taps
}

// choiceTaps are the answers to a question, for the oldest that whoever taps may answer.
func choiceTaps(asked tribe8.Asked, view system.View) (taps []system.Tap) {
	if asked.Speed {
		for _, speed := range tribe8.Speeds() {
			options := map[string]string{"speed": string(speed)}
			taps = append(taps, system.Tap{Label: system.Capital(string(speed)), Style: card.Primary, Command: answerCommand, Lasts: system.ThisFight, Options: options})
		}
		return taps
	}
	var boosted []system.Tap
	for _, with := range asked.Choices {
		taps = append(taps, answerTap(with))
		if with != tribe8.NoDefense && asked.SpareDice > 0 && view.Knows(asked.Target) {
			tap := answerTap(with)
			tap.Label, tap.Style, tap.Options["die"] = tap.Label+" +1 ED", card.Ordinary, "true"
			boosted = append(boosted, tap)
		}
	}
	return append(taps, boosted...)
}

// owed says what a question wants of whoever must answer it.
func owed(asked tribe8.Asked) string {
	if asked.Speed {
		return "say how fast they come"
	}
	return "choose a defense"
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
		return []card.Text{card.Textf("%s and %d others must %s", open[0].Answerer(), len(open)-1, owed(open[0]))}
	}
	for _, asked := range open {
		notes = append(notes, card.Textf("%s must %s", asked.Answerer(), owed(asked)))
	}
	return notes
}

// questionTaps returns the tracker's buttons for the attacks that wait.
func questionTaps(open []tribe8.Asked, view system.View) (taps []system.Tap) {
	if len(open) <= maxAsked {
		for _, asked := range open {
			taps = append(taps, answerTaps(asked, asked.Crowded, view)...)
		}
		return taps
	}
	for _, asked := range open {
		for _, tap := range choiceTaps(asked, view) {
			if !slices.ContainsFunc(taps, func(offered system.Tap) bool { return offered.Label == tap.Label }) {
				taps = append(taps, tap)
			}
		}
	}
	return taps
}

// asked returns the open questions that the viewer may know of.
func (s scene) asked(view system.View) []tribe8.Asked {
	return slices.DeleteFunc(s.fight.Questions(), func(a tribe8.Asked) bool { return a.Queued || !view.Witnesses(a) })
}
