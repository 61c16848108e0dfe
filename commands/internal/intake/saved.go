package intake

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// maxTrials is how many readings one command may spend on mending saved lines.
// An item takes up to three.
const maxTrials = 250

// Reads reports whether a line makes a foe. The trial spends none of the game's dice.
func Reads(c *call.Call, line string) bool {
	_, err := c.System().Read(line, 1, encounter.Foes, dice.NewRandom([32]byte{}))
	return err == nil
}

// ReadSaved makes copies of a saved foe. The rules or the reader may have changed
// since its line was taken, so items that are refused now become notes.
func ReadSaved(c *call.Call, foe game.SavedFoe, count int) (crowd.Crowd, error) {
	copies, err := read(c, foe.Line, count, encounter.Foes, c.Dice)
	if err == nil || Reads(c, foe.Line) {
		return copies, err
	}
	line, refused := mend(c, foe)
	if line == "" {
		return nil, fmt.Errorf("the line saved for %s, which /foe show gives, must be changed and saved again: %w", foe.Name, err)
	}
	for _, item := range refused {
		doubt(c, foe.Name, fmt.Sprintf("“%s” does not read with the rest of its saved line, so it is only a note.", item))
	}
	copies, err = read(c, line, count, encounter.Foes, c.Dice)
	for _, m := range copies {
		if m.Self().Name == standIn {
			m.Self().Name = foe.Name
		}
	}
	return copies, err
}

// SampleSaved makes one of a foe that comes back from an export, on dice that count
// for nothing. If only part of its line reads now, it raises a doubt and makes none.
func SampleSaved(c *call.Call, foe game.SavedFoe) (encounter.Member, error) {
	copies, err := read(c, foe.Line, 1, encounter.Foes, c.Env.Dice)
	if err == nil {
		return copies[0], nil
	}
	if converter, ok := c.System().(system.Converter); ok {
		if _, taps := converter.Remedy(err); taps != nil {
			return nil, err
		}
	}
	head, items := partsOf(c, foe)
	if foe.Name == "" || utf8.RuneCountInString(foe.Line) > call.MaxStatLine ||
		!slices.ContainsFunc(items, func(item string) bool { return Reads(c, head+item) }) {
		return nil, err
	}
	doubt(c, foe.Name, "its line is saved as it stands, and what does not read will be only a note: "+card.Shorten(err.Error(), longestReason))
	return nil, nil
}

const longestReason = 200

// afterName is the rest of a head: a count, or the end of bold type.
var afterName = regexp.MustCompile(`^(?: ?(?:[x×] ?\d+|\([x×]?\d+\)|[*_]+))+ ?:`)

// partsOf splits a saved line after its name. Another stands in for a name that no
// longer reads as one.
func partsOf(c *call.Call, foe game.SavedFoe) (head string, items []string) {
	count, list, _ := strings.Cut(foe.Line, foe.Name)
	after := afterName.FindString(list)
	head = count + foe.Name + cmp.Or(after, ":") + " "
	if read, _ := c.System().Heading(head); read == "" {
		head = standIn + ": "
	}
	return head, itemsOf(list[len(after):])
}

const standIn = "Someone"

// mend builds a line up again from the items that read together, and makes notes
// of the others. Of two that clash, a labeled figure wins, and then the first.
// The line is empty if it is past mending.
func mend(c *call.Call, foe game.SavedFoe) (line string, refused []string) {
	head, items := partsOf(c, foe)
	if c.Trials += 3 * len(items); c.Trials > maxTrials {
		return "", nil
	}
	var labeled, others []int
	for i, item := range items {
		if strings.IndexFunc(item, unicode.IsLetter) == 0 && c.System().Claims(head+item) > 0 {
			labeled = append(labeled, i)
		} else {
			others = append(others, i)
		}
	}
	order := slices.Concat(labeled, others)

	kept := make([]string, len(items))
	written := func() string {
		return head + strings.Join(slices.DeleteFunc(slices.Clone(kept), func(item string) bool { return item == "" }), ", ")
	}
	keep := func(i int) bool {
		if kept[i] = items[i]; !Reads(c, written()) {
			kept[i] = ""
		}
		return kept[i] != ""
	}
	if !slices.ContainsFunc(order, keep) { // one item must stand alone, as hit dice do
		return "", nil
	}
	notes := ""
	for _, i := range order {
		if !keep(i) {
			refused, notes = append(refused, items[i]), notes+", note ("+items[i]+")"
		}
	}
	return written() + notes, refused
}

// itemsOf splits what follows a name at the commas and semicolons outside brackets.
func itemsOf(list string) (items []string) {
	list = strings.Trim(list, ":,;. ")
	if strings.HasPrefix(list, "(") && strings.HasSuffix(list, ")") {
		list = list[1 : len(list)-1]
	}
	depth, start := 0, 0
	for i, r := range list + "," {
		switch {
		case r == '(', r == '[':
			depth++
		case r == ')', r == ']':
			depth--
		case depth == 0 && (r == ',' || r == ';'):
			if item := strings.TrimSpace(list[start:i]); item != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}
