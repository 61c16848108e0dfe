package sheetfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// A Row is one character or foe of a file.
type Row struct {
	// Where names the row as its editor would: "row 7", "line 3".
	Where string
	// Line is the whole stat line, name included.
	Line   string
	Player string
}

// fence is what surrounds text copied out of a chat.
var fence = regexp.MustCompile("(?m)^```\\w* *$")

var jsonStart = regexp.MustCompile(`^\s*(\[\s*[]{"]|\{\s*["}])`)

// Read returns the rows of a file, whose format it tells from the content. It
// refuses a file of more than limit rows.
func Read(file []byte, limit int) ([]Row, error) {
	text, err := Text(file)
	if err != nil {
		return nil, err
	}
	text = fence.ReplaceAllString(text, "")
	var rows []Row
	add := func(row Row) error {
		if rows = append(rows, row); len(rows) > limit {
			return fmt.Errorf("that file has more than %d entries, which is the most that a game can keep", limit)
		}
		return nil
	}

	if jsonStart.MatchString(text) {
		err = readJSON(text, add)
	} else if delimiter, ok := delimiterOf(text); ok {
		err = readCSV(text, delimiter, add)
	} else {
		err = readLines(text, add)
	}
	if err == nil && rows == nil {
		err = errors.New("that file has nobody in it: it needs a stat line on each line, or a table with a column called name")
	}
	return rows, err
}

func readLines(text string, add func(Row) error) error {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "# ") && !strings.Contains(line, ":") {
			continue
		}
		if err := add(Row{Where: fmt.Sprintf("line %d", number), Line: line}); err != nil {
			return err
		}
	}
	return nil
}
