// Package sheetline turns text into a Tribe 8 sheet, and a sheet back into a
// line. The engine never imports it: play uses only what was read.
package sheetline

import (
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// A reader reads and prints lines under one game's rules.
type reader struct {
	rules *tribe8.Rules
	words tribe8.Vocabulary
	// coreWord is [coreWord], unless a test makes a word newer than it is.
	coreWord func(name string) bool
}

func readerOf(rules *tribe8.Rules) reader { return reader{rules, rules.Vocabulary(), coreWord} }

// Vet refuses rules that give gear or a skill a name that stat lines have for their own.
func Vet(rules *tribe8.Rules) error { return readerOf(rules).vet() }

// Read makes a character from a stat line, such as
//
//	Mana: AGI +2, FIT +2, Melee 3, Dodge 2, Combat Sense 2, sword, armor 5, ED 2
//
// or from labeled lines or plain words, such as "Kara has AGI +1 and a sword".
// They are on the given side unless tagged ally, and have no ID. Count is the
// number before the name, or 0.
func Read(rules *tribe8.Rules, line string, side encounter.Side) (c *tribe8.Character, count int, err error) {
	return readerOf(rules).read(line, side)
}

// Edit changes only what a line names: "flesh 0, no sword, awake". A name and
// a colon before the items rename the character. A sign on a count, as in
// "ED +1", adds to it.
func Edit(rules *tribe8.Rules, c *tribe8.Character, line string) error {
	return readerOf(rules).edit(c, line)
}

// StatLine returns a line that [Read] reads back as c, wounds and all.
// It leaves out their effects and their place in a fight.
func StatLine(rules *tribe8.Rules, c *tribe8.Character) string { return readerOf(rules).statLine(c) }

// Heading returns the name that [Read] gives a foe's line, and the one that stands
// before its items, without reading those. Either is empty if there is none.
func Heading(rules *tribe8.Rules, line string) (read, written string) {
	return readerOf(rules).heading(line)
}

// Claims counts the items of a stat line that mark it as one for Tribe 8.
func Claims(rules *tribe8.Rules, line string) int { return readerOf(rules).claims(line) }
