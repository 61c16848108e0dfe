package notation

import (
	"slices"
	"unicode/utf8"
)

// A parser has a method for each rule of the grammar. A rule leaves the spaces
// that follow it unread, because a space decides what the next word can be.
type parser struct {
	scanner
	line *Line
	err  error

	depth      int
	dice       int  // the fewest that the line so far can roll
	silhouette bool // the current total has its Silhouette roll
	bareEnd    int  // where the last modifier without a number ended
	timesAt    int  // where the last x that multiplies is
	rollStart  int  // where the current roll began

	// macros are the caller's, once they have been asked for.
	macros map[string]string
	// word is the first that stands where a term belongs, if any does.
	word *word
}

// Parse reads a whole line. The error is an [*Error].
func Parse(text string) (*Line, error) { return parse(text, nil).result() }

func parse(text string, macros map[string]string) parser {
	p := parser{scanner: scanner{text: text}, line: &Line{Text: text, Repeats: 1}, macros: macros}
	if len(text) > MaxLength && utf8.RuneCountInString(text) > MaxLength {
		p.err = &Error{Text: text, At: MaxLength, Reason: "the limit for a roll is 500 characters, with any macros written out"}
		return p
	}
	p.wholeLine()
	return p
}

func (p parser) result() (*Line, error) {
	if p.err != nil {
		return nil, p.err
	}
	return p.line, nil
}

// fail keeps the first error and skips the rest of the text, which ends every
// rule in progress.
func (p *parser) fail(pos int, reason string) {
	if p.err == nil {
		p.err = p.line.ErrorAt(pos, reason)
	}
	p.pos = len(p.text)
}

// note records how an ambiguous form was read.
func (p *parser) note(reading string) {
	if !slices.Contains(p.line.Readings, reading) {
		p.line.Readings = append(p.line.Readings, reading)
	}
}

// spend counts dice that are sure to be rolled on every repeat.
func (p *parser) spend(pos, dice int) {
	if p.dice += dice * p.line.Repeats; p.dice > MaxDice {
		p.fail(pos, TooManyDice)
	}
}

func (p *parser) skipSpace() { p.scanner = p.pastSpace() }

// line = ["p "] [INT (" " | "#")] roll {";" roll}
func (p *parser) wholeLine() {
	p.privateFlag()
	p.skipSpace()
	start := p.pos
	p.repeats()
	for {
		if n := (len(p.line.Rolls) + 1) * p.line.Repeats; n < 1 || n > MaxRolls {
			p.fail(start, "a command makes at least 1 roll, and the limit is 100, counting repeats")
		}
		p.line.Rolls = append(p.line.Rolls, p.roll())
		if !p.accept(";") {
			return
		}
		start = p.pastSpace().pos
	}
}

// repeats reads a leading number, unless an operator or words follow it.
func (p *parser) repeats() {
	ahead := p.scanner
	n, ok := ahead.integer()
	if !ok || !ahead.at(" #") {
		return
	}
	ahead = ahead.pastSpace()
	if !ahead.accept("#") && ahead.at("+-") {
		return
	}
	if p.atTerm(ahead) {
		p.scanner, p.line.Repeats = ahead, n
	} else if p.macros == nil {
		p.word = p.wordAt(ahead.pastOpening()) // only the caller's macros can tell "6 stat" from "6 goblins"
	}
}

// roll = total [compare total] ["adv" | "dis"] [comment]
func (p *parser) roll() Roll {
	p.skipSpace()
	roll, spent := Roll{Start: p.pos}, p.dice
	p.rollStart = p.pos
	p.signedDie()
	roll.Left = p.total()
	if roll.End = p.pos; p.atRollEnd() {
		return roll
	}
	if ahead := p.pastSpace(); !ahead.atMarkup() {
		if roll.Compare = ahead.comparison(); roll.Compare != 0 {
			p.scanner = ahead
			roll.Right = p.total()
			p.note("the comparison is with the total, not with each die")
		}
	}
	roll.End = p.pos

	ahead := p.pastSpace()
	if roll.Edge = ahead.edge(); roll.Edge != Straight {
		pos := p.pastSpace().pos
		p.scanner = ahead
		p.spend(pos, (p.dice-spent)/max(p.line.Repeats, 1))
	}
	roll.Comment = p.comment()
	return roll
}

// signedDie notes a roll that opens as Dice Maiden's +d20 and -d20 do.
func (p *parser) signedDie() {
	ahead := p.scanner
	sign := ahead.next()
	if sign != '+' && sign != '-' || !ahead.at("d") || !ahead.atDice() {
		return
	}
	if sign == '+' {
		p.note("+ before a die changes nothing (adv after the roll gives advantage)")
	} else {
		p.note("- before a die makes it negative (dis after the roll gives disadvantage)")
	}
}

func (s *scanner) edge() Edge {
	switch {
	case s.acceptWord("adv"), s.acceptWord("advantage"):
		return Advantage
	case s.acceptWord("dis"), s.acceptWord("disadvantage"):
		return Disadvantage
	}
	return Straight
}
