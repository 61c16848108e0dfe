package veil

import (
	"bytes"
	"encoding/json"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// secretly makes a player's secret roll twice with the same dice: in the game as
// it is, for the GMs, and as the player knows it, for them.
func secretly(c *call.Call) (call.Outcome, error) {
	rolls := &tape{source: c.Dice}
	actual := try(c, c.Env, rolls, c.Tx.Copy)
	rolls.rewind()
	seen := try(c, c.Env, rolls, asSeenBy(c, c.Caller.ID))
	if seen.refusal != nil {
		return call.Outcome{}, seen.refusal
	}
	follow(c, seen)
	out := actual.Outcome
	if actual.refusal == nil {
		c.Tx.Take(actual.Tx)
	} else {
		out = waste(c, seen, actual.refusal)
	}
	out.OwnRows = seen.OwnRows
	out.Seeming = &call.Seeming{Events: seen.Events, InPlaceOf: len(out.Events), Game: seen.Tx}
	return out, nil
}

// waste is the outcome of a secret roll that cannot be made. It costs the caller
// what it seemed to, as a second try would otherwise tell.
func waste(c *call.Call, seen rehearsal, refusal error) call.Outcome {
	for _, spent := range seen.Present().Where(c.Owns) {
		who := spent.Self().ID
		if m := c.Tx.Member(who); !slices.Contains(seen.Tx.Disguised(), who) && fareAlike(c, spent, m) && !same(spent, m) {
			c.Tx.SetSheet(spent)
		}
	}
	why := card.Textf("%s, after an earlier secret roll.", system.Capital(refusal.Error()))
	return call.Outcome{Secret: seen.Secret, Events: []encounter.Event{narration.Say(card.Textf("Nothing comes of /%s", c.Command.Name), why)}}
}

func same(a, b encounter.Member) bool {
	first, _ := json.Marshal(a) // they came from JSON
	second, _ := json.Marshal(b)
	return bytes.Equal(first, second)
}

// A tape is dice that can be rolled again. They show the same faces for as long as
// the same dice are asked for.
type tape struct {
	source dice.Source
	rolled []face
	at     int
}

type face struct{ sides, shows int }

func (t *tape) rewind() { t.at = 0 }

// Roll implements [dice.Source].
func (t *tape) Roll(sides int) int {
	if t.at == len(t.rolled) || t.rolled[t.at].sides != sides {
		t.rolled = append(t.rolled[:t.at], face{sides, t.source.Roll(sides)})
	}
	t.at++
	return t.rolled[t.at-1].shows
}

// Spend implements [dice.Meter].
func (t *tape) Spend(units int) { dice.Spend(t.source, units) }
