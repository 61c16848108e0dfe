package commands

import (
	"errors"

	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// notSecret overrides the secrecy that a GM's tests have by default.
const notSecret = "no"

func checkCommands() []command {
	secret := secretOption()
	secret.Choices = append(secret.Choices, notSecret)
	return []command{{
		name: "check", summary: "Test a skill, an attribute, a save, morale and the like", example: "/check what:3/+2 threshold:5",
		options: []option{
			text("what", "Tribe 8: a skill, attribute or 3/+2. Old school: a save, ability, morale, reaction or surprise").required().upTo(maxName).from(suggestFrom("what")),
			whoOption("Who is tested: a name, a group, a list, party or foes"),
			modifier("threshold", "The number to beat"),
			modifier("modifier", "Added to the roll"),
			emergencyDiceOption(),
			text("versus", "Tribe 8: an opposing roll, such as 2/+1").upTo(maxName).only(tribe8System),
			number("multiplier", "Tribe 8: the damage multiplier of an opposed roll", 1, maxModifier).only(tribe8System),
			text("thresholds", "Tribe 8: the opponent's wound thresholds, such as 13/25/50").upTo(maxName).only(tribe8System),
			secret,
		},
		needs: needsNothing,
		run:   check,
	}}
}

func check(c *call) (outcome, error) {
	what := c.values["what"]
	for _, ruleset := range c.service.cache.Systems() {
		if _, ok := ruleset.Trial(what); ok && c.borrowed == nil {
			c.borrow(ruleset.About().Name)
		}
	}
	ruleset := c.narrator()
	if ruleset == nil {
		return outcome{}, errors.New("with no game here there are no sheets to test: give a Tribe 8 rating such as 3/+2, or add a character with /character add")
	}

	asked := c.values["secret"]
	trial, sheetless := ruleset.Trial(what)
	if trial.GM {
		if err := c.requireGM("check " + what); err != nil {
			return outcome{}, err
		}
		if asked == "" {
			asked = string(gmToo)
		}
	}
	if asked == notSecret {
		asked = ""
	}
	secret, err := c.secrecy(asked)
	if err != nil {
		return outcome{}, err
	}

	test := system.Check{
		What: what, Threshold: c.optional("threshold"), Modifier: c.number("modifier"), EmergencyDice: c.number("emergency-dice"),
		Versus: c.values["versus"], Multiplier: c.number("multiplier"), Thresholds: c.values["thresholds"], GM: c.isGM(),
	}
	if test.Who, err = c.tested(sheetless, trial); err != nil {
		return outcome{}, err
	}
	scene, err := ruleset.Scene(nil, nil, c.dice)
	if err != nil {
		return outcome{}, err
	}
	if len(test.Who) > 0 {
		scene = c.tx.SceneOf(test.Who[0])
	} else if fight := c.fight(); fight != nil {
		scene = fight.Scene
	}
	events, err := scene.Check(test)
	return outcome{events: events, secret: secret}, err
}

// tested returns who takes a test. One that needs no sheet may have nobody.
func (c *call) tested(sheetless bool, trial system.Trial) (crowd.Crowd, error) {
	if !c.has("who") && (trial.GM || sheetless && c.has("versus") && c.isGM()) {
		return nil, nil
	}
	who, err := c.actors(c.present())
	if err != nil && sheetless && !c.has("who") {
		return nil, nil
	}
	// A rating or a threshold typed for a foe is one of its numbers.
	c.discreet = c.discreet || who.On(encounter.Foes) != nil
	return who, err
}
