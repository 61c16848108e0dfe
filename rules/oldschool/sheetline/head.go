package sheetline

import (
	"errors"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleshwound/rules/internal/scan"
	"fleshwound/rules/internal/statline"
)

var errNoHead = errors.New("a stat line starts with a name and a colon")

// splitLine separates the head of a line from its list of items. The head is
// what follows the label Name. Otherwise it ends at a colon, at a bracket that
// holds the figures, or where the figures start.
func splitLine(line string) (head, list string, err error) {
	if head, list, ok := labeledName(line); ok {
		return head, list, nil
	}
	for _, at := range scan.Outside(line, "([: ") {
		before, after := line[:at], line[at+1:]
		switch line[at] {
		case ':':
			if inDescription(before, strings.TrimSpace(after)) || inRoom(strings.TrimSpace(after)) {
				continue
			}
			list = strings.TrimSpace(after)
			if scan.Opens(list, "(", "[") && opensStats(list[1:]) {
				list = unwrap(list)
			}
			return before, list, nil
		case ' ':
			if opensBlock(after) {
				return strings.TrimRight(before, ",;-/ "), after, nil
			}
			if name, ok := plainWords(before, after); ok {
				return name, after, nil
			}
		default:
			inside, rest, _ := scan.Bracketed(line[at:])
			if first := scan.UpTo(inside, ",;"); opensStats(after) || first != inside && labelLast(first) && !scan.Opens(rest, ":") {
				if s := scan.From(rest); scanTimes(&s) > 0 && (s.Done() || s.Left() == ".") { // "Bandit (HD 1) x 8"
					return strings.TrimSpace(before) + " " + strings.TrimRight(rest, "."), inside, nil
				}
				return before, unwrap(line[at:]), nil
			}
		}
	}
	return "", "", errNoHead
}

// inDescription reports whether a colon is in the middle of a sentence that ends before the figures.
func inDescription(before, after string) bool {
	if strings.Count(before, " ") < 4 || !scan.StartsWith(after, unicode.IsLower) || opensStats(after) {
		return false
	}
	figures := nextLabel(after)
	return figures < len(after) && endsSentence(after, figures-2)
}

// inRoom reports whether what follows a colon is a name with all its figures in
// brackets, as after "Area 4:".
func inRoom(after string) bool {
	name, inside, rest, _ := scan.CutBrackets(after)
	if strings.ContainsAny(name, ",;:") || name == "" || labeled(name).field != "" || opensStats(name) ||
		!opensStats(inside) || factsOf(strings.TrimLeft(rest, ".,; ")) != nil {
		return false
	}
	figures, _ := entries(inside) // the brackets pair
	return !scan.Opens(rest, ",", ";") && slices.ContainsFunc(figures, func(e entry) bool {
		return e.stat() && (e.field == hdField || e.field == hpField)
	})
}

// labeledName finds the name in "Name: Tam Class: Thief", or further on among such labels.
func labeledName(line string) (name, list string, ok bool) {
	for _, at := range append([]int{0}, scan.WordStarts(line)...) {
		s := scan.From(line[at:])
		role := at == 0 && scan.Opens(line, "character:", "monster:") // these are names too, unless more labels follow
		named := s.Take("name", "character name") || role && s.Take("character", "monster")
		if !named || !s.Take(":") ||
			role && (!scan.StartsWith(s.Left(), unicode.IsUpper) || scan.UpTo(s.Rest, ":") == s.Rest || labeled(s.Left()).field != "") ||
			at > 0 && !labeled(line).colon && !scan.Opens(line, "layout:") {
			continue
		}
		value := s.Left()
		name = scan.UpTo(value, ";")
		for _, start := range scan.WordStarts(name) {
			if word := scan.UpTo(name[start:], " "); opensBlock(value[start:]) || strings.HasSuffix(word, ":") ||
				strings.HasSuffix(name[:start], ", ") && opensStats(name[start:]) {
				name = name[:start]
				break
			}
		}
		return strings.Trim(name, `, "`), line[:at] + value[len(name):], name != "" && !opensStats(value)
	}
	return "", "", false
}

// opensStats reports whether text starts with an item that a name would not have.
func opensStats(text string) bool {
	first := scan.UpTo(strings.TrimSpace(text), ",;")
	first = first[:append(scan.Outside("("+first, ")]"), len(first)+1)[0]-1]
	e := labeled(first)
	t, isClass := parseTraining(first, false)
	closed := strings.HasPrefix(strings.TrimSpace(text), first+")")
	return e.stat() || e.field == asideField && !closed || isClass && (t.Level > 0 || !closed)
}

