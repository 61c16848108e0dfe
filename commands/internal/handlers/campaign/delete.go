package campaign

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func deleteCommands() []call.Command {
	which := call.Text("game", "The deleted game").Required()
	return []call.Command{{
		Name: "game delete", Summary: "Delete the game; asks first, and /undo brings it back for 7 days", Example: "/game delete",
		Options: []call.Option{call.Sure(), call.Flag("erase", "It is not to be kept").ForTaps()},
		GM:      true,
		Run:     deleteGame,
	}, {
		Name: "game restore", Options: []call.Option{which},
		Needs: call.NeedsServer, Unlisted: true,
		Run: withDeleted(bringBack),
	}, {
		Name: "game erase", Options: []call.Option{which},
		Needs: call.NeedsServer, Unlisted: true,
		Run: withDeleted(eraseDeleted),
	}}
}

var (
	errStranger = errors.New("only one of that game's GMs or players, or a server manager, can do that")
	errShared   = errors.New("others have played in that game, so only a server manager can erase it before its 7 days are up")
	errCrowded  = fmt.Errorf("at most %d deleted games can wait in a channel: erase one, or let its 7 days pass", game.MaxDeleted)
	errErased   = errors.New("that game is no longer waiting: it was brought back, or erased")
)

func hasPart(c *call.Call, tx *game.Tx) bool {
	return c.Caller.ManagesServer || tx.HasPart(c.Ctx, c.Caller.ID)
}

func mayErase(c *call.Call, tx *game.Tx) bool {
	return c.Caller.ManagesServer || tx.IsOnlyTheirs(c.Ctx, c.Caller.ID)
}

func deleteGame(c *call.Call) (call.Outcome, error) {
	switch {
	case !hasPart(c, c.Tx):
		return call.Outcome{}, errors.New("you have no part in this game: only one of its players, or a server manager, can delete it")
	case !c.Flag("sure"):
		return askToDelete(c)
	case c.Flag("erase"):
		return erase(c)
	}
	for _, channel := range c.Tx.Channels() {
		waiting, err := c.Env.Games.Deleted(c.Ctx, channel)
		if err != nil {
			return call.Outcome{}, call.ReadFault(err)
		}
		if len(waiting) >= game.MaxDeleted {
			return call.Outcome{}, errCrowded
		}
	}
	return call.Shown(setAside(c, "The game is deleted"))
}

func askToDelete(c *call.Call) (call.Outcome, error) {
	const detail = "For 7 days, `/undo` here brings it back. Then its characters, foes, house rules, log and secret rolls are erased."
	out, err := c.Confirm("Delete this game?", detail, "Delete the game")
	if mayErase(c, c.Tx) {
		now := system.Tap{Label: "Erase now", Command: c.Command.Name, Style: card.Danger, Lasts: system.UntilChange}
		now.Options = map[string]string{"sure": "true", "erase": "true"}
		out.Cards[0].Rows = append(out.Cards[0].Rows, c.Picks(now))
	}
	return out, err
}

// setAside deletes the channel's game, and returns the card that says so.
func setAside(c *call.Call, title card.Text) card.Card {
	now := c.Env.Now()
	c.Tx.Delete(c.Ctx, now)
	erased := card.Time(now.Add(game.KeepDeleted))
	eraseNow := system.Tap{Label: "Erase now", Command: "game erase", Style: card.Danger, Options: naming(c.Tx.ID())}
	return card.Card{
		To: card.ToChannel(), Title: title, Tone: card.Deadly,
		Lines: []card.Text{card.Textf("Its GMs and players can bring it back until it is erased, %s.", erased)},
		Rows:  []card.Row{c.Buttons(returnTap(c.Tx.ID()), eraseNow)},
	}
}

func naming(gameID id.Game) map[string]string { return map[string]string{"game": string(gameID)} }

func returnTap(gameID id.Game) system.Tap {
	return system.Tap{Label: "Bring it back", Command: "game restore", Options: naming(gameID)}
}

func erase(c *call.Call) (call.Outcome, error) {
	if !mayErase(c, c.Tx) {
		return call.Outcome{}, errShared
	}
	c.Tx.Erase()
	return call.Shown(card.Card{To: card.ToChannel(), Title: "The game is erased", Tone: card.Deadly})
}

