package commands

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// A notice is an event that no rule made, such as a character joining the
// game. It words itself for each viewer, and says nothing with a zero Passage.
type notice func(system.View) system.Passage

func (notice) Type() string              { return "notice" }
func (notice) Concerns() []encounter.Ref { return nil }

// say returns a notice for everyone.
func say(headline card.Text, lines ...card.Text) encounter.Event {
	return notice(func(system.View) system.Passage { return system.Passage{Headline: headline, Lines: lines} })
}

// sayIf returns a notice for the viewers that allowed is true of.
func sayIf(allowed func(system.View) bool, headline card.Text, lines ...card.Text) encounter.Event {
	return notice(func(view system.View) system.Passage {
		if !allowed(view) {
			return system.Passage{}
		}
		return system.Passage{Headline: headline, Lines: lines}
	})
}

// sayOf returns a notice for those who may know of someone.
func sayOf(m encounter.Member, headline card.Text, lines ...card.Text) encounter.Event {
	who := m.Self().Ref()
	return sayIf(func(view system.View) bool { return view.Sees(who) }, headline, lines...)
}

// sayToGM returns a notice that players never get.
func sayToGM(headline card.Text, lines ...card.Text) encounter.Event {
	return sayIf(func(view system.View) bool { return view.GM }, headline, lines...)
}

// sayOfAll returns a notice about those of some members whom a viewer may
// know of. Words gets their names, and how many that is.
func sayOfAll(members []encounter.Member, words func(who card.Text, count int) card.Text) encounter.Event {
	return notice(func(view system.View) system.Passage {
		seen := visible(view, members)
		if len(seen) == 0 {
			return system.Passage{}
		}
		return system.Passage{Headline: words(nameAll(seen), len(seen))}
	})
}

// plural picks the form of a verb for a count of subjects.
func plural(count int, one, many card.Text) card.Text {
	if count == 1 {
		return one
	}
	return many
}
