package commands

import (
	"slices"

	"fleshwound/commands/internal/crowd"
	"fleshwound/rules/encounter"
)

// combatants is the crowd in this channel's fight.
func (c *call) combatants() crowd.Crowd {
	if fight := c.fight(); fight != nil {
		return crowd.Visible(c.view(), fight.Roster)
	}
	return nil
}

// characters is the crowd of the game's characters.
func (c *call) characters() crowd.Crowd { return crowd.Visible(c.view(), c.tx.Characters()) }

// present is the combatants, and then the characters who are not among them.
func (c *call) present() crowd.Crowd {
	fighting := c.combatants()
	return append(fighting, c.characters().Where(func(m encounter.Member) bool { return !slices.Contains(fighting, m) })...)
}
