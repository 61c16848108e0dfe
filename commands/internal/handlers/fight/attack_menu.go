package fight

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// An attack by taps is two commands: aim shows the targets, and strike is one
// of them picked.
func aimCommands() []call.Command {
	options := []call.Option{call.Who("Who attacks"), call.Flag("group", "Their whole group attacks"), call.Text("move", "The weapon and maneuver")}
	return []call.Command{{
		Name: "aim", Options: options,
		Needs: call.NeedsFight, Unlisted: true,
		Run: aim,
	}, {
		Name: "strike", Options: append(slices.Clip(options), call.Target(), call.Flag("first", "It is their first attack of the round")),
		Needs: call.NeedsFight, Unlisted: true,
		Run: strike,
	}}
}

// aiming returns who is attacking by taps, and how.
func aiming(c *call.Call) (attackers crowd.Crowd, move system.Move, err error) {
	scene, key := c.Fight().Scene, c.Options["move"]
	chosen := func(m system.Move) bool { return key == "" || board.MoveKey(m) == key }
	among := c.Combatants()
	if able := among.Where(func(m encounter.Member) bool {
		return key != "" && c.RequireOwn(m) == nil && slices.ContainsFunc(scene.Moves(m), chosen)
	}); able != nil && !c.Has("who") {
		among = able
	}
	attacker, err := c.Actor(among)
	if err == nil && !c.IsGM() {
		err = scene.MayAttack(attacker)
	}
	if err != nil {
		return nil, move, err
	}

	if moves := scene.Moves(attacker); key != "" {
		at := slices.IndexFunc(moves, chosen)
		if at < 0 {
			return nil, move, fmt.Errorf("%s cannot do that: Attack lists what they can", attacker.Self().Name)
		}
		move = moves[at]
	}
	if !c.Flag("group") {
		return crowd.Crowd{attacker}, move, nil
	}
	if attackers = yetToAttack(c).Group(attacker.Self().Group); attackers == nil {
		return nil, move, system.ErrStale
	}
	return attackers, move, nil
}

// yetToAttack is those whom the caller plays, who are up and have not attacked.
func yetToAttack(c *call.Call) crowd.Crowd {
	scene := c.Fight().Scene
	return crowd.Visible(c.View(), scene.Waiting()).Where(func(m encounter.Member) bool { return c.RequireOwn(m) == nil && !scene.Acted(m) })
}

func aim(c *call.Call) (call.Outcome, error) {
	attackers, move, err := aiming(c)
	if err != nil {
		return call.Outcome{}, err
	}
	scene, attacker := c.Fight().Scene, attackers[0]
	who := system.Handle(attacker.Self().ID)
	strikeAt := func(label, hint, target string) system.Tap {
		options := map[string]string{"who": who, "group": c.Options["group"], "move": c.Options["move"], "target": target}
		if !scene.Acted(attacker) && c.IsGM() {
			options["first"] = "true"
		}
		return system.Tap{Label: label, Hint: hint, Command: "strike", Options: options, Lasts: system.ThisTurn}
	}

	var targets []system.Tap
	for _, m := range c.TargetsOf(attacker) {
		targets = append(targets, strikeAt(m.Self().Name, board.Condition(c, m, c.View()).Bare(), system.Handle(m.Self().ID)))
	}
	if targets == nil {
		return call.Outcome{}, errors.New("there is nobody left to attack: the GM can end the fight with /fight end")
	}
	if attacker.Self().Side == encounter.Foes {
		targets = append(targets, strikeAt("Anyone in the party", "At random, over the front rank", string(encounter.Party)))
	}

	menu := card.Card{Title: crowd.Name(attackers) + narration.Plural(len(attackers), " attacks", " attack"), Tone: card.Prompt, Replace: true}
	if moves := scene.Moves(attacker); c.Has("move") || len(moves) > 0 {
		if !c.Has("move") {
			move = moves[0]
		}
		menu.Lines = []card.Text{card.Join([]card.Text{card.Plain(board.MoveName(move)), card.Plain(move.Hint)}, " · ")}
	}
	menu.Rows = []card.Row{
		c.Menu("Pick a target", targets),
		c.Menu("Another weapon or maneuver", board.MoveTaps(scene, crowd.Crowd{attacker}, who)),
		c.Menu("Someone else attacks", board.SwitchTaps(c, yetToAttack(c), attacker, "aim", system.ThisTurn)),
	}
	return call.Shown(menu)
}

func strike(c *call.Call) (call.Outcome, error) {
	attackers, move, err := aiming(c)
	if err != nil {
		return call.Outcome{}, err
	}
	// A GM may attack as often as they like, but not by a double tap.
	if c.Flag("first") && c.Fight().Scene.Acted(attackers[0]) {
		return call.Outcome{}, fmt.Errorf("%s has made that attack: press Attack for another", attackers[0].Self().Name)
	}
	return attackWith(c, attackers, system.Attack{Weapon: move.Weapon, Maneuver: move.Maneuver})
}
