package rulebook

import (
	"fmt"
	"slices"
	"unicode/utf8"
)

// The limits on what a GM can write.
const (
	maxFile   = 8 << 20 // bytes
	maxName   = 32      // characters of a key or an entry's name
	maxText   = 1000    // characters of one text
	maxNumber = 1_000_000_000
	maxDepth  = 8   // tables and lists inside one another
	maxHeld   = 200 // entries in a section, or items in a list

	// Files add up, so the book as a whole has limits too.
	maxValues     = 20_000
	maxCharacters = 250_000
	// Reading stops here. A file may hold more than a book, since it also
	// lists what it removes.
	maxFileValues = 3 * maxValues
	// The parser holds a whole list or dotted key before any of it can be
	// counted, so what separates their parts is counted first.
	maxSeparators = 1_000_000
)

var errTooManyValues = fmt.Errorf("house rules can hold at most %d values in all: remove some", maxValues)

// A tally adds up the size of a book.
type tally struct {
	book               *Book
	values, characters int
}

// exempt reports whether a value is there only because the built-in book has
// grown, which must not take a full book past its limits.
func (t *tally) exempt(n *node, path []string) bool {
	return len(path) == entryDepth+2 && path[entryDepth+1] == replaceKey ||
		t.book.asOf(1).at(path...) == nil && equal(n, t.book.original().at(path...))
}

// add counts n and all that it holds, and fails at the first limit passed.
func (t *tally) add(n *node, path []string) error {
	counted := slices.DeleteFunc(n.ids(), func(id string) bool { return t.exempt(n.fields[id], extend(path, id)) })
	t.values++
	t.characters += utf8.RuneCountInString(n.scalar)
	switch {
	case t.values > maxValues:
		return errTooManyValues
	case t.characters > maxCharacters:
		return fmt.Errorf("house rules can hold at most %d characters of text in all: shorten some", maxCharacters)
	case len(counted)+len(n.items) > maxHeld:
		return t.book.Errorf(path, "%s can hold at most %d entries", describe(path), maxHeld)
	}
	for _, id := range counted {
		if err := t.add(n.fields[id], extend(path, n.fields[id].name)); err != nil {
			return err
		}
	}
	for _, item := range n.items {
		if err := t.add(item, path); err != nil {
			return err
		}
	}
	return nil
}
