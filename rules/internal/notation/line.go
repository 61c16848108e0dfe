package notation

import (
	"slices"
	"strings"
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
}

// Parse reads a whole line. The error is an [*Error].
func Parse(text string) (*Line, error) {
	if len(text) > MaxLength && utf8.RuneCountInString(text) > MaxLength {
		return nil, &Error{Text: text, At: MaxLength, Reason: "the limit for a roll is 500 characters"}
	}
	p := parser{scanner: scanner{text: text}, line: &Line{Text: text, Repeats: 1}}
	p.wholeLine()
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
	if (ahead.accept("#") || !ahead.at("+-")) && ahead.atSum() {
		p.scanner, p.line.Repeats = ahead, n
	}
}

// roll = total [compare total] ["adv" | "dis"] [comment]
func (p *parser) roll() Roll {
	p.skipSpace()
	roll, spent := Roll{Start: p.pos}, p.dice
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

func (s *scanner) edge() Edge {
	switch {
	case s.acceptWord("adv"), s.acceptWord("advantage"):
		return Advantage
	case s.acceptWord("dis"), s.acceptWord("disadvantage"):
		return Disadvantage
	}
	return Straight
}

// comment reads what is left of a roll. After # or ! that can be anything, and
// a semicolon ends it only if another roll follows.
func (p *parser) comment() string {
	last := p.pos
	p.skipSpace()
	marked := p.accept("#") || p.pos > last && p.accept("!")
	if !marked && !p.atRollEnd() {
		if reason := p.notAComment(last); reason != "" {
			p.fail(p.pos, reason)
		}
	}
	start := p.pos
	for ; p.peek() != end; p.next() {
		if ahead := p.scanner; ahead.accept(";") && (!marked || ahead.atSum()) {
			break
		}
	}
	return strings.TrimSpace(p.text[start:p.pos])
}

// notAComment says why the text here is more likely a slip in the roll, which
// ended at last. Taking it for a comment would give a wrong total in silence.
func (p *parser) notAComment(last int) string {
	ahead := p.scanner
	_, number := ahead.integer()
	number = number && !ahead.atLetter()
	ahead = ahead.pastSpace()
	switch {
	case p.at(")}]"):
		return "this bracket was never opened"
	case p.at(","):
		return "a comma belongs inside brackets: separate rolls with ; and start a comment with #"
	case p.at("+-*/%<>=≤≥") && !p.atMarkup():
		return "a roll has its arithmetic first, then at most one comparison, then adv or dis"
	case p.pos == last:
		return "this is not dice notation: if it is a comment, put a space before it"
	case number && p.bareEnd == last:
		return "a modifier's number goes right after it, as in 4d6kh3; to multiply, use *"
	case p.pastOpening().atDice(), number && (ahead.atRollEnd() || ahead.at("+-*/")):
		return "something is missing before this: + to add it, ; to roll it separately or # for a comment"
	}
	return ""
}
