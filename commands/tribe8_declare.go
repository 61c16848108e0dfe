package commands

import (
	"cmp"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	silhouette "fleshwound/commands/internal/systems/tribe8"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
	"fleshwound/rules/tribe8"
)

// idleAction is the free text that the menu offers, so that nobody needs a
// keyboard to do nothing much.
const idleAction = "move or wait"

// A declaration by taps is choose, which shows the maneuvers and targets, and
// then declare with one of them picked.
func declareCommands() []command {
	action := text("action", "A maneuver, or what they do in a few words").upTo(tribe8.MaxActionText).from(suggestFrom("action"))
	who := whoOption("Who declares: a name, a group, a list, party or foes")
	group := flag("group", "Their whole group declares").forTaps()
	return []command{{
		name: "declare", summary: "Tribe 8: say what a character will do this round", example: "/declare action:attack target:Raider",
		options: []option{
			action.required(),
			text("target", "Whom it is aimed at").from(suggestTargets),
			who,
			weaponOption(),
			number("actions", "How many actions; each past the first is -1 on all of them", 1, tribe8.MaxActions),
			group,
		},
		needs: needsFight,
		run:   declare,
	}, {
		name: silhouette.ChooseCommand, options: []option{action, who, group},
		needs: needsFight, unlisted: true,
		run: chooseDeclaration,
	}, {
		name:  silhouette.RepeatCommand,
		needs: needsFight, unlisted: true,
		run: declareAgain,
	}}
}

// undeclared is those whom the caller plays, who may declare and have not.
func (c *call) undeclared() crowd.Crowd {
	return c.combatants().Where(func(m encounter.Member) bool {
		who := silhouette.Character(m)
		return c.requireOwn(m) == nil && !who.Round.Declaration.Made() && c.tribe8Fight().MayDeclare(who) == nil
	})
}

// declarers returns who is declaring: by default, a player's next character
// who has yet to.
func (c *call) declarers() (crowd.Crowd, error) {
	among := c.combatants()
	if undeclared := c.undeclared(); undeclared != nil && !c.has("who") && !c.isGM() {
		among = undeclared
	}
	members, err := c.actors(among)
	if err != nil || !c.flag("group") {
		return members, err
	}
	if members = c.undeclared().Group(members[0].Self().Group); members == nil {
		return nil, system.ErrStale
	}
	return members, nil
}

func declare(c *call) (outcome, error) {
	members, err := c.declarers()
	if err != nil {
		return outcome{}, err
	}
	d, target, err := c.typedAction()
	if err != nil {
		return outcome{}, err
	}
	if d.Weapon, d.Actions = c.values["weapon"], c.number("actions"); target != nil {
		d.Target = target.Self().ID
	}
	return c.declareFor(members, func(who *tribe8.Character) (tribe8.Declaration, error) {
		if target == nil || d.Maneuver == "" {
			return d, nil // free text may well be about a friend
		}
		_, err := c.targetFor(who, target)
		return d, err
	})
}

// typedAction reads the options action and target. An action such as "stab
// Raider" gives both, since as free text it would make that very stab a change.
func (c *call) typedAction() (tribe8.Declaration, encounter.Member, error) {
	rules := c.tribe8Fight().Rules()
	d, err := rules.ParseAction(c.values["action"])
	if err != nil {
		return d, nil, err
	}
	target, err := c.chosenTarget()
	if err != nil {
		return d, nil, err
	}
	for _, m := range rules.Maneuvers() {
		name, opens := strings.CutPrefix(names.Fold(d.Text), names.Fold(m.Name)+" ")
		if !opens || !m.Attacks() {
			continue
		}
		if named := c.combatants().Exact(strings.TrimPrefix(name, "the ")); named != nil && (target == nil || target == named) {
			return tribe8.Declaration{Maneuver: m.Name}, named, nil
		}
	}
	return d, target, nil
}

