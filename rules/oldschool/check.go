package oldschool

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// The checks that are neither saves nor abilities.
const (
	Morale   = "morale"
	Reaction = "reaction"
	Surprise = "surprise"
)

// Checks lists what can be checked.
func Checks() []string {
	return slices.Concat(SaveNames(), AbilityNames(), []string{Morale, Reaction, Surprise})
}

// MatchCheck returns the one of [Checks] that typed names.
func MatchCheck(typed string) (string, error) {
	word := strings.TrimPrefix(strings.TrimPrefix(names.Fold(typed), "save "), "vs ")
	synonyms := map[string]string{
		"poison": "death", "petrify": "paralysis", "petrification": "paralysis", "strength": "STR", "intelligence": "INT",
		"wisdom": "WIS", "dexterity": "DEX", "constitution": "CON", "charisma": "CHA",
	}
	return pick("check", cmp.Or(synonyms[word], word), Checks())
}

// A Check is a test by each of Who.
type Check struct {
	// What is one of [Checks], as typed.
	What string
	Who  []*Character
	// Threshold replaces the number on the sheet, and needs no sheet.
	Threshold *int
	Modifier  int
}

func (c Check) against(sheet int) int {
	if c.Threshold != nil {
		return *c.Threshold
	}
	return sheet
}

// Check rolls a saving throw, an ability, morale, reaction or surprise.
func (f *Fight) Check(check Check) ([]encounter.Event, error) {
	what, err := MatchCheck(check.What)
	switch {
	case err != nil:
		return nil, err
	case what == Reaction:
		return []encounter.Event{f.reaction(check.Modifier)}, nil
	case what == Surprise:
		return f.surprise(check), nil
	case len(check.Who) == 0 && check.Threshold == nil:
		return nil, fmt.Errorf("say who checks %s, or give the number as threshold", what)
	case len(check.Who) == 0:
		check.Who = []*Character{{}}
	}
	if what == Morale {
		return f.morale(check)
	}
	var events []encounter.Event
	for _, c := range check.Who {
		if which := slices.Index(SaveNames(), what); which >= 0 {
			events = append(events, f.save(c, which, check))
		} else {
			events = append(events, f.ability(c, Ability(slices.Index(AbilityNames(), what)), check))
		}
	}
	return events, nil
}

// save is a d20 at or over the number.
func (f *Fight) save(c *Character, which int, check Check) Tested {
	face := f.source.Roll(20)
	e := Tested{Kind: SaveTest, What: SaveNames()[which], Who: c.Ref(), Faces: []int{face}, Modifier: check.Modifier}
	e.Total, e.Threshold = face+check.Modifier, check.against(f.rules.Saves(c)[which])
	e.Passed = e.Total >= e.Threshold
	return e
}

// ability is a d20 at or under the score.
func (f *Fight) ability(c *Character, a Ability, check Check) Tested {
	face := f.source.Roll(20)
	e := Tested{Kind: AbilityTest, What: AbilityNames()[a], Who: c.Ref(), Faces: []int{face}, Modifier: check.Modifier}
	e.Total, e.Threshold = face, check.against(c.Score(a))+check.Modifier
	e.Passed = e.Total <= e.Threshold
	return e
}

// The morale scores that need no roll.
const (
	neverFights = 2
	neverFails  = 12
)

// morale rolls once for each group of copies, leaving out those with no score.
func (f *Fight) morale(check Check) (events []encounter.Event, err error) {
	left := slices.DeleteFunc(slices.Clone(check.Who), func(c *Character) bool { return c.Morale == 0 && check.Threshold == nil })
	if len(left) == 0 {
		return nil, errors.New("nobody named has a morale score: choose who, or give the score as threshold")
	}
	for len(left) > 0 {
		first := left[0]
		var group []*Character
		left = slices.DeleteFunc(left, func(c *Character) bool {
			alike := c == first || c.Group != "" && c.Group == first.Group && c.Morale == first.Morale && c.Hidden == first.Hidden
			if alike {
				group = append(group, c)
			}
			return alike
		})
		events = append(events, f.groupMorale(group, check))
	}
	return events, nil
}

// groupMorale fails on 2d6 above the score. Those who have passed twice in a
// fight never fail.
func (f *Fight) groupMorale(group []*Character, check Check) Tested {
	e := Tested{Kind: MoraleTest, Who: group[0].Ref(), Threshold: check.against(group[0].Morale)}
	untried := slices.ContainsFunc(group, func(c *Character) bool { return c.Bout.MoralePasses < 2 })
	switch {
	case e.Threshold <= neverFights:
	case e.Threshold >= neverFails, !untried:
		e.Passed = true
	default:
		throw := dice.Simple{Count: 2, Sides: 6}.Roll(f.source)
		e.Faces, e.Total, e.Modifier, e.Threshold = throw.Faces, throw.Total, check.Modifier, e.Threshold+check.Modifier
		e.Passed = e.Total <= e.Threshold
	}
	for i, c := range group {
		if i > 0 {
			e.With = append(e.With, c.Ref())
		}
		if e.Passed && e.Faces != nil && f.Round > 0 {
			c.Bout.MoralePasses++
		}
	}
	return e
}

// moraleDue calls for morale at the foes' first death, and when half are down.
func (f *Fight) moraleDue() []encounter.Event {
	var foes, standing, dead int
	for _, c := range f.Roster {
		if c.Side != encounter.Foes {
			continue
		}
		if foes++; c.Dead {
			dead++
		} else if encounter.Standing(c) {
			standing++
		}
	}
	death, half := dead > 0 && !f.FirstDeath, 2*standing <= foes && !f.HalfDown
	if standing == 0 || !death && !half {
		return nil
	}
	f.FirstDeath, f.HalfDown = f.FirstDeath || death, f.HalfDown || half
	return []encounter.Event{MoraleDue{Half: half}}
}

func (f *Fight) reaction(modifier int) Reacted {
	throw := dice.Simple{Count: 2, Sides: 6, Bonus: modifier}.Roll(f.source)
	reactions := [...]string{"attacks", "hostile", "unsure", "indifferent", "friendly"}
	return Reacted{
		Faces: throw.Faces, Modifier: modifier, Total: throw.Total,
		Reaction: reactions[atLevel(throw.Total-1, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4)],
	}
}

// surprise is 1 or 2 on a d6, for the party and then the foes.
func (f *Fight) surprise(check Check) (events []encounter.Event) {
	for _, side := range []encounter.Side{encounter.Party, encounter.Foes} {
		face := f.source.Roll(6)
		events = append(events, SurpriseRolled{Who: side.Ref(), Face: face, Surprised: face+check.Modifier <= check.against(2)})
	}
	return events
}
