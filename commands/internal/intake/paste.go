package intake

import (
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
)

// Blocks splits a paste or a list into its stat lines and names. With no game,
// they are split by bars.
func Blocks(c *call.Call, paste string) (blocks []string) {
	if s := c.System(); s != nil {
		for _, block := range s.Blocks(paste) {
			blocks = append(blocks, block)
		}
		return blocks
	}
	for block := range strings.SplitSeq(paste, "|") {
		if block = strings.TrimSpace(block); block != "" {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// settled returns a foe's line as it should be kept for later.
func settled(c *call.Call, line string) string {
	return strings.Join(strings.Fields(c.System().Settled(line)), " ")
}

// maxDoubts is the most that one reply lists.
const maxDoubts = 8

// Doubt keeps what should be checked about someone, while the reply has room.
func Doubt(c *call.Call, name, doubt string) {
	if len(c.Doubts) > maxDoubts {
		return
	}
	if text := card.Textf("**Check %s:** %s", name, doubt); !slices.Contains(c.Doubts, text) {
		c.Doubts = append(c.Doubts, text)
	}
}

// SayDoubts puts the doubts at the top of the caller's own card, as they may hold a foe's numbers.
func SayDoubts(c *call.Call, out *call.Outcome) {
	lines := c.Doubts
	if len(lines) > maxDoubts {
		lines = append(lines[:maxDoubts], "There is more to check: compare the readings with what you pasted.")
	}
	at := slices.IndexFunc(out.Cards, func(shown card.Card) bool { return shown.To == card.ToCaller() })
	switch {
	case lines == nil:
	case at >= 0:
		out.Cards[at].Lines = slices.Concat(lines, out.Cards[at].Lines)
	default:
		out.Cards = slices.Insert(out.Cards, 0, card.Card{Lines: lines, Tone: card.Secret})
	}
}
