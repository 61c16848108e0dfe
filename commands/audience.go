package commands

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// tellOpenly returns the channel's card and, for a GM who did something that
// the channel may not know of, a private one.
func (c *publisher) tellOpenly(out call.Outcome, public, full narration.Story) (cards []card.Card) {
	if c.IsGM() && out.Cards == nil && (len(full) > len(public) || c.discreet && full.Text() != public.Text()) {
		private := full.Card()
		private.Tone = card.Secret
		cards = append(cards, private)
	}
	if c.Claiming && c.Tx.Exists() {
		public = append(public, system.Passage{Lines: []card.Text{card.Textf("%s is now the GM.", card.User(c.Caller.ID))}})
	}

	fight := c.Fight()
	announce := out.Announce && fight != nil
	if announce {
		public = append(public, system.Passage{Headline: board.Turn(fight, c.Tx.PlayerView()), Tone: card.Prompt})
	}
	if len(public) == 0 {
		return cards
	}

	told := public.Card()
	told.To = card.ToChannel()
	var asked []encounter.Member
	for _, passage := range public {
		if m := c.Tx.Member(passage.Asks); m != nil {
			asked = append(asked, m)
		}
	}
	switch {
	case announce:
		told.Rows = append([]card.Row{c.Buttons(public.Taps()...)}, board.Controls(c.Call, fight)...)
		asked = append(asked, fight.Scene.Waiting()...)
		cards = append(cards, c.nudge(fight)...)
	case asked != nil, out.Secret != call.Openly: // nothing comes next before the answer
		told.Rows = []card.Row{c.Buttons(public.Taps()...)}
	default:
		told.Rows = []card.Row{c.Buttons(append(public.Taps(), out.Taps...)...)}
	}
	told.Ping = c.playersOf(asked)
	return append(cards, told)
}

// playersOf returns whom to ping for some combatants: their players, or if
// they have none the GMs. Nobody is pinged by their own command.
func (c *publisher) playersOf(members []encounter.Member) (users []id.User) {
	for _, m := range members {
		if player := id.User(m.Self().Player); c.CouldBeUser(player) && !m.Self().Hidden && !slices.Contains(users, player) {
			users = append(users, player)
		}
	}
	if users == nil && members != nil && !c.IsGM() {
		users = slices.Clone(c.Tx.GMs())
	}
	return slices.DeleteFunc(users, func(user id.User) bool { return user == c.Caller.ID })
}

// tellGMs returns the cards that give the GMs what is theirs alone.
func (c *publisher) tellGMs(asides narration.Story) (cards []card.Card) {
	if len(asides) == 0 {
		return nil
	}
	aside := asides.Card()
	aside.Tone = card.Secret
	if c.IsGM() {
		aside.Rows = []card.Row{c.Buttons(asides.Taps()...)}
		return []card.Card{aside}
	}
	for _, gm := range c.Tx.GMs() {
		cards = append(cards, c.directMessage(gm, aside))
	}
	return cards
}

// directMessage addresses a card to one person, saying where it comes from.
// It has no controls: a direct message belongs to no game.
func (c *publisher) directMessage(user id.User, message card.Card) card.Card {
	message.To, message.Game, message.Rows = card.ToDM(user), c.Tx.ID(), nil
	message.Lines = append(slices.Clip(message.Lines), card.Textf("-# From %s", card.Channel(c.Place.Channel)))
	return message
}

// ordered puts first the card that answers the request. Anyone can see the
// options of a public answer, so a discreet call's answer is private; any
// other's is the channel's card, if it has one.
func (c *publisher) ordered(cards []card.Card, answeredLater bool) []card.Card {
	if answeredLater {
		return cards
	}
	first := slices.IndexFunc(cards, func(k card.Card) bool { return k.To.Public })
	if first < 0 || c.discreet {
		first = slices.IndexFunc(cards, func(k card.Card) bool { return k.To == card.ToCaller() })
	}
	if first < 0 {
		return slices.Insert(cards, 0, card.Card{Title: "Done", Tone: card.Good})
	}
	answer := cards[first]
	return slices.Insert(slices.Delete(cards, first, first+1), 0, answer)
}

// nudge tells a GM privately that the turn is a hidden combatant's.
func (c *publisher) nudge(fight *game.Fight) []card.Card {
	if !fight.Scene.Turn().Who.Hidden || !c.IsGM() {
		return nil
	}
	return []card.Card{{Title: board.Turn(fight, c.View()), Lines: []card.Text{"Players see only that they are waiting on you."}, Tone: card.Secret}}
}
