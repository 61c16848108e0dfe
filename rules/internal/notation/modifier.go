package notation

import (
	"strconv"
	"strings"
)

// A keyword is one spelling of a modifier.
type keyword struct {
	action Action
	// implied is how a number typed without a comparison is matched. It is
	// zero where the number is a count or a bound.
	implied Comparison
	// matching is the action instead when a comparison is typed, as in k>3.
	matching Action
}

// lookup is the table of modifiers.
func lookup(word string) keyword {
	switch word {
	case "k":
		return keyword{action: KeepHighest, matching: KeepMatching}
	case "kh":
		return keyword{action: KeepHighest}
	case "kl":
		return keyword{action: KeepLowest}
	case "d":
		return keyword{action: DropLowest, matching: DropMatching}
	case "dl", "pl":
		return keyword{action: DropLowest}
	case "dh", "ph":
		return keyword{action: DropHighest}
	case "!", "e", "x":
		return keyword{action: Explode, implied: Equal}
	case "ie":
		return keyword{action: Explode, implied: AtLeast}
	case "xo", "ra":
		return keyword{action: ExplodeOnce, implied: Equal}
	case "!!":
		return keyword{action: Compound, implied: Equal}
	case "r", "ro":
		return keyword{action: RerollOnce, implied: Equal}
	case "rr":
		return keyword{action: Reroll, implied: Equal}
	case "ir":
		return keyword{action: Reroll, implied: AtMost}
	case "mi", "min":
		return keyword{action: Minimum}
	case "ma", "max":
		return keyword{action: Maximum}
	case "t":
		return keyword{action: Success, implied: AtLeast}
	case "cs":
		return keyword{action: Success, implied: Equal}
	case "f":
		return keyword{action: Failure, implied: AtMost}
	case "cf":
		return keyword{action: Failure, implied: Equal}
	}
	return keyword{}
}

// A written modifier is one as typed, before its defaults are filled in.
type written struct {
	Modifier
	word               string
	compared, numbered bool
}

// complete reports whether w has a number, or can do without.
func (w written) complete() bool { return w.numbered || w.Action < Minimum }

// keyword reads a whole run of letters, so that "dex" is not d, e and x.
func (s *scanner) keyword() string {
	switch {
	case s.accept("!!"):
		return "!!"
	case s.accept("!"):
		return "!"
	}
	start := *s
	for s.atLetter() {
		s.next()
	}
	word := strings.Map(fold, s.text[start.pos:s.pos])
	// A bare explosion may run into a keep or a drop, as in 4d6xkh3.
	if len(word) == 3 && lookup(word[:1]).action == Explode {
		if rest := lookup(word[1:]).action; rest != 0 && rest.Selects() {
			start.next()
			*s, word = start, word[:1]
		}
	}
	return word
}

// modifier = keyword [compare] [INT]
//
// It does not move unless there is one.
func (s *scanner) modifier() (w written, ok bool) {
	if !s.atLetter() && !s.at("!") {
		return w, false
	}
	ahead := *s
	w.word = ahead.keyword()
	key := lookup(w.word)
	if key.action == 0 {
		return w, false
	}
	w.Modifier = Modifier{Pos: s.pos, Action: key.action, Compare: key.implied}
	*s = ahead

	sign := 1
	if compare := ahead.comparison(); compare != 0 && (key.implied != 0 || key.matching != 0) {
		if ahead.accept("-") {
			sign = -1
		}
		if ahead.atDigit() {
			*s, w.Compare, w.compared = ahead, compare, true
		}
	}
	if w.compared && key.matching != 0 {
		w.Action = key.matching
	}
	w.N, w.numbered = s.integer()
	w.N *= sign
	return w, true
}

// atModifiers reports whether the next word is modifiers and nothing else.
func (s scanner) atModifiers() bool {
	if !s.atLetter() {
		return false
	}
	for !s.atRollEnd() && !s.at(" +-*/%<>=≤≥,)}[#") {
		if w, ok := s.modifier(); !ok || !w.complete() {
			return false
		}
	}
	return true
}

