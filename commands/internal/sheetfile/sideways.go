package sheetfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// turned returns the columns of a table that has its headings down the side,
// and a name at the top of each other column. For any other text it returns nil.
func (r *reader) turned(text string, mostColumns int) [][]string {
	for _, delimiter := range ",;\t" {
		// With one name, a tab is what parts a block's label from its value.
		if columns := r.turnedAt(text, delimiter, mostColumns); len(columns) > 2 || len(columns) == 2 && delimiter != '\t' {
			return columns
		}
	}
	return nil
}

func (r *reader) turnedAt(text string, delimiter rune, mostColumns int) [][]string {
	rows := recordsOf(text, delimiter)
	names := r.namesAcross(rows)
	if names == nil {
		return nil
	}
	columns := make([][]string, min(len(names), mostColumns+1))
	figures := 0
	for record := names; len(columns[0]) <= maxFields; {
		if len(record) > len(names) {
			return nil
		}
		for i := 0; i < len(columns) && len(record) > 0; i++ {
			cell := ""
			if i < len(record) {
				cell = record[i]
			}
			columns[i] = append(columns[i], cell)
		}
		var err error
		switch record, err = rows.next(); {
		case errors.Is(err, io.EOF) && figures > 1:
			return columns
		case err != nil, len(record) > 0 && r.fieldOf(record[0]) == Name:
			return nil
		case len(record) > 0 && slices.Contains(r.Sideways, r.fieldOf(record[0])):
			figures++
		}
	}
	return nil
}

// namesAcross reads past any title to a row that could be a corner and then
// names, and returns it with the heading name in the corner.
func (r *reader) namesAcross(rows records) []string {
	for range maxTitleRows {
		record, err := rows.next()
		if err != nil {
			return nil
		}
		if len(record) == 0 {
			continue
		}
		corner := KeyOf(opening(record[0]))
		switch {
		case r.headingsIn(record[1:]).known > 0, r.fieldOf(corner).isFigure(), r.hasFigures(record[0]):
			return nil
		case len(record) > 1 && (r.fieldOf(corner) == Name || slices.Contains([]string{"", "stat", "statistic", "attribute"}, corner)):
			return append([]string{string(Name)}, record[1:]...)
		}
	}
	return nil
}

// sideways reads the columns that [turned] found.
func (r *reader) sideways(table [][]string) error {
	columns, err := r.columnsOf(table[0])
	if err != nil {
		return err
	}
	for i, record := range table[1:] {
		if strings.TrimSpace(strings.Join(record, "")) == "" {
			continue
		}
		where := fmt.Sprintf("column %d", i+2)
		for at, value := range record {
			if columns[at].Heading == "" && strings.TrimSpace(value) != "" {
				return fmt.Errorf("%s: %s has no heading beside it", where, opening(value))
			}
		}
		row, err := r.tableRow(columns, record)
		if err := r.add(where, row, err); err != nil {
			return err
		}
	}
	return nil
}
