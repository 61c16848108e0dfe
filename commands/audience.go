package commands

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// tellOpenly returns the channel's card and, for a GM who did something that
// the channel may not know of, a private one.
func (c *call) tellOpenly(out outcome, public, full narration.Story) (cards []card.Card) {
	if c.isGM() && out.cards == nil && (len(full) > len(public) || c.discreet && full.Text() != public.Text()) {
		private := full.Card()
		private.Tone = card.Secret
		cards = append(cards, private)
	}
	if c.claiming && c.tx.Exists() {
		public = append(public, system.Passage{Lines: []card.Text{card.Textf("%s is now the GM.", card.User(c.Caller.ID))}})
	}

	fight := c.fight()
	announce := out.announce && fight != nil
	if announce {
		public = append(public, system.Passage{Headline: c.turnWords(fight, c.tx.PlayerView()), Tone: card.Prompt})
	}
	if len(public) == 0 {
		return cards
	}

	told := public.Card()
	told.To = card.ToChannel()
	var asked []encounter.Member
	for _, passage := range public {
		if m := c.tx.Member(passage.Asks); m != nil {
			asked = append(asked, m)
		}
	}
	switch {
	case announce:
		told.Rows = append([]card.Row{c.buttons(public.Taps()...)}, c.turnRows(fight)...)
		asked = append(asked, fight.Scene.Waiting()...)
		cards = append(cards, c.nudge(fight)...)
	case asked != nil, out.secret != open: // nothing comes next before the answer
		told.Rows = []card.Row{c.buttons(public.Taps()...)}
	default:
		told.Rows = []card.Row{c.buttons(append(public.Taps(), out.taps...)...)}
	}
	told.Ping = c.playersOf(asked)
	return append(cards, told)
}

// playersOf returns whom to ping for some combatants: their players, or if
// they have none the GMs. Nobody is pinged by their own command.
func (c *call) playersOf(members []encounter.Member) (users []id.User) {
	for _, m := range members {
		if player := id.User(m.Self().Player); c.couldBeUser(player) && !m.Self().Hidden && !slices.Contains(users, player) {
			users = append(users, player)
		}
	}
	if users == nil && members != nil && !c.isGM() {
		users = slices.Clone(c.tx.GMs())
	}
	return slices.DeleteFunc(users, func(user id.User) bool { return user == c.Caller.ID })
}

// tellGMs returns the cards that give the GMs what is theirs alone.
func (c *call) tellGMs(asides narration.Story) (cards []card.Card) {
	if len(asides) == 0 {
		return nil
	}
	aside := asides.Card()
	aside.Tone = card.Secret
	if c.isGM() {
		aside.Rows = []card.Row{c.buttons(asides.Taps()...)}
		return []card.Card{aside}
	}
	for _, gm := range c.tx.GMs() {
		cards = append(cards, c.directMessage(gm, aside))
	}
	return cards
}

// directMessage addresses a card to one person, saying where it comes from.
// It has no controls: a direct message belongs to no game.
func (c *call) directMessage(user id.User, message card.Card) card.Card {
	message.To, message.Game, message.Rows = card.ToDM(user), c.tx.ID(), nil
	message.Lines = append(slices.Clip(message.Lines), card.Textf("-# From %s", card.Channel(c.Place.Channel)))
	return message
}

// ordered puts first the card that answers the request. Anyone can see the
// options of a public answer, so a discreet call's answer is private; any
// other's is the channel's card, if it has one.
func (c *call) ordered(cards []card.Card, answeredLater bool) []card.Card {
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
