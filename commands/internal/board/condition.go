package board

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// Condition says how someone is: in numbers if the viewer may know them, and
// otherwise in words.
func Condition(c *call.Call, m encounter.Member, view system.View) card.Text {
	self := m.Self()
	parts := []card.Text{card.Plain(c.System().Health(m))}
	if view.Knows(self.Ref()) {
		parts[0] = c.System().Vitals(m)
	}
	if state := State(m); !encounter.Standing(m) && parts[0] != card.Plain(state) {
		parts = append(parts, card.Textf("**%s**", state))
	}
	if self.Hidden {
		parts = append(parts, "*hidden*")
	}
	for _, effect := range self.Effects {
		if parts = append(parts, card.Textf("*%s*", effect.Name)); effect.Rounds > 0 {
			parts[len(parts)-1] += card.Textf(" (%d)", effect.Rounds)
		}
	}
	return card.Join(parts, " · ")
}

// State is a status, or the condition that the status does not tell.
func State(m encounter.Member) string {
	switch status := m.Status(); {
	case status == encounter.Up && m.Self().Has(encounter.Fled):
		return string(encounter.Fled)
	case status == encounter.Unconscious && m.Self().Has(encounter.Helpless):
		return string(encounter.Helpless)
	default:
		return status.String()
	}
}

// Effect says what an effect does, and for how long.
func Effect(c *call.Call, effect encounter.Effect, view system.View) card.Text {
	var does encounter.Modifiers
	does.Add("to attack", effect.Attack)
	does.Add("to defense", effect.Defense)
	parts := []card.Text{card.Plain(string(effect.Condition))}
	for _, m := range does {
		parts = append(parts, card.Textf("%+d %s", m.Value, m.Name))
	}
	if effect.Rounds > 0 {
		parts = append(parts, card.Textf("for %s", encounter.Count(effect.Rounds, "round")))
	}
	if until := c.Tx.Member(effect.Until); until != nil && view.Sees(until.Self().Ref()) {
		parts = append(parts, card.Textf("until %s's next turn", until.Self().Name))
	} else if effect.Rounds == 0 {
		parts = append(parts, "until further notice")
	}
	return card.Join(parts, ", ")
}
