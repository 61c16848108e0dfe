package commands

import (
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func turnCommands() []command {
	return []command{{
		name: "next", summary: "End the turn", example: "/next",
		options: []option{choice("to", "Skip ahead: past the remaining declarations, or to the next round", "actions", "round").forGM()},
		needs:   needsFight,
		run:     next,
	}, {
		name: "fight initiative", summary: "Set an initiative roll, or roll everyone again", example: "/fight initiative who:party value:6",
		options: []option{
			text("who", "Whose roll: a name, party or foes; by default everyone's").from(suggestCombatants),
			number("value", "The roll; by default it is rolled", -99, 99),
		},
		needs: needsFight, gm: true,
		run: setInitiative,
	}}
}

func next(c *call) (outcome, error) {
	fight := c.fight()
	request := system.Next{To: c.values["to"], GM: c.isGM()}
	if !request.GM {
		if request.Own = c.combatants().Where(c.owns); request.Own == nil {
			return outcome{}, errors.New("only whoever is up, or a GM, can end the turn")
		}
	}
	before := fight.Scene.Waiting()
	events, err := fight.Scene.Next(request)
	if err != nil || fight.Moved() {
		return told(events, err)
	}

	// Part of a side is done, and the rest are still being waited for.
	waiting := fight.Scene.Waiting()
	done := crowd.Crowd(before).Where(func(m encounter.Member) bool { return !crowd.Crowd(waiting).Has(m) })
	return told(append(events,
		narration.SayOfAll(done, func(who card.Text, n int) card.Text { return who + narration.Plural(n, " is done", " are done") }),
		narration.Notice(func(view system.View) system.Passage {
			if seen := crowd.Visible(view, waiting); seen != nil {
				return system.Passage{Lines: []card.Text{"Waiting on " + crowd.Name(seen)}}
			}
			return system.Passage{}
		}),
	), nil)
}

func setInitiative(c *call) (outcome, error) {
	var who crowd.Crowd
	var err error
	if c.has("who") {
		if who, err = c.pick("who", c.combatants(), crowd.Anyone); err != nil {
			return outcome{}, err
		}
	} else if c.has("value") {
		return outcome{}, fmt.Errorf("say whose roll is %d with the option who: a name, party or foes", c.number("value"))
	}
	return told(c.fight().Scene.SetInitiative(who, crowd.SideNamed(c.values["who"]), c.optional("value")))
}

// turnWords says whose move it is. A hidden combatant's is the GM's.
func (c *call) turnWords(fight *game.Fight, view system.View) card.Text {
	turn := fight.Scene.Turn()
	who := card.Plain(turn.Who.Name)
	switch {
	case turn.Who.Name == "":
		return card.Textf("Round %d: nobody can act", turn.Round)
	case !view.Sees(turn.Who):
		return card.Textf("Round %d: waiting on the GM", turn.Round)
	case turn.Who.ID == 0:
		return card.Textf("Round %d: the %s", turn.Round, map[encounter.Side]string{encounter.Party: "party acts", encounter.Foes: "foes act"}[turn.Who.Side])
	case turn.Phase == encounter.Declare:
		return card.Textf("Round %d: %s declares", turn.Round, who)
	}
	return card.Textf("Round %d: %s acts", turn.Round, who)
}

// nudge tells a GM privately that the turn is a hidden combatant's.
func (c *call) nudge(fight *game.Fight) []card.Card {
	if !fight.Scene.Turn().Who.Hidden || !c.isGM() {
		return nil
	}
	return []card.Card{{Title: c.turnWords(fight, c.view()), Lines: []card.Text{"Players see only that they are waiting on you."}, Tone: card.Secret}}
}

func nextTap() system.Tap { return system.Tap{Label: "Next", Command: "next", Lasts: system.ThisTurn} }

// turnRows returns the controls of the tracker and of a turn's announcement.
func (c *call) turnRows(fight *game.Fight) []card.Row {
	taps := fight.Scene.Taps(c.tx.PlayerView())
	if fight.Scene.Turn().Phase != encounter.Act {
		return []card.Row{c.row("", append(taps, nextTap()), fight)}
	}
	attack := system.Tap{Label: "Attack", Style: card.Primary, Command: "aim", Lasts: system.ThisTurn}
	party := crowd.Visible(c.tx.PlayerView(), fight.Scene.Waiting()).On(encounter.Party)
	return []card.Row{
		c.row("", append([]system.Tap{attack, nextTap()}, taps...), fight),
		c.row("Another weapon or maneuver", moveTaps(fight.Scene, party, ""), fight),
	}
}
