package commands

import (
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// maxAmount bounds damage and healing, so that no sum of them overflows.
const maxAmount = 1_000_000

func harmCommands() []command {
	targets := text("target", "A name, a group, a list, party or foes").required().from(suggestPresent)
	return []command{{
		name: "damage", summary: "Deal damage, through the same wound rules as a hit", example: "/damage target:Goblin 1-3 amount:2d6",
		options: []option{
			targets,
			text("amount", "A number or dice, rolled once for all").required().upTo(maxDice),
			text("save", "Old school: the save that halves it").from(suggestFrom("save")).only(oldschoolSystem),
			nonlethalOption(),
			chartModifierOption(),
		},
		gm:  true,
		run: damage,
	}, {
		name: "heal", summary: "Restore hit points, cast a healing spell, or remove a wound", example: "/heal target:Brom spell:cure-light",
		options: []option{
			targets,
			text("amount", "Old school: hit points, as a number or dice").upTo(maxDice).only(oldschoolSystem),
			text("spell", "Old school: the spell or potion").from(suggestFrom("spell")).only(oldschoolSystem),
			choice("wound", "Tribe 8: the wound to remove", "flesh", "deep").forGM().only(tribe8System),
		},
		run: heal,
	}}
}

// amount rolls the option amount. If it took dice, the events show them to
// whoever may know of one of the targets.
func (c *call) amount(targets crowd.Crowd) (int, []encounter.Event, error) {
	before := c.dice.Used()
	t, err := c.throwDice(c.values["amount"])
	switch {
	case err != nil:
		return 0, nil, fmt.Errorf("the amount is no number or dice: %w", err)
	case len(t.results) != 1:
		return 0, nil, errors.New("the amount is one number or one roll, such as 7 or 2d6+1")
	case t.results[0].Total < 0 && c.dice.Used() == before, t.results[0].Total > maxAmount:
		return 0, nil, fmt.Errorf("the amount must be from 0 to %s", narration.Thousands(maxAmount))
	}
	total := max(0, int(t.results[0].Total))
	if c.dice.Used() == before {
		return total, nil, nil
	}
	seen := func(view system.View) bool { return crowd.Visible(view, targets) != nil }
	return total, append(t.events(), narration.SayIf(seen, "", t.words.Lines...)), nil
}

func damage(c *call) (outcome, error) {
	targets, err := c.pick("target", c.present(), crowd.Exposed)
	if err != nil {
		return outcome{}, err
	}
	amount, roll, err := c.amount(targets)
	if err != nil {
		return outcome{}, err
	}
	events, err := c.each(targets, func(m encounter.Member) ([]encounter.Event, error) {
		return c.tx.SceneOf(m).Damage(system.Damage{
			Target: m, Amount: amount, Save: c.values["save"], Nonlethal: c.flag("nonlethal"), ChartModifier: c.number("chart-modifier"),
		})
	})
	return told(append(headed(targets, roll, card.Textf("%d damage to ", amount)), events...), err)
}

// headed opens the card of a command with several targets, or with dice.
func headed(targets crowd.Crowd, roll []encounter.Event, opening card.Text) []encounter.Event {
	if len(targets) == 1 && roll == nil {
		return nil
	}
	return append([]encounter.Event{narration.SayOfAll(targets, func(who card.Text, _ int) card.Text { return opening + who })}, roll...)
}

func heal(c *call) (outcome, error) {
	targets, err := c.pick("target", c.present(), crowd.Anyone)
	if err != nil {
		return outcome{}, err
	}
	if targets.On(encounter.Foes) != nil {
		err = c.requireGM("heal a foe")
	} else if len(c.tx.GMs()) > 0 && c.characters().Where(c.owns) == nil { // healing the party is no way to become GM
		err = c.requireGM("heal without a character in the party")
	}
	if err != nil {
		return outcome{}, err
	}

	healing := system.Heal{Spell: c.values["spell"], Wound: c.values["wound"], GM: c.isGM()}
	var roll []encounter.Event
	if c.has("amount") {
		healing.Amount = new(int)
		if *healing.Amount, roll, err = c.amount(targets); err != nil {
			return outcome{}, err
		}
	}
	events, err := c.each(targets, func(m encounter.Member) ([]encounter.Event, error) {
		healing.Target = m
		return c.tx.SceneOf(m).Heal(healing)
	})
	return told(append(headed(targets, roll, "Healing for "), events...), err)
}
