package system

import (
	"maps"

	"fleshwound/commands/card"
	"fleshwound/rules/encounter"
)

// Flow is what it takes to play a fight by taps.
type Flow interface {
	// Prompt says whom the fight waits for, and offers them its controls.
	Prompt(view View) Prompt
	// Glance is someone's health in a word or two, with their numbers.
	Glance(who encounter.Member) card.Text
	// Intent is what someone means to do with their turn.
	Intent(who encounter.Member, view View) Intent
	// Price says what an attack costs beyond its own modifiers, if anything.
	Price(attacker, target encounter.Member, move Move) string
	// Held reports whether someone's turn waits for a question to be answered.
	Held(who encounter.Member) bool

	// Tools are the system's own buttons in the GM's menu.
	Tools() []Tap
	// Hurts are the amounts of damage that the GM's menu offers.
	Hurts() []string
	// Cures are the ways to heal someone, as options of /heal.
	Cures(who encounter.Member) []Tap
}

// A Prompt is a fight's next step.
type Prompt struct {
	// Awaited is everyone who has something to declare or do now.
	Awaited []encounter.Member
	// Asked is everyone who owes an answer, which Answers give.
	Asked   []encounter.Member
	Answers []Tap
	// Notes put the questions, and say whatever else holds the fight up.
	Notes []card.Text
	// Rows are the turn's controls. The first does the obvious thing for
	// whoever is up, and the last is buttons.
	Rows []Row
}

// A Row is buttons or, if Menu is set, the entries of a menu with that placeholder.
type Row struct {
	Menu string
	Taps []Tap
}

// An Intent is what someone has declared, if anything.
type Intent struct {
	// Words is empty if they have declared nothing.
	Words card.Text
	// Attacks is true unless they have declared something else.
	Attacks bool
}

// An Embellisher is a [Scene] whose attack picker has more to offer than weapons
// and maneuvers.
type Embellisher interface {
	// Extras describes what has been chosen for an attack, and offers the rest.
	// Chosen is empty, or the option [ExtrasOption] of one of its own taps.
	Extras(attacker encounter.Member, move Move, chosen string) Extras
	// ExtraOptions returns what was chosen as options of an [Attack].
	ExtraOptions(chosen string) Options
	// Distance says how far off a target is taken to be, if that is known and matters.
	Distance(attacker, target encounter.Member, move Move, chosen string) string
}

// ExtrasOption carries an [Embellisher]'s choices in a tap, in at most 4 characters.
const ExtrasOption = "x"

// Extras are the system's own part of an attack picker.
type Extras struct {
	// Chosen says in words what has been.
	Chosen []string
	// Menu's taps with no command open the picker again, with their options.
	Menu Row
}

// tappedOption marks the [Options] of an attack that was made by taps.
const tappedOption = "tapped"

// ByTaps marks an attack's options as ones that nobody typed.
func (o Options) ByTaps() Options {
	marked := Options{tappedOption: "true"}
	maps.Copy(marked, o)
	return marked
}

// Tapped reports whether an attack was made by taps, and so could not be given
// every option. A typed one always has Options, if only empty ones.
func (a Attack) Tapped() bool { return a.Options == nil || a.Options.Flag(tappedOption) }

// A Nurse is a [System] in which the hurt can be seen to.
type Nurse interface {
	// Tend returns the button that sees to someone, if they need it.
	Tend(who encounter.Member) (Tap, bool)
}

// A Referee is a [Scene] that can set a check against other sheets.
type Referee interface {
	Contest(check Check, against []encounter.Member) ([]encounter.Event, error)
}
