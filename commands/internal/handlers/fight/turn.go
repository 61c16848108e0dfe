package fight

import (
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func turnCommands() []call.Command {
	return []call.Command{{
		Name: "next", Summary: "End the turn", Example: "/next",
		Options: []call.Option{call.Choice("to", "Skip ahead: past the remaining declarations, or to the next round", "actions", "round").ForGM()},
		Needs:   call.NeedsFight,
		Run:     next,
	}, {
		Name: "fight initiative", Summary: "Set an initiative roll, or roll everyone again", Example: "/fight initiative who:party value:6",
		Options: []call.Option{
			call.Text("who", "Whose roll: a name, party or foes; by default everyone's").From(call.SuggestCombatants),
			call.Number("value", "The roll; by default it is rolled", -99, 99),
		},
		Needs: call.NeedsFight, GM: true,
		Run: setInitiative,
	}}
}

func next(c *call.Call) (call.Outcome, error) {
	fight := c.Fight()
	request := system.Next{To: c.Options["to"], GM: c.IsGM()}
	if !request.GM {
		if request.Own = c.Combatants().Where(c.Owns); request.Own == nil {
			return call.Outcome{}, errors.New("only whoever is up, or a GM, can end the turn")
		}
	}
	before := fight.Scene.Waiting()
	events, err := fight.Scene.Next(request)
	if err != nil || fight.Moved() {
		return call.Told(events, err)
	}

	// Part of a side is done, and the rest are still being waited for.
	waiting := fight.Scene.Waiting()
	done := crowd.Crowd(before).Where(func(m encounter.Member) bool { return !crowd.Crowd(waiting).Has(m) })
	return call.Told(append(events,
		narration.SayOfAll(done, func(who card.Text, n int) card.Text { return who + narration.Plural(n, " is done", " are done") }),
		narration.Notice(func(view system.View) system.Passage {
			if seen := crowd.Visible(view, waiting); seen != nil {
				return system.Passage{Lines: []card.Text{"Waiting on " + crowd.Name(seen)}}
			}
			return system.Passage{}
		}),
	), nil)
}

func setInitiative(c *call.Call) (call.Outcome, error) {
	var who crowd.Crowd
	var err error
	if c.Has("who") {
		if who, err = c.Pick("who", c.Combatants(), crowd.Anyone); err != nil {
			return call.Outcome{}, err
		}
	} else if c.Has("value") {
		return call.Outcome{}, fmt.Errorf("say whose roll is %d with the option who: a name, party or foes", c.Number("value"))
	}
	return call.Told(c.Fight().Scene.SetInitiative(who, crowd.SideNamed(c.Options["who"]), c.Optional("value")))
}
