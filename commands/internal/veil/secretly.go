package veil

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// secretly makes a player's secret roll twice with the same dice: in the game as
// it is, for the GMs, and as the player knows it, for them.
func (g guarded) secretly() (call.Outcome, error) {
	rolls := &tape{source: g.Dice}
	actual := g.try(g.Env, rolls, g.Tx.Copy)
	rolls.rewind()
	seen := g.try(g.Env, rolls, g.asSeenBy(g.Caller.ID))
	if seen.refusal != nil {
		return call.Outcome{}, seen.refusal
	}
	g.follow(seen)
	out := actual.Outcome
	if actual.refusal == nil {
		g.Tx.Take(actual.Tx)
	} else {
		out = waste(g.Call, seen, actual.refusal)
	}
	out.OwnRows = seen.OwnRows
	out.Seeming = &call.Seeming{Events: seen.Events, InPlaceOf: len(out.Events), Game: seen.Tx}
	return out, nil
}

// waste is the outcome of a secret roll that cannot be made. It costs the caller
// what it seemed to, as a second try would otherwise tell.
func waste(c *call.Call, seen trial, refusal error) call.Outcome {
	for _, spent := range seen.Present().Where(c.Owns) {
		who := spent.Self().ID
		if !slices.Contains(seen.Tx.Disguised(), who) && fareAlike(c, spent, c.Tx.Member(who)) {
			c.Tx.SetSheet(spent)
		}
	}
	why := card.Textf("%s, after an earlier secret roll.", system.Capital(refusal.Error()))
	nothing := narration.Say(card.Textf("Nothing comes of /%s", c.Command.Name), why)
	return call.Outcome{Secret: seen.Secret, Events: []encounter.Event{nothing}}
}
