package oldschool

import (
	"errors"
	"fmt"
	"iter"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool/sheetline"
)

// Blocks splits a paste into its creatures.
func (s adapter) Blocks(paste string) iter.Seq2[int, string] { return sheetline.Blocks(s.rules, paste) }

// Review reads a line, and says what should be checked in that reading.
func (s adapter) Review(line string, count int, side encounter.Side, source dice.Source) ([]encounter.Member, []string, error) {
	made, doubts, err := sheetline.Review(s.rules, line, count, side, source)
	return members(made), doubtWords(doubts), err
}

func doubtWords(doubts []sheetline.Doubt) (sentences []string) {
	const longestQuote = 80
	words := map[sheetline.DoubtKind]string{
		sheetline.KeptAsNote:       "“%s” looks like a statistic, but is only a note.",
		sheetline.FirstTaken:       "only the first figure of “%s” counts.",
		sheetline.UsualDamage:      "no damage is given for its %s, so it deals 1d6.",
		sheetline.NoDamage:         "no damage is given for its %s, so it deals none.",
		sheetline.NearestDice:      "no usual dice give %s, so odd ones stand in.",
		sheetline.ReadAsDescending: "“%s” is under 10, so it is read as descending.",
		sheetline.NameGuessed:      "the name is taken to be “%s”, and the words beside it are a note.",
		sheetline.ClassAsName:      "“%s” is part of the name, and there is no class. A class has a level, as in Fighter 1.",
		sheetline.CountAsName:      "“%s” is part of the name. A count is one number before it, as in 6 Goblin.",
		sheetline.TakenAsOwn:       "the gear or figures after “%s” are taken as their own. Put anyone else's in note (…).",
		sheetline.CountLast:        "in “%s”, the first number is taken as hit points and the second as how many have them.",
		sheetline.BothWounded:      "“%s” is read as both being wounded. For a total each, write it like hp 9, 11.",
		sheetline.MagicWeapon:      "“%s” is read as a magic weapon. For an attack bonus, write it like AB +2.",
	}
	for _, doubt := range doubts {
		sentences = append(sentences, fmt.Sprintf(words[doubt.Kind], card.Shorten(doubt.Text, longestQuote)))
	}
	return sentences
}

// Settled rewrites a line so that it reads the same whatever pasted-ac becomes.
func (s adapter) Settled(line string) string { return sheetline.Descending(s.rules, line) }

// Remedy offers the ways to read an ascending armor class.
func (adapter) Remedy(refusal error) (advice string, taps []system.Tap) {
	if _, ascending := errors.AsType[sheetline.AscendingACError](refusal); !ascending {
		return "", nil
	}
	for _, game := range [][2]string{{"ose", "OSE (unarmored 10)"}, {"bfrpg", "BFRPG (unarmored 11)"}, {"lotfp", "LotFP (unarmored 12)"}} {
		taps = append(taps, system.Tap{Label: game[1], Options: map[string]string{"setting": "pasted-ac", "value": game[0]}})
	}
	return "Games differ, so you can instead press the one that this is from. A GM's answer is kept, as the setting pasted-ac", taps
}
