package sheetline

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/pattern"
	"fleshwound/rules/internal/statline"
	"fleshwound/rules/tribe8"
)

// This file finds the name in a line that does not set it off with a colon.

var (
	errNoName = errors.New("a stat line starts with a name and a colon, like Mana: AGI +2, Melee 3, sword")

	// nameEnd is what ends a name in plain words, and lead is what may stand between it and an item.
	nameEnd = pattern.New(`[,;]| - | (?:` + verbs + `|is|who) `)
	lead    = pattern.New(`(?i)(?:[,;.]| -| with| (?:` + verbs + `))(?: an?)? $`)
	copula  = pattern.New(`^(?:[,;]| -)? ?(?:who )?(?:is )?`)
	// bracketed is "Kara (AGI +1, Melee 2)".
	bracketed = pattern.New(`^([^:(]+?) ?\((.*)\)\.?$`)
	// nameLead is the label of a name that has no colon after it.
	nameLead = pattern.New(`^(?i:(?:character )?name)(?: ?= ?| - | )(\pL)`)
	// runIn is words that run up to a colon.
	runIn = pattern.New(`^ \pL[\pL -]*:`)
)

// usualForm rewrites labeled lines or plain words as a name, a colon and items.
// A line that has that form is only cleaned.
func (r reader) usualForm(typed string) (string, error) {
	line, err := statline.Clean(typed)
	if err != nil {
		return "", err
	}
	if plain := statline.Untabled(typed); plain != typed && !r.printed(line) {
		typed, line = plain, statline.Plain(plain)
	}
	text := r.joinLines(typed)
	name, parts, found, err := r.findName(text)
	if !found && err == nil {
		return r.relabeled(line, text), nil
	}
	if r.printed(line) {
		return line, nil
	}
	if err != nil {
		return "", err
	}
	name = strings.Trim(name, `" `)
	if name == "" || strings.Contains(name, ":") {
		return "", errNoName
	}
	list, err := r.listOf(parts)
	return name + ": " + list, err
}

// printed reports whether a line is just as [StatLine] writes one, whatever its name looks like.
func (r reader) printed(line string) bool {
	c, _, err := r.readUsual(line, encounter.Party)
	if err != nil {
		return false
	}
	_, list, found := strings.Cut(line, ":")
	_, again, _ := strings.Cut(r.statLine(c), ":")
	return found && list == again
}

// relabeled rewrites the labeled lines after a name and its colon. Unless that
// gives gear its due or makes a refused line read, the line stays as it is.
func (r reader) relabeled(line, text string) string {
	head, _, found := strings.Cut(line, ":")
	_, list, _ := strings.Cut(text, ":")
	if !found || !strings.Contains(list, ":") && strings.Count(list, ";") == strings.Count(line, ";") {
		return line
	}
	parts := r.partsOf(list)
	givesGear := slices.ContainsFunc(parts, func(part string) bool {
		label, value, _ := cutLabel(part)
		return gearLabel().MatchString(label) && !heading().MatchString(part) && r.opensItem(value)
	})
	if _, _, err := r.readUsual(line, encounter.Party); err == nil && (!givesGear || r.printed(line)) {
		return line
	}
	list, err := r.listOf(parts)
	if err == nil {
		_, _, err = r.readUsual(head+": "+list, encounter.Party)
	}
	if err != nil {
		return line
	}
	return head + ": " + list
}

// firstWords returns the starts of the words among which a name, and any
// description after it, must end.
func firstWords(text string) []int {
	const most = 40
	starts := wordStarts(text)
	return starts[:min(len(starts), most)]
}

func (r reader) findName(text string) (name string, parts []string, found bool, err error) {
	if name, parts, found, err = r.labeledName(text); found || err != nil {
		return name, parts, found, err
	}
	if m := bracketed().FindStringSubmatch(text); m != nil && !nameEnd().MatchString(m[1]) {
		if _, _, _, ok := r.statistic(m[2]); ok {
			return m[1], r.partsOf(m[2]), true, nil
		}
	}
	head, list, _ := cutLabel(text)
	if firstPart().MatchString(head) && !strings.ContainsAny(head, "0123456789") {
		return "", nil, false, nil // a printed block
	}
	for _, at := range firstWords(head) {
		if !r.endsName(text, at) || at == 0 && figureFirst().FindString(text) == text { // "2 Dodge" is a count and a name
			continue
		}
		if nameLead().MatchString(text[:at]) {
			return r.labeledName(nameLead().ReplaceAllString(text, "Name: $1"))
		}
		name = before(nameEnd, text[:at])
		if name == text[:at] {
			name = strings.TrimSpace(lead().ReplaceAllString(name, ""))
		}
		if at == 0 || r.opensItem(name) && unicode.IsLower(rune(name[0])) {
			return "", nil, false, errNoName
		}
		return name, r.partsOf(copula().ReplaceAllString(text[len(name):], "")), true, nil
	}
	// In "Kara Tribe: Joan Agility: +1", the first colon may or may not end the name.
	first := before(separator, list)
	label, _, labeled := cutLabel(first)
	buried := slices.ContainsFunc(firstWords(first), func(at int) bool {
		label, value, _ := cutLabel(first[at:])
		_, _, _, isFigure := r.statistic(first[at:])
		return value != "" && (isFigure || gearLabel().MatchString(label) && r.opensItem(value))
	})
	if !labeled || !buried || !strings.Contains(label, " ") || r.knownLabel(label) {
		return "", nil, false, nil
	}
	if !r.opensItem(first) && !heading().MatchString(first) && !tribe8.HasRatingForm(splitItem(first).value) {
		return "", nil, false, unclearName(head + ": " + label)
	}
	return "", nil, false, nil
}

