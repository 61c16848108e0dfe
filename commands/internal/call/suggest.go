package call

import (
	"slices"
	"strings"

	"fleshwound/commands/internal/crowd"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// A Suggestion is one completion of an option being typed.
type Suggestion struct {
	Label, Value string
}

// Matching suggests the choices that start with what was typed, and then
// those that hold it.
func Matching(typed string, choices []string) []Suggestion {
	all := make([]Suggestion, len(choices))
	for i, choice := range choices {
		all[i] = Suggestion{Label: choice, Value: choice}
	}
	return Narrowed(typed, all)
}

// Narrowed is [Matching] for suggestions that have labels.
func Narrowed(typed string, all []Suggestion) []Suggestion {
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
		return Matching(typed, choices)
	}
	found := Matching(typed[at+1:], choices)
	for i, suggestion := range found {
		whole := typed[:at+1] + " " + suggestion.Value
		found[i] = Suggestion{Label: whole, Value: whole}
	}
	return found
}

// SuggestSeveral suggests from a crowd for an option that takes groups too.
func SuggestSeveral(typed string, among crowd.Crowd) []Suggestion {
	standing := among.Where(encounter.Standing)
	choices := slices.Concat(standing.Groups(), standing.Names(), among.Where(func(m encounter.Member) bool { return !encounter.Standing(m) }).Names())
	for _, side := range []encounter.Side{encounter.Party, encounter.Foes} {
		if len(among.On(side)) > 1 {
			choices = append(choices, string(side))
		}
	}
	return suggestListed(typed, ",", choices)
}

// SuggestActors suggests those whom the caller plays.
func SuggestActors(c *Call, typed string) []Suggestion {
	return SuggestSeveral(typed, c.Present().Where(func(m encounter.Member) bool { return c.RequireOwn(m) == nil }))
}

// SuggestPresent suggests the combatants and the characters.
func SuggestPresent(c *Call, typed string) []Suggestion { return SuggestSeveral(typed, c.Present()) }

// SuggestCombatants suggests those in the fight.
func SuggestCombatants(c *Call, typed string) []Suggestion {
	return SuggestSeveral(typed, c.Combatants())
}

// SuggestTargets suggests whom the likely attacker could aim at, enemies first.
func SuggestTargets(c *Call, typed string) []Suggestion {
	targets := c.Combatants().Where(crowd.Alive)
	if attacker := c.likelyActor(); attacker != nil {
		targets = c.TargetsOf(attacker)
	}
	choices := targets.Names()
	if c.IsGM() {
		choices = append(choices, string(encounter.Party))
	}
	return Matching(typed, choices)
}

// SuggestFrom suggests what the system has for an option, to suit the likely actor.
func SuggestFrom(name string) func(*Call, string) []Suggestion {
	return func(c *Call, typed string) []Suggestion {
		if c.Tx.Exists() {
			return Matching(typed, c.System().Suggest(name, c.likelyActor()))
		}
		var choices []string
		for _, ruleset := range c.Env.Games.Systems() {
			choices = append(choices, ruleset.Suggest(name, nil)...)
		}
		return Matching(typed, choices)
	}
}

// likelyActor is who would act if the command were sent now, or nil.
func (c *Call) likelyActor() encounter.Member {
	if actors, err := c.Actors(c.Present()); err == nil {
		return actors[0]
	}
	return nil
}
