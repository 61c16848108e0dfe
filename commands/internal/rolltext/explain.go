package rolltext

import (
	"errors"
	"strings"
	"unicode"

	"fleshwound/commands/card"
	"fleshwound/rules/dice"
)

// context is how many characters to show on each side of a fault.
const context = 24

// Explain returns the reason for err as a sentence and, if it has a spot, the
// text around it. The mark is in the text, because a caret on the line below
// drifts when a phone wraps it.
func Explain(err error) []card.Text {
	lines := []card.Text{sentence(err.Error())}
	var fault *dice.Error
	if !errors.As(err, &fault) || strings.TrimSpace(fault.Text) == "" {
		return lines
	}
	text := []rune(fault.Text)
	at := min(max(fault.At, 0), len(text))
	before, after := string(text[max(at-context, 0):at]), card.Shorten(string(text[at:]), context)
	if at > context {
		before = "…" + before
	}
	if after == "" {
		after = "?"
	}
	return append(lines, card.Join([]card.Text{card.Code(strings.TrimSpace(before)), "👉", card.Code(after)}, " "))
}

func sentence(reason string) card.Text {
	runes := []rune(reason)
	if len(runes) > 0 {
		runes[0] = unicode.ToUpper(runes[0])
	}
	if !strings.HasSuffix(reason, "?") {
		runes = append(runes, '.')
	}
	return card.Plain(string(runes))
}
