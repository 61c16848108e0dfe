package tribe8

import (
	"fmt"
	"regexp"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// Blocks splits a paste into its characters.
func (s adapter) Blocks(paste string) []string { return s.rules.Blocks(paste) }

// figureWord is a word of a sheet that the rules would take a figure for.
var figureWord = regexp.MustCompile(`\b(?:AGI|APP|BLD|CRE|FIT|INF|KNO|PER|PSY|WIL|STR|HEA|STA|UD|AD|DM|ACC|H2H)\b|` +
	`(?i)\b(?:melee|dodge|archery|throwing|hand.to.hand|combat sense|parry|flesh|deep|skill|damage)\b`)

// Review reads a line, and says what should be checked in that reading.
func (s adapter) Review(line string, count int, side encounter.Side, source dice.Source) ([]encounter.Member, []string, error) {
	made, err := s.Read(line, count, side, source)
	if err != nil {
		return nil, nil, err
	}
	var sentences []string
	c := character(made[0])
	if len(c.Stated)+len(c.Skills) == 0 && s.Claims(line) == 0 { // it may be meant as changes to a foe that was never saved
		sentences = append(sentences, "the line has no attribute or skill, so they are average and unskilled.")
	}
	const lowestThreshold = 5
	if c.Flesh >= lowestThreshold && c.Deep > c.Flesh {
		sentences = append(sentences, fmt.Sprintf("Flesh %d and Deep %d are read as wounds taken. Thresholds are written like thresholds 13/25/50.", c.Flesh, c.Deep))
	}
	for _, note := range c.Notes {
		if figureWord.MatchString(note) && strings.ContainsAny(note, "0123456789") && !strings.Contains(line, "note ("+note) {
			const longestQuote = 80
			sentences = append(sentences, fmt.Sprintf("“%s” looks like a statistic, but is only a note.", card.Shorten(note, longestQuote)))
		}
	}
	return made, sentences, nil
}
