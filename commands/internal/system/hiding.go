package system

import "fleshwound/rules/encounter"

// Hiding keeps the action of someone hidden, whose place in the order goes by.
// By default none is kept: they act when the GM says so.
type Hiding interface {
	// Ahead lists those whose place in this round is still to come, and who can take it.
	Ahead() []encounter.Member
	// Kept returns the round whose action someone has in hand, or 0. Nobody hidden
	// holds a turn: their place goes by, and its action keeps until the next.
	Kept(who encounter.Member) int
	// Forgo gives up the action that someone has in hand from the last round.
	Forgo(who encounter.Member)
}

// Ahead lists nobody.
func (SceneDefaults) Ahead() []encounter.Member { return nil }

// Kept is no round.
func (SceneDefaults) Kept(encounter.Member) int { return 0 }

// Forgo has nothing to give up.
func (SceneDefaults) Forgo(encounter.Member) {}