// A deleted is a game that waits to be brought back to a channel.
type deleted struct {
	*game.Tx
	channel id.Channel
}

// findDeleted returns the newest that a test is true of, among those that wait for
// the call's channel or, in a thread with no game of its own, for its parent.
func findDeleted(c *call.Call, test func(deleted) bool) (found deleted, err error) {
	channels := []id.Channel{c.Place.Channel}
	if c.Place.Parent != "" && !slices.Contains(c.Tx.Channels(), c.Place.Channel) {
		channels = append(channels, c.Place.Parent)
	}
	for _, channel := range channels {
		waiting, err := c.Env.Games.Deleted(c.Ctx, channel)
		if err != nil {
			return found, call.ReadFault(err)
		}
		for _, gameID := range waiting {
			tx, err := c.Env.Games.Inspect(c.Ctx, gameID)
			if err != nil {
				return found, call.ReadFault(err)
			}
			if d := (deleted{tx, channel}); c.Env.Now().Sub(d.DeletedAt()) < game.KeepDeleted && test(d) {
				return d, nil
			}
		}
	}
	return found, nil
}

func withDeleted(run func(*call.Call, deleted) (call.Outcome, error)) call.Handler {
	return func(c *call.Call) (call.Outcome, error) {
		d, err := findDeleted(c, func(d deleted) bool { return string(d.ID()) == c.Options["game"] })
		switch {
		case err != nil:
			return call.Outcome{}, err
		case d.Tx == nil:
			return call.Outcome{}, errErased
		case !hasPart(c, d.Tx):
			return call.Outcome{}, errStranger
		}
		return run(c, d)
	}
}

// turnTo trades the call's game for a deleted one.
func turnTo(c *call.Call, d deleted) error {
	c.Tx.Close()
	tx, err := c.Env.Games.EditDeleted(c.Ctx, d.ID(), c.Dice)
	if err != nil {
		return call.ReadFault(err)
	}
	c.Tx = tx
	if !tx.Exists() {
		return errErased
	}
	return nil
}

func eraseDeleted(c *call.Call, d deleted) (call.Outcome, error) {
	if err := turnTo(c, d); err != nil {
		return call.Outcome{}, err
	}
	return erase(c)
}

// bringBack returns a game to its channel. One that has begun there since takes
// its place among the deleted, so neither is lost.
func bringBack(c *call.Call, d deleted) (call.Outcome, error) {
	switch at := slices.Index(c.Tx.Channels(), d.channel); {
	case at > 0:
		return call.Outcome{}, errors.New("this channel now shares another's game: its GM would have to unlink it first")
	case at == 0:
		again := c.ControlFor(returnTap(d.ID()), nil).ID
		return call.Outcome{Cards: []card.Card{setAside(c, "The newer game makes way")}, Then: again}, nil
	case c.Fight() != nil && d.channel == c.Place.Channel:
		return call.Outcome{}, errors.New("this thread has a fight in its parent's game: end that first")
	}
	if err := turnTo(c, d); err != nil {
		return call.Outcome{}, err
	}
	taken, err := c.Tx.BringBack(c.Ctx)
	if err != nil {
		return call.Outcome{}, call.ReadFault(err)
	}
	if slices.Contains(taken, d.channel) {
		return call.Outcome{}, system.ErrStale // a game began here this very moment
	}
	c.Tx.Fights() // each needs a tracker again
	lines := []card.Text{card.Textf("%s brought it back.", card.User(c.Caller.ID))}
	for _, channel := range taken {
		lines = append(lines, card.Textf("%s has a newer game, and no longer shares this one.", card.Channel(channel)))
	}
	return call.Outcome{Announce: true, Events: []encounter.Event{narration.Say("The game is back", lines...)}}, nil
}

// ReturnTaps is the button that brings back the game last deleted in the call's
// channel, if one waits. It checks whoever presses it.
func ReturnTaps(c *call.Call) []system.Tap {
	waiting, _ := c.Env.Games.Deleted(c.Ctx, c.Place.Channel) // no button is all that a failure can mean here
	if len(waiting) == 0 {
		return nil
	}
	return []system.Tap{returnTap(waiting[0])}
}
