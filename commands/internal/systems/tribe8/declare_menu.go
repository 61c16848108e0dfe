package tribe8

import (
	"cmp"
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/pick"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/tribe8"
)

// chooseDeclaration shows the targets for one maneuver, and the other maneuvers.
func chooseDeclaration(c *call.Call) (call.Outcome, error) {
	members, err := declarers(c)
	if err != nil {
		return call.Outcome{}, err
	}
	fight, who := tribe8Fight(c), character(members[0])
	if err := fight.MayDeclare(who); err != nil && !c.IsGM() {
		return call.Outcome{}, err
	}
	chosen, err := fight.Rules().Maneuver(cmp.Or(c.Options["action"], tribe8.PlainAttack))
	if err != nil {
		return call.Outcome{}, err
	}
	tap := func(label, hint, command, action, target string) system.Tap {
		options := map[string]string{
			"who": system.Handle(who.ID), "group": c.Options["group"], "action": action, "target": target,
			system.ExtrasOption: c.Options[system.ExtrasOption],
		}
		return system.Tap{Label: label, Hint: hint, Command: command, Options: options, Lasts: system.ThisFight}
	}

	var targets, others []system.Tap
	for _, m := range pick.Offered(c, members) {
		targets = append(targets,
			tap(m.Self().Name, board.Condition(c, m, c.View()).Bare(), "declare", chosen.Name, system.Handle(m.Self().ID)))
	}
	if chosen.Aim == 0 {
		targets = append(targets, tap("No target yet", "Pick one when the turn comes", "declare", chosen.Name, ""))
	}
	for _, m := range usableManeuvers(fight.Rules(), who) {
		switch {
		case !m.Attacks() && m.Aim == 0:
			others = append(others, tap(maneuverTitle(&m), maneuverHint(&m), "declare", m.Name, ""))
		case m.Name != chosen.Name:
			others = append(others, tap(maneuverTitle(&m), maneuverHint(&m), chooseCommand, m.Name, ""))
		}
	}
	others = append(others, tap(system.Capital(idleAction), "Type /declare to say more", "declare", idleAction, ""))
	var moves []system.Tap
	for i, m := range tribe8.Movements() {
		entry := tap("Move: "+string(m), fight.Rules().MovementFigures(m), chooseCommand, chosen.Name, "")
		entry.Options[system.ExtrasOption] = strconv.Itoa(i + 1)
		if pickedMove(c) == m {
			entry.Label, entry.Hint, entry.Options[system.ExtrasOption] = "Without move: "+string(m), "", ""
		}
		moves = append(moves, entry)
	}

	menu := card.Card{
		Title: crowd.Name(members) + narration.Plural(len(members), " declares", " declare"), Tone: card.Prompt, Replace: true,
		Lines: []card.Text{card.Textf("**%s**: %s", maneuverTitle(&chosen), maneuverHint(&chosen))},
		// The maneuvers come first, as a hundred targets take every other row.
		Rows: []card.Row{
			c.Menu("Another maneuver", others),
			c.Menu(maneuverTitle(&chosen)+": pick a target", targets),
			c.Menu("Movement", moves),
			c.Menu("Someone else declares", board.SwitchTaps(c, undeclared(c), who, chooseCommand, system.ThisFight)),
		},
	}
	if m := pickedMove(c); m != "" {
		menu.Lines = append(menu.Lines, card.Textf("**%s**: %s", system.Capital(string(m)), fight.Rules().MovementFigures(m)))
	}
	if declared := c.Fight().Scene.Intent(who, c.View()).Words; declared != "" && !c.IsGM() {
		price := card.Plain(c.Fight().Scene.Price(who, nil, system.Move{}))
		menu.Lines = append(menu.Lines, card.Join([]card.Text{"Declared: " + declared, price}, ". Anything else: "))
	}
	return call.Shown(menu)
}

// pickedMove returns the movement that the picker has chosen, if any.
func pickedMove(c *call.Call) tribe8.Movement {
	return nth(tribe8.Movements(), c.Number(system.ExtrasOption))
}

func maneuverTitle(m *tribe8.Maneuver) string { return system.Capital(system.Spoken(m.Name)) }
