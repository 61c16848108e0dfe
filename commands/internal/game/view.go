package game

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
}

// A Tap is a command with its options filled in, to put on a button or menu.
type Tap struct {
	Label, Hint string
	Style       card.Style
	Command     string
	// Options name a combatant by [Handle]. With the command they must fit in
	// 80 characters.
	Options map[string]string
	// Lasts says when the tap goes stale.
	Lasts Lifetime
}

// A Lifetime is how long a [Tap] works.
type Lifetime int

// The lifetimes.
const (
	Forever Lifetime = iota
	ThisFight
	ThisTurn
	// UntilChange lasts until anything in the game changes.
	UntilChange
)

// A Board is what a system puts on the tracker.
type Board struct {
	// Notes are about the whole fight: "Sparring", "New initiative in round 4".
	Notes []card.Text
	// Seats has everyone in the fight, hidden or not, in the order shown.
	Seats []Seat
}

// A Seat is one combatant's place on the tracker.
type Seat struct {
	Who Member
	// Section is the heading that the seat comes under, if any.
	Section card.Text
	// Lead comes before the name, and Detail after their health: their
	// initiative, and what they have declared.
	Lead, Detail card.Text
	// Done marks someone who has had this round's turn.
	Done bool
}
