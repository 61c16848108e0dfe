package oldschool

import (
	"slices"
	"strings"

	"fleshwound/rules/names"
)

// A Class is a character class. A monster has none.
type Class string

// The classes.
const (
	Fighter     Class = "fighter"
	Dwarf       Class = "dwarf"
	Elf         Class = "elf"
	Halfling    Class = "halfling"
	Cleric      Class = "cleric"
	Thief       Class = "thief"
	MagicUser   Class = "magic-user"
	NormalHuman Class = "normal human"
)

// Classes lists those that have levels.
func Classes() []Class { return []Class{Fighter, Dwarf, Elf, Halfling, Cleric, Thief, MagicUser} }

// hitDie is the die for each level's hit points, where a line states none.
func (c Class) hitDie() int {
	switch c {
	case Fighter, Dwarf:
		return 8
	case Elf, Halfling, Cleric:
		return 6
	}
	return 4
}

// AbilityModifier returns what a score adds, from -3 at 3 to +3 at 18.
func AbilityModifier(score int) int {
	return atLevel(score-2, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3)
}

// lesserModifier returns what Dexterity adds to individual initiative, and Charisma to a reaction.
func lesserModifier(score int) int {
	return atLevel(score-2, -2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2)
}

// atLevel reads a row that starts at 1, and whose ends go on forever.
func atLevel(level int, row ...int) int { return row[min(max(level, 1), len(row))-1] }

func classTHAC0(class Class, level int, bx bool) int {
	band := func(levels int) int { return (level + levels - 1) / levels }
	switch class {
	case Fighter, Dwarf, Elf, Halfling:
		if bx {
			return atLevel(band(3), 19, 17, 14, 12, 10)
		}
		return atLevel(level, 19, 19, 18, 17, 16, 15, 14, 14, 13, 12, 12, 11, 10, 9, 8, 7, 6, 5, 4)
	case Cleric, Thief:
		if bx {
			return atLevel(band(4), 19, 17, 14, 12)
		}
		return atLevel(level, 19, 19, 19, 18, 18, 17, 17, 17, 16, 16, 15, 14, 13, 13, 12, 12, 11, 11, 10, 10, 9)
	case MagicUser:
		if bx {
			return atLevel(band(5), 19, 17, 14)
		}
		return atLevel(level, 19, 19, 19, 18, 18, 18, 18, 17, 17, 17, 16, 16, 15, 14, 14, 13, 13, 13, 12, 12, 11, 11, 11, 10)
	}
	return 20
}

// monsterTHAC0 counts a plus as the next die up, and a minus as nothing.
func monsterTHAC0(hd HitDice) int {
	count := hd.Count
	if hd.Bonus > 0 {
		count++
	}
	return atLevel(count, 19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 5)
}

// Saves are the five saving throws, in the order of [SaveNames].
type Saves [5]int

// SaveNames lists the saving throws.
func SaveNames() []string { return []string{"death", "wands", "paralysis", "breath", "spells"} }

// A saveBand holds from its level until the next band's.
type saveBand struct {
	level int
	saves Saves
}

func classSaves(class Class, level int, bx bool) Saves {
	bands := llSaves(class)
	if bx {
		bands = bxSaves(class)
	}
	saves := Saves{14, 15, 16, 17, 18} // a normal human's
	for _, band := range bands {
		if level >= band.level {
			saves = band.saves
		}
	}
	return saves
}

func llSaves(class Class) []saveBand {
	switch class {
	case Fighter:
		return []saveBand{
			{1, Saves{12, 13, 14, 15, 16}}, {4, Saves{10, 11, 12, 13, 14}}, {7, Saves{8, 9, 10, 9, 12}}, {10, Saves{6, 7, 8, 7, 10}},
			{13, Saves{4, 5, 6, 5, 8}}, {16, Saves{4, 4, 5, 4, 7}}, {19, Saves{3, 3, 4, 4, 6}},
		}
	case Dwarf, Halfling:
		return []saveBand{{1, Saves{8, 9, 10, 13, 12}}, {4, Saves{6, 7, 8, 10, 10}}, {7, Saves{4, 5, 6, 7, 8}}, {10, Saves{2, 3, 4, 4, 6}}}
	case Elf:
		return []saveBand{
			{1, Saves{12, 13, 13, 15, 15}}, {4, Saves{10, 11, 11, 13, 13}}, {7, Saves{8, 9, 9, 9, 11}}, {10, Saves{6, 7, 7, 7, 9}},
		}
	case Cleric:
		return []saveBand{
			{1, Saves{11, 12, 14, 16, 15}}, {5, Saves{9, 10, 12, 14, 12}}, {9, Saves{7, 8, 10, 12, 9}},
			{13, Saves{3, 4, 8, 8, 6}}, {17, Saves{2, 4, 6, 6, 5}},
		}
	case Thief:
		return []saveBand{
			{1, Saves{14, 15, 13, 16, 14}}, {5, Saves{12, 13, 11, 14, 12}}, {9, Saves{10, 11, 9, 12, 10}},
			{13, Saves{8, 9, 7, 10, 8}}, {17, Saves{6, 7, 5, 8, 6}},
		}
	case MagicUser:
		return []saveBand{
			{1, Saves{13, 13, 13, 16, 14}}, {6, Saves{11, 11, 11, 14, 12}}, {11, Saves{9, 9, 9, 12, 8}},
			{16, Saves{7, 5, 6, 8, 6}}, {19, Saves{6, 4, 5, 7, 4}},
		}
	}
	return nil
}

func bxSaves(class Class) []saveBand {
	switch class {
	case Fighter:
		return []saveBand{
			{1, Saves{12, 13, 14, 15, 16}}, {4, Saves{10, 11, 12, 13, 14}}, {7, Saves{8, 9, 10, 10, 12}}, {10, Saves{6, 7, 8, 8, 10}},
			{13, Saves{4, 5, 6, 5, 8}}, {16, Saves{2, 3, 4, 3, 6}}, {19, Saves{2, 2, 2, 2, 4}}, {22, Saves{2, 2, 2, 2, 2}},
		}
	case Elf:
		return []saveBand{
			{1, Saves{12, 13, 13, 15, 15}}, {4, Saves{10, 11, 11, 13, 12}}, {7, Saves{8, 9, 9, 10, 10}}, {10, Saves{6, 7, 8, 8, 8}},
		}
	case Cleric:
		return []saveBand{
			{1, Saves{11, 12, 14, 16, 15}}, {5, Saves{9, 10, 12, 14, 12}}, {9, Saves{6, 7, 9, 11, 9}}, {13, Saves{3, 5, 7, 8, 7}},
		}
	case Thief:
		return []saveBand{
			{1, Saves{13, 14, 13, 16, 15}}, {5, Saves{12, 13, 11, 14, 13}}, {9, Saves{10, 11, 9, 12, 10}}, {13, Saves{8, 9, 7, 10, 8}},
		}
	case MagicUser:
		return []saveBand{{1, Saves{13, 14, 13, 16, 15}}, {6, Saves{11, 12, 11, 14, 12}}, {11, Saves{8, 9, 8, 11, 8}}}
	}
	return llSaves(class)
}

// ClassNamed returns the class that a word such as "mage" stands for.
func ClassNamed(word string) (Class, bool) {
	word = strings.ReplaceAll(names.Fold(word), " ", "")
	switch word {
	case "magicuser", "mu", "mage", "wizard":
		return MagicUser, true
	case "fightingman":
		return Fighter, true
	case "normalhuman", "normalman", "nh", "nm":
		return NormalHuman, true
	}
	return Class(word), slices.Contains(Classes(), Class(word))
}
