package sheetline

import (
	"slices"
	"strings"
	"unicode"

	"fleshwound/rules/internal/scan"
	"fleshwound/rules/internal/statline"
)

// This file tells a creature's name from the titles above it, and from the sections and prose below it.

// sectionWords make up the headings within someone's sheet.
const sectionWords = "abilities attributes scores stats statistics combat saves throws skills spells traits description notes " +
	"ability saving special armor weapons gear equipment possessions inventory"

// depth is the level of a Markdown heading, or else 0.
func (p piece) depth() int {
	rest := strings.TrimLeft(p.raw, "#")
	if !scan.StartsWith(rest, unicode.IsSpace) {
		return 0
	}
	return len(p.raw) - len(rest)
}

func (p piece) isSection() bool {
	words := strings.Fields(strings.TrimSuffix(p.plain, ":"))
	return p.gap && !slices.ContainsFunc(words, func(word string) bool { return !scan.WordIn(word, sectionWords) })
}

// namesSomeone reports whether a piece is a name that stands apart, and is no line of description.
func (p piece) namesSomeone() bool {
	last := scan.LastWord(strings.TrimSuffix(p.plain, ":"))
	_, isClass := parseTraining(last, true)
	italic := scan.Opens(p.raw, "*", "_") && !scan.Opens(p.raw, "**", "__")
	return p.isName && p.gap && p.facts == nil && !isClass && !italic && !strings.HasSuffix(p.plain, ".")
}

// withNameLabeled makes "Name: Newt" of the row "| Name | Newt |".
func withNameLabeled(line string) string {
	label, name, _ := strings.Cut(strings.Trim(line, "| \r"), "|")
	labelsName := scan.Opens(line, "|") && strings.EqualFold(plainCell(label), "name")
	if !labelsName || strings.Contains(name, "|") || bareLabel(plainCell(name)) != "" {
		return line
	}
	return "Name: " + plainCell(name)
}

// withProseNoted makes a note of each sentence that only mentions a figure, as
// "Its shell has AC 2." does, in a block that has its own on other lines.
func withProseNoted(pieces []piece) []piece {
	hasFigures := func(p piece) bool { return p.facts != nil && !p.mentions() }
	inBlock := false
	for i, p := range pieces {
		if hasFigures(p) {
			inBlock = !p.hasHead
		}
		if i == 0 || !p.mentions() {
			continue
		}
		next := slices.IndexFunc(pieces[i:], func(p piece) bool { return hasFigures(p) || p.namesSomeone() })
		if inBlock || next >= 0 && pieces[i+next].facts != nil && !pieces[i+next].hasHead {
			note := "note (" + p.plain + ")"
			pieces[i] = piece{raw: note, plain: note, line: p.line}
		}
	}
	return pieces
}

// mentions reports whether a piece with a head of its own is a sentence, and no stat line.
func (p piece) mentions() bool {
	const longestName = 4 // words
	if !p.hasHead || p.barred || strings.Contains(p.plain, ":") {
		return false
	}
	head, _, _ := splitLine(p.plain) // it has a head, so it splits
	long := len(strings.Fields(head)) > longestName
	if len(p.facts) > 1 {
		return long && !strings.ContainsAny(p.plain, "([")
	}
	return long || strings.HasSuffix(p.plain, ".")
}

// withoutTitles drops each heading that stands over a lesser one with a name, or over a whole stat line.
func withoutTitles(pieces []piece) (kept []piece) {
	for i, p := range pieces {
		if p.depth() > 0 && !p.hasHead && !strings.Contains(p.plain, ":") && i+1 < len(pieces) && !pieces[i+1].barred {
			next, alone := pieces[i+1], splitter{pieces: []piece{p}}
			if next.depth() > p.depth() && next.namesSomeone() || next.hasHead && !alone.titles(next) {
				continue
			}
		}
		kept = append(kept, p)
	}
	return kept
}

// isPreface reports whether the pieces so far are a title, and not the start of the block that p names.
func (s *splitter) isPreface(p piece) bool {
	_, name, _ := strings.Cut(p.plain, ":")
	return s.pieces[0].isName && !strings.EqualFold(s.pieces[0].plain, strings.TrimSpace(name))
}

// nameApart returns the piece that starts a block with p's figures though they repeat none, or else 0.
// What is before it is a title, or someone whose class stands for their hit dice.
func (s *splitter) nameApart(p piece) int {
	clashes := s.given[classField] && slices.Contains(p.facts, hdField) || s.given[hdField] && slices.Contains(p.facts, classField)
	if len(s.given) > 0 && !clashes {
		return 0
	}
	for i, name := range slices.Backward(s.pieces) {
		if name.namesSomeone() && (name.depth() > 0 || i+1 < len(s.pieces) && !s.pieces[i+1].gap || i+1 == len(s.pieces) && !p.gap) {
			return i
		}
	}
	return 0
}

// relocate finds the lines that blocks start on, in a paste whose tables were rewritten.
func relocate(blocks []piece, paste string) {
	cells, line := cellsOf(paste), 0
	for i, block := range blocks {
		first, _, _ := strings.Cut(block.raw, "\n")
		_, value, _ := strings.Cut(first, ": ")
		at := slices.IndexFunc(cells, func(cell piece) bool { return statline.Untabled(cell.raw) == first || cell.plain == value })
		if at >= 0 {
			line, cells = cells[at].line, cells[at+1:]
		}
		blocks[i].line = line
	}
}
