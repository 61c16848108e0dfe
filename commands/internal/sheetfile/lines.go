package sheetfile

import (
	"fmt"
	"strings"
)

// A line is one line of a text that is not blank.
type line struct {
	number int
	text   string
}

func (l line) where() string { return fmt.Sprintf("line %d", l.number) }

func linesOf(text string) (lines []line) {
	number := 0
	for raw := range strings.Lines(text) {
		number++
		if raw = strings.TrimSpace(raw); raw != "" {
			lines = append(lines, line{number, raw})
		}
	}
	return lines
}

// isOneEntry reports whether a line is a whole stat line, and not several with bars between.
func (r *reader) isOneEntry(text string) bool {
	if len(text) > maxCell || !r.Whole(text) {
		return false
	}
	before, after, barred := strings.Cut(text, "|")
	return !barred || openBrackets(before) != 0 || !r.Whole(before) || !r.Whole(after)
}

// lines takes each line as it stands, as an export has them.
func (r *reader) lines(lines []line) error {
	for _, l := range lines {
		var err error
		if isUnstated(l.text) {
			err = r.attach(l)
		} else {
			err = r.add(l.where(), r.lineRow(l.text), nil)
		}
		if err != nil {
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