// modifiers reads any that follow an atom, and adds them to it.
func (p *parser) modifiers(atom Node) {
	for {
		if ahead := p.pastSpace(); ahead.pos > p.pos && ahead.atModifiers() {
			p.scanner = ahead
		}
		w, ok := p.modifier()
		if !ok {
			return
		}
		if !w.numbered {
			p.bareEnd = p.pos
		}
		if reason := attach(&w, atom); reason != "" {
			p.fail(w.Pos, reason)
		} else if meaning := w.reading(); meaning != "" {
			p.note(p.text[w.Pos:p.pos] + " " + meaning)
		}
	}
}

// attach fills in the defaults of w and adds it to atom, or says why not.
func attach(w *written, atom Node) (reason string) {
	switch {
	case !w.complete():
		return "this modifier needs a number right after it, as in " + w.word + "2"
	case max(w.N, -w.N) > MaxSides:
		return "the limit for a modifier's number is 1,000,000"
	case !w.numbered && w.Action.Selects():
		w.N = 1
	}
	switch atom := atom.(type) {
	case *Dice:
		return atom.attach(w)
	case *List:
		if !w.Action.Selects() && w.Action < Success {
			return "a list can only be kept, dropped or counted: put this modifier on the dice inside it"
		}
		atom.add(w.Modifier)
		return ""
	case *Silhouette:
		return "a Silhouette roll takes no dice modifiers, only arithmetic such as sil3+2"
	}
	if w.word == "d" {
		return "a count of dice is a whole number right before the d, and a drop goes right after its dice, as in 4d6d1"
	}
	return "a modifier goes right after its dice, as in 4d6kh3+2, or after a list, as in (1d6, 1d8)kh1"
}

func (d *Dice) attach(w *written) (reason string) {
	switch {
	case w.numbered, w.Action.Selects():
	case w.Action == Reroll, w.Action == RerollOnce:
		w.N = d.Low
	default:
		w.N = d.High
	}
	switch {
	// What a comparison accepts has no gaps, so the two ends speak for every face.
	case w.Action.Loops() && w.Matches(Int(int64(d.Low))) && w.Matches(Int(int64(d.High))):
		return "this would never stop, because every face of the die rolls again"
	// (1d4)d6 and 1d20 d4 were meant as more dice, not as a total of 0.
	case w.word == "d" && w.Action == DropLowest && w.N > d.Count && d.Modifiers == nil:
		return "this drops more dice than were rolled: to add dice, put + before them"
	case d.Counts != nil && (w.Action == Compound || w.Action == Minimum || w.Action == Maximum):
		return "this changes dice that are already counted: put it before the count"
	}
	d.add(w.Modifier)
	return ""
}

func (r *Rules) add(m Modifier) {
	if m.Action == Success || m.Action == Failure {
		r.Counts = append(r.Counts, m)
	} else {
		r.Modifiers = append(r.Modifiers, m)
	}
}

// reading says what w does, if another dice tool would do something else.
func (w written) reading() string {
	n := strconv.Itoa(w.N)
	switch {
	case w.Compare == Below, w.Compare == Above:
		return "does not match " + n + " itself"
	case w.word == "r":
		return "rerolls once (rr keeps going)"
	case w.word == "e":
		return "explodes again and again (xo explodes once)"
	case w.word == "ra":
		return "explodes every matching die once"
	case w.compared, !w.numbered:
		return ""
	case w.word == "k":
		return "keeps the highest " + n
	case w.word == "d":
		return "drops the lowest " + n
	case w.word == "x":
		return "explodes on " + n + " (* multiplies)"
	case w.word == "cs":
		return "counts each " + n
	case w.word == "cf":
		return "takes one off for each " + n
	case w.word == "f" && w.N > 1:
		return "takes one off for each die of " + n + " or less"
	}
	return ""
}
