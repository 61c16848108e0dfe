package sheetline

import (
	"strings"

	"fleshwound/rules/internal/pattern"
)

// This file turns a stat block as the books print it into a list of items:
//
//	Attributes: PER +1, WIL +2. STA 30, AD 3 Skills: Law 2/+1. Eminences: Truth.

// The headings of parts that hold items, and of those that are kept as notes.
const (
	itemHeadings = `(?:(?:primary|secondary) )?(?:attributes|traits)|skills|equipment|gear|weapons`
	noteHeadings = `highlights|eminences?|aspects|synthesis aspects|special abilities|description`
)

var (
	heading     = pattern.New(`(?i)(?:^|\b)(?:(` + itemHeadings + `)|` + noteHeadings + `) ?:`)
	endsHeading = pattern.New(`(?i)(?:^| )(?:` + itemHeadings + `)$`)
	firstPart   = pattern.New(`(?i)[ .,]+(?:attributes|highlights)$`)
	// A full stop ends an item after a figure. In a block it does after a word too,
	// unless that is an abbreviation before its figure.
	stopAfterFigure = pattern.New(`[\d)]\.(?:[ ,;]|$)`)
	stopInBlock     = pattern.New(`\.(?: [^\d+-]|[,;]| ?$)`)
)

// outsideBrackets returns the matches of a pattern that end in no bracket.
func outsideBrackets(mark pattern.Lazy, text string) (found [][]int) {
	depth, counted := 0, 0
	for _, at := range mark().FindAllStringSubmatchIndex(text, -1) {
		for ; counted <= at[0]; counted++ {
			switch text[counted] {
			case '(', '[':
				depth++
			case ')', ']':
				depth--
			}
		}
		if depth == 0 {
			found = append(found, at)
		}
	}
	return found
}

// flatten replaces a block's headings and full stops with commas.
func flatten(list string) string {
	headings := outsideBrackets(heading, list)
	if headings == nil {
		return stopsToCommas(stopAfterFigure, list)
	}
	parts := []string{stopsToCommas(stopInBlock, list[:headings[0][0]])}
	for i, at := range headings {
		end := len(list)
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		if holdsItems := at[2] >= 0; holdsItems {
			parts = append(parts, stopsToCommas(stopInBlock, list[at[1]:end]))
			continue
		}
		// A note runs to its full stop, and items may follow that.
		part := list[at[0]:end]
		stop := len(part)
		if stops := outsideBrackets(stopInBlock, part); stops != nil {
			stop = stops[0][0]
		}
		parts = append(parts, "note ("+strings.TrimRight(part[:stop], ",; ")+")", stopsToCommas(stopInBlock, part[stop:]))
	}
	return strings.Join(parts, ",")
}

func stopsToCommas(stop pattern.Lazy, text string) string {
	replaced := []byte(text)
	for _, at := range outsideBrackets(stop, text) {
		replaced[at[0]+strings.IndexByte(text[at[0]:], '.')] = ','
	}
	return string(replaced)
}

// cutName splits a whole stat line after its name, which a block gives no colon.
func cutName(line string) (head, list string, found bool) {
	head, list, found = strings.Cut(line, ":")
	if at := firstPart().FindStringIndex(head); found && at != nil && at[0] > 0 {
		return head[:at[0]], strings.TrimLeft(line[at[0]:], " .,"), true
	}
	return head, list, found
}
