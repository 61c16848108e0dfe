// Package system is the contract between the commands and a set of rules: what
// a system implements, and the words and controls in which it answers.
package system

import (
	"encoding/json"

	"fleshwound/commands/card"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/rulebook"
)

// A System is one set of rules, with a game's house rules laid over it. It is
// immutable, and every Member given to it is one that it made.
//
// Its errors are refusals that a player may read, so they hold no foe's
// number and no hidden name. A method that refuses has changed nothing.
type System interface {
	Sheets
	Files
	Templates
	About() About
	Guide() Guide
	// Book returns the house rules in force, and WithBook the same system
	// under others.
	Book() *rulebook.Book
	WithBook(book *rulebook.Book) (System, error)
	// Topics is everything that /rules show can look up.
	Topics() []rulebook.Topic

	// Scene resumes a fight from its JSON. With no state, the scene is a
	// fight that has not begun, in which everything that needs no turn works,
	// on the roster or off it.
	Scene(state json.RawMessage, roster []encounter.Member, source dice.Source) (Scene, error)
	// Narrate puts one of the system's own events into words for a viewer,
	// who may see everyone it concerns. The zero Passage says nothing.
	Narrate(event encounter.Event, view View) Passage
	// Trial says how /check treats what was typed.
	Trial(what string, options Options) Trial
	// Suggest lists the values of an option (weapon, maneuver, what, spell)
	// that suit a character, who may be nil.
	Suggest(option string, who encounter.Member) []string
}

// A NoteReader is a [System] that gives some notes a meaning.
type NoteReader interface {
	// IdleNotes lists the rest of someone's notes.
	IdleNotes(who encounter.Member) []string
}

// A Converter is a [System] whose reading of a line can depend on a setting.
type Converter interface {
	// Settled rewrites a foe's line so that it reads the same under any settings.
	Settled(line string) string
	// Remedy returns the ways to read a line that was refused, if a setting
	// would settle it. Each tap has the options setting and value.
	Remedy(refusal error) (advice string, taps []Tap)
}

// About is the fixed facts of a system.
type About struct {
	// Name is the system as it is typed, and Title as it is shown.
	Name, Title string
	Round       encounter.Duration
	// Turn is the unit between a round and an hour, if that is not the minute.
	Turn encounter.Duration
	// Character and Foes are sample stat lines of at most 100 characters.
	Character, Foes string
	// FirstFoes is the least that calls up foes in a new game.
	FirstFoes string
}

// Sheets reads and writes a system's characters. A Member is stored as its JSON.
type Sheets interface {
	// Blank returns a character to decode a stored one into.
	Blank() encounter.Member
	// Claims counts the items of a stat line that only this system uses.
	Claims(line string) int
	// Read makes the combatants of one stat line: count of them or, if that
	// is 0, as many as the line says. They are on the given side unless tagged
	// ally. Each has the line's name with no number, and no ID.
	Read(line string, count int, side encounter.Side, source dice.Source) ([]encounter.Member, error)
	// Blocks splits a paste into its creatures, each as one line.
	Blocks(paste string) []string
	// Review is Read, and also says what should be checked in that reading.
	Review(line string, count int, side encounter.Side, source dice.Source) ([]encounter.Member, []string, error)
	// Edit changes only what the line names.
	Edit(who encounter.Member, line string) error
	// StatLine returns a line that reads back as the same character, wounds
	// and all: "Name: item, item".
	StatLine(who encounter.Member) string
	// RoundedLine is the stat line for a card, with its clocks rounded as
	// people say them.
	RoundedLine(who encounter.Member) string
	// Describe returns the body of the sheet, for someone who may know it all.
	// The caller adds the name, status, effects, notes and stat line.
	Describe(who encounter.Member) []card.Field
	// Report returns the operator's view of the sheet.
	Report(who encounter.Member) (json.RawMessage, error)
	// Health says how someone looks, with no number: "unhurt", "badly hurt".
	Health(who encounter.Member) string
	// Vitals is the few numbers that the tracker shows: "hp 5/14 · AC 3".
	Vitals(who encounter.Member) card.Text
	// Mending says what time will do to someone, if anything: "dies in 3 turns".
	Mending(who encounter.Member) card.Text
	// Fit reports whether a character joins a new fight unasked.
	Fit(who encounter.Member) bool
}
