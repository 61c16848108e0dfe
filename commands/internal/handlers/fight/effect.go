package fight

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// maxEffects is how many effects one combatant can be under.
const maxEffects = 20

func effectCommands() []call.Command {
	targets := call.Text("target", "A name, a group, a list, party or foes").Required().From(call.SuggestActors)
	return []call.Command{{
		Name: "effect add", Summary: "Put a named, timed modifier or condition on someone",
		Example: "/effect add target:Brom name:Blessed rounds:6 attack:1",
		Options: []call.Option{
			targets,
			call.Text("name", "What to call it").Required().UpTo(call.MaxName),
			call.Number("rounds", "How long it lasts; 1 ends with this round", 1, 100_000),
			call.Text("until", "It ends when this combatant's next turn starts").From(call.SuggestCombatants),
			call.Modifier("attack", "Added to their attacks; positive helps").SecretOf("target"),
			call.Modifier("defense", "Added to their defense; positive helps").SecretOf("target"),
			call.Choice("status", "Takes their turns away: helpless (asleep, held) or fled", string(encounter.Helpless), string(encounter.Fled)),
		},
		Run: addEffect,
	}, {
		Name: "effect remove", Summary: "End an effect", Example: "/effect remove target:Brom name:Blessed",
		Options: []call.Option{targets, call.Text("name", "Which effect").Required().UpTo(call.MaxName).From(suggestEffects)},
		Run:     removeEffect,
	}}
}

// affected returns the call's targets, whom the caller must be allowed to play.
func affected(c *call.Call, keep func(encounter.Member) bool) (crowd.Crowd, error) {
	targets, err := c.Pick("target", c.Present(), keep)
	if err != nil {
		return nil, err
	}
	for _, m := range targets {
		c.Tx.FightOf(m) // its tracker and turn follow the effect
	}
	return targets, c.RequireOwn(targets...)
}

func addEffect(c *call.Call) (call.Outcome, error) {
	targets, err := affected(c, crowd.Exposed)
	if err != nil {
		return call.Outcome{}, err
	}
	effect := encounter.Effect{
		Name: c.Options["name"], Rounds: c.Number("rounds"),
		Attack: c.Number("attack"), Defense: c.Number("defense"), Condition: encounter.Condition(c.Options["status"]),
	}
	if c.Has("until") {
		if slices.ContainsFunc(targets, func(m encounter.Member) bool { return !c.Combatants().Has(m) }) {
			return call.Outcome{}, errors.New("the option until waits for a turn, so its target must be in this channel's fight: use rounds")
		}
		until, err := c.PickOne("until", c.Combatants())
		if err != nil {
			return call.Outcome{}, err
		}
		effect.Until = until.Self().ID
	}
	for _, m := range targets {
		self := m.Self()
		if self.Effects = append(slices.DeleteFunc(self.Effects, called(effect.Name)), effect); len(self.Effects) > maxEffects {
			return call.Outcome{}, fmt.Errorf("%s can be under at most %d effects: end one with /effect remove", self.Name, maxEffects)
		}
	}

	return call.Told([]encounter.Event{narration.Notice(func(view system.View) system.Passage {
		seen, known := crowd.Visible(view, targets), effect
		if seen == nil {
			return system.Passage{}
		}
		if slices.ContainsFunc(seen, func(m encounter.Member) bool { return !view.Knows(m.Self().Ref()) }) {
			known = encounter.Effect{Rounds: effect.Rounds, Until: effect.Until, Condition: effect.Condition}
		}
		return system.Passage{Headline: card.Textf("%s: %s", crowd.Name(seen), effect.Name), Lines: []card.Text{board.Effect(c, known, view)}}
	})}, nil)
}

func called(name string) func(encounter.Effect) bool {
	return func(effect encounter.Effect) bool { return names.Fold(effect.Name) == names.Fold(name) }
}

func effectsOn(members crowd.Crowd) (list []string) {
	for _, m := range members {
		for _, effect := range m.Self().Effects {
			if !slices.ContainsFunc(list, func(name string) bool { return called(name)(effect) }) {
				list = append(list, effect.Name)
			}
		}
	}
	return list
}

func removeEffect(c *call.Call) (call.Outcome, error) {
	targets, err := affected(c, crowd.Anyone)
	if err != nil {
		return call.Outcome{}, err
	}
	list := effectsOn(targets)
	at, err := names.Match("effect", c.Options["name"], list)
	if err != nil {
		return call.Outcome{}, err
	}
	targets = targets.Where(func(m encounter.Member) bool { return slices.ContainsFunc(m.Self().Effects, called(list[at])) })
	for _, m := range targets {
		m.Self().Effects = slices.DeleteFunc(m.Self().Effects, called(list[at]))
	}
	return call.Told([]encounter.Event{narration.SayOfAll(targets, func(who card.Text, _ int) card.Text { return card.Textf("%s ends for %s", list[at], who) })}, nil)
}

func suggestEffects(c *call.Call, typed string) []call.Suggestion {
	targets, err := c.Present().Many(c.Options["target"], crowd.Anyone)
	if err != nil {
		targets = c.Present()
	}
	return call.Matching(typed, effectsOn(targets))
}
