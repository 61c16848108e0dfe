package orders

import (
	"cmp"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/internal/turns"
	"fleshwound/commands/wire"
	"fleshwound/rules/encounter"
)

// mostRepeats bounds the attacks, or the answers, that one character gives in a row.
const mostRepeats = 10

// A deputy plays for those who are away. It runs the commands that they would
// have, with their rights, as part of one call and its outcome.
type deputy struct {
	c     *call.Call
	fight *game.Fight
	out   *call.Outcome
}

// run has a character's player use a command, and reports whether anything came
// of it. If so, the notices are told first.
func (d deputy) run(m encounter.Member, command string, given system.Options, notices ...encounter.Event) bool {
	cmd := d.c.Env.Table.Find(command)
	if cmd == nil {
		return false
	}
	origin := call.Origin{Caller: wire.Caller{ID: playerOf(m)}, Place: d.c.Place, Control: command}
	options, err := cmd.ReadOptions(origin, given)
	if err != nil {
		return false
	}
	// Each command must see the turn move only if it moved it.
	for _, fight := range d.c.Tx.OpenFights() {
		defer func(opened encounter.Turn) { fight.Opened = opened }(fight.Opened)
		fight.Opened = fight.Scene.Turn()
	}
	c := &call.Call{Origin: origin, Options: options, Ctx: d.c.Ctx, Env: d.c.Env, Command: cmd, Tx: d.c.Tx, Dice: d.c.Dice, AsPlayer: true}
	out, err := c.Handle()
	if err != nil || len(out.Events) == 0 {
		return false
	}
	turns.Settle(c, &out)
	d.out.Events = slices.Concat(d.out.Events, notices, out.Events)
	d.out.Taps, d.out.Announce = append(d.out.Taps, out.Taps...), d.out.Announce || out.Announce
	return true
}

func playerOf(m encounter.Member) id.User { return id.User(m.Self().Player) }

func (d deputy) prompt() system.Prompt { return d.fight.Scene.Prompt(d.c.Tx.PlayerView()) }

// awaited lists the players' characters who could take their turn now.
func (d deputy) awaited() crowd.Crowd {
	return crowd.Visible(system.View{}, d.prompt().Awaited).Where(func(m encounter.Member) bool {
		return d.c.CouldBeUser(playerOf(m)) && !d.fight.Scene.Held(m) && !d.fight.Decided()
	})
}

// stillUp reports whether someone is awaited in the same phase as before.
func (d deputy) stillUp(m encounter.Member, was encounter.Turn) bool {
	now := d.fight.Scene.Turn()
	return now.Round == was.Round && now.Phase == was.Phase && d.awaited().Has(m)
}

// follow carries out someone's orders and ends their turn, if they have any
// that can be carried out.
func (d deputy) follow(m encounter.Member) bool {
	orders, ok := d.fight.Orders[m.Self().ID]
	scene, turn := d.fight.Scene, d.fight.Scene.Turn()
	if !ok || turn.Phase == encounter.Act && scene.Acted(m) {
		return false
	}
	heading := note(m, "%s follows orders.")
	declared := turn.Phase == encounter.Act && scene.Intent(m, system.View{}).Words != ""
	if (!declared || !d.run(m, "declared", nil, heading)) && !d.act(m, orders, heading) {
		return false
	}
	if turn.Phase != encounter.Act {
		return true
	}
	orders.Spell = ""
	for i := 0; i < mostRepeats && declared && d.stillUp(m, turn) && !scene.Acted(m); i++ {
		declared = d.act(m, orders) // they declared several actions
	}
	if d.stillUp(m, turn) {
		d.pass(m)
	} else if now := scene.Turn(); now.Round == turn.Round && now.Phase == turn.Phase {
		turns.Close(d.c, m) // for when the question is answered, or the fight goes on
	}
	return true
}

