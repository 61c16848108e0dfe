package system

import (
	"encoding/json"

	"fleshwound/commands/card"
	"fleshwound/rules/encounter"
)

// A Scene is a fight, or play outside one. It changes its members in place,
// and is stored as its JSON, which leaves the roster out.
type Scene interface {
	json.Marshaler
	Order
	Actions
	Flow
	Odds
}

// Order is who is in a fight and whose turn it is. A method that moves the
// turn or sets the order returns an [encounter.Turn] among its events.
type Order interface {
	// Begin rolls initiative for the roster and starts round 1.
	Begin(setup Setup) ([]encounter.Event, error)
	Join(latecomers []encounter.Member) []encounter.Event
	Leave(who encounter.Member) []encounter.Event
	End() []encounter.Event

	Turn() encounter.Turn
	// Waiting lists those who are being waited for, in order: whoever is up
	// or, on a side's phase, its standing members who are not done.
	Waiting() []encounter.Member
	// Acted reports whether someone has made their attack this round.
	Acted(who encounter.Member) bool
	// Ahead lists those whose place in this round is still to come, and who can take it.
	Ahead() []encounter.Member
	// Kept returns the round whose action someone has in hand, or 0. Nobody hidden
	// holds a turn: their place goes by, and its action keeps until the next.
	Kept(who encounter.Member) int
	// Forgo gives up the action that someone has in hand from the last round.
	Forgo(who encounter.Member)
	Next(next Next) ([]encounter.Event, error)
	// SetInitiative sets the roll of each of who. Side is set too if they
	// were named as a side. A nil value rolls it; with nobody named,
	// everyone rolls.
	SetInitiative(who []encounter.Member, side encounter.Side, value *int) ([]encounter.Event, error)
	// Settle ends every command that touched the fight. It passes the turn
	// on if that can no longer be taken, or was nobody's and now can be.
	Settle() []encounter.Event

	// Board returns the fight's part of the tracker.
	Board(view View) Board
}

// Actions is what combatants do and suffer.
type Actions interface {
	Attack(attack Attack) ([]encounter.Event, error)
	// MayAttack says why a player cannot attack with who right now, if so.
	MayAttack(who encounter.Member) error
	// DeclaredTarget is whom someone said they would attack, if anyone.
	DeclaredTarget(who encounter.Member) encounter.ID
	// Friendly reports whether those of one side may attack each other.
	Friendly() bool
	// InFront reports whether attacks spread at random can fall on someone.
	InFront(who encounter.Member) bool
	// Moves lists the legal ways for someone to attack, the default first.
	Moves(who encounter.Member) []Move

	Damage(damage Damage) ([]encounter.Event, error)
	Heal(heal Heal) ([]encounter.Event, error)
	Check(check Check) ([]encounter.Event, error)
	// Pass lets time go by for someone, their effects included. It is rest
	// when the GM passes time, and not when it is the rounds of a fight that
	// they are no part of.
	Pass(who encounter.Member, time encounter.Duration, rest bool) []encounter.Event
}

// A Reacher is a [Scene] in which not every attack has just one target.
type Reacher interface {
	// Reach says whether an attack has no target, or any number of them.
	Reach(attack Attack) (none, many bool)
}

// An Improviser is a [Scene] in which foes may have better things to do than attack.
type Improviser interface {
	// Improvise takes someone's action for them, or returns nil and changes nothing.
	Improvise(who encounter.Member) []encounter.Event
}

// A Board is what a system puts on the tracker.
type Board struct {
	// Notes are about the whole fight: "Sparring", "New initiative in round 4".
	Notes []card.Text
	// Seats has everyone in the fight, hidden or not, in the order shown.
	Seats []Seat
}

// A Seat is one combatant's place on the tracker.
type Seat struct {
	Who encounter.Member
	// Section is the heading that the seat comes under, if any.
	Section card.Text
	// Lead comes before the name, and Detail after their health: their
	// initiative, and what they have declared.
	Lead, Detail card.Text
	// Epitaph follows the word dead, in place of Detail.
	Epitaph card.Text
	// Done marks someone who has had this round's turn.
	Done bool
}
