package system

import (
	"fleshwound/commands/card"
	"fleshwound/rules/encounter"
)

// A View is what one audience may know. The zero View is a player's.
type View struct {
	GM bool
	// FoeNumbers is set in a game that shows players the foes' numbers.
	FoeNumbers bool
}

// Sees reports whether the viewer may know that someone exists.
func (v View) Sees(who encounter.Ref) bool { return v.GM || !who.Hidden }

// Knows reports whether the viewer may know someone's numbers, or anything
// that they can be worked out from, such as the dice that they roll. Totals
// and outcomes are for everyone who sees them.
func (v View) Knows(who encounter.Ref) bool {
	return v.GM || !who.Hidden && (who.Side != encounter.Foes || v.FoeNumbers)
}

// Witnesses reports whether the viewer may know that an event happened.
func (v View) Witnesses(event encounter.Event) bool {
	for _, who := range event.Concerns() {
		if !v.Sees(who) {
			return false
		}
	}
	return true
}

// A Passage is one event in words. A command's passages make one card: the
// first headline is its title, and the gravest tone its color.
type Passage struct {
	// Headline is the outcome: "Mana hits Juniper: Deep Wound".
	Headline card.Text
	// Lines are the dice and each modifier by name. A crowded card drops them.
	Lines []card.Text
	Tone  card.Tone
	// Taps are buttons for the card.
	Taps []Tap
	// Asks is the combatant whose player must answer with one of the taps.
	Asks encounter.ID
	// ForGM sends the passage to the GMs alone.
	ForGM bool
	// Listed marks what the live card shows for itself while a round is being
	// declared, and so is then no cause for a new card.
	Listed bool
	// Apart sets the passage in an embed of its own, unless it opens the story.
	Apart bool
	// Brief, if set, stands for the passage on a card that has many like it.
	Brief Brief
}
