package commands

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	silhouette "fleshwound/commands/internal/systems/tribe8"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

func tribe8Commands() []command {
	commands := append(declareCommands(), []command{{
		name: "defense", summary: "Tribe 8: choose how a character meets every attack", example: "/defense with:ask",
		options: []option{
			choice("with", "The best chance, always dodge, always parry, or ask each time", "best", "dodge", "parry", "ask").required(),
			whoOption("Who defends so: a name, a group, a list, party or foes"),
		},
		run: setDefense,
	}, {
		name: silhouette.AnswerCommand,
		options: []option{
			number("attack", "The number of the attack that waits; by default the caller's oldest", 1, 1<<30),
			choice("with", "The defense", "dodge", "parry", "none"),
		},
		needs: needsFight, unlisted: true,
		run: answerAttack,
	}, {
		name: silhouette.InterruptCommand, summary: "Tribe 8: take the turn now, at the difference between the two initiative rolls", example: "/interrupt",
		options: []option{whoOption("Who interrupts")},
		needs:   needsFight,
		run:     interrupt,
	}, {
		name: silhouette.BumpCommand, summary: "Tribe 8: spend an Emergency Die to act sooner this round", example: "/fight bump",
		options: []option{whoOption("Whose initiative")},
		needs:   needsFight,
		run:     bump,
	}, {
		name: "push", summary: "Tribe 8: push Strength past its limit, at the risk of a wound", example: "/push levels:1",
		options: []option{
			number("levels", "How far: 1, or 2 with STR 0 or more", 1, 2).required(),
			whoOption("Who pushes"),
			flag("force", "Allow another push in the same scene").forGM(),
		},
		run: push,
	}}...)
	for i := range commands {
		commands[i].system = tribe8System
	}
	return commands
}

// tribe8Fight returns this channel's fight under its own rules.
func (c *call) tribe8Fight() *tribe8.Fight { return silhouette.Fight(c.fight().Scene) }

func setDefense(c *call) (outcome, error) {
	members, err := c.actors(c.present())
	if err != nil {
		return outcome{}, err
	}
	with := tribe8.Defense(c.values["with"])
	for _, m := range members {
		if err := silhouette.Character(m).SetDefense(with); err != nil {
			return outcome{}, err
		}
	}
	habit := map[tribe8.Defense]card.Text{
		tribe8.Best:  "take the defense with the best chance",
		tribe8.Dodge: "dodge",
		tribe8.Parry: "parry whatever can be parried",
		tribe8.Ask:   "be asked for each defense",
	}[with]
	c.discreet = c.discreet || members.On(encounter.Foes) != nil
	return told([]encounter.Event{narration.Notice(func(view system.View) system.Passage {
		known := members.Where(func(m encounter.Member) bool { return view.Knows(m.Self().Ref()) })
		if known == nil {
			return system.Passage{}
		}
		return system.Passage{Headline: crowd.Name(known) + " will " + habit}
	})}, nil)
}

func answerAttack(c *call) (outcome, error) {
	fight := c.tribe8Fight()
	waiting := fight.Questions()
	at := slices.IndexFunc(waiting, func(asked tribe8.Asked) bool {
		if c.has("attack") {
			return asked.Number == c.number("attack") && c.view().Sees(asked.Target)
		}
		return c.view().Witnesses(asked) && c.requireOwn(c.tx.Member(asked.Target.ID)) == nil
	})
	switch {
	case at < 0 && c.has("attack"):
		return outcome{}, errors.New("that attack has already been settled")
	case at < 0:
		return outcome{}, errors.New("no attack is waiting for a defense of yours")
	}
	if err := c.requireOwn(c.tx.Member(waiting[at].Target.ID)); err != nil {
		return outcome{}, err
	}
	events, err := fight.Answer(waiting[at].Number, tribe8.Defense(c.values["with"]))
	return outcome{events: events, taps: []system.Tap{nextTap()}}, err
}

func interrupt(c *call) (outcome, error) {
	fight := c.tribe8Fight()
	// The cost, and even a refusal, would tell of a hidden combatant's roll.
	if !c.view().Sees(fight.Turn().Who) {
		return outcome{}, errors.New("the table is waiting on the GM: interrupt once the turn moves on, or ask them")
	}
	return c.volunteer("Who interrupts?", fight.Interrupt, func(who *tribe8.Character) (string, error) {
		cost, err := fight.InterruptCost(who)
		return fmt.Sprintf("At -%d on this round's actions", cost), err
	})
}

func bump(c *call) (outcome, error) {
	fight := c.tribe8Fight()
	return c.volunteer("Who bumps their initiative?", fight.Bump, func(who *tribe8.Character) (string, error) {
		return fmt.Sprintf("Emergency Dice: %d", who.EmergencyDice), fight.MayBump(who)
	})
}

// volunteer does something out of turn for whoever is named, or else for the
// caller's first character who may. A GM, who could mean anyone, is asked
// unless they typed it on the turn of someone who may.
func (c *call) volunteer(
	question card.Text,
	do func(*tribe8.Character) ([]encounter.Event, error),
	may func(*tribe8.Character) (hint string, err error),
) (outcome, error) {
	var able crowd.Crowd
	var taps []system.Tap
	for _, m := range c.combatants() {
		if hint, err := may(silhouette.Character(m)); err == nil && c.requireOwn(m) == nil {
			able = append(able, m)
			options := map[string]string{"who": system.Handle(m.Self().ID)}
			taps = append(taps, system.Tap{Label: m.Self().Name, Hint: hint, Command: c.command.name, Options: options, Lasts: system.ThisTurn})
		}
	}
	among := c.combatants()
	if able != nil && !c.has("who") {
		if c.isGM() && (c.Control != "" || !slices.ContainsFunc(c.fight().Scene.Waiting(), able.Has)) {
			return shown(card.Card{Title: question, Tone: card.Prompt, Rows: []card.Row{c.menu("Pick someone", taps)}})
		}
		among = able
	}
	m, err := c.actor(among)
	if err != nil {
		return outcome{}, err
	}
	return told(do(silhouette.Character(m)))
}

func push(c *call) (outcome, error) {
	members, err := c.actors(c.present())
	if err != nil {
		return outcome{}, err
	}
	// Two levels would tell players something of a foe's STR.
	c.discreet = c.discreet || members.On(encounter.Foes) != nil
	return told(c.each(members, func(m encounter.Member) ([]encounter.Event, error) {
		return silhouette.Fight(c.tx.SceneOf(m)).Push(silhouette.Character(m), c.number("levels"), c.flag("force"))
	}))
}
