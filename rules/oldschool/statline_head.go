package oldschool

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"fleshwound/rules/internal/statline"
)

// splitLine separates the head of a line from its list of items. The head ends
// at a colon, at a bracket that holds the stats, or at the first label.
func splitLine(line string) (head, list string, err error) {
	line = thousands.ReplaceAllString(line, "$1$2")
	depth := 0
	for i, r := range line {
		switch {
		case r == '(', r == '[':
			if depth++; depth == 1 && opensStats(line[i+1:]) {
				return line[:i], unwrap(line[i:]), nil
			}
		case r == ')', r == ']':
			depth--
		case r == ':' && depth == 0:
			list = strings.TrimSpace(line[i+1:])
			if strings.IndexAny(list, "([") == 0 && opensStats(list[1:]) {
				list = unwrap(list)
			}
			return line[:i], list, nil
		case r == ' ' && depth == 0 && opensBlock(line[i+1:]):
			return strings.TrimRight(line[:i], ",;.- "), line[i+1:], nil
		}
	}
	return "", "", errors.New("a stat line starts with a name and a colon, as in Goblin: AC 6, HD 1-1, D 1d6")
}

func opensStats(text string) bool {
	first, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(text), ";", ","), ",")
	e := labeled(first)
	_, isClass := parseTraining(first, false)
	return e.stat() || e.field == asideField || isClass
}

// numberedName is the end of a name such as "Test AC 2: ...".
var numberedName = regexp.MustCompile(`^\d+:`)

func opensBlock(text string) bool {
	e := labeled(text)
	if e.field == "" || e.field == proseField || !startsNumber.MatchString(e.value) || numberedName.MatchString(e.value) {
		return false
	}
	return e.colon || e.field == acField || e.field == aacField || e.field == hdField || e.field == hpField
}

// unwrap removes the brackets that text opens with. What follows them is one more item.
func unwrap(text string) string {
	if inside, after, ok := bracketed(text); ok {
		return inside + ", " + strings.TrimLeft(after, ".: ")
	}
	return text
}

// bracketed splits text that opens with a bracket at the one that closes it.
func bracketed(text string) (inside, after string, ok bool) {
	depth := 0
	for i, r := range text {
		switch r {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if depth <= 0 {
			if i == 0 {
				break
			}
			return strings.TrimSpace(text[1:i]), strings.TrimSpace(text[i+1:]), true
		}
	}
	return "", text, false
}

// cutBrackets splits "flail (1d6) more" into its three parts.
func cutBrackets(text string) (before, inside, after string, ok bool) {
	at := strings.IndexAny(text, "([")
	if at < 0 {
		return text, "", "", false
	}
	inside, after, ok = bracketed(text[at:])
	return strings.TrimSpace(text[:at]), inside, after, ok
}

var (
	trailingCount = regexp.MustCompile(`^(.*\S)(?: ?\([x×]? ?(\d{1,9})\)| [x×] ?(\d{1,9}))$`)
	rolledCount   = regexp.MustCompile(`^\d+[-d]\d+(?:\+\d+)? \pL|\(\d+[-d]\d+(?:\+\d+)?\)$`)
)

// readHead reads "6 Goblin", "Goblin (6)" or "Goblin x6". The count is 0 if there is none.
func readHead(head string) (count int, name string, err error) {
	count, name, err = statline.Head(head)
	if m := trailingCount.FindStringSubmatch(name); m != nil && count == 0 {
		count, name, err = statline.Head(m[2] + m[3] + " " + m[1])
	}
	if rolledCount.MatchString(name) {
		return 0, "", errors.New("the count is dice or a range: roll it with /gmroll, and give the number, as in 6 Goblin")
	}
	if err == nil && !readsAsName(name) {
		return 0, "", errors.New("that name could be read as a count or a stat: give the count once, first, and then a plain name")
	}
	return count, name, err
}

// readsAsName reports whether a name would come back whole from a printed line.
func readsAsName(name string) bool {
	head, _, err := splitLine(name + ": hp 1")
	if err != nil || head != name || trailingCount.MatchString(name) {
		return false
	}
	count, read, err := statline.Head(name)
	return err == nil && count == 0 && read == name
}

// number reads digits that a pattern has matched. Too many give a number past every limit.
func number(digits string) int {
	n, _ := strconv.ParseInt(strings.ReplaceAll(digits, " ", ""), 10, 32)
	return int(n)
}
