package sheetfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// maxTitleRows is how far down a table's headings may be.
const maxTitleRows = 20

// records reads a table's rows, and never more than maxRow bytes for one.
type records struct {
	*csv.Reader
	source *io.LimitedReader
}

func recordsOf(text string, delimiter rune) records {
	source := &io.LimitedReader{R: strings.NewReader(text)}
	reader := csv.NewReader(source)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = delimiter, -1, true
	reader.TrimLeadingSpace = delimiter != '\t'
	return records{reader, source}
}

// next returns a row without its last empty cells, to be used before the next
// call. With an error, it returns as much of the row as was read.
func (r records) next() ([]string, error) {
	r.source.N = maxRow
	record, err := r.Read()
	if len(record) > maxColumns {
		record, err = record[:maxColumns], errColumns
	} else if r.source.N == 0 {
		err = errRow
	}
	for len(record) > 0 && strings.TrimSpace(record[len(record)-1]) == "" {
		record = record[:len(record)-1]
	}
	return record, err
}

// A layout is what a text's first rows say of it as a table.
type layout struct {
	delimiter rune
	// width counts the headings, and known those that are a field's.
	width, known int
	named        bool
}

// mayBeBlock reports whether the headings could be a block's first line, as
// "Monster" or "| Name | Goblin |" could.
func (l layout) mayBeBlock() bool {
	return l.width == 1 || l.width == 2 && l.known < 2 && strings.ContainsRune("\t|", l.delimiter)
}

func headingsIn(record []string) (l layout) {
	if len(record) > 0 && (strings.Contains(strings.TrimSpace(record[0]), ": ") || isWhole(record[0])) {
		return l // a stat line, whatever its items are called
	}
	for _, heading := range record {
		if heading == "" || len(heading) > maxHeading {
			continue
		}
		f := fieldOf(keyOf(heading))
		if l.width++; f != unknown {
			l.known++
		}
		if l.named = l.named || f == name || f == stats; l.width > maxFields {
			break
		}
	}
	return l
}

// layoutOf finds the delimiter that gives the text its widest row of headings.
// Headings with a name among them come before any without.
func layoutOf(text string) (best layout) {
	for _, delimiter := range ",;\t|" {
		rows := recordsOf(text, delimiter)
		for number := range maxTitleRows {
			record, err := rows.next()
			l := headingsIn(record)
			l.delimiter = delimiter
			bare := !strings.ContainsAny(strings.Join(record, ""), ":(")
			nameless := bare && (l.known > 1 && number < 3 || l.width > 1 && number == 0 && !strings.ContainsAny(strings.Join(record, ""), "0123456789"))
			if l.named && !best.named || l.named == best.named && l.width > best.width && (l.named || nameless) {
				best = l
			}
			if _, misquoted := errors.AsType[*csv.ParseError](err); err != nil && !misquoted {
				break
			}
		}
	}
	return best
}

func (r *reader) table(text string, delimiter rune) error {
	rows := recordsOf(text, delimiter)
	var headings []string
	var columns []column
	// A spreadsheet numbers rows, and a cell can hold line breaks.
	for breaks, line := 0, 0; ; {
		record, err := rows.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if problem, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("row %d: a quotation mark is out of place; put the whole cell in quotes, and double any inside it", problem.StartLine-breaks)
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", line+1, err)
		}
		line, _ = rows.FieldPos(0)
		line -= breaks
		whole := strings.Join(record, "")
		breaks += strings.Count(whole, "\n")

		// A title above the headings may be a word such as Monster.
		switch open := headings == nil || len(headings) == 1 && r.rows == nil; {
		case strings.Trim(whole, " \t\n-:") == "", slices.Equal(record, headings):
		case open && headingsIn(record).named:
			headings = slices.Clone(record)
			r.exported = slices.Equal(headings, exportHeadings()) || slices.Equal(headings, exportHeadings()[:3])
			if columns, err = columnsOf(headings); err != nil {
				return fmt.Errorf("row %d: %w", line, err)
			}
		case headings != nil:
			row, err := r.tableRow(columns, record)
			if err := r.add(fmt.Sprintf("row %d", line), row, err); err != nil {
				return err
			}
		}
	}
}

func columnsOf(headings []string) ([]column, error) {
	columns, filled := make([]column, len(headings)), 0
	for i, heading := range headings {
		if columns[i] = columnOf(heading); columns[i].heading != "" {
			if filled++; filled > maxFields {
				return nil, errFields
			}
		}
	}
	return columns, nil
}

var (
	rounded = regexp.MustCompile(`^\d[.,]\d+[eE]\+\d+$`)
	aDate   = regexp.MustCompile(`(?i)^(\d{1,2}[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d|\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{4})\b`)
	ofDates = regexp.MustCompile(`(?i)date|time|created|added|modified|born|seen`)
	aTotal  = regexp.MustCompile(`(?i)^(?:(?:grand |sub)?totals?|sum|average):?$`)
)

func (r *reader) tableRow(columns []column, record []string) (Row, error) {
	var cells []cell
	for i, value := range record {
		switch value = strings.TrimSpace(value); {
		case value == "":
		case i < len(columns) && columns[i].heading != "":
			cells = append(cells, cell{columns[i], unguard(value)})
		case i > 0: // the first may be a spreadsheet's own row numbers
			return Row{}, fmt.Errorf("column %d has a value but no heading; a cell that holds commas needs quotes around it", i+1)
		}
	}
	for _, c := range cells {
		if c.field == name && !r.exported && r.rows != nil && aTotal.MatchString(c.value) {
			return Row{}, fmt.Errorf("%s looks like a row of totals: delete it, or change the name", c.value)
		}
		if c.converted() {
			return Row{}, fmt.Errorf("the spreadsheet has turned %s into %s; format that column as text and type it again", c.heading, c.value)
		}
	}
	return r.rowOf(cells)
}

// converted reports whether a spreadsheet took a cell for a date, or rounded it.
func (c cell) converted() bool {
	switch c.field {
	case name, notes, description:
		return false
	}
	return aDate.MatchString(c.value) && !ofDates.MatchString(c.heading) || rounded.MatchString(c.value) && !scientific.MatchString(c.value)
}
