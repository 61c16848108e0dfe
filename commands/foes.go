package commands

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// muster makes the combatants that the option foes lists, and names them
// apart from the characters and from a roster.
func (c *call) muster(list string, roster []encounter.Member) (mustered crowd.Crowd, err error) {
	others := slices.Concat(roster, c.tx.Characters())
	for _, entry := range entriesOf(list) {
		copies, err := c.callUp(entry)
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
		return nil, fmt.Errorf("name some foes, as in %s", c.system().About().Foes)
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
func (c *call) callUp(entry string) (crowd.Crowd, error) {
	count, name := 0, entry
	if parts := counted.FindStringSubmatch(entry); parts != nil {
		count, _ = strconv.Atoi(parts[1]) // the pattern allows only digits
		if name = parts[2]; count < 1 || count > encounter.MaxCombatants {
			return nil, fmt.Errorf("a count must be from 1 to %d, the most combatants that a fight can hold", encounter.MaxCombatants)
		}
	}
	for _, spelling := range []string{name, strings.TrimSuffix(name, "s"), strings.TrimSuffix(name, "es")} {
		if saved, ok := c.tx.SavedFoe(spelling); ok {
			return c.read(saved.Line, count, encounter.Foes, c.dice)
		}
	}
	if strings.Contains(entry, ":") || c.system().Claims(entry) > 0 {
		return c.read(entry, 0, encounter.Foes, c.dice)
	}

	survivors, notSurvivors := crowd.Crowd(c.tx.Leavers(c.Place.Channel)).Where(crowd.Alive).Many(entry, crowd.Anyone)
	if notSurvivors == nil {
		return survivors, nil
	}
	if c.combatants().Exact(entry) != nil || c.combatants().Group(name) != nil {
		return nil, fmt.Errorf("%s is in this fight already: for more of them give the stat line again, or save it with /foe save", name)
	}
	saved, err := c.savedFoe(name)
	if err != nil {
		return nil, fmt.Errorf("%w; a new foe needs a stat line, as in %s", err, c.system().About().Foes)
	}
	return c.read(saved.Line, count, encounter.Foes, c.dice)
}

// read makes the combatants of a stat line under the game's rules.
func (c *call) read(line string, count int, side encounter.Side, source dice.Source) (crowd.Crowd, error) {
	if err := c.checkDialect(line); err != nil {
		return nil, err
	}
	return c.system().Read(line, count, side, source)
}

// briefing shows the GM the foes who have just come in.
func (c *call) briefing(foes crowd.Crowd) []card.Card {
	if foes == nil {
		return nil
	}
	return []card.Card{c.readings("Only you see these numbers", foes)}
}

// readings shows the caller how stat lines were read, notes and all. One of
// each group stands for its copies.
func (c *call) readings(title card.Text, members crowd.Crowd) card.Card {
	readings := card.Card{Title: title, Tone: card.Secret}
	for members != nil {
		copies := crowd.Crowd{members[0]}
		if group := members.Group(members[0].Self().Group); group != nil {
			copies = group
		}
		readings.Lines = append(readings.Lines, card.Code(c.system().StatLine(copies[0])), notesOf(copies[0]))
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

func (c *call) savedNames() []string {
	saved := c.tx.SavedFoes()
	list := make([]string, len(saved))
	for i, foe := range saved {
		list[i] = foe.Name
	}
	return list
}

func (c *call) savedFoe(typed string) (game.SavedFoe, error) {
	list := c.savedNames()
	at, err := names.Match("saved foe", typed, list)
	if err != nil {
		return game.SavedFoe{}, err
	}
	saved, _ := c.tx.SavedFoe(list[at])
	return saved, nil
}

// suggestFoes completes the last name of the list, and keeps its count.
func suggestFoes(c *call, typed string) []Suggestion {
	if !c.isGM() {
		return nil
	}
	before, last := "", typed
	if at := strings.LastIndex(typed, "|"); at >= 0 {
		before, last = typed[:at+1]+" ", strings.TrimSpace(typed[at+1:])
	}
	choices := c.savedNames()
	if parts := counted.FindStringSubmatch(last + " "); parts != nil {
		before, last = before+parts[1]+" ", parts[2]
	} else {
		choices = append(choices, crowd.Crowd(c.tx.Leavers(c.Place.Channel)).Where(crowd.Alive).Names()...)
	}
	found := matching(last, choices)
	for i, suggestion := range found {
		found[i] = Suggestion{Label: before + suggestion.Value, Value: before + suggestion.Value}
	}
	return found
}
