package foes

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/names"
)

// A Known foe is one that can be called up by name: saved, or else built in.
type Known struct {
	game.SavedFoe
	BuiltIn bool
}

func builtIn(c *call.Call) []system.BuiltInFoe {
	if !c.Tx.Exists() {
		return nil
	}
	return c.System().BuiltInFoes()
}

// BuiltInNames lists the system's own foes, except those that a saved foe replaces.
func BuiltInNames(c *call.Call) (list []string) {
	for _, foe := range builtIn(c) {
		if _, replaced := savedAs(c, foe.Name); !replaced {
			list = append(list, foe.Name)
		}
	}
	return list
}

// Find returns the known foe that was typed, in full or cut short.
func Find(c *call.Call, typed string) (Known, error) {
	if foe, ok := named(c, typed); ok {
		return foe, nil
	}
	// The GM's own names come first, so that no built-in one makes a short form ambiguous.
	saved := SavedNames(c)
	if foe, err := Saved(c, typed); err == nil {
		return Known{SavedFoe: foe}, nil
	}
	all := knownNames(c)
	at, err := names.Match("foe", typed, all)
	if err != nil || slices.ContainsFunc(saved, startsWith(typed)) || !startsWith(typed)(all[at]) { // a Dog is not a Blink Dog
		return Known{}, notKnown(c, typed)
	}
	foe, _ := named(c, all[at])
	return foe, nil
}

// notKnown refuses a name, in whole sentences, with those that it may stand for.
func notKnown(c *call.Call, typed string) error {
	all := knownNames(c)
	likely := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return !strings.Contains(" "+names.Fold(name), " "+names.Fold(typed)) })
	if near, ok := names.Nearest(typed, all); ok && len(likely) == 0 {
		likely = []string{near}
	}
	hint := ": /foe list names those that there are."
	if len(likely) > 0 {
		hint = "; did you mean " + names.List(likely, "or") + "?"
	} else if len(all) == 0 {
		hint = ": this game has saved none, and its rules have none built in."
	}
	return fmt.Errorf("there is no such foe as “%s”%s", card.Shorten(typed, call.MaxName), hint)
}

func startsWith(typed string) func(string) bool {
	return func(name string) bool { return strings.HasPrefix(names.Fold(name), names.Fold(typed)) }
}

// named returns the known foe whose whole name was typed, as one or as many.
func named(c *call.Call, typed string) (Known, bool) {
	if foe, ok := savedAs(c, typed); ok {
		return Known{SavedFoe: foe}, true
	}
	var wanted []string
	for _, spelling := range spellings(uninverted(typed)) {
		wanted = append(wanted, closedUp(spelling))
	}
	for _, foe := range builtIn(c) {
		if slices.Contains(wanted, closedUp(foe.Name)) {
			if saved, replaced := savedAs(c, foe.Name); replaced {
				return Known{SavedFoe: saved}, true
			}
			return Known{SavedFoe: game.SavedFoe{Name: foe.Name, Line: foe.Line}, BuiltIn: true}, true
		}
	}
	return Known{}, false
}

// savedAs returns the foe saved under a name, its singular or its plural.
func savedAs(c *call.Call, name string) (game.SavedFoe, bool) {
	for _, spelling := range spellings(name) {
		if foe, ok := c.Tx.SavedFoe(spelling); ok {
			return foe, true
		}
	}
	return game.SavedFoe{}, false
}

// spellings lists a name, then what it may be the plural of, then what may be its plural.
func spellings(name string) []string {
	name = names.Fold(name)
	singulars, plurals := []string{name}, []string(nil)
	for _, ending := range []struct{ one, many string }{
		{"", "s"}, {"", "es"}, {"y", "ies"}, {"f", "ves"}, {"man", "men"}, {"ops", "opes"}, {"us", "i"}, {"a", "ae"},
	} {
		if stem, ok := strings.CutSuffix(name, ending.many); ok {
			singulars = append(singulars, stem+ending.one)
		}
		if stem, ok := strings.CutSuffix(name, ending.one); ok {
			plurals = append(plurals, stem+ending.many)
		}
	}
	return append(singulars, plurals...)
}

// uninverted turns an index's "Rat, Giant" into "Giant Rat".
func uninverted(name string) string {
	kind, sort, _ := strings.Cut(name, ",")
	return sort + " " + kind
}

// closedUp is the form in which Owlbear and Owl Bear are equal.
func closedUp(name string) string { return strings.ReplaceAll(names.Fold(name), " ", "") }
