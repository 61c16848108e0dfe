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

func (r *reader) table(text string, delimiter rune) error {
	rows := recordsOf(text, delimiter)
	var headings []string
	var columns []Column
	// A spreadsheet numbers rows, and a cell can hold line breaks.
	for breaks, line := 0, 0; ; {
		record, err := rows.next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if problem, ok := errors.AsType[*csv.ParseError](err); ok {
			const cure = "put the whole cell in quotes, and double any inside it"
			return fmt.Errorf("row %d: a quotation mark is out of place; "+cure, problem.StartLine-breaks)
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
		case open && r.headingsIn(record).named:
			headings = slices.Clone(record)
			r.exported = slices.Equal(headings, exportHeadings()) || slices.Equal(headings, exportHeadings()[:3])
			if columns, err = r.columnsOf(headings); err != nil {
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

func (d Dialect) columnsOf(headings []string) ([]Column, error) {
	columns, filled := make([]Column, len(headings)), 0
	for i, heading := range headings {
		if columns[i] = d.columnOf(heading); columns[i].Heading != "" {
			if filled++; filled > maxFields {
				return nil, errFields
			}
		}
	}
	return columns, nil
}

const months = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"

var (
	rounded = regexp.MustCompile(`^\d[.,]\d+[eE]\+\d+$`)
	aDate   = regexp.MustCompile(`(?i)^(\d{1,2}[-. ]+(` + months + `)|(` + months + `)-\d\d|\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{4})\b`)
	ofDates = regexp.MustCompile(`(?i)date|time|created|added|modified|born|seen`)
	aTotal  = regexp.MustCompile(`(?i)^(?:(?:grand |sub)?totals?|sum|average):?$`)
)

func (r *reader) tableRow(columns []Column, record []string) (Row, error) {
	var cells []Cell
	for i, value := range record {
		switch value = strings.TrimSpace(value); {
		case value == "":
		case i < len(columns) && columns[i].Heading != "":
			cells = append(cells, Cell{columns[i], unguard(value)})
		case i > 0: // the first may be a spreadsheet's own row numbers
			return Row{}, fmt.Errorf("column %d has a value but no heading; a cell that holds commas needs quotes around it", i+1)
		}
	}
	for _, c := range cells {
		if c.Field == Name && !r.exported && r.rows != nil && aTotal.MatchString(c.Value) {
			return Row{}, fmt.Errorf("%s looks like a row of totals: delete it, or change the name", c.Value)
		}
		if c.converted() {
			const cure = "format that column as text and type it again"
			return Row{}, fmt.Errorf("the spreadsheet has turned %s into %s; "+cure, c.Heading, c.Value)
		}
	}
	return r.rowOf(cells)
}

// converted reports whether a spreadsheet took a cell for a date, or rounded it.
func (c Cell) converted() bool {
	switch c.Field {
	case Name, Notes, description:
		return false
	}
	return aDate.MatchString(c.Value) && !ofDates.MatchString(c.Heading) || rounded.MatchString(c.Value) && !scientific.MatchString(c.Value)
}
