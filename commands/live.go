package commands

import (
	"cmp"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// Besides the tracker, one message in a fight's channel has its controls: the
// newest card. The game stores what that card says of its result, so that it can
// be brought up to date, and stripped when a newer one comes.

// goLive makes a result the channel's live card. It pings those newly waited on.
func (c *publisher) goLive(fight *game.Fight, result card.Card) card.Card {
	was := c.Tx.LiveCard(fight.Channel)
	c.retire(fight.Channel)
	c.posted = true

	live := game.LiveCard{Fight: fight.Number, Result: result.Fit()}
	files := live.Result.Files
	live.Result.Files, live.Result.Ping = nil, nil
	told := c.compose(fight, &live)
	told.Files, told.Ping = slices.Concat(files, told.Files), result.Ping

	for _, wait := range c.waits(fight) {
		live.Awaited = append(live.Awaited, wait.key)
		if fresh := was.Fight != fight.Number || !slices.Contains(was.Awaited, wait.key); fresh && wait.user != c.Caller.ID && !slices.Contains(told.Ping, wait.user) {
			told.Ping = append(told.Ping, wait.user)
		}
	}
	c.Tx.SetLiveCard(fight.Channel, &live)
	told.Live = live.Number
	return told
}

// compose returns a live card as it now stands, and notes that in live.
func (c *publisher) compose(fight *game.Fight, live *game.LiveCard) card.Card {
	told, turn := live.Result, board.Live(c.Call, fight)
	if told.Words() == "" {
		told.Title, told.Lines, told.Tone = turn.Name, []card.Text{turn.Value}, turn.Tone
	} else {
		told.Fields = append(slices.Clip(told.Fields), turn)
	}
	told.To, told.Game, told.Live = card.ToChannel(), c.Tx.ID(), live.Number
	told.Rows = append(board.Controls(c.Call, fight), told.Rows...)
	told = told.Fit()
	live.Heading, live.Shown = cmp.Or(live.Heading, turn.Name), digest(told)
	return told
}

// refresh brings a fight's live card up to date, if that changes it.
func (c *publisher) refresh(fight *game.Fight) {
	live := c.Tx.LiveCard(fight.Channel)
	if live.Fight != fight.Number {
		return
	}
	before := live.Shown
	if told := c.compose(fight, &live); live.Shown != before {
		told.Files = nil
		c.Tx.SetLiveCard(fight.Channel, &live)
		c.edits = append(c.edits, Edit{Channel: fight.Channel, Message: live.Message, Card: told})
	}
}

// retire leaves a channel's live card, if it has one, with only its result.
func (c *publisher) retire(channel id.Channel) {
	live := c.Tx.LiveCard(channel)
	if live.Number == 0 {
		return
	}
	rest := live.Result
	if rest.Words() == "" {
		rest.Title = live.Heading
	}
	rest.To, rest.Game, rest.Live = card.ToChannel(), c.Tx.ID(), live.Number
	c.Tx.DropLiveCard(channel)
	c.edits = append(c.edits, Edit{Channel: channel, Message: live.Message, Card: rest, Final: true})
}

// declaring reports whether the call began and ended within one round's
// declarations, which all share the live card.
func (c *publisher) declaring(fight *game.Fight) bool {
	was, now := fight.Opened, fight.Scene.Turn()
	return was.Phase == encounter.Declare && now.Phase == was.Phase && now.Round == was.Round &&
		!c.Tx.Rewound() && c.Tx.LiveCard(fight.Channel).Fight == fight.Number
}

// unlisted drops from a story what the live card lists during declarations.
// Once they are over, the whole list takes its place.
func (c *publisher) unlisted(fight *game.Fight, story narration.Story) narration.Story {
	was, now := fight.Opened, fight.Scene.Turn()
	if was.Phase != encounter.Declare || now.Round != was.Round || c.Tx.Rewound() {
		return story
	}
	story = slices.DeleteFunc(slices.Clone(story), func(p system.Passage) bool { return p.Listed })
	if lines := board.Declarations(fight, c.Tx.PlayerView()); now.Phase != was.Phase && lines != nil {
		story = append(story, system.Passage{Headline: card.Textf("Declared for round %d", now.Round), Lines: lines})
	}
	return story
}

// A wait is one reason to ping someone. Its key is the same for as long as it lasts.
type wait struct {
	user id.User
	key  string
}

// waits lists whom a fight waits for, and why.
func (c *publisher) waits(fight *game.Fight) (waits []wait) {
	add := func(why string, users []id.User) {
		for _, user := range users {
			if w := (wait{user, why + " " + string(user)}); !slices.Contains(waits, w) {
				waits = append(waits, w)
			}
		}
	}
	turn, prompt := fight.Scene.Turn(), fight.Scene.Prompt(c.Tx.PlayerView())
	for _, m := range prompt.Asked {
		add(fmt.Sprint("asked ", m.Self().ID), c.playersOf(m))
	}
	why := fmt.Sprint(turn.Round, " ", turn.Phase)
	if turn.Phase == encounter.Act {
		why = fmt.Sprint(why, " ", turn.Who.Side, turn.Who.ID)
	}
	awaited := crowd.Visible(system.View{}, prompt.Awaited)
	switch {
	case fight.Decided():
		add("decided", c.Tx.GMs())
		return waits
	case turn.Who.Hidden, awaited == nil:
		add(why, c.Tx.GMs())
	}
	for _, m := range awaited {
		add(why, c.playersOf(m))
	}
	return waits
}
