package fight

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/pick"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// An attack by taps is strike, with a target picked: from the live card, or from
// the picker that aim shows.
func aimCommands() []call.Command {
	options := []call.Option{
		pick.Who("Who attacks"), call.Flag("group", "Their whole group attacks"),
		call.Text("move", "The weapon and maneuver"), call.Flag("again", "It is like their last attack"),
		call.Text(system.ExtrasOption, "What else the system lets it have"),
	}
	return []call.Command{{
		Name: "aim", Options: options,
		Needs: call.NeedsFight, Unlisted: true,
		Looks: call.Always,
		Run:   aim,
	}, {
		Name: "strike", Options: append(slices.Clip(options), pick.Target(), call.Flag("first", "It is their first attack of the round")),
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
	attacker, err := pick.Actor(c, among)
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
	return picker(c, attackers, move)
}

// picker shows the targets of one move, which is the usual one if it is zero.
func picker(c *call.Call, attackers crowd.Crowd, move system.Move, notes ...card.Text) (call.Outcome, error) {
	scene, attacker := c.Fight().Scene, attackers[0]
	if moves := scene.Moves(attacker); move == (system.Move{}) && len(moves) > 0 {
		last := repeated(c, attacker)["maneuver"]
		move = moves[max(0, slices.IndexFunc(moves, func(m system.Move) bool { return names.Fold(m.Maneuver) == names.Fold(last) }))]
	}
	who, chosen := system.Handle(attacker.Self().ID), c.Options[system.ExtrasOption]
	strike := system.Tap{Command: "strike", Lasts: system.ThisTurn, Options: map[string]string{
		"who": who, "group": c.Options["group"], "move": c.Options["move"], "again": c.Options["again"], system.ExtrasOption: chosen,
	}}
	if !scene.Acted(attacker) && c.IsGM() && !c.Flag("again") {
		strike.Options["first"] = "true"
	}

	var pick card.Row
	if none, _ := scene.Reach(system.Attack{Attacker: attacker, Weapon: move.Weapon, Maneuver: move.Maneuver}); none {
		strike.Label, strike.Style = board.MoveName(move), card.Primary
		pick = c.Buttons(strike)
	} else if targets := targetTaps(c, attackers, move, strike); targets != nil {
		pick = c.Menu("Pick a target", targets)
	} else {
		return call.Outcome{}, errors.New("there is nobody left to attack: the GM can end the fight with /fight end")
	}

	menu := card.Card{Title: crowd.Name(attackers) + narration.Plural(len(attackers), " attacks", " attack"), Tone: card.Prompt, Replace: true}
	menu.Lines = slices.Concat(notes, []card.Text{card.Join([]card.Text{card.Plain(board.MoveName(move)), card.Plain(move.Hint)}, " · ")})
	if declared := scene.Intent(attacker, c.View()).Words; declared != "" {
		cost := scene.Price(attacker, nil, system.Move{})
		menu.Lines = append(menu.Lines, card.Textf("Declared: %s", declared))
		if cost != "" {
			menu.Lines = append(menu.Lines, card.Textf("Anything else, or another target: %s", cost))
		}
	}
	another := system.Tap{Command: "aim", Lasts: system.ThisTurn, Options: map[string]string{
		"who": who, "group": c.Options["group"], system.ExtrasOption: chosen,
	}}
	menu.Rows = []card.Row{
		pick,
		c.Menu("Another weapon or maneuver", board.MoveTaps(scene, attacker, move, another)),
		c.Menu("Someone else attacks", board.SwitchTaps(c, yetToAttack(c).On(attacker.Self().Side), attacker, "aim", system.ThisTurn)),
	}
	addExtras(c, &menu, scene.Extras(attacker, move, chosen), another)
	return call.Shown(menu)
}

// targetTaps aims a strike at each enemy on offer, the declared one first.
func targetTaps(c *call.Call, attackers crowd.Crowd, move system.Move, strike system.Tap) (taps []system.Tap) {
	scene, attacker := c.Fight().Scene, attackers[0]
	at := func(label, hint, target string) system.Tap {
		tap := strike
		tap.Label, tap.Hint, tap.Options = label, hint, maps.Clone(strike.Options)
		tap.Options["target"] = target
		return tap
	}
	for _, m := range pick.Offered(c, attackers) {
		hint := board.Priced(scene.Price(attacker, m, move), board.Condition(c, m, c.View()).Bare())
		hint = board.Priced(scene.Distance(attacker, m, move, c.Options[system.ExtrasOption]), hint)
		place := len(taps)
		if m.Self().ID == scene.DeclaredTarget(attacker) {
			place = 0
		}
		taps = slices.Insert(taps, place, at(m.Self().Name, hint, system.Handle(m.Self().ID)))
	}
	if taps != nil && attacker.Self().Side == encounter.Foes && c.Combatants().On(encounter.Party) != nil {
		taps = append(taps, at("Anyone in the party", "At random, over the front rank", string(encounter.Party)))
	}
	return taps
}

// addExtras puts the system's own choices on a picker, which a tap opens again.
func addExtras(c *call.Call, menu *card.Card, extras system.Extras, reopen system.Tap) {
	if extras.Chosen != nil {
		menu.Lines = append(menu.Lines, card.Textf("**With** %s", strings.Join(extras.Chosen, ", ")))
	}
	for i, tap := range extras.Menu.Taps {
		if tap.Command == "" {
			options := map[string]string{"move": c.Options["move"], "again": c.Options["again"]}
			maps.Copy(options, reopen.Options)
			maps.Copy(options, tap.Options)
			tap.Command, tap.Options, tap.Lasts = reopen.Command, options, reopen.Lasts
			extras.Menu.Taps[i] = tap
		}
	}
	if extras.Menu.Taps != nil {
		menu.Rows = slices.Insert(menu.Rows, 2, c.Menu(extras.Menu.Menu, extras.Menu.Taps))
	}
}

// repeated returns the options of someone's last attack, if the call repeats it.
func repeated(c *call.Call, attacker encounter.Member) system.Options {
	if !c.Flag("again") {
		return nil
	}
	return c.Fight().Repeats[attacker.Self().ID]
}

func strike(c *call.Call) (call.Outcome, error) {
	attackers, move, err := aiming(c)
	if err != nil {
		return call.Outcome{}, err
	}
	attacker := attackers[0]
	// A GM may attack as often as they like, but not by a double tap.
	if c.Flag("first") && c.Fight().Scene.Acted(attacker) {
		return call.Outcome{}, fmt.Errorf("%s has made that attack: press Attack for another", attacker.Self().Name)
	}
	last := repeated(c, attacker)
	if c.Flag("again") && !c.Has("target") && pick.InSight(c, attacker, attacker.Self().LastTarget) == nil {
		return picker(c, attackers, move, "There is no last target left standing: pick another.")
	}
	options := last.ByTaps()
	maps.Copy(options, c.Fight().Scene.ExtraOptions(c.Options[system.ExtrasOption]))
	return attackWith(c, attackers, system.Attack{Weapon: move.Weapon, Maneuver: cmp.Or(move.Maneuver, last["maneuver"]), Range: options["range"], Options: options})
}
