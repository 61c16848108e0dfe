package foes

import (
	"strings"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/names"
)

// SavedNames lists the bestiary.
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

// Suggest completes the last name of the list, and keeps its count.
func Suggest(c *call.Call, typed string) []call.Suggestion {
	if !c.IsGM() {
		return nil
	}
	before, last := "", typed
	if at := strings.LastIndex(typed, "|"); at >= 0 {
		before, last = typed[:at+1]+" ", strings.TrimSpace(typed[at+1:])
	}
	choices := SavedNames(c)
	if parts := counted.FindStringSubmatch(last + " "); parts != nil {
		before, last = before+parts[1]+" ", parts[2]
	} else {
		choices = append(choices, crowd.Crowd(c.Tx.Leavers(c.Place.Channel)).Where(crowd.Alive).Names()...)
	}
	found := call.Matching(last, choices)
	for i, suggestion := range found {
		found[i] = call.Suggestion{Label: before + suggestion.Value, Value: before + suggestion.Value}
	}
	return found
}
