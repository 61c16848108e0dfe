package oldschool

import (
	"errors"
	"fmt"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

// Blocks splits a paste into its creatures.
func (s adapter) Blocks(paste string) []string { return s.rules.Blocks(paste) }

// Review reads a line, and says what should be checked in that reading.
func (s adapter) Review(line string, count int, side encounter.Side, source dice.Source) ([]encounter.Member, []string, error) {
	made, doubts, err := s.rules.Review(line, count, side, source)
	return members(made), doubtWords(doubts), err
}

func doubtWords(doubts []oldschool.Doubt) (sentences []string) {
	const longestQuote = 80
	words := map[oldschool.DoubtKind]string{
		oldschool.KeptAsNote:       "“%s” looks like a statistic, but is only a note.",
		oldschool.FirstTaken:       "only the first figure of “%s” counts.",
		oldschool.UsualDamage:      "no damage is given for its %s, so it deals 1d6.",
		oldschool.NoDamage:         "no damage is given for its %s, so it deals none.",
		oldschool.NearestDice:      "no usual dice give %s, so odd ones stand in.",
		oldschool.ReadAsDescending: "“%s” is under 10, so it is read as descending.",
		oldschool.NameGuessed:      "the name is taken to be “%s”, and the words beside it are a note.",
		oldschool.ClassAsName:      "“%s” is part of the name, and there is no class. A class has a level, as in Fighter 1.",
		oldschool.CountAsName:      "“%s” is part of the name. A count is one number before it, as in 6 Goblin.",
		oldschool.TakenAsOwn:       "the gear or figures after “%s” are taken as their own. Put anyone else's in note (…).",
		oldschool.CountLast:        "in “%s”, the first number is taken as hit points and the second as how many have them.",
		oldschool.BothWounded:      "“%s” is read as both being wounded. For a total each, write it like hp 9, 11.",
		oldschool.MagicWeapon:      "“%s” is read as a magic weapon. For an attack bonus, write it like AB +2.",
	}
	for _, doubt := range doubts {
		sentences = append(sentences, fmt.Sprintf(words[doubt.Kind], card.Shorten(doubt.Text, longestQuote)))
	}
	return sentences
}

// Settled rewrites a line so that it reads the same whatever pasted-ac becomes.
func (s adapter) Settled(line string) string { return s.rules.Descending(line) }

// Remedy offers the ways to read an ascending armor class.
func (adapter) Remedy(refusal error) (advice string, taps []system.Tap) {
	if _, ascending := errors.AsType[oldschool.AscendingACError](refusal); !ascending {
		return "", nil
	}
	for _, game := range [][2]string{{"ose", "OSE (unarmored 10)"}, {"bfrpg", "BFRPG (unarmored 11)"}, {"lotfp", "LotFP (unarmored 12)"}} {
		taps = append(taps, system.Tap{Label: game[1], Options: map[string]string{"setting": "pasted-ac", "value": game[0]}})
	}
	return "Games differ, so you can instead press the one that this is from. A GM's answer is kept, as the setting pasted-ac", taps
}
