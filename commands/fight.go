package commands

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func fightCommands() []command {
	foes := text("foes", "Stat lines or saved names, with counts, split by |").hush().from(suggestFoes)
	return []command{{
		name: "fight start", summary: "Start a fight: the party joins, then the foes, and initiative is rolled",
		example: "/fight start foes:6 Goblin: AC 6, HD 1-1, Att 1 x spear (1d6), ML 7",
		options: []option{
			foes,
			systemOption("The rules, for a channel with no game yet"),
			flag("party", "Whether the game's characters join; by default they do"),
			choice("surprised", "The side that loses round 1", string(encounter.Party), string(encounter.Foes)),
			flag("sparring", "Tribe 8: blows within the attacker's control deal no wounds").only(tribe8System),
			flag("cramped", "Old school: close quarters, where a pike is awkward").only(oldschoolSystem),
		},
		needs: needsServer, gm: true,
		run: startFight,
	}, {
		name: "fight add", summary: "Add foes or allies to the fight", example: "/fight add foes:Ogre: AC 5, HD 4+1, D 1d10",
		options: []option{foes.required()},
		needs:   needsFight, gm: true,
		run: addFoes,
	}, {
		name: "fight join", summary: "Bring a character, or a survivor of the last fight, into this one", example: "/fight join",
		options: []option{text("who", "Who joins; by default your characters").from(suggestJoiners), sureOption()},
		needs:   needsFight,
		run:     joinFight,
	}, {
		name: "fight remove", summary: "Take combatants out of the fight", example: "/fight remove who:Goblin 1-3",
		options: []option{text("who", "Who leaves").required().from(suggestCombatants)},
		needs:   needsFight, gm: true,
		run: removeFromFight,
	}, {
		name: "fight status", summary: "Show the tracker again; a GM gets the private full view", example: "/fight status",
		needs: needsFight,
		looks: always,
		run:   status,
	}, {
		name: "fight log", summary: "What happened in this fight or the last, with a Markdown file", example: "/fight log",
		looks: always,
		run:   recap,
	}, {
		name: "fight end", summary: "End the fight; wounds and clocks stay with the characters", example: "/fight end",
		needs: needsFight, gm: true,
		run: endFight,
	}}
}

func startFight(c *call) (outcome, error) {
	if c.fight() != nil {
		return outcome{}, errors.New("there is already a fight here: add to it with /fight add, or finish it with /fight end")
	}
	if named := c.values["system"]; named != "" && c.tx.Prepared() && named != c.system().About().Name {
		return outcome{}, fmt.Errorf("this game is %s: /game start changes that, and drops its house rules and saved foes", c.system().About().Title)
	}
	if err := c.ensureGame(c.values["system"], c.values["foes"]); err != nil {
		return outcome{}, err
	}
	if c.flag("sparring") && c.system().Book().Value("sparring") == "off" {
		return outcome{}, errors.New("this game plays without sparring, so every blow would be real: turn the setting sparring on with /rules set")
	}

	var roster, sittingOut crowd.Crowd
	for _, m := range c.characters().Where(crowd.Alive) {
		switch {
		case c.values["party"] == "false":
		case c.system().Fit(m) && c.tx.FightOf(m) == nil:
			roster = append(roster, m)
		default:
			sittingOut = append(sittingOut, m)
		}
	}
	foes, err := c.muster(c.values["foes"], roster)
	if err != nil {
		return outcome{}, err
	}
	roster = append(roster, foes...)

	setup := system.Setup{Surprised: encounter.Side(c.values["surprised"]), Sparring: c.flag("sparring"), Cramped: c.flag("cramped")}
	_, events, err := c.tx.StartFight(c.Place.Channel, roster, setup)
	if err != nil {
		return outcome{}, err
	}
	c.endScene()
	absent := narration.SayOfAll(sittingOut, func(who card.Text, n int) card.Text {
		return who + narration.Plural(n, " sits", " sit") + " this one out: unfit, or in another fight"
	})
	return outcome{events: slices.Concat([]encounter.Event{lineUp(roster), absent}, events), cards: c.briefing(foes)}, nil
}

// lineUp announces who is on each side.
func lineUp(roster crowd.Crowd) encounter.Event {
	return narration.Notice(func(view system.View) system.Passage {
		seen := crowd.Visible(view, roster)
		sides := card.Join([]card.Text{crowd.Name(seen.On(encounter.Party)), crowd.Name(seen.On(encounter.Foes))}, " *against* ")
		return system.Passage{Headline: "The fight begins", Lines: []card.Text{sides}}
	})
}

func endFight(c *call) (outcome, error) {
	fight := c.fight()
	// The end of the fight ends its effects, so how it stood is worded first.
	headline := card.Textf("The fight ends after %s", encounter.Count(fight.Scene.Turn().Round, "round"))
	standing := map[system.View][]card.Text{}
	for _, view := range []system.View{c.tx.PlayerView(), {GM: true}} {
		standing[view] = c.aftermath(crowd.Visible(view, fight.Roster), view)
	}
	summary := narration.Notice(func(view system.View) system.Passage {
		return system.Passage{Headline: headline, Lines: standing[view]}
	})
	c.endScene()
	rest := system.Tap{Label: "Pass a turn (10 minutes)", Command: "time", Options: map[string]string{"pass": "1 turn"}, Lasts: system.UntilChange}
	return outcome{events: append([]encounter.Event{summary}, slices.DeleteFunc(c.tx.EndFight(fight), isEffectEnded)...), taps: []system.Tap{rest}}, nil
}

// aftermath has a line for each of the party, and one for each way in which
// the foes ended up.
func (c *call) aftermath(roster crowd.Crowd, view system.View) (lines []card.Text) {
	for _, m := range roster.On(encounter.Party) {
		lines = append(lines, card.Join([]card.Text{card.Textf("**%s**", m.Self().Name), c.condition(m, view), c.system().Mending(m)}, " · "))
	}
	for foes := roster.On(encounter.Foes); foes != nil; {
		state := stateOf(foes[0])
		alike := foes.Where(func(m encounter.Member) bool { return stateOf(m) == state })
		lines = append(lines, card.Textf("Foes %s: %s", state, crowd.Name(alike)))
		foes = foes.Where(func(m encounter.Member) bool { return !alike.Has(m) })
	}
	return lines
}

func isEffectEnded(event encounter.Event) bool {
	_, ok := event.(encounter.EffectEnded)
	return ok
}

// endScene tells the characters who are in no fight that a scene is over, as
// one is whenever a fight starts or ends.
func (c *call) endScene() {
	for _, m := range c.tx.Bystanders() {
		c.tx.SceneOf(m).Pass(m, 0, true)
	}
}