func declareAgain(c *call) (outcome, error) {
	members, err := c.declarers()
	if err != nil {
		return outcome{}, err
	}
	return c.declareFor(members, func(who *tribe8.Character) (tribe8.Declaration, error) {
		d, err := c.tribe8Fight().Repeat(who)
		if c.combatants().Exact(system.Handle(d.Target)) == nil {
			d.Target = 0 // they have gone into hiding since
		}
		return d, err
	})
}

// declareFor makes each member's declaration: at once for a GM, and in its
// place for a player, who gets a private receipt for one that must wait.
func (c *call) declareFor(members crowd.Crowd, what func(*tribe8.Character) (tribe8.Declaration, error)) (out outcome, err error) {
	fight := c.tribe8Fight()
	enter := fight.Declare
	if c.isGM() {
		enter = fight.Assign
	}
	out.events, err = c.each(members, func(m encounter.Member) ([]encounter.Event, error) {
		d, err := what(silhouette.Character(m))
		if err != nil {
			return nil, err
		}
		return enter(silhouette.Character(m), d)
	})
	for _, event := range out.events {
		if e, ok := event.(tribe8.Declared); ok && e.Early && silhouette.Character(c.tx.Member(e.Who.ID)).Round.Early {
			out.cards, c.discreet = append(out.cards, silhouette.Receipt(fight.Rules(), e, c.view())), true
		}
	}
	return out, err
}

// chooseDeclaration shows the targets for one maneuver, and the other maneuvers.
func chooseDeclaration(c *call) (outcome, error) {
	members, err := c.declarers()
	if err != nil {
		return outcome{}, err
	}
	fight, who := c.tribe8Fight(), silhouette.Character(members[0])
	if err := fight.MayDeclare(who); err != nil && !c.isGM() {
		return outcome{}, err
	}
	chosen, err := fight.Rules().Maneuver(cmp.Or(c.values["action"], tribe8.PlainAttack))
	if err != nil {
		return outcome{}, err
	}
	tap := func(label, hint, command, action, target string) system.Tap {
		options := map[string]string{"who": system.Handle(who.ID), "group": c.values["group"], "action": action, "target": target}
		return system.Tap{Label: label, Hint: hint, Command: command, Options: options, Lasts: system.ThisFight}
	}

	var targets, others []system.Tap
	for _, m := range c.targetsOf(who) {
		targets = append(targets, tap(m.Self().Name, c.condition(m, c.view()).Bare(), "declare", chosen.Name, system.Handle(m.Self().ID)))
	}
	targets = append(targets, tap("No target yet", "Pick one when the turn comes", "declare", chosen.Name, ""))
	for _, m := range silhouette.Maneuvers(fight.Rules(), who) {
		switch {
		case !m.Attacks():
			others = append(others, tap(maneuverTitle(&m), silhouette.Hint(&m), "declare", m.Name, ""))
		case m.Name != chosen.Name:
			others = append(others, tap(maneuverTitle(&m), silhouette.Hint(&m), silhouette.ChooseCommand, m.Name, ""))
		}
	}
	others = append(others, tap(system.Capital(idleAction), "Type /declare to say more", "declare", idleAction, ""))

	menu := card.Card{
		Title: crowd.Name(members) + narration.Plural(len(members), " declares", " declare"), Tone: card.Prompt, Replace: true,
		Lines: []card.Text{card.Textf("**%s**: %s", maneuverTitle(&chosen), silhouette.Hint(&chosen))},
		// The maneuvers come first, as a hundred targets take every other row.
		Rows: []card.Row{
			c.menu("Another maneuver", others),
			c.menu(maneuverTitle(&chosen)+": pick a target", targets),
			c.menu("Someone else declares", c.switchTaps(c.undeclared(), who, silhouette.ChooseCommand, system.ThisFight)),
		},
	}
	return shown(menu)
}

func maneuverTitle(m *tribe8.Maneuver) string { return system.Capital(system.Spoken(m.Name)) }
