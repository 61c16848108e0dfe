package board

import (
	"maps"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// HoldCommand puts the tag holds back on someone, or takes it off.
const HoldCommand = "hold"

// plainAttack is the maneuver that needs no name beside its weapon's.
const plainAttack = "attack"

// HoldTap has one of the party hold back or, if they do, step up again.
func HoldTap(m encounter.Member) system.Tap {
	tap := system.Tap{
		Label: "Hold back", Hint: "Never waited on, and can still act",
		Command: HoldCommand, Options: map[string]string{"who": system.Handle(m.Self().ID)}, Lasts: system.ThisFight,
	}
	if m.Self().HoldsBack {
		tap.Label, tap.Hint, tap.Options["off"] = "Step up", "Be waited on again", "true"
	}
	return tap
}

// DefaultMove returns the attack that picking a target makes for someone, if they have any.
func DefaultMove(scene system.Scene, m encounter.Member) (system.Move, bool) {
	moves := scene.Moves(m)
	if len(moves) == 0 {
		return system.Move{}, false
	}
	none, _ := scene.Reach(system.Attack{Attacker: m, Weapon: moves[0].Weapon, Maneuver: moves[0].Maneuver})
	return moves[0], !none
}

// Armed returns those of a crowd who have a [DefaultMove].
func Armed(scene system.Scene, some crowd.Crowd) crowd.Crowd {
	return some.Where(func(m encounter.Member) bool {
		_, armed := DefaultMove(scene, m)
		return armed
	})
}

// yetToAct is those in view who are waited for, and have not attacked.
func yetToAct(scene system.Scene, view system.View) crowd.Crowd {
	return crowd.Visible(view, scene.Waiting()).Where(func(m encounter.Member) bool { return !scene.Acted(m) })
}

// means is "sword", or "throw dagger".
func means(weapon, maneuver string) card.Text {
	if maneuver == plainAttack {
		maneuver = ""
	}
	return card.Join([]card.Text{card.Plain(system.Spoken(maneuver)), card.Plain(weapon)}, " ")
}

// tapLine says what the live card's menu attacks with for each of the party who
// can use it, and what Again does, where that is something else.
func tapLine(fight *game.Fight, view system.View) card.Text {
	scene := fight.Scene
	ready := yetToAct(scene, view).On(encounter.Party).Where(func(m encounter.Member) bool {
		return view.Knows(m.Self().Ref()) && scene.Intent(m, view).Words == ""
	})
	parts := alike(Armed(scene, ready), " with ", func(m encounter.Member) card.Text {
		move, _ := DefaultMove(scene, m)
		last := fight.Repeats[m.Self().ID]
		weapon, maneuver := last["weapon"], last["maneuver"]
		if names.Same(weapon, move.Weapon) {
			weapon = ""
		}
		words, again := card.Plain(move.Weapon), means(weapon, maneuver)
		if how := means("", move.Maneuver); how != "" {
			words += " (" + how + ")"
		}
		if again == "" || !CanRepeat(scene, fight.Roster, m) {
			return words
		}
		return words + " (Again: " + again + ")"
	})
	if parts == nil {
		return ""
	}
	return "-# The menu attacks: " + card.Join(within(tapRoom, parts), " · ")
}

// AskToForfeit returns the question to put before a tap has someone act, if
// that would give up a retreat or the like. Its button repeats the call, with sure.
func AskToForfeit(c *call.Call, m encounter.Member) (question card.Card, asks bool) {
	stance := c.Fight().Scene.Forfeits(m)
	if stance == "" || c.Control == "" || c.Flag("sure") {
		return question, false
	}
	options := maps.Clone(c.Options)
	options["who"], options["sure"] = system.Handle(m.Self().ID), "true"
	delete(options, "first") // there is no room for it, and the question goes once it is answered
	yes := system.Tap{Label: "Give up the " + stance, Style: card.Danger, Command: c.Command.Name, Options: options, Lasts: system.ThisTurn}
	return card.Card{
		Title: card.Textf("Give up %s's %s?", m.Self().Name, stance), Lines: []card.Text{"Acting now ends it. To keep it, do nothing."},
		Tone: card.Prompt, Rows: []card.Row{c.Picks(yes)},
	}, true
}
