package commands

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// maxSuggestion is Discord's limit on a suggestion's label and value.
const maxSuggestion = 100

// Complete suggests values for the option being typed, from what the caller
// may know. It reads the last committed state, and never waits for a command.
func (s *Service) Complete(ctx context.Context, r Request, option string) []Suggestion {
	found, _ := s.complete(ctx, r, option) // a list has no way to show an error
	found = slices.DeleteFunc(found, func(s Suggestion) bool {
		return s.Value == "" || utf8.RuneCountInString(s.Value) > maxSuggestion
	})
	found = found[:min(len(found), card.MaxEntries)]
	for i := range found {
		found[i].Label = card.Shorten(found[i].Label, maxSuggestion)
	}
	return found
}

func (s *Service) complete(ctx context.Context, r Request, name string) (found []Suggestion, err error) {
	defer recoverFault(&err)
	cmd := s.commands[r.Command]
	if cmd == nil {
		return nil, nil
	}
	o, _ := cmd.option(name)
	typed := strings.TrimSpace(r.Options[name])
	if o.Choices != nil {
		return matching(typed, o.Choices), nil
	}
	if o.suggest == nil {
		return nil, nil
	}

	c := &call{ctx: ctx, service: s, Request: r, command: cmd, values: maps.Clone(r.Options), dice: dice.NewScript(nil, nil)}
	if err := c.open(true); err != nil {
		return nil, err
	}
	defer c.tx.Close()
	if cmd.gm && !c.isGM() && len(c.tx.GMs()) > 0 {
		return nil, nil
	}
	return o.suggest(c, typed), nil
}

// matching suggests the choices that start with what was typed, and then
// those that hold it.
func matching(typed string, choices []string) []Suggestion {
	all := make([]Suggestion, len(choices))
	for i, choice := range choices {
		all[i] = Suggestion{Label: choice, Value: choice}
	}
	return narrowed(typed, all)
}

func narrowed(typed string, all []Suggestion) []Suggestion {
	typed = names.Fold(typed)
	var starts, holds []Suggestion
	for _, suggestion := range all {
		if at := strings.Index(names.Fold(suggestion.Value), typed); at == 0 {
			starts = append(starts, suggestion)
		} else if at > 0 {
			holds = append(holds, suggestion)
		}
	}
	return append(starts, holds...)
}

// suggestListed completes the last item of a list, and keeps those before it.
func suggestListed(typed, separator string, choices []string) []Suggestion {
	at := strings.LastIndex(typed, separator)
	if at < 0 {
		return matching(typed, choices)
	}
	found := matching(typed[at+1:], choices)
	for i, suggestion := range found {
		whole := typed[:at+1] + " " + suggestion.Value
		found[i] = Suggestion{Label: whole, Value: whole}
	}
	return found
}

// suggestSeveral suggests from a crowd for an option that takes groups too.
func suggestSeveral(typed string, among crowd.Crowd) []Suggestion {
	standing := among.Where(encounter.Standing)
	choices := slices.Concat(standing.Groups(), standing.Names(), among.Where(func(m encounter.Member) bool { return !encounter.Standing(m) }).Names())
	for _, side := range []encounter.Side{encounter.Party, encounter.Foes} {
		if len(among.On(side)) > 1 {
			choices = append(choices, string(side))
		}
	}
	return suggestListed(typed, ",", choices)
}

func suggestActors(c *call, typed string) []Suggestion {
	return suggestSeveral(typed, c.present().Where(func(m encounter.Member) bool { return c.requireOwn(m) == nil }))
}

func suggestPresent(c *call, typed string) []Suggestion { return suggestSeveral(typed, c.present()) }

func suggestCombatants(c *call, typed string) []Suggestion {
	return suggestSeveral(typed, c.combatants())
}

// suggestTargets suggests whom the likely attacker could aim at, enemies first.
func suggestTargets(c *call, typed string) []Suggestion {
	targets := c.combatants().Where(crowd.Alive)
	if attacker := c.likelyActor(); attacker != nil {
		targets = c.targetsOf(attacker)
	}
	choices := targets.Names()
	if c.isGM() {
		choices = append(choices, string(encounter.Party))
	}
	return matching(typed, choices)
}

// suggestFrom suggests what the system has for an option, to suit the likely actor.
func suggestFrom(name string) func(*call, string) []Suggestion {
	return func(c *call, typed string) []Suggestion {
		if c.tx.Exists() {
			return matching(typed, c.system().Suggest(name, c.likelyActor()))
		}
		var choices []string
		for _, ruleset := range c.service.cache.Systems() {
			choices = append(choices, ruleset.Suggest(name, nil)...)
		}
		return matching(typed, choices)
	}
}

// likelyActor is who would act if the command were sent now, or nil.
func (c *call) likelyActor() encounter.Member {
	if actors, err := c.actors(c.present()); err == nil {
		return actors[0]
	}
	return nil
}