const alignments = "L N C LG LN LE NG NE CG CN CE lawful neutral chaotic"

// opensBlock reports whether text starts with a label that can be a block's first.
func opensBlock(text string) bool {
	e := labeled(text)
	switch {
	case e.field == "", e.field == proseField, e.field == gearField,
		scan.AllDigits(scan.UpTo(e.value, ":")) && strings.Contains(e.value, ":"): // a name such as "Test AC 2"
		return false
	case e.colon && e.label == "AL" && scan.WordIn(scan.UpTo(e.value, ",; "), alignments):
		return true
	case e.colon:
		return scan.StartsNumber(e.value) && !opensStats(e.value) && !numberFirst().MatchString(scan.UpTo(e.value, ",;")) ||
			(e.field == classField || !opensStats(e.value)) && strings.Contains(scan.UpTo(e.value, ",;"), ":") ||
			strings.Contains(e.label, " ") && e.counts() && !opensStats(e.value)
	case e.fact() == acField, e.field == hdField, e.field == hpField:
		next := labeled(strings.TrimLeft(text[len(scan.UpTo(text, ",;:")):], ",; "))
		return scan.StartsNumber(e.value) || e.prominent() && (strings.Contains(e.label, " ") || next.stat())
	}
	opening := scan.WordIn(e.label, "frequency climate/terrain alignment") ||
		scan.Opens(e.label, "no.", "movement", "MV") && scan.StartsNumber(e.value)
	return opening && e.prominent() && nextLabel(e.value) < len(scan.UpTo(e.value, ":"))
}

// plainWords returns the name in "Hew, level 3 fighter" or "Hew is a 3rd level fighter with 14 hp".
func plainWords(before, after string) (name string, ok bool) {
	if utf8.RuneCountInString(before) > 2*statline.MaxName {
		return "", false
	}
	item := scan.UpTo(after, ",;:")
	more := after[len(item):]
	if scan.Opens(more, ":") && bareLabel(scan.LastWord(item)) == "" || len(item) > statline.MaxName*2 {
		return "", false // a colon will end the name
	}
	found, _ := entries(item + more[:min(len(more), 1)]) // a stray bracket is refused later
	if len(found) == 0 {
		return "", false
	}
	t, isClass := parseTraining(found[0].text, false)
	if item == found[0].text && classCode().MatchString(item) && item[0] == 'M' && strings.HasSuffix(before, ",") {
		t, isClass = parseTraining(item, true)
	}
	setOff := strings.HasSuffix(before, ",") || strings.HasSuffix(before, " -")
	introduced := slices.ContainsFunc([]string{", a", ", an", " is a", " is an"}, func(article string) bool {
		return strings.HasSuffix(before, article)
	})
	switch listed := scan.Opens(more, ",", ";"); {
	case isClass && t.Level > 0:
	case isClass && introduced && !strings.Contains(after, ":") &&
		!strings.Contains(after, "HD"): // a monster is no class for being a dwarf
	case isClass && (setOff && opensStats(strings.TrimLeft(more, ",")) ||
		scan.WordIn(scan.LastWord(before), "the") && labeled(strings.TrimLeft(more, ", ")).field == levelField):
	case setOff && listed && found[0].stat():
	case setOff && more == "" && found[0].field == hpField: // "Hound, 3 HD" is a name
	default:
		return "", false
	}
	for name = strings.TrimRight(before, ",- "); strings.Contains(name, " ") && scan.WordIn(scan.LastWord(name), "is a an the"); {
		name = strings.TrimRight(strings.TrimSuffix(name, scan.LastWord(name)), ",- ")
	}
	return name, setOff || introduced || len(found) > 1 || item != after
}

// unwrap removes the brackets that text opens with. What follows them is one more item.
func unwrap(text string) string {
	inside, after, ok := scan.Bracketed(text)
	if !ok {
		return text
	}
	if strings.HasSuffix(after, ".") && !scan.Opens(after, ":") &&
		!labeled(strings.TrimLeft(after, ".,; ")).counts() && len(strings.Fields(after)) > 3 {
		return inside + ", note (" + strings.Trim(after, ".,; ") + ")" // the sentence goes on
	}
	return inside + ", " + strings.TrimLeft(after, ".: ")
}
