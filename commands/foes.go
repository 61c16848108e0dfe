package commands

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// muster makes the combatants that the option foes lists, and names them
// apart from the characters and from a roster.
func muster(c *call.Call, list string, roster []encounter.Member) (mustered crowd.Crowd, err error) {
	others := slices.Concat(roster, c.Tx.Characters())
	for _, entry := range entriesOf(list) {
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

func entriesOf(list string) (entries []string) {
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
	saved, err := savedFoe(c, name)
	if err != nil {
		return nil, fmt.Errorf("%w; a new foe needs a stat line, as in %s", err, c.System().About().Foes)
	}
	return c.ReadStats(saved.Line, count, encounter.Foes, c.Dice)
}

// briefing shows the GM the foes who have just come in.
func briefing(c *call.Call, foes crowd.Crowd) []card.Card {
	if foes == nil {
		return nil
	}
	return []card.Card{readings(c, "Only you see these numbers", foes)}
}

// readings shows the caller how stat lines were read, notes and all. One of
// each group stands for its copies.
func readings(c *call.Call, title card.Text, members crowd.Crowd) card.Card {
	readings := card.Card{Title: title, Tone: card.Secret}
	for members != nil {
		copies := crowd.Crowd{members[0]}
		if group := members.Group(members[0].Self().Group); group != nil {
			copies = group
		}
		readings.Lines = append(readings.Lines, card.Code(c.System().StatLine(copies[0])), notesOf(copies[0]))
		if len(copies) > 1 {
			readings.Lines = append(readings.Lines, card.Textf("-# That is the first of %s; `/fight status` has them all.", crowd.Name(copies)))
		}
		members = members.Where(func(m encounter.Member) bool { return !copies.Has(m) })
	}
	return readings
}

// notesOf lists what a stat line held that the rules make no use of.
func notesOf(m encounter.Member) card.Text {
	if len(m.Self().Notes) == 0 {
		return ""
	}
	return card.Textf("-# Kept as notes, with no effect on the rules: %s", strings.Join(m.Self().Notes, "; "))
}

func savedNames(c *call.Call) []string {
	saved := c.Tx.SavedFoes()
	list := make([]string, len(saved))
	for i, foe := range saved {
		list[i] = foe.Name
	}
	return list
}

func savedFoe(c *call.Call, typed string) (game.SavedFoe, error) {
	list := savedNames(c)
	at, err := names.Match("saved foe", typed, list)
	if err != nil {
		return game.SavedFoe{}, err
	}
	saved, _ := c.Tx.SavedFoe(list[at])
	return saved, nil
}

// suggestFoes completes the last name of the list, and keeps its count.
func suggestFoes(c *call.Call, typed string) []call.Suggestion {
	if !c.IsGM() {
		return nil
	}
	before, last := "", typed
	if at := strings.LastIndex(typed, "|"); at >= 0 {
		before, last = typed[:at+1]+" ", strings.TrimSpace(typed[at+1:])
	}
	choices := savedNames(c)
	if parts := counted.FindStringSubmatch(last + " "); parts != nil {
		before, last = before+parts[1]+" ", parts[2]
	} else {
		choices = append(choices, crowd.Crowd(c.Tx.Leavers(c.Place.Channel)).Where(crowd.Alive).Names()...)
	}
	found := call.Matching(last, choices)
	for i, suggestion := range found {
		found[i] = call.Suggestion{Label: before + suggestion.Value, Value: before + suggestion.Value}
	}
	return found
}
