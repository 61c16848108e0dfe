package tribe8

import (
	"cmp"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// idleAction is the free text that the menu offers, so that nobody needs a
// keyboard to do nothing much.
const idleAction = "move or wait"

// A declaration by taps is choose, which shows the maneuvers and targets, and
// then declare with one of them picked.
func declareCommands() []call.Command {
	action := call.Text("action", "A maneuver, or what they do in a few words").UpTo(tribe8.MaxActionText).From(call.SuggestFrom("action"))
	who := call.Who("Who declares: a name, a group, a list, party or foes")
	move := call.Choice("move", "How they move this round, which bears on missiles and set weapons", "still", "walk", "jog", "run", "sprint")
	group := call.Flag("group", "Their whole group declares").ForTaps()
	return []call.Command{{
		Name: "declare", Summary: "Tribe 8: say what a character will do this round", Example: "/declare action:attack target:Raider",
		Options: []call.Option{
			action.Required().SecretIf(func(c *call.Call) bool { return heldBack(c) || namesHidden(c) }),
			call.Text("target", "Whom it is aimed at; with several actions, a list").From(call.SuggestTargets),
			who,
			call.Weapon(),
			call.Number("actions", "How many actions; each past the first is -1 on all of them", 1, tribe8.MaxActions),
			move,
			group,
		},
		Needs: call.NeedsFight,
		Run:   declare,
	}, {
		Name: chooseCommand, Options: []call.Option{action, who, move, group},
		Needs: call.NeedsFight, Unlisted: true,
		Run: chooseDeclaration,
	}, {
		Name:  repeatCommand,
		Needs: call.NeedsFight, Unlisted: true,
		Run: declareAgain,
	}, {
		Name:  foesCommand,
		Needs: call.NeedsFight, GM: true, Unlisted: true,
		Run: declareFoes,
	}}
}

// heldBack reports whether a declaration is waiting for its place.
func heldBack(c *call.Call) bool {
	return slices.ContainsFunc(c.Meant("who"), func(m encounter.Member) bool { return character(m).Round.Early })
}

// undeclared is those whom the caller plays, who may declare and have not.
func undeclared(c *call.Call) crowd.Crowd {
	return c.Combatants().Where(func(m encounter.Member) bool {
		who := character(m)
		return c.RequireOwn(m) == nil && !who.Round.Declaration.Made() && tribe8Fight(c).MayDeclare(who) == nil
	})
}

// declarers returns who is declaring: by default the caller's next character who
// has yet to. A GM who types means whoever is up.
func declarers(c *call.Call) (crowd.Crowd, error) {
	among, pending := c.Combatants(), undeclared(c)
	switch {
	case c.Has("who"), pending == nil:
	case !c.IsGM():
		among = pending
	case c.Control != "":
		return crowd.Crowd{gmDeclarer(c, pending)}, nil
	}
	members, err := c.Actors(among)
	if err != nil || !c.Flag("group") {
		return members, err
	}
	if members = pending.Group(members[0].Self().Group); members == nil {
		return nil, system.ErrStale
	}
	return members, nil
}

// gmDeclarer returns whom a GM's tap on the live card is for. Its menu and Same
// as last round are the party's; Declare is first for those whom the GM runs.
func gmDeclarer(c *call.Call, pending crowd.Crowd) encounter.Member {
	up := crowd.Crowd(c.Fight().Scene.Waiting())
	if c.Fight().Scene.Turn().Phase == encounter.Act && up != nil {
		return up[0]
	}
	forParty := func(m encounter.Member) bool {
		return c.Command.Name == chooseCommand || m.Self().Side == encounter.Party && !m.Self().Hidden
	}
	for _, prefer := range []func(encounter.Member) bool{forParty, c.Runs, up.Has} {
		if better := pending.Where(prefer); better != nil {
			pending = better
		}
	}
	return pending[0]
}

func declare(c *call.Call) (call.Outcome, error) {
	members, err := declarers(c)
	if err != nil {
		return call.Outcome{}, err
	}
	d, targets, err := typedAction(c)
	if err != nil {
		return call.Outcome{}, err
	}
	d.Weapon, d.Actions, d.Move = c.Options["weapon"], c.Number("actions"), tribe8.Movement(c.Options["move"])
	d.Private = d.Text != "" && namesHidden(c)
	return declareFor(c, members, func(who *tribe8.Character) (tribe8.Declaration, error) {
		chosen := targets
		if m, err := tribe8Fight(c).Rules().Maneuver(d.Maneuver); chosen == nil && err == nil && m.Aim > 0 {
			chosen = crowd.Crowd{nil} // whom an attack would go for
		}
		var named []encounter.ID
		for _, target := range chosen {
			if d.Maneuver != "" { // free text may well be about a friend
				if target, err = c.TargetFor(who, target); err != nil {
					return d, err
				}
			}
			named = append(named, target.Self().ID)
		}
		return d.At(named...), nil
	})
}

func declareAgain(c *call.Call) (call.Outcome, error) {
	members, err := declarers(c)
	if err != nil {
		return call.Outcome{}, err
	}
	return declareFor(c, members, func(who *tribe8.Character) (tribe8.Declaration, error) {
		d, err := tribe8Fight(c).Repeat(who)
		inHiding := func(target encounter.ID) bool { return c.Combatants().Exact(system.Handle(target)) == nil }
		return d.At(slices.DeleteFunc(d.Targets(), inHiding)...), err
	})
}

// declareFor makes each member's declaration: at once for a GM, and in its
// place for a player, who gets a private receipt for one that must wait.
func declareFor(c *call.Call, members crowd.Crowd, what func(*tribe8.Character) (tribe8.Declaration, error)) (out call.Outcome, err error) {
	fight := tribe8Fight(c)
	enter := fight.Declare
	if c.IsGM() {
		enter = fight.Assign
	}
	out.Events, err = c.Each(members, func(m encounter.Member) ([]encounter.Event, error) {
		d, err := what(character(m))
		if err != nil {
			return nil, err
		}
		return enter(character(m), d)
	})
	for _, event := range out.Events {
		if e, ok := event.(tribe8.Declared); ok && c.Control == "" && e.Early && character(c.Tx.Member(e.Who.ID)).Round.Early {
			out.Cards = append(out.Cards, receipt(fight.Rules(), e, c.View()))
		}
	}
	return out, err
}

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
		options := map[string]string{"who": system.Handle(who.ID), "group": c.Options["group"], "action": action, "target": target, "move": c.Options["move"]}
		return system.Tap{Label: label, Hint: hint, Command: command, Options: options, Lasts: system.ThisFight}
	}

	var targets, others []system.Tap
	for _, m := range c.Offered(members) {
		targets = append(targets, tap(m.Self().Name, board.Condition(c, m, c.View()).Bare(), "declare", chosen.Name, system.Handle(m.Self().ID)))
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
	for _, m := range tribe8.Movements() {
		entry := tap("Move: "+string(m), fight.Rules().MovementFigures(m), chooseCommand, chosen.Name, "")
		if entry.Options["move"] = string(m); c.Options["move"] == string(m) {
			entry.Label, entry.Hint, entry.Options["move"] = "Without move: "+string(m), "", ""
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
	if m := tribe8.Movement(c.Options["move"]); m != "" {
		menu.Lines = append(menu.Lines, card.Textf("**%s**: %s", system.Capital(string(m)), fight.Rules().MovementFigures(m)))
	}
	if declared := c.Fight().Scene.Intent(who, c.View()).Words; declared != "" && !c.IsGM() {
		menu.Lines = append(menu.Lines, card.Join([]card.Text{"Declared: " + declared, card.Plain(c.Fight().Scene.Price(who, nil, system.Move{}))}, ". Anything else: "))
	}
	return call.Shown(menu)
}

func maneuverTitle(m *tribe8.Maneuver) string { return system.Capital(system.Spoken(m.Name)) }
