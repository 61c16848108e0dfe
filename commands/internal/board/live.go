package board

import (
	"cmp"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// The room that each part of a live card's turn may take, in characters.
const (
	sideRoom         = 300
	tapRoom          = 200
	declarationsRoom = 700
)

// Live returns the part of a live card that says who is up and how the fight
// stands.
func Live(c *call.Call, fight *game.Fight, prompt system.Prompt) card.Field {
	view := c.Tx.PlayerView()
	turn := fight.Scene.Turn()
	heading, lines := Heading(fight, view), prompt.Notes
	if !fight.Decided() {
		if turn.Phase == encounter.Declare {
			lines = append(within(declarationsRoom, Declarations(fight, view)), lines...)
		}
		several := turn.Phase == encounter.Declare || turn.Who == encounter.Party.Ref()
		if several {
			lines = append(lines, waitLines(fight.Scene, crowd.Visible(view, prompt.Awaited))...)
		}
		if line := tapLine(fight, view); line != "" && turn.Phase == encounter.Act {
			lines = append(lines, line)
		}
	}
	for _, side := range []encounter.Side{encounter.Party, encounter.Foes} {
		members := crowd.Visible(view, fight.Roster).On(side)
		states := alike(members, " ", func(m encounter.Member) card.Text { return glance(c, fight, m, view) })
		if members != nil {
			lines = append(lines, "-# "+card.Join(within(sideRoom, states), " · "))
		}
	}
	return card.Field{Name: heading, Value: card.Join(lines, "\n"), Apart: true, Tone: card.Prompt}
}

// waitLines tells those who have something to choose from those whose retreat, or the like, leaves them only their turn to end.
func waitLines(scene system.Scene, awaited crowd.Crowd) (lines []card.Text) {
	settled := awaited.Where(func(m encounter.Member) bool { return scene.Acted(m) && scene.Forfeits(m) != "" })
	if choosing := awaited.Where(func(m encounter.Member) bool { return !settled.Has(m) }); choosing != nil {
		lines = append(lines, "**Waiting on** "+crowd.Name(choosing))
	}
	if settled != nil {
		lines = append(lines, "**Next** ends the turn for "+crowd.Name(settled))
	}
	return lines
}

// Declarations lists what has been declared, with copies who agree on one line.
func Declarations(fight *game.Fight, view system.View) []card.Text {
	var spoken crowd.Crowd
	said := map[encounter.Member]card.Text{}
	for _, s := range fight.Scene.Board(view).Seats {
		if s.Detail != "" && view.Sees(s.Who.Self().Ref()) {
			spoken, said[s.Who] = append(spoken, s.Who), s.Detail
		}
	}
	return alike(spoken, ": ", func(m encounter.Member) card.Text { return said[m] })
}

// glance is how someone is, and why they may be passed over, in as few words as will do.
func glance(c *call.Call, fight *game.Fight, m encounter.Member, view system.View) card.Text {
	if !encounter.Standing(m) {
		return card.Plain(encounter.State(m))
	}
	self, health := m.Self(), card.Plain(c.System().Health(m))
	if view.Knows(self.Ref()) {
		health = fight.Scene.Glance(m)
	}
	parts := append([]card.Text{health}, fight.Scene.Hindrances(m, view)...)
	for _, effect := range self.Effects {
		if name := card.Plain(effect.Name); effect.NoAttack && !slices.Contains(parts, name) {
			parts = append(parts, name)
		}
	}
	if self.HoldsBack && self.Side == encounter.Party {
		parts = append(parts, "holds back")
	}
	return card.Join(parts, ", ")
}

// alike gives words once for all the members whom they are true of.
func alike(members crowd.Crowd, between card.Text, words func(encounter.Member) card.Text) (parts []card.Text) {
	for _, sharing := range crowd.Alike(members, words) {
		slices.SortFunc(sharing, func(a, b encounter.Member) int { return cmp.Compare(a.Self().ID, b.Self().ID) })
		parts = append(parts, crowd.Name(sharing)+between+words(sharing[0]))
	}
	return parts
}

// within keeps as many parts as fit, and says where the rest are.
func within(room int, parts []card.Text) []card.Text {
	for i, part := range parts {
		if room -= part.Len(); room < 0 {
			return append(parts[:i:i], "more in `/fight status`")
		}
	}
	return parts
}
