package board

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// Turn says whose move it is.
func Turn(fight *game.Fight, view system.View) card.Text {
	turn := fight.Scene.Turn()
	who := card.Plain(turn.Who.Name)
	switch {
	case turn.Who.Name == "":
		return card.Textf("Round %d: nobody can act", turn.Round)
	case !view.Sees(turn.Who): // a fight was stored so, and its next move passes them
		return card.Textf("Round %d", turn.Round)
	case turn.Who.ID == 0:
		return card.Textf("Round %d: the %s", turn.Round, map[encounter.Side]string{encounter.Party: "party acts", encounter.Foes: "foes act"}[turn.Who.Side])
	case turn.Phase == encounter.Declare:
		return card.Textf("Round %d: %s declares", turn.Round, who)
	}
	return card.Textf("Round %d: %s acts", turn.Round, who)
}

// Heading is [Turn], unless the fight is decided.
func Heading(fight *game.Fight, view system.View) card.Text {
	switch {
	case !fight.Decided():
		return Turn(fight, view)
	case fight.Beaten() == encounter.Party:
		return card.Textf("Round %d: none of the party is standing", fight.Scene.Turn().Round)
	}
	return card.Textf("Round %d: no foe is standing", fight.Scene.Turn().Round)
}
