package commands

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func attackCommands() []command {
	return []command{{
		name: "attack", summary: "Make one whole attack, consequences included", example: "/attack target:Goblin 2",
		options: []option{
			targetOption(),
			whoOption("Who attacks: a name, a group, a list, party or foes"),
			weaponOption(),
			text("maneuver", "How; by default as declared, or a plain attack").from(suggestFrom("maneuver")),
			modifier("modifier", "Added to the attack roll"),
			choice("range", "The range of a missile", "point-blank", "short", "medium", "long", "extreme"),
			choice("defense", "Tribe 8: the target's defense, this once", "best", "dodge", "parry", "none", "ask").forGM().only(tribe8System),
			choice("speed", "Tribe 8: how fast the attacker comes at a set weapon", "walk", "jog", "run", "charge").only(tribe8System),
			emergencyDiceOption(),
			nonlethalOption(),
			chartModifierOption().forGM(),
			text("rolled", "The faces of real dice for the attack roll, such as 6 2 2").upTo(100),
			secretOption(),
		},
		needs: needsFight,
		run:   attack,
	}}
}

func targetOption() option {
	return text("target", "Whom; by default the declared target, the last one, or the only enemy").from(suggestTargets)
}

func weaponOption() option {
	return text("weapon", "With what; by default the last one used").from(suggestFrom("weapon"))
}

func emergencyDiceOption() option {
	return number("emergency-dice", "Tribe 8: Emergency Dice to spend on the roll", 0, 20).only(tribe8System)
}

func nonlethalOption() option {
	return flag("nonlethal", "Old school: damage that subdues").only(oldschoolSystem)
}

func chartModifierOption() option {
	return modifier("chart-modifier", "Old school: added to any roll on the chart").only(oldschoolSystem)
}

func attack(c *call) (outcome, error) {
	attackers, err := c.actors(c.combatants())
	if err != nil {
		return outcome{}, err
	}
	order := system.Attack{
		Weapon: c.values["weapon"], Maneuver: c.values["maneuver"], Modifier: c.number("modifier"),
		Range: c.values["range"], Defense: c.values["defense"], Speed: c.values["speed"],
		EmergencyDice: c.number("emergency-dice"), Nonlethal: c.flag("nonlethal"), ChartModifier: c.number("chart-modifier"),
	}
	if order.Rolled, err = facesOf(c.values["rolled"]); err != nil {
		return outcome{}, err
	}
	if order.Rolled != nil && len(attackers) > 1 {
		return outcome{}, errors.New("real dice are for one attacker at a time: name just one with the option who")
	}
	// The number of real dice is a foe's skill.
	c.discreet = c.discreet || attackers.On(encounter.Foes) != nil && c.has("rolled")
	return c.attackWith(attackers, order)
}

// attackWith has each attacker carry out an order against the call's target.
func (c *call) attackWith(attackers crowd.Crowd, order system.Attack) (outcome, error) {
	secret, err := c.secrecy(c.values["secret"])
	if err != nil {
		return outcome{}, err
	}
	order.GM, order.Secret = c.isGM(), secret != open
	chosen, err := c.chosenTarget()
	if err != nil {
		return outcome{}, err
	}
	wasUp := chosen != nil && encounter.Standing(chosen)

	made := 0
	events, err := c.each(attackers, func(attacker encounter.Member) ([]encounter.Event, error) {
		if wasUp && !encounter.Standing(chosen) {
			return nil, fmt.Errorf("%s has already fallen", chosen.Self().Name)
		}
		target, err := c.targetFor(attacker, chosen)
		if err != nil && !order.GM {
			err = cmp.Or(c.fight().Scene.MayAttack(attacker), err) // the nearer cause first
		}
		if err != nil {
			return nil, err
		}
		order.Attacker, order.Target = attacker, target
		events, err := c.fight().Scene.Attack(order)
		if err == nil {
			made++
		}
		return events, err
	})
	if made > 1 {
		heading := narration.SayOfAll(attackers, func(who card.Text, n int) card.Text { return who + narration.Plural(n, " attacks", " attack") })
		events = append([]encounter.Event{heading}, events...)
	}
	return outcome{events: events, taps: []system.Tap{nextTap()}, secret: secret}, err
}

func facesOf(typed string) (faces []int, err error) {
	for _, word := range strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(" ,;+", r) }) {
		face, err := strconv.Atoi(word)
		if err != nil || face < 1 {
			return nil, errors.New("the option rolled takes the faces of the dice, such as 17 or 6 2 2")
		}
		faces = append(faces, face)
	}
	return faces, nil
}
