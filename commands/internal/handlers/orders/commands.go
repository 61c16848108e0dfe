// Package orders is play by post: what players leave for their characters to do,
// what happens at a deadline, and catching up.
package orders

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/pick"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/wire"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

const (
	setCommand     = "orders set"
	clearCommand   = "orders clear"
	menuCommand    = "orders menu"
	catchUpCommand = "catch up"

	whenLate, whenTurn = "late", "turn"
)

// Commands returns the family's commands.
func Commands() []call.Command {
	who := pick.Who("Whose orders; by default your character's").Secret()
	return []call.Command{{
		Name: setCommand, Summary: "Leave private orders for your turns in this fight", Example: "/orders set target:Goblin 2 who:Brom",
		Options: []call.Option{
			call.Text("target", "Whom to go for; once they are down, the next enemy").Required().From(pick.SuggestTargets).Secret(),
			who,
			pick.Weapon().UpTo(call.MaxName).Secret(),
			call.Text("maneuver", "How; by default a plain attack").UpTo(call.MaxName).From(pick.SuggestFrom("maneuver")).Secret(),
			call.Text("spell", "A spell to cast while it lasts, before attacking").UpTo(call.MaxName).From(suggestSpells).Secret(),
			call.Choice("when", "late: only at the deadline, the default; turn: as soon as the turn comes", whenLate, whenTurn).Secret(),
		},
		Needs: call.NeedsFight,
		Run:   set,
	}, {
		Name: clearCommand, Summary: "Take back your orders", Example: "/orders clear",
		Options: []call.Option{pick.Who("Whose orders; by default those of all your characters").Secret()},
		Needs:   call.NeedsFight,
		Run:     takeBack,
	}, {
		Name: menuCommand, Options: []call.Option{who}, Needs: call.NeedsFight, Unlisted: true, Looks: call.Always,
		Run: menu,
	}, {
		Name: catchUpCommand, Needs: call.NeedsFight, Unlisted: true, Looks: call.Always,
		Run: catchUp,
	}}
}

// Taps are the buttons of a slow game.
func Taps() []system.Tap {
	return []system.Tap{
		{Label: "Orders", Command: menuCommand, Lasts: system.ThisFight},
		{Label: "Catch up", Command: catchUpCommand, Lasts: system.ThisFight},
	}
}

// suggestSpells is the suggestions of /cast, if this game has it.
func suggestSpells(c *call.Call, typed string) []wire.Suggestion {
	cast := c.Env.Table.Find("cast")
	if cast == nil || !c.Tx.Exists() || cast.System != "" && cast.System != c.System().About().Name {
		return nil
	}
	if spell, _ := cast.Option("spell"); spell.Suggest != nil {
		return spell.Suggest(c, typed)
	}
	return nil
}

// ordered returns whose orders are meant.
func ordered(c *call.Call) (encounter.Member, error) {
	among := c.Combatants()
	if !c.Has("who") {
		among = among.Where(c.Owns)
	}
	m, err := pick.Actor(c, among)
	if err == nil && m.Self().Player == "" {
		return nil, fmt.Errorf("%s has no player: only players' characters take orders", m.Self().Name)
	}
	return m, err
}

func set(c *call.Call) (call.Outcome, error) {
	m, err := ordered(c)
	if err != nil {
		return call.Outcome{}, err
	}
	target, err := pick.ChosenTarget(c)
	switch {
	case err != nil:
	case target == nil:
		err = errors.New("name one combatant as the target: once they are down, the orders turn to the next enemy")
	case !c.Has("spell"): // which may well be for a friend
		_, err = pick.TargetFor(c, m, target)
	}
	if err != nil {
		return call.Outcome{}, err
	}

	orders := game.Orders{Target: target.Self().ID, AtOnce: c.Options["when"] == whenTurn}
	var spells []string
	for _, suggestion := range slices.Concat(suggestSpells(c, c.Options["spell"]), suggestSpells(c, "")) {
		if !slices.Contains(spells, suggestion.Value) {
			spells = append(spells, suggestion.Value)
		}
	}
	for _, part := range []struct {
		option string
		known  []string
		into   *string
	}{
		{"weapon", c.System().Suggest("weapon", m), &orders.Weapon},
		{"maneuver", c.System().Suggest("maneuver", m), &orders.Maneuver},
		{"spell", spells, &orders.Spell},
	} {
		if !c.Has(part.option) {
			continue
		}
		if part.known == nil {
			return call.Outcome{}, fmt.Errorf("%s has no %s to choose: leave that option out", m.Self().Name, part.option)
		}
		at, err := names.Match(part.option, c.Options[part.option], part.known)
		if err != nil {
			return call.Outcome{}, err
		}
		*part.into = part.known[at]
	}

	fight := c.Fight()
	if fight.Orders == nil {
		fight.Orders = map[encounter.ID]game.Orders{}
	}
	fight.Orders[m.Self().ID] = orders
	return call.Shown(describe(c, m))
}

