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
	"fleshwound/rules/names"
)

// maxEffects is how many effects one combatant can be under.
const maxEffects = 20

func effectCommands() []command {
	targets := text("target", "A name, a group, a list, party or foes").required().from(suggestActors)
	return []command{{
		name: "effect add", summary: "Put a named, timed modifier or condition on someone",
		example: "/effect add target:Brom name:Blessed rounds:6 attack:1",
		options: []option{
			targets,
			text("name", "What to call it").required().upTo(maxName),
			number("rounds", "How long it lasts; 1 ends with this round", 1, 100_000),
			text("until", "It ends when this combatant's next turn starts").from(suggestCombatants),
			modifier("attack", "Added to their attacks; positive helps"),
			modifier("defense", "Added to their defense; positive helps"),
			choice("status", "Takes their turns away: helpless (asleep, held) or fled", string(encounter.Helpless), string(encounter.Fled)),
		},
		run: addEffect,
	}, {
		name: "effect remove", summary: "End an effect", example: "/effect remove target:Brom name:Blessed",
		options: []option{targets, text("name", "Which effect").required().upTo(maxName).from(suggestEffects)},
		run:     removeEffect,
	}}
}

// affected returns the call's targets, whom the caller must be allowed to play.
func (c *call) affected(keep func(encounter.Member) bool) (crowd.Crowd, error) {
	targets, err := c.pick("target", c.present(), keep)
	if err != nil {
		return nil, err
	}
	for _, m := range targets {
		c.tx.FightOf(m) // its tracker and turn follow the effect
	}
	return targets, c.requireOwn(targets...)
}

func addEffect(c *call) (outcome, error) {
	targets, err := c.affected(crowd.Exposed)
	if err != nil {
		return outcome{}, err
	}
	effect := encounter.Effect{
		Name: c.values["name"], Rounds: c.number("rounds"),
		Attack: c.number("attack"), Defense: c.number("defense"), Condition: encounter.Condition(c.values["status"]),
	}
	if c.has("until") {
		if slices.ContainsFunc(targets, func(m encounter.Member) bool { return !c.combatants().Has(m) }) {
			return outcome{}, errors.New("the option until waits for a turn, so its target must be in this channel's fight: use rounds")
		}
		until, err := c.pickOne("until", c.combatants())
		if err != nil {
			return outcome{}, err
		}
		effect.Until = until.Self().ID
	}
	for _, m := range targets {
		self := m.Self()
		if self.Effects = append(slices.DeleteFunc(self.Effects, called(effect.Name)), effect); len(self.Effects) > maxEffects {
			return outcome{}, fmt.Errorf("%s can be under at most %d effects: end one with /effect remove", self.Name, maxEffects)
		}
	}

	// What an effect does to a foe is one of its numbers.
	c.discreet = c.discreet || targets.On(encounter.Foes) != nil && (effect.Attack != 0 || effect.Defense != 0)
	return told([]encounter.Event{narration.Notice(func(view system.View) system.Passage {
		seen, known := crowd.Visible(view, targets), effect
		if seen == nil {
			return system.Passage{}
		}
		if slices.ContainsFunc(seen, func(m encounter.Member) bool { return !view.Knows(m.Self().Ref()) }) {
			known = encounter.Effect{Rounds: effect.Rounds, Until: effect.Until, Condition: effect.Condition}
		}
		return system.Passage{Headline: card.Textf("%s: %s", crowd.Name(seen), effect.Name), Lines: []card.Text{c.effectWords(known, view)}}
	})}, nil)
}

func called(name string) func(encounter.Effect) bool {
	return func(effect encounter.Effect) bool { return names.Fold(effect.Name) == names.Fold(name) }
}

// effectWords says what an effect does, and for how long.
func (c *call) effectWords(effect encounter.Effect, view system.View) card.Text {
	var does encounter.Modifiers
	does.Add("to attack", effect.Attack)
	does.Add("to defense", effect.Defense)
	parts := []card.Text{card.Plain(string(effect.Condition))}
	for _, m := range does {
		parts = append(parts, card.Textf("%+d %s", m.Value, m.Name))
	}
	if effect.Rounds > 0 {
		parts = append(parts, card.Textf("for %s", encounter.Count(effect.Rounds, "round")))
	}
	if until := c.tx.Member(effect.Until); until != nil && view.Sees(until.Self().Ref()) {
		parts = append(parts, card.Textf("until %s's next turn", until.Self().Name))
	} else if effect.Rounds == 0 {
		parts = append(parts, "until further notice")
	}
	return card.Join(parts, ", ")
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

func removeEffect(c *call) (outcome, error) {
	targets, err := c.affected(crowd.Anyone)
	if err != nil {
		return outcome{}, err
	}
	list := effectsOn(targets)
	at, err := names.Match("effect", c.values["name"], list)
	if err != nil {
		return outcome{}, err
	}
	targets = targets.Where(func(m encounter.Member) bool { return slices.ContainsFunc(m.Self().Effects, called(list[at])) })
	for _, m := range targets {
		m.Self().Effects = slices.DeleteFunc(m.Self().Effects, called(list[at]))
	}
	return told([]encounter.Event{narration.SayOfAll(targets, func(who card.Text, _ int) card.Text { return card.Textf("%s ends for %s", list[at], who) })}, nil)
}

func suggestEffects(c *call, typed string) []Suggestion {
	targets, err := c.present().Many(c.values["target"], crowd.Anyone)
	if err != nil {
		targets = c.present()
	}
	return matching(typed, effectsOn(targets))
}
