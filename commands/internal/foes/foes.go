// Package foes turns a typed list of foes into combatants: stat lines, saved
// names and survivors of the last fight.
package foes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/encounter"
)

// Muster makes the combatants that the option foes lists, and names them
// apart from the characters and from a roster.
func Muster(c *call.Call, list string, roster []encounter.Member) (mustered crowd.Crowd, err error) {
	others := slices.Concat(roster, c.Tx.Characters())
	for _, entry := range Entries(list) {
		copies, err := callUp(c, entry)
		if err != nil {
			return nil, err
		}
		if copies = copies.Where(func(m encounter.Member) bool { return !mustered.Has(m) }); copies == nil {
			continue
		}
		if copies[0].Self().ID == 0 {
			game.Number(copies, append(others, mustered...))
			mustered = append(mustered, copies...)
		} else {
			for _, survivor := range copies {
				game.Number([]encounter.Member{survivor}, append(others, mustered...))
				mustered = append(mustered, survivor)
			}
		}
		if len(mustered) > encounter.MaxCombatants {
			break // the fight will refuse them, and nothing more need be rolled
		}
	}
	if list != "" && mustered == nil {
		return nil, fmt.Errorf("name some foes, as in %s", c.System().About().Foes)
	}
	return mustered, nil
}

// Entries splits a list at its bars.
func Entries(list string) (entries []string) {
	for entry := range strings.SplitSeq(list, "|") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

var counted = regexp.MustCompile(`^(\d{1,9})\s*[x×]?\s+(.*)$`)

// callUp reads one entry: a saved name, survivors of the last fight, or a
// stat line.
func callUp(c *call.Call, entry string) (crowd.Crowd, error) {
	count, name := 0, entry
	if parts := counted.FindStringSubmatch(entry); parts != nil {
		count, _ = strconv.Atoi(parts[1]) // the pattern allows only digits
		if name = parts[2]; count < 1 || count > encounter.MaxCombatants {
			return nil, fmt.Errorf("a count must be from 1 to %d, the most combatants that a fight can hold", encounter.MaxCombatants)
		}
	}
	for _, spelling := range []string{name, strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "es")} {
		if saved, ok := c.Tx.SavedFoe(spelling); ok {
			return c.ReadStats(saved.Line, count, encounter.Foes, c.Dice)
		}
	}
	if strings.Contains(entry, ":") || c.System().Claims(entry) > 0 {
		return c.ReadStats(entry, 0, encounter.Foes, c.Dice)
	}

	survivors, notSurvivors := crowd.Crowd(c.Tx.Leavers(c.Place.Channel)).Where(crowd.Alive).Many(entry, crowd.Anyone)
	if notSurvivors == nil {
		return survivors, nil
	}
	if c.Combatants().Exact(entry) != nil || c.Combatants().Group(name) != nil {
		return nil, fmt.Errorf("%s is in this fight already: for more of them give the stat line again, or save it with /foe save", name)
	}
	saved, err := Saved(c, name)
	if err != nil {
		return nil, fmt.Errorf("%w; a new foe needs a stat line, as in %s", err, c.System().About().Foes)
	}
	return c.ReadStats(saved.Line, count, encounter.Foes, c.Dice)
}