// act does the first that it can of: the spell, the attack as ordered, a plain attack.
func (d deputy) act(m encounter.Member, orders game.Orders, notices ...encounter.Event) bool {
	who := system.Handle(m.Self().ID)
	target := crowd.Visible(system.View{}, d.fight.Roster).Exact(system.Handle(orders.Target))
	friend := target != nil && target.Self().Side == m.Self().Side
	if orders.Spell != "" && friend && d.run(m, "cast", system.Options{"who": who, "spell": orders.Spell, "target": system.Handle(orders.Target)}, notices...) {
		return true
	}

	if target == nil || !crowd.Exposed(target) || !encounter.Standing(target) || friend && orders.Spell != "" {
		named := target
		if target = d.nextEnemy(m, orders.Target); target == nil {
			return false
		}
		if !friend || orders.Spell == "" {
			passedOver := note(m, "%s's target is out of the fight, so the orders fall on the next enemy.")
			if named != nil {
				passedOver = narration.About(named, passedOver)
			}
			notices = append(notices, passedOver)
		}
	}
	aim := system.Handle(target.Self().ID)
	if orders.Spell != "" {
		if !friend && d.run(m, "cast", system.Options{"who": who, "spell": orders.Spell, "target": aim}, notices...) {
			return true
		}
		notices = append(notices, note(m, "%s's spell is spent or cannot be cast, so the orders fall back on an attack."))
	}

	attack := func(weapon, maneuver string) bool {
		if d.fight.Scene.Turn().Phase == encounter.Declare {
			return d.run(m, "declare", system.Options{"who": who, "target": aim, "weapon": weapon, "action": cmp.Or(maneuver, "attack")}, notices...)
		}
		return d.run(m, "attack", system.Options{"who": who, "target": aim, "weapon": weapon, "maneuver": maneuver}, notices...)
	}
	if attack(orders.Weapon, orders.Maneuver) {
		return true
	}
	notices = append(notices, note(m, "%s cannot attack as ordered, and falls back on a plain attack."))
	return orders.Maneuver != "" && attack(orders.Weapon, "") || orders.Weapon != "" && attack("", "")
}

// nextEnemy returns the first enemy standing in plain sight who joined after a
// combatant, or else the first of all.
func (d deputy) nextEnemy(m encounter.Member, after encounter.ID) encounter.Member {
	roster := crowd.Crowd(d.fight.Roster)
	at := slices.IndexFunc(roster, func(other encounter.Member) bool { return other.Self().ID == after }) + 1
	enemies := crowd.Visible(system.View{}, slices.Concat(roster[at:], roster[:at])).Where(func(other encounter.Member) bool {
		return other != m && encounter.Standing(other) && crowd.Exposed(other)
	})
	if opposed := enemies.On(m.Self().Side.Enemy()); opposed != nil || !d.fight.Scene.Friendly() {
		enemies = opposed
	}
	if enemies = append(enemies.Where(d.fight.Scene.InFront), enemies...); len(enemies) == 0 {
		return nil
	}
	return enemies[0]
}

// pass ends someone's turn, or declares that they will do nothing much.
func (d deputy) pass(m encounter.Member, notices ...encounter.Event) {
	if d.fight.Scene.Turn().Phase == encounter.Declare {
		d.run(m, "declare", system.Options{"who": system.Handle(m.Self().ID), "action": "move or wait"}, notices...)
	} else if crowd.Crowd(d.fight.Scene.Waiting()).Has(m) {
		d.run(m, "next", system.Options{"sure": "true"}, notices...)
	}
}

// answer gives the first answer that someone's player can to each question put to them.
func (d deputy) answer(m encounter.Member) {
	for i := 0; i < mostRepeats && crowd.Crowd(d.prompt().Asked).Has(m); i++ {
		if !slices.ContainsFunc(d.prompt().Answers, func(tap system.Tap) bool {
			return d.run(m, tap.Command, tap.Options, note(m, "%s gives the default answer."))
		}) {
			return
		}
	}
}

// note is small print about someone, whose name takes the place of %s.
func note(m encounter.Member, format string) encounter.Event {
	return narration.SayOf(m, "", "-# "+card.Textf(format, m.Self().Name))
}
