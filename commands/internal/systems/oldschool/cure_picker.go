package oldschool

import (
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/pick"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func cureCommands() []call.Command {
	return []call.Command{{
		Name: cureCommand, Options: []call.Option{call.Text("target", "Who is healed")},
		Unlisted: true, Looks: call.Always,
		Run: pickCure,
	}}
}

// Tend offers healing to those who are dying, or have no hit points left.
func (adapter) Tend(who encounter.Member) (system.Tap, bool) {
	c, options := character(who), map[string]string{"target": system.Handle(who.Self().ID)}
	return system.Tap{Label: "Heal " + c.Name, Command: cureCommand, Options: options}, !c.Dead && (c.DiesIn > 0 || c.HP <= 0)
}

// pickCure lists the cures that the caller's casters have left, which are then
// spent, and after them whatever /heal takes.
func pickCure(c *call.Call) (call.Outcome, error) {
	patient, err := pick.One(c, "target", c.Characters())
	if err != nil {
		return call.Outcome{}, err
	}
	others := c.Tx.SceneOf(patient).Cures(patient)
	if others == nil {
		return call.Outcome{}, fmt.Errorf("%s needs no healing", patient.Self().Name)
	}
	var taps []system.Tap
	rules := rulesOf(c.System())
	for _, caster := range c.Characters().Where(encounter.Standing).Where(func(m encounter.Member) bool { return c.RequireOwn(m) == nil }) {
		for _, spell := range rules.Spells() {
			if rules.HasSpell(character(caster), spell) {
				taps = append(taps, system.Tap{
					Label: caster.Self().Name + " casts " + system.Spoken(spell), Command: castCommand,
					Options: map[string]string{"who": system.Handle(caster.Self().ID), "spell": spell},
				})
			}
		}
	}
	for i := range others {
		others[i].Command = "heal"
	}
	taps = slices.Concat(taps, others)
	for i := range taps {
		taps[i].Options["target"], taps[i].Lasts = c.Options["target"], system.ThisFight
	}
	return call.Shown(card.Card{
		Title: card.Textf("How is %s healed?", patient.Self().Name), Tone: card.Prompt,
		Rows: []card.Row{c.Menu("Pick a cure", taps[:min(len(taps), mostEntries)])},
	})
}
