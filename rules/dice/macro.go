package dice

import (
	"slices"

	"fleshwound/rules/internal/notation"
)

// A Macro is a name and the dice that it stood for, with its own macros
// written out.
type Macro = notation.Macro

// MacroName returns a typed name as macros are kept under it: in lower case.
// It refuses one that is not a word, or that reads as notation.
func MacroName(typed string) (string, error) { return notation.MacroName(typed) }

// ParseWith is [Parse] for a line that may name macros. Each stands as one
// term in brackets and may name others, and the limits apply once all are
// written out. One that is more than a sum, such as "6 4d6kh3", must be a roll
// of its own.
//
// Load returns the dice of each macro by its [MacroName]. It is called once,
// and only if a word stands where a term belongs. Any error but its own is an
// [*Error].
func ParseWith(text string, load func() (map[string]string, error)) (*Expr, error) {
	line, err := notation.ParseWith(text, load)
	if err != nil {
		return nil, err
	}
	return &Expr{line}, nil
}

// Macros returns those that the line named, in order.
func (e *Expr) Macros() []Macro { return slices.Clone(e.line.Macros) }
