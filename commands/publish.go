package commands

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/encounter"
)

// settle finishes what a handler began: turns that can no longer be taken pass
// on, and the rounds that went by count for everyone.
func (c *call) settle(out *outcome) {
	if c.tx.Rewound() || c.onlyLooks() {
		return
	}
	for _, fight := range c.tx.OpenFights() {
		out.events = append(out.events, fight.Scene.Settle()...)
		if fight.Channel == c.Place.Channel && len(out.events) > 0 {
			fight.Dormant = false
		}
		if !fight.Moved() {
			continue
		}
		fight.Move = c.tx.Changes() + 1
		out.announce = out.announce || fight.Channel == c.Place.Channel
		if rounds := fight.Scene.Turn().Round - max(fight.Opened.Round, 1); rounds > 0 {
			out.events = append(out.events, c.passRounds(rounds)...)
		}
	}
}

// publish words an outcome for each audience, and commits it.
func (c *call) publish(out outcome) (Reply, error) {
	if out.form != nil {
		return Reply{Form: out.form}, nil
	}
	reply := Reply{Cards: out.cards, Events: slices.DeleteFunc(slices.Clone(out.events), isNotice)}
	system := c.narrator()
	public := tell(system, out.events, c.tx.PlayerView())
	full, asides := tell(system, out.events, game.View{GM: true}).split()

	changed, deed := !c.onlyLooks() && c.tx.Seal(), c.deed(public, full)
	if out.secret != open {
		reply.Cards = append(reply.Cards, c.tellSecretly(out.secret, public, full, &deed)...)
		c.discreet = true
		public, full = nil, nil // the channel hears only of a new turn, or a new GM
	}
	reply.Cards = c.ordered(slices.Concat(reply.Cards, c.tellOpenly(out, public, full), c.tellGMs(asides)), out.later != nil)
	if c.onlyLooks() {
		return reply, nil
	}

	trackers := c.trackers(changed && (out.secret == open || out.announce))
	revision, err := c.tx.Commit(c.ctx, c.ID, deed)
	if err != nil {
		return Reply{}, saveFault(err)
	}
	reply.Trackers = c.changedTrackers(trackers, revision, len(public) > 0 || out.announce)
	return reply, nil
}

// onlyLooks reports whether the call has nothing to commit.
func (c *call) onlyLooks() bool {
	return holds(c.command.looks, c.Request) || holds(c.command.alone, c.Request)
}

func isNotice(event encounter.Event) bool {
	_, ok := event.(notice)
	return ok
}

// narrator returns the system whose events a call makes.
func (c *call) narrator() game.System {
	if c.tx.Exists() {
		return c.system()
	}
	return c.borrowed
}

func (c *call) deed(public, full story) game.Deed {
	deed := game.Deed{Command: c.command.name, Final: c.dice.Used() > 0 || c.has("rolled") || c.wasGM || c.claiming}
	if !c.tx.Exists() || c.unlogged {
		return deed
	}
	deed.Entry = game.Entry{Time: c.service.now(), User: c.Caller.ID, Channel: c.Place.Channel, Fight: c.tx.FightNumber(c.Place.Channel), Public: public.text()}
	if text := full.text(); text != deed.Public {
		deed.Full = text
	}
	if fight := c.fight(); fight != nil && fight.Moved() && !c.tx.Rewound() {
		deed.Public = card.Join([]card.Text{deed.Public, "**" + c.turnWords(fight, c.tx.PlayerView()) + "**"}, "\n")
		if deed.Full != "" {
			deed.Full += "\n**" + c.turnWords(fight, game.View{GM: true}) + "**"
		}
	}
	return deed
}

// tellOpenly returns the channel's card and, for a GM who did something that
// the channel may not know of, a private one.
func (c *call) tellOpenly(out outcome, public, full story) (cards []card.Card) {
	if c.isGM() && out.cards == nil && (len(full) > len(public) || c.discreet && full.text() != public.text()) {
		private := full.card()
		private.Tone = card.Secret
		cards = append(cards, private)
	}
	if c.claiming && c.tx.Exists() {
		public = append(public, game.Passage{Lines: []card.Text{card.Textf("%s is now the GM.", card.User(c.Caller.ID))}})
	}

	fight := c.fight()
	announce := out.announce && fight != nil
	if announce {
		public = append(public, game.Passage{Headline: c.turnWords(fight, c.tx.PlayerView()), Tone: card.Prompt})
	}
	if len(public) == 0 {
		return cards
	}

	told := public.card()
	told.To = card.ToChannel()
	var asked []game.Member
	for _, passage := range public {
		if m := c.tx.Member(passage.Asks); m != nil {
			asked = append(asked, m)
		}
	}
	switch {
	case announce:
		told.Rows = append([]card.Row{c.buttons(public.taps()...)}, c.turnRows(fight)...)
		asked = append(asked, fight.Scene.Waiting()...)
		cards = append(cards, c.nudge(fight)...)
	case asked != nil, out.secret != open: // nothing comes next before the answer
		told.Rows = []card.Row{c.buttons(public.taps()...)}
	default:
		told.Rows = []card.Row{c.buttons(append(public.taps(), out.taps...)...)}
	}
	told.Ping = c.playersOf(asked)
	return append(cards, told)
}

// playersOf returns whom to ping for some combatants: their players, or if
// they have none the GMs. Nobody is pinged by their own command.
func (c *call) playersOf(members []game.Member) (users []id.User) {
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
func (c *call) tellGMs(asides story) (cards []card.Card) {
	if len(asides) == 0 {
		return nil
	}
	aside := asides.card()
	aside.Tone = card.Secret
	if c.isGM() {
		aside.Rows = []card.Row{c.buttons(asides.taps()...)}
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
