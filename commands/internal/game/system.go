package game

import (
	"encoding/json"

	"fleshwound/commands/card"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/rulebook"
)

// Member is a character of the game's system.
type Member = encounter.Member

// A System is one set of rules, with a game's house rules laid over it. It is
// immutable, and every Member given to it is one that it made.
//
// Its errors are refusals that a player may read, so they hold no foe's
// number and no hidden name. A method that refuses has changed nothing.
type System interface {
	Sheets
	About() About
	// Book returns the house rules in force, and WithBook the same system
	// under others.
	Book() *rulebook.Book
	WithBook(book *rulebook.Book) (System, error)
	// Topics is everything that /rules show can look up.
	Topics() []rulebook.Topic

	// Scene resumes a fight from its JSON. With no state, the scene is a
	// fight that has not begun, in which everything that needs no turn works,
	// on the roster or off it.
	Scene(state json.RawMessage, roster []Member, source dice.Source) (Scene, error)
	// Narrate puts one of the system's own events into words for a viewer,
	// who may see everyone it concerns. The zero Passage says nothing.
	Narrate(event encounter.Event, view View) Passage
	// Trial says how /check treats what was typed, and whether it means
	// anything under these rules with no sheet at hand.
	Trial(what string) (Trial, bool)
	// Suggest lists the values of an option (weapon, maneuver, what, spell)
	// that suit a character, who may be nil.
	Suggest(option string, who Member) []string
}

// About is the fixed facts of a system.
type About struct {
	// Name is the system as it is typed, and Title as it is shown.
	Name, Title string
	Round       encounter.Duration
	// Character and Foes are sample stat lines of at most 100 characters.
	Character, Foes string
}

// Sheets reads and writes a system's characters. A Member is stored as its JSON.
type Sheets interface {
	// Blank returns a character to decode a stored one into.
	Blank() Member
	// Claims counts the items of a stat line that only this system uses.
	Claims(line string) int
	// Read makes the combatants of one stat line: count of them or, if that
	// is 0, as many as the line says. They are on the given side unless tagged
	// ally. Each has the line's name with no number, and no ID.
	Read(line string, count int, side encounter.Side, source dice.Source) ([]Member, error)
	// Edit changes only what the line names.
	Edit(who Member, line string) error
	// StatLine returns a line that reads back as the same character, wounds
	// and all: "Name: item, item".
	StatLine(who Member) string
	// Describe returns the body of the sheet, for someone who may know it all.
	// The caller adds the name, status, effects, notes and stat line.
	Describe(who Member) []card.Field
	// Report returns the operator's view of the sheet.
	Report(who Member) (json.RawMessage, error)
	// Health says how someone looks, with no number: "unhurt", "badly hurt".
	Health(who Member) string
	// Vitals is the few numbers that the tracker shows: "hp 5/14 · AC 3".
	Vitals(who Member) card.Text
	// Mending says what time will do to someone, if anything: "dies in 3 turns".
	Mending(who Member) card.Text
	// Fit reports whether a character joins a new fight unasked.
	Fit(who Member) bool
}

// A Scene is a fight, or play outside one. It changes its members in place,
// and is stored as its JSON, which leaves the roster out.
type Scene interface {
	json.Marshaler
	Order
	Actions
	Odds
}

// Order is who is in a fight and whose turn it is. A method that moves the
// turn or sets the order returns an [encounter.Turn] among its events.
type Order interface {
	// Begin rolls initiative for the roster and starts round 1.
	Begin(setup Setup) []encounter.Event
	Join(latecomers []Member) []encounter.Event
	Leave(who Member) []encounter.Event
	End() []encounter.Event

	Turn() encounter.Turn
	// Waiting lists those who are being waited for, in order: whoever is up
	// or, on a side's phase, its standing members who are not done.
	Waiting() []Member
	// Acted reports whether someone has made their attack this round.
	Acted(who Member) bool
	Next(next Next) ([]encounter.Event, error)
	// SetInitiative sets the roll of each of who. Side is set too if they
	// were named as a side. A nil value rolls it; with nobody named,
	// everyone rolls.
	SetInitiative(who []Member, side encounter.Side, value *int) ([]encounter.Event, error)
	// Settle ends every command that touched the fight. It passes the turn
	// on if that can no longer be taken, or was nobody's and now can be.
	Settle() []encounter.Event

	// Board returns the fight's part of the tracker.
	Board(view View) Board
	// Taps returns the system's own buttons, which go beside Attack and Next.
	Taps(view View) []Tap
}

// Actions is what combatants do and suffer.
type Actions interface {
	Attack(attack Attack) ([]encounter.Event, error)
	// MayAttack says why a player cannot attack with who right now, if so.
	MayAttack(who Member) error
	// DeclaredTarget is whom someone said they would attack, if anyone.
	DeclaredTarget(who Member) encounter.ID
	// InFront reports whether attacks spread at random can fall on someone.
	InFront(who Member) bool
	// Moves lists the legal ways for someone to attack, the default first.
	Moves(who Member) []Move

	Damage(damage Damage) ([]encounter.Event, error)
	Heal(heal Heal) ([]encounter.Event, error)
	Check(check Check) ([]encounter.Event, error)
	// Pass lets time go by for someone, their effects included. It is rest
	// when the GM passes time, and not when it is the rounds of a fight that
	// they are no part of.
	Pass(who Member, time encounter.Duration, rest bool) []encounter.Event
}
