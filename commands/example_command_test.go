package commands

import (
	"testing"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/narration"
	"fleshwound/rules/encounter"
)

// This command is the worked example of docs/architecture.md.

func tauntCommands() []command {
	return []command{{
		name: "taunt", summary: "Draw the enemy's anger", example: "/taunt",
		options: []option{whoOption("Who taunts")},
		needs:   needsFight,
		run:     taunt,
	}}
}

func taunt(c *call) (outcome, error) {
	m, err := c.actor(c.combatants())
	if err != nil {
		return outcome{}, err
	}
	self := m.Self()
	self.Effects = append(self.Effects, encounter.Effect{Name: "Taunting", Rounds: 1, Defense: -1})
	return told([]encounter.Event{narration.SayOf(m, card.Textf("%s taunts the enemy", self.Name))}, nil)
}

func TestTheWorkedCommand(t *testing.T) {
	g := goblinFight(t)
	g.service.commands["taunt"] = &tauntCommands()[0]
	g.as("bob").refused("/taunt who:Brom", "not yours")
	g.wantSeen("bob", g.as("alice").do("/taunt"), "Brom taunts the enemy", "AC 5")
	g.do("/undo")
	g.wantSheet("Brom", "ac=4")
}
