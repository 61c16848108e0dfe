package foes

import (
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/names"
)

// SavedNames lists the saved foes.
func SavedNames(c *call.Call) []string {
	saved := c.Tx.SavedFoes()
	list := make([]string, len(saved))
	for i, foe := range saved {
		list[i] = foe.Name
	}
	return list
}

// Saved returns the saved foe that was typed.
func Saved(c *call.Call, typed string) (game.SavedFoe, error) {
	list := SavedNames(c)
	at, err := names.Match("saved foe", typed, list)
	if err != nil {
		return game.SavedFoe{}, err
	}
	saved, _ := c.Tx.SavedFoe(list[at])
	return saved, nil
}
