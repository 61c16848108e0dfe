package commands

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func joining(members crowd.Crowd) encounter.Event {
	return narration.SayOfAll(members, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " joins", " join") + " the fight"
	})
}

func addFoes(c *call) (outcome, error) {
	foes, err := c.muster(c.values["foes"], c.fight().Roster)
	if err != nil {
		return outcome{}, err
	}
	events, err := c.tx.Join(c.fight(), foes)
	return outcome{events: append([]encounter.Event{joining(foes)}, events...), cards: c.briefing(foes)}, err
}

// joiners is who could come into this channel's fight.
func (c *call) joiners() crowd.Crowd {
	among := c.characters()
	if c.isGM() {
		among = append(among, c.tx.Leavers(c.Place.Channel)...)
	}
	return among.Where(func(m encounter.Member) bool { return !c.combatants().Has(m) })
}

func suggestJoiners(c *call, typed string) []Suggestion {
	return suggestSeveral(typed, c.joiners().Where(func(m encounter.Member) bool { return crowd.Alive(m) && c.requireOwn(m) == nil }))
}

func joinFight(c *call) (outcome, error) {
	fight := c.fight()
	members := c.joiners().Where(c.owns).Where(crowd.Alive)
	if c.has("who") {
		if m := c.combatants().Exact(c.values["who"]); m != nil && c.joiners().Exact(c.values["who"]) == nil {
			return outcome{}, fmt.Errorf("%s is in this fight already", m.Self().Name)
		}
		var err error
		if members, err = c.pick("who", c.joiners(), crowd.Alive); err != nil {
			return outcome{}, err
		}
	}
	if members == nil {
		return outcome{}, errors.New("you have no living character who is out of this fight: make one with /character add")
	}
	var left []encounter.Event
	for i, m := range members {
		if err := c.mayJoin(m); err != nil {
			return outcome{}, err
		}
		if other := c.tx.FightOf(m); other != nil {
			left = append(left, c.tx.Leave(other, m)...)
		}
		if !c.tx.IsCharacter(m) {
			game.Number([]encounter.Member{m}, slices.Concat(fight.Roster, c.tx.Characters(), members[:i]))
		}
	}
	events, err := c.tx.Join(fight, members)
	return told(slices.Concat([]encounter.Event{joining(members)}, left, events), err)
}

func (c *call) mayJoin(m encounter.Member) error {
	switch name := m.Self().Name; {
	case c.requireOwn(m) != nil:
		return c.requireOwn(m)
	case !crowd.Alive(m):
		return fmt.Errorf("%s is dead, and cannot join a fight", name)
	case c.tx.FightOf(m) != nil && !c.isGM():
		return fmt.Errorf("%s is in a fight in another channel: only the GM can bring them from it", name)
	case c.tx.FightOf(m) != nil && !c.flag("sure"): // that channel may be gone
		bring := system.Tap{Label: "Bring them here", Command: "fight join", Options: map[string]string{"who": system.Handle(m.Self().ID), "sure": "true"}, Lasts: system.ThisFight}
		return &system.Offer{Reason: fmt.Errorf("%s is in a fight in another channel, and would have to leave it", name), Taps: []system.Tap{bring}}
	case !c.isGM() && !c.system().Fit(m):
		return fmt.Errorf("%s is not fit to fight: only the GM can bring them in", name)
	}
	return nil
}

func removeFromFight(c *call) (outcome, error) {
	members, err := c.pick("who", c.combatants(), crowd.Anyone)
	if err != nil {
		return outcome{}, err
	}
	events := []encounter.Event{narration.SayOfAll(members, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " leaves", " leave") + " the fight"
	})}
	// Whoever is up goes last, so that the turn passes to someone who stays.
	fight := c.fight()
	isUp := func(m encounter.Member) bool { return m.Self().ID == fight.Scene.Turn().Who.ID }
	for _, m := range append(members.Where(func(m encounter.Member) bool { return !isUp(m) }), members.Where(isUp)...) {
		events = append(events, c.tx.Leave(fight, m)...)
	}
	return told(events, nil)
}
