package board

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// Turn says whose move it is. A hidden combatant's is the GM's.
func Turn(fight *game.Fight, view system.View) card.Text {
	turn := fight.Scene.Turn()
	who := card.Plain(turn.Who.Name)
	switch {
	case turn.Who.Name == "":
		return card.Textf("Round %d: nobody can act", turn.Round)
	case !view.Sees(turn.Who):
		return card.Textf("Round %d: waiting on the GM", turn.Round)
	case turn.Who.ID == 0:
		return card.Textf("Round %d: the %s", turn.Round, map[encounter.Side]string{encounter.Party: "party acts", encounter.Foes: "foes act"}[turn.Who.Side])
	case turn.Phase == encounter.Declare:
		return card.Textf("Round %d: %s declares", turn.Round, who)
	}
	return card.Textf("Round %d: %s acts", turn.Round, who)
}

// Next is the button that ends a turn.
func Next() system.Tap { return system.Tap{Label: "Next", Command: "next", Lasts: system.ThisTurn} }

// Controls returns the controls of the tracker and of a turn's announcement.
func Controls(c *call.Call, fight *game.Fight) []card.Row {
	taps := fight.Scene.Taps(c.Tx.PlayerView())
	if fight.Scene.Turn().Phase != encounter.Act {
		return []card.Row{c.Row("", append(taps, Next()), fight)}
	}
	attack := system.Tap{Label: "Attack", Style: card.Primary, Command: "aim", Lasts: system.ThisTurn}
	party := crowd.Visible(c.Tx.PlayerView(), fight.Scene.Waiting()).On(encounter.Party)
	return []card.Row{
		c.Row("", append([]system.Tap{attack, Next()}, taps...), fight),
		c.Row("Another weapon or maneuver", MoveTaps(fight.Scene, party, ""), fight),
	}
}
