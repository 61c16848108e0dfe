package sheetfile

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A line is one line of a text that is not blank.
type line struct {
	number int
	text   string
	// apart says that a blank line or a rule comes before it, or nothing does.
	apart bool
	// whole is the line as the file has it.
	whole string
}

func (l line) where() string { return fmt.Sprintf("line %d", l.number) }

// forumTag is BBCode, as on a sheet copied from a forum.
var forumTag = regexp.MustCompile(`(?i)\[/?[biu]\]`)

func linesOf(text string) (lines []line) {
	number, apart := 0, true
	for raw := range strings.Lines(text) {
		number++
		whole := strings.TrimSpace(raw)
		if isUnstated(raw) {
			lines = append(lines, line{number, whole, apart, whole})
			continue
		}
		if len(raw) <= maxCell && strings.Contains(raw, "[/") {
			raw = forumTag.ReplaceAllString(raw, "")
		}
		switch raw = plainSpaces(raw); {
		case strings.Trim(raw, "-=_*") == "":
			apart = true
		case strings.Trim(raw, "-:| ") != "": // which leaves out the rule of a Markdown table
			lines, apart = append(lines, line{number, raw, apart, whole}), false
		}
	}
	return lines
}

// plainSpaces makes one ordinary space of every run of any kind, as pages of
// the web have them. Tabs stay, since they part a label from its value.
func plainSpaces(text string) string {
	if len(text) > maxCell {
		return strings.TrimSpace(text) // it is too long to be a stat line, and not worth a copy
	}
	space := func(r rune) bool { return unicode.Is(unicode.Zs, r) || r == '\u200b' || r == '\ufeff' }
	return strings.TrimSpace(strings.Join(strings.FieldsFunc(text, space), " "))
}

// lines reads a stat line from each line but the headings.
func (r *reader) lines(lines []line) error {
	for i, l := range lines {
		if isUnstated(l.text) {
			if err := r.attach(l); err != nil {
				return err
			}
			continue
		}
		if strings.HasPrefix(l.text, "# ") && !strings.Contains(l.text, ":") {
			continue
		}
		if i == 0 && len(lines) > 1 && lines[1].apart && isTitle(l.text) && !strings.ContainsAny(l.text, "0123456789,:") && isWhole(lines[1].text) {
			r.preface = l.where() // the file's own title
			continue
		}
		if r.tidy {
			l.text = l.whole // in an export, what looks like markup was saved so
		}
		if err := r.add(l.where(), r.lineRow(l.text), nil); err != nil {
			return err
		}
	}
	return nil
}

// lineRow knows the name in "1 3 Fingers: ...", which is how [Write] keeps
// such a character from being three.
func (r *reader) lineRow(text string) Row {
	row := Row{Line: text}
	if r.tidy {
		row.Layout = Tidy
	}
	if rest, ok := strings.CutPrefix(text, "1 "); ok && !r.foes && typedCount.MatchString(rest) {
		if called, _, ok := strings.Cut(rest, ": "); ok {
			row.Name = called
		}
	}
	return row
}

// opening returns as much of a line as it takes to tell its kind.
func opening(text string) string {
	const enough = 160
	return text[:min(len(text), enough)]
}

// cutLabel splits a text that opens with a field's label: one with a colon or
// a figure after it, or a label of attacks or saves, whose value may be words.
func cutLabel(text string) (f field, value string) {
	const longestLabel = 24
	var key []byte
	for i := range min(len(text), longestLabel) {
		switch b := text[i] | ' '; { // in lower case
		case 'a' <= b && b <= 'z', text[i] == '0' && string(key) == "thac":
			key = append(key, b)
		case strings.IndexByte(" ._/#", text[i]) >= 0:
			continue
		default:
			return f, value
		}
		if i+1 < len(text) && strings.IndexByte(" .:=\t0123456789+-", text[i+1]) < 0 {
			continue
		}
		found := fieldOf(strings.ReplaceAll(string(key), "armour", "armor"))
		rest := strings.TrimLeft(text[i+1:], " .\t")
		if after := strings.TrimLeft(rest, ":= \t"); found != unknown && (after != rest || found.isFigure() && startsFigure(rest) || found == saves && rest != "") {
			f, value = found, after
		}
	}
	return f, value
}

func labelOf(text string) field {
	f, _ := cutLabel(text)
	return f
}

func startsFigure(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, "+-−–d"))
	return unicode.IsNumber(first)
}

// opensFigures reports whether a text starts like "AC 6" or "Hit Dice: 2".
func opensFigures(text string) bool {
	f, value := cutLabel(text)
	return f.isFigure() && startsFigure(value)
}

// ranked starts like "Fighter 3, " or "Melee 2/+1".
var ranked = regexp.MustCompile(`^[\pL-]+(?: [\pL-]+)?:? [+-]?\d+(?:/[+-]?\d+)?(?:[,;]|$)`)

// headed reports whether a text is a name, a colon and then figures, as
// "Level 2: HD 2" is and "Save as: Fighter 1" is not.
func headed(text string) bool {
	head, rest, ok := strings.Cut(opening(text), ":")
	if rest = strings.TrimLeft(rest, " (["); !ok || startsFigure(rest) {
		return false
	}
	if f, value := cutLabel(head + ":"); f != unknown && value == "" { // a label, unless it is someone's name
		return opensFigures(rest) && f != stats && f != attacks
	}
	return opensFigures(rest) || !strings.Contains(head, ",") && ranked.MatchString(rest) && !isAside(keyOf(head))
}

// isWhole reports whether a line has both a name and figures.
func isWhole(text string) bool {
	if headed(text) {
		return true
	}
	if labelOf(text) != unknown {
		return false
	}
	// "Goblin AC 6, HD 1" or "Goblin (AC 6, HD 1)", but no sentence that mentions an AC.
	const longestName, mostWords = 5, 16
	text = opening(text)
	for i, words, figures := 0, 1, 0; i < len(text) && words <= mostWords && (figures > 0 || text[i] != ':' && words <= longestName); i++ {
		if text[i] != ' ' {
			continue
		}
		words++
		rest := strings.TrimLeft(text[i+1:], "([")
		if f := labelOf(rest); (f == armorClass || f == ascendingAC || f == hitDice || f == hitPoints) && opensFigures(rest) {
			if figures++; figures == 2 {
				return true
			}
		}
	}
	return false
}

// isAside reports whether a block may have a line under this heading that
// looks like someone's own, as "Movement: Fly 12" does.
func isAside(key string) bool {
	switch key {
	case "move", "movement", "mv", "speed", "treasure", "treasuretype", "noappearing", "numberappearing",
		"special", "specialattacks", "specialdefenses", "spells", "languages", "size":
		return true
	}
	return false
}