func unclearName(words string) error {
	return fmt.Errorf("it is not clear where the name ends in %q: start with Name: and the name, and put a comma after each item", words)
}

// labeledName finds the name in "Name: Kara Agility: +1", or further on among such
// labels. In "Name: AGI +1, sword", someone is called Name.
func (r reader) labeledName(text string) (name string, parts []string, found bool, err error) {
	parts = r.partsOf(text)
	for i, part := range parts {
		label, value, labeled := cutLabel(part)
		if !labeled || i == 0 && !nameLabel().MatchString(label) && !r.knownLabel(label) && (value == "" || r.opensItem(value)) {
			break
		}
		if !nameLabel().MatchString(label) {
			continue
		}
		_, after, _ := strings.Cut(text, part)
		alone := i == 0 && (after == "" || after[0] == ',')
		_, _, _, isFigure := r.statistic(value)
		switch isItem := r.isGear(value) || meaningful(value) && !r.figureLabel(value); {
		case value == "" && after != "" && len(parts) > 1 && strings.HasPrefix(after, ";"):
			return "", nil, false, errNoName
		case value == "", isFigure, alone && isItem && !unicode.IsUpper([]rune(value)[0]):
			return "", nil, false, nil
		case alone && isItem:
			return "", nil, false, fmt.Errorf("%q could be a name or an item: for a name, start with %[1]s and a colon", value)
		}
		rest := slices.Delete(slices.Clone(parts), i, i+1)
		for _, at := range firstWords(value)[1:] {
			if r.endsName(value+",", at) {
				name = strings.TrimSpace(lead().ReplaceAllString(value[:at], ""))
				return name, slices.Insert(rest, i, value[at:]), true, nil
			}
		}
		next, _, runsOn := cutLabel(before(separator, after))
		if runsOn && strings.Contains(value, " ") && !r.knownLabel(next) && !asideLabel().MatchString(next) {
			return "", nil, false, unclearName(value + " " + next)
		}
		return strings.TrimSuffix(value, "."), rest, true, nil
	}
	return "", nil, false, nil
}

// endsName reports whether the items plainly start at a word before a line's first colon.
func (r reader) endsName(text string, at int) bool {
	head, list, hasColon := cutLabel(text)
	setOff := lead().MatchString(text[:at])
	label, figure, rest, isFigure := r.statistic(text[at:])
	_, isTrait := tribe8.TraitNamed(label)
	switch end := len(text) - len(rest); {
	case isFigure && hasColon && end > len(head): // "Kara Melee: 2", but not "Big Ed: 2 knives"
		_, _, _, more := r.statistic(strings.TrimSpace(rest))
		return rest == "" || rest[0] != ' ' || more || runIn().MatchString(rest)
	case isFigure && hasColon: // "Kara, Melee 2, Weapon: axe", but not "Big Ed 2: axe"
		return strings.TrimSpace(text[end:len(head)]) != "" && (setOff || r.knownLabel(head[strings.LastIndexByte(head, ' ')+1:]))
	case isFigure:
		return setOff || rest != "" || isTrait || tribe8.IsCombatSkill(tribe8.SkillName(label)) || !unicode.IsDigit(rune(figure[0]))
	case !setOff, hasColon && at > len(head):
		return false
	case hasColon: // "Kara, Weapon: axe", or any label on the line after the name
		value, more, _ := strings.Cut(list, ";")
		opensLine := strings.HasSuffix(text[:at], "; ") && !strings.Contains(head[at:], ";")
		ownLine := opensLine && !strings.ContainsAny(value, ",:") && more != ""
		return partLabel().MatchString(head[at:]) || ownLine && !r.opensItem(value)
	}
	// "Man with a spear" is a name.
	return r.opensItem(text[at:]) && nameEnd().MatchString(text)
}

// usualEdit rewrites an edit that opens with the label of a name or of gear,
// which would otherwise become the character's name.
func (r reader) usualEdit(typed, line string) (string, error) {
	text := r.joinLines(typed)
	label, _, labeled := cutLabel(text)
	switch _, _, _, isFigure := r.statistic(text); {
	case !labeled:
	case nameLabel().MatchString(label):
		return r.usualForm(typed)
	case gearLabel().MatchString(label), isFigure && r.figureLabel(label):
		return r.listOf(r.partsOf(text))
	}
	return line, nil
}
