package rolltext

import (
	"errors"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/rules/dice"
)

// context is how many characters to show on each side of a fault.
const context = 24

// Spot returns the text around a fault in dice notation, or "" if err has no
// spot. The mark is in the text, because a caret on the line below drifts when
// a phone wraps it.
func Spot(err error) card.Text {
	fault, ok := errors.AsType[*dice.Error](err)
	if !ok || strings.TrimSpace(fault.Text) == "" {
		return ""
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
	return card.Join([]card.Text{card.Code(strings.TrimSpace(before)), "👉", card.Code(after)}, " ")
}
