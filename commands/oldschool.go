package commands

import (
	"errors"
	"fmt"
	"strconv"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	cantons "fleshwound/commands/internal/systems/oldschool"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

const maxPreviousRolls = 100

func oldschoolCommands() []command {
	commands := []command{{
		name: cantons.DismemberCommand, summary: "Old school: roll on the Death and Dismemberment chart", example: "/dismember previous-rolls:1 helm:true",
		options: []option{
			whoOption("Who rolls; with no character, the roll is nobody's"),
			modifier("modifier", "Added to the roll").forGM(),
			text("location", "Where an injury falls, in place of that die").upTo(maxName).from(suggestFrom("location")).forGM(),
			number("previous-rolls", "Earlier rolls on the chart in this encounter", 0, maxPreviousRolls),
			flag("helm", "Whether a helm is worn"),
			secretOption(),
			flag("again", "The roll follows one that was nobody's").forTaps(),
		},
		needs:  needsNothing,
		openTo: rollsForNobody,
		run:    dismember,
	}, {
		name:     cantons.AnswerCommand,
		options:  []option{text("who", "Who was asked to roll")},
		unlisted: true,
		run:      answerChart,
	}, {
		name:     cantons.RelocateCommand,
		options:  []option{text("who", "Who was injured"), text("from", "The part that was rolled"), text("to", "The part that the GM picks")},
		unlisted: true, gm: true,
		run: relocate,
	}}
	for i := range commands {
		commands[i].system = oldschoolSystem
	}
	return commands
}

func owesRoll(m encounter.Member) bool { return len(cantons.Character(m).ChartDue) > 0 }

// likelyVictims is whom /dismember is for when it names nobody: those who were
// asked to roll, or else the caller's own. It is never merely whoever's turn it is.
func (c *call) likelyVictims() crowd.Crowd {
	if !c.tx.Exists() || c.flag("again") {
		return nil
	}
	if asked := c.present().Where(func(m encounter.Member) bool { return owesRoll(m) && c.requireOwn(m) == nil }); asked != nil {
		return asked
	}
	return c.present().Where(c.owns).Where(crowd.Alive)
}

func rollsForNobody(c *call) bool { return !c.has("who") && c.likelyVictims() == nil }

func dismember(c *call) (outcome, error) {
	secret, err := c.secrecy(c.values["secret"])
	switch {
	case err != nil:
		return outcome{}, err
	case rollsForNobody(c):
		return c.dismemberNobody(secret)
	case !c.tx.Exists():
		return outcome{}, errors.New("there are no characters here: leave out who to roll the chart for nobody")
	}
	victims := c.likelyVictims()
	if c.has("who") {
		victims, err = c.actors(c.present())
	} else if len(victims) > 1 {
		err = fmt.Errorf("that could be for %s: name one with the option who", crowd.Name(victims).Bare())
	}
	if err != nil {
		return outcome{}, err
	}
	c.noteHidden(victims...)
	events, err := c.each(victims, c.dismemberOne)
	return outcome{events: events, secret: secret}, err
}

// chartRoll lays the call's options over the circumstances of a roll.
func (c *call) chartRoll(roll oldschool.ChartRoll) oldschool.ChartRoll {
	roll.Modifier, roll.Location = roll.Modifier+c.number("modifier"), c.values["location"]
	if c.has("previous-rolls") {
		roll.Previous = c.number("previous-rolls")
	}
	if c.has("helm") {
		roll.Helm = c.flag("helm")
	}
	return roll
}

func (c *call) dismemberOne(m encounter.Member) ([]encounter.Event, error) {
	victim := cantons.Character(m)
	bySheet := victim.NextChartRoll()
	roll := c.chartRoll(bySheet)
	if roll.Previous < bySheet.Previous || roll.Helm && !bySheet.Helm {
		if err := c.requireGM("make a roll kinder than the sheet does"); err != nil {
			return nil, err
		}
	}
	rolled, err := cantons.Fight(c.tx.SceneOf(m)).Dismember(victim, roll)
	return []encounter.Event{rolled}, err
}

// dismemberNobody keeps nothing: its button carries the count of rolls.
func (c *call) dismemberNobody(secret secrecy) (outcome, error) {
	roll := c.chartRoll(oldschool.ChartRoll{})
	rolled, err := cantons.Rules(c.borrow(oldschoolSystem)).RollChart(roll, c.dice)
	again := system.Tap{Label: "Hit again", Command: c.command.name, Options: map[string]string{
		"again": "true", "previous-rolls": strconv.Itoa(min(roll.Previous+1, maxPreviousRolls)), "helm": c.values["helm"], "secret": string(secret),
	}}
	return outcome{events: []encounter.Event{rolled}, taps: []system.Tap{again}, secret: secret}, err
}

func answerChart(c *call) (outcome, error) {
	m, err := c.actor(c.present())
	if err != nil {
		return outcome{}, err
	}
	if !owesRoll(m) {
		return outcome{}, errors.New("that roll has already been made")
	}
	return told(c.dismemberOne(m))
}

// relocate offers the GM the other parts, and then moves the injury to the one picked.
func relocate(c *call) (outcome, error) {
	m, err := c.actor(c.present())
	if err != nil {
		return outcome{}, err
	}
	rules, from := cantons.Rules(c.system()), c.values["from"]
	if c.has("to") {
		moved, err := rules.Relocate(cantons.Character(m), from, c.values["to"])
		return told([]encounter.Event{moved}, err)
	}
	var taps []system.Tap
	for _, part := range rules.Locations() {
		if part != from {
			taps = append(taps, system.Tap{Label: part, Command: c.command.name, Options: map[string]string{"who": c.values["who"], "from": from, "to": part}})
		}
	}
	return shown(card.Card{
		Title: card.Textf("Where is %s hurt, if not the %s?", m.Self().Name, from), Tone: card.Prompt,
		Rows: []card.Row{c.menu("Pick a part", taps)},
	})
}
