package compat

import (
	"encoding/json"
	"slices"
	"testing"

	"fleshwound/commands/wire"
	"fleshwound/rules/rulebook"
)

// A sample is a command and two settings, for a test to change.
type sample struct {
	spec             wire.Spec
	dice, times, way wire.Option
	before, after    []wire.Option
	classes, rounds  rulebook.Setting
}

func newSample() sample {
	return sample{
		spec:    wire.Spec{Name: "roll", InDMs: true},
		dice:    wire.Option{Name: "dice", Required: true, Max: 200},
		times:   wire.Option{Name: "times", Kind: wire.IntegerOption, Min: 1, Max: 20},
		way:     wire.Option{Name: "way", Choices: []string{"high", "low"}},
		classes: rulebook.Setting{Name: "classes", List: true, Values: []rulebook.Value{{Name: "elf"}, {Name: "dwarf"}}},
		rounds:  rulebook.Setting{Name: "rounds", Min: 1, Max: 6},
	}
}

func (s sample) offer() offer {
	s.spec.Options = slices.Concat(s.before, []wire.Option{s.dice, s.times, s.way}, s.after)
	return offerOf([]wire.Spec{s.spec}, map[string][]rulebook.Setting{"game": {s.classes, s.rounds}})
}

func TestEachKindOfCommandOrSettingBreakIsFound(t *testing.T) {
	data, err := json.Marshal(newSample().offer())
	must(t, err)
	var released offer
	must(t, json.Unmarshal(data, &released))

	for want, change := range map[string]func(*sample){
		"/roll is gone":                                   func(s *sample) { s.spec.Name = "throw" },
		"/roll is now for GMs only":                       func(s *sample) { s.spec.GM = true },
		"/roll now works only in a server":                func(s *sample) { s.spec.InDMs = false },
		"/roll no longer has dice first":                  func(s *sample) { s.before = []wire.Option{{Name: "who"}} },
		"/roll now requires times":                        func(s *sample) { s.times.Required = true },
		"/roll now requires who":                          func(s *sample) { s.after = []wire.Option{{Name: "who", Required: true}} },
		"/roll option times is gone":                      func(s *sample) { s.times.Name = "count" },
		"/roll option times is of another kind":           func(s *sample) { s.times.Kind = wire.TextOption },
		"/roll option times is now for GMs only":          func(s *sample) { s.times.GM = true },
		"/roll option times narrowed from 1..20 to 2..20": func(s *sample) { s.times.Min = 2 },
		"/roll option times narrowed from 1..20 to 1..19": func(s *sample) { s.times.Max = 19 },
		"/roll option dice narrowed from 0..200 to 0..99": func(s *sample) { s.dice.Max = 99 },
		"/roll option dice now takes only its choices":    func(s *sample) { s.dice.Choices = []string{"d6"} },
		"/roll option way no longer takes low":            func(s *sample) { s.way.Choices = []string{"high"} },
		"setting game rounds is gone":                     func(s *sample) { s.rounds.Name = "turns" },
		"setting game rounds narrowed from 1..6 to 1..5":  func(s *sample) { s.rounds.Max = 5 },
		"setting game rounds now takes only its choices":  func(s *sample) { s.rounds.Values = s.classes.Values },
		"setting game classes no longer takes dwarf":      func(s *sample) { s.classes.Values = s.classes.Values[:1] },
		"setting game classes no longer takes a list":     func(s *sample) { s.classes.List = false },
	} {
		now := newSample()
		change(&now)
		expect(t, released.breaks(now.offer()), want)
	}
}

func TestTakingMoreIsNoBreak(t *testing.T) {
	was, now := newSample(), newSample()
	was.spec.GM, was.spec.InDMs, was.times.GM = true, false, true
	now.spec.Summary, now.after = "Roll dice", []wire.Option{{Name: "who", GM: true}}
	now.dice.Required, now.dice.Max, now.times.Min, now.way.Choices = false, 300, 0, nil
	now.rounds.Max, now.classes.Values = 10, append(now.classes.Values, rulebook.Value{Name: "thief"})
	expect(t, was.offer().breaks(now.offer()), "")
}
