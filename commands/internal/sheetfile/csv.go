package sheetfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxTitleRows is how far down a table's headings may be.
const maxTitleRows = 20

func newReader(text string, delimiter rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiter, -1
	reader.TrimLeadingSpace = delimiter != '\t'
	return reader
}

func isHeadings(record []string) bool {
	return slices.ContainsFunc(record, func(heading string) bool {
		return roleOf(heading) == name || strings.EqualFold(strings.TrimSpace(heading), "stats")
	})
}

// delimiterOf finds the delimiter that gives the text its widest row of
// headings, and reports whether there is one.
func delimiterOf(text string) (best rune, ok bool) {
	widest := 0
	for _, delimiter := range ",;\t|" {
		reader := newReader(text, delimiter)
		for range maxTitleRows {
			record, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			if isHeadings(record) && len(record) > widest {
				best, widest = delimiter, len(record)
			}
		}
	}
	return best, widest > 0
}

func readCSV(text string, delimiter rune, add func(Row) error) error {
	reader := newReader(text, delimiter)
	var headings []string
	// A spreadsheet numbers rows, and a cell can hold line breaks.
	for breaks := 0; ; {
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if problem, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf("row %d: a quotation mark is out of place; put the whole cell in quotes, and double any inside it", problem.StartLine-breaks)
		}
		line, _ := reader.FieldPos(0)
		where, whole := fmt.Sprintf("row %d", line-breaks), strings.Join(record, "")
		breaks += strings.Count(whole, "\n")

		switch {
		case isHeadings(record) && (headings == nil || slices.Equal(record, headings) || onlyOne(headings)):
			headings = record
		case headings == nil, strings.TrimSpace(whole) == "":
		default:
			row, err := tableRow(where, headings, record)
			if err == nil {
				err = add(row)
			}
			if err != nil {
				return err
			}
		}
	}
}

// onlyOne reports whether a row has a single cell filled, as a title has.
func onlyOne(record []string) bool {
	return len(record) > 1 && strings.TrimSpace(strings.Join(record[1:], "")) == ""
}

func tableRow(where string, headings, record []string) (Row, error) {
	var cells []cell
	for i, value := range record {
		switch {
		case i < len(headings) && strings.TrimSpace(headings[i]) != "":
			cells = append(cells, cell{headings[i], value})
		case i == 0, strings.TrimSpace(value) == "": // a spreadsheet's own row numbers, or nothing
		default:
			return Row{}, fmt.Errorf("%s: column %d has a value but no heading; a cell that holds commas needs quotes around it", where, i+1)
		}
	}
	return rowOf(where, cells)
}
