package campaign

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
)

func deleteCommands() []call.Command {
	return []call.Command{{
		Name: "game delete", Summary: "Delete the game for good; asks first", Example: "/game delete",
		Options: []call.Option{call.Sure()},
		GM:      true,
		Run:     deleteGame,
	}}
}

func deleteGame(c *call.Call) (call.Outcome, error) {
	if !c.Flag("sure") {
		return c.Confirm("Delete this game for good?", "Its characters, foes, house rules, log and secret rolls are erased, and no `/undo` brings them back. `/game export` makes a copy first.", "Delete the game")
	}
	c.Tx.Erase()
	return call.Shown(card.Card{To: card.ToChannel(), Title: "The game is deleted", Tone: card.Deadly})
}
