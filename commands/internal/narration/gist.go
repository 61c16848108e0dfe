package narration

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
)

// Gist names a story of several blows on one line: its title, and then the gravest of what came of
// them. It is empty for any other story, whose first line says as much.
func (s Story) Gist() card.Text {
	const most = 3
	var strikes []system.Strike
	var grave Story
	for i, passage := range s {
		least := card.Harm
		if strike, ok := passage.Brief.(system.Strike); ok {
			strikes, least = append(strikes, strike), card.Severe
			passage.Headline = card.Textf("%s: %s", strike.At, card.Join([]card.Text{strike.Harm, strike.After}, ", "))
			if i+1 < len(s) && !isBlow(s[i+1]) && graver(s[i+1].Tone, passage.Tone) == s[i+1].Tone {
				continue // what came of it says more
			}
		}
		if passage.Headline != "" && graver(passage.Tone, least) == passage.Tone {
			grave = append(grave, passage)
		}
	}
	if len(strikes) < 2 {
		return ""
	}
	parts := []card.Text{groupTitle(strikes)}
	if len(attackers(strikes)) == 1 {
		parts[0] = s.folded().lines(false)[0]
	}
	for _, tone := range []card.Tone{card.Deadly, card.Severe, card.Harm} {
		for _, passage := range grave {
			if passage.Tone == tone && !slices.Contains(parts, passage.Headline) {
				parts = append(parts, passage.Headline)
			}
		}
	}
	if grave == nil && len(attackers(strikes)) > 1 && soleTarget(hits(strikes)) != "" {
		parts[0] += " on" + soleTarget(hits(strikes))
	}
	if len(parts) > 1+most {
		parts = append(parts[:1+most], "and more")
	}
	return dotted(parts...)
}