func takeBack(c *call.Call) (call.Outcome, error) {
	fight, whose := c.Fight(), c.Combatants().Where(c.Owns)
	if c.Has("who") {
		var err error
		if whose, err = pick.Actors(c, c.Combatants()); err != nil {
			return call.Outcome{}, err
		}
	}
	if whose = whose.Where(func(m encounter.Member) bool { return hasOrders(fight, m) }); whose == nil {
		return call.Shown(card.Card{Title: "There were no orders to take back", Lines: []card.Text{"`/orders set` leaves some."}})
	}
	for _, m := range whose {
		delete(fight.Orders, m.Self().ID)
	}
	return call.Shown(card.Card{Title: card.Textf("No more orders for %s", crowd.Name(whose)), Tone: card.Secret})
}

func hasOrders(fight *game.Fight, m encounter.Member) bool {
	_, ok := fight.Orders[m.Self().ID]
	return ok
}

// describe shows someone's orders to whoever may give them.
func describe(c *call.Call, m encounter.Member) card.Card {
	shown := card.Card{Title: card.Textf("Orders for %s", m.Self().Name), Tone: card.Secret}
	orders, ok := c.Fight().Orders[m.Self().ID]
	if !ok {
		shown.Lines = []card.Text{"None yet. `/orders set` also takes a weapon, a maneuver or a spell."}
		return shown
	}
	target := card.Text("the next enemy")
	if named := c.Combatants().Exact(system.Handle(orders.Target)); named != nil {
		target = card.Plain(named.Self().Name)
	}
	what := card.Textf("Attack **%s**", target)
	if orders.Spell != "" {
		what = card.Textf("Cast %s on **%s**, or else attack", system.Spoken(orders.Spell), target)
	}
	when := card.Text("Only at the deadline, for the rest of this fight.")
	switch {
	case orders.AtOnce:
		when = "As soon as each turn comes, from the next one to the end of this fight."
	case c.System().Book().Wait("skip-after") == 0:
		when = "Only at the deadline, and **this game has none**: use `when:turn`, or have the GM set `skip-after`."
	}
	shown.Lines = []card.Text{card.Join([]card.Text{what, card.Plain(orders.Weapon), card.Plain(orders.Maneuver)}, " · "), when}
	return shown
}

// menu is the picker of orders: a target, under either time.
func menu(c *call.Call) (call.Outcome, error) {
	if !c.Has("who") && c.Combatants().Where(c.Owns) == nil {
		return call.Outcome{}, errors.New("you have no character in this fight: a GM can leave orders for a player's with /orders set, naming them in its option who")
	}
	m, err := ordered(c)
	if err != nil {
		return call.Outcome{}, err
	}
	fight, shown := c.Fight(), describe(c, m)
	tap := func(label, command string, who encounter.Member) system.Tap {
		return system.Tap{Label: label, Command: command, Options: map[string]string{"who": system.Handle(who.Self().ID)}, Lasts: system.ThisFight}
	}
	for _, choice := range [][2]string{{whenLate, "If I am late, attack"}, {whenTurn, "As soon as my turn comes, attack"}} {
		entry := tap("", setCommand, m)
		entry.Options["when"] = choice[0]
		for _, row := range board.Targets(choice[1], fight.Scene, fight.Roster, crowd.Crowd{m}, c.Tx.PlayerView(), entry) {
			shown.Rows = append(shown.Rows, c.Menu(row.Menu, row.Taps))
		}
	}
	var buttons []system.Tap
	if hasOrders(fight, m) {
		buttons = append(buttons, tap("Clear", clearCommand, m))
	}
	for _, other := range c.Combatants().Where(c.Owns) {
		if other != m {
			buttons = append(buttons, tap("For "+other.Self().Name, menuCommand, other))
		}
	}
	shown.Rows = append(shown.Rows, c.Picks(buttons...))
	return call.Shown(shown)
}
