package fight

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/rules/encounter"
)

// gather returns the characters who join a new fight, and an event that tells who does not.
func gather(c *call.Call) (crowd.Crowd, encounter.Event) {
	var roster, sittingOut crowd.Crowd
	for _, m := range c.Characters().Where(crowd.Alive) {
		switch {
		case c.Options["party"] == "false":
		case c.System().Fit(m) && c.Tx.FightOf(m) == nil:
			roster = append(roster, m)
		default:
			sittingOut = append(sittingOut, m)
		}
	}
	absent := narration.SayOfAll(sittingOut, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " sits", " sit") + " this one out: unfit, or in another fight"
	})
	return roster, absent
}
