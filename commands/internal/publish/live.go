package publish

import (
	"cmp"
	"context"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/handlers/orders"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/wire"
	"fleshwound/rules/encounter"
)

// Besides the tracker, one message in a fight's channel has its controls: the
// newest card. The game stores what that card says of its result, so that it can
// be brought up to date, and stripped when a newer one comes.

// goLive makes a result the channel's live card. It pings those newly waited on.
func (c *publisher) goLive(fight *game.Fight, result card.Card, status bool) card.Card {
	was, prompt := c.retire(fight.Channel), c.prompt(fight)
	c.posted = true

	live := game.LiveCard{Fight: fight.Number, Result: result.Fit(), Status: status}
	files := live.Result.Files
	live.Result.Files, live.Result.Ping = nil, nil
	told := c.compose(fight, prompt, &live)
	told.Files, told.Ping = slices.Concat(files, told.Files), result.Ping

	for _, wait := range c.waits(fight, prompt) {
		live.Awaited = append(live.Awaited, wait.key)
		fresh := was.Fight != fight.Number || !slices.Contains(was.Awaited, wait.key)
		if fresh && !wait.held && !c.isHere(wait.user) && !slices.Contains(told.Ping, wait.user) {
			told.Ping = append(told.Ping, wait.user)
		}
	}
	c.Tx.SetLiveCard(fight.Channel, &live)
	told.Live = live.Number
	return told
}

// prompt returns what a fight asks of the table, as players may know it.
func (c *publisher) prompt(fight *game.Fight) system.Prompt {
	return fight.Scene.Prompt(c.Tx.PlayerView())
}

func wordless(c card.Card) bool {
	return c.Content == "" && c.Title == "" && c.Body() == "" && len(c.Fields) == 0
}

// compose returns a live card as it now stands, and notes that in live.
func (c *publisher) compose(fight *game.Fight, prompt system.Prompt, live *game.LiveCard) card.Card {
	told, turn := live.Result, board.Live(c.Call, fight, prompt)
	pace := c.Tx.Pace(fight.Channel)
	paced := pace.Fight == fight.Number
	if paced {
		turn.Value = card.Join([]card.Text{c.deadlineLine(fight, pace), turn.Value}, "\n")
	}
	if wordless(told) {
		told.Title, told.Lines, told.Tone = turn.Name, []card.Text{turn.Value}, turn.Tone
	} else {
		told.Fields = append(slices.Clip(told.Fields), turn)
	}
	told.To, told.Game, told.Live = card.ToChannel(), c.Tx.ID(), live.Number
	told.Rows = append(board.Controls(c.Call, fight, prompt), told.Rows...)
	if paced || live.Status {
		told.Rows = append(told.Rows, c.Row("", orders.Taps(), fight))
	}
	// An edit notifies nobody, but takes the highlight from whoever it leaves out.
	for _, wait := range c.waits(fight, prompt) {
		if !wait.held && !slices.Contains(told.Ping, wait.user) {
			told.Ping = append(told.Ping, wait.user)
		}
	}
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
	if told := c.compose(fight, c.prompt(fight), &live); live.Shown != before {
		told.Files = nil
		c.Tx.SetLiveCard(fight.Channel, &live)
		c.edits = append(c.edits, wire.Edit{Channel: fight.Channel, Message: live.Message, Card: told})
	}
}

// retire leaves a channel's live card, if it has one, with only its result. It
// returns the card as it was.
func (c *publisher) retire(channel id.Channel) game.LiveCard {
	live := c.Tx.LiveCard(channel)
	if live.Number == 0 {
		return live
	}
	rest := live.Result
	if wordless(rest) {
		rest.Title = live.Heading
	}
	rest.To, rest.Game, rest.Live = card.ToChannel(), c.Tx.ID(), live.Number
	c.Tx.DropLiveCard(channel)
	c.edits = append(c.edits, wire.Edit{Channel: channel, Message: live.Message, Card: rest, Final: true})
	return live
}

// LivePosted stores which message a channel's live card is, so that it can be
// rewritten after a restart. It does nothing if a newer card has come.
func (o *Outbox) LivePosted(ctx context.Context, gameID id.Game, channel id.Channel, live int64, message id.Message) error {
	return o.note(ctx, gameID, func(tx *game.Tx) { tx.SetLiveMessage(channel, live, message) })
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
