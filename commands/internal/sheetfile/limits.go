package sheetfile

import (
	"errors"
	"fmt"
	"strings"
)

// Limits on the shape of a file. Its size alone bounds little: a comma or a {}
// takes a hundred times its own bytes once it is decoded.
const (
	maxLines = 100_000
	// maxColumns is as many as a spreadsheet has, since one may save them all, empty.
	maxColumns = 16_384
	// maxFields is how many columns may have a heading, or keys a JSON entry.
	maxFields = 200
	// maxRow is a table's longest row, in bytes.
	maxRow = 128 << 10
	// maxCell is more bytes than any stat line's 2,000 characters take.
	maxCell = 16 << 10
	// maxBlock is the longest block of text, prose and all, in bytes.
	maxBlock = 32 << 10

	// A game export puts each value on an indented line of its own, so one of
	// 8 MiB has fewer than maxValues.
	maxValues = 1_000_000
	// maxMembers is how long one JSON list or object may be.
	maxMembers = 100_000
	maxDepth   = 32
)

var (
	errLines    = errors.New("that file has more than 100,000 lines, which is the limit")
	errColumns  = errors.New("it has more than 16,384 columns, which is the limit")
	errFields   = errors.New("it has more than 200 headings or keys, which is the limit")
	errRow      = errors.New("it is over the limit of 128 KiB for a row; look for a quotation mark that is never closed")
	errBlock    = errors.New("that block has more than 200 lines or 32 KiB, which is the limit")
	errLongLine = errors.New("a stat line can be at most 2,000 characters")
)

// BoundJSON refuses a JSON text that has too many values, too many in one list
// or object, or too deep a nesting. It decodes nothing and allocates nothing,
// and leaves faults of syntax to the decoder.
func BoundJSON(text string) error {
	var members [maxDepth + 1]int
	depth, values := 0, 1
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			if depth++; depth > maxDepth {
				return overLimit(text[:i], "lists and objects nested more than 32 deep")
			}
			members[depth] = 1
			values++
		case ']', '}':
			depth = max(depth-1, 0)
		case ',':
			if members[depth]++; depth > 0 && members[depth] > maxMembers {
				return overLimit(text[:i], "a list or object of more than 100,000 entries")
			}
			values++
		}
		if values > maxValues {
			return overLimit(text[:i], "more than 1,000,000 values")
		}
	}
	return nil
}

func overLimit(before, what string) error {
	return fmt.Errorf("line %d: that file has %s, which is the limit", lineAfter(before), what)
}

func lineAfter(text string) int { return strings.Count(text, "\n") + 1 }
