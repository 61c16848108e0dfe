package tribe8

import (
	"slices"
	"strings"

	"fleshwound/rules/internal/statline"
	"fleshwound/rules/names"
)

// traitNamed finds a trait by its abbreviation or its full name.
func traitNamed(typed string) (Trait, bool) {
	full := [...]string{
		"agility", "appearance", "build", "creativity", "fitness", "influence", "knowledge", "perception", "psyche", "willpower",
		"strength", "health", "stamina", "unarmed damage", "armed damage", "system shock",
	}
	folded := names.Fold(typed)
	for i, t := range append(Attributes(), derivedTraits()...) {
		if folded == full[i] || folded == strings.ToLower(string(t)) {
			return t, true
		}
	}
	return "", false
}

func readTrait(c *Character, it item) (bool, error) {
	trait, ok := traitNamed(it.label)
	if !ok {
		return false, nil
	}
	least, most := -maxModifier, maxModifier
	if trait == STA || trait == UD || trait == AD || trait == Shock {
		least, most = 1, maxFigure
	}
	n, err := it.integer(least, most)
	if it.negated || n == 0 && slices.Contains(Attributes(), trait) {
		delete(c.Stated, trait)
		return true, err
	}
	if c.Stated == nil {
		c.Stated = map[Trait]int{}
	}
	c.Stated[trait] = n
	return true, err
}

// readSkill reads "Melee 3" and "Sneak 2/+1". A skill that the rules do not
// know needs its modifier, or it could as well be "torches 3".
func readSkill(c *Character, it item) (bool, error) {
	s := Skill{Name: skillName(it.label)}
	at := slices.IndexFunc(c.Skills, func(held Skill) bool { return names.Fold(held.Name) == names.Fold(s.Name) })
	combat, rated := s.attribute() != "", ratingPattern.MatchString(it.value)
	var err error
	switch {
	case !skillPattern.MatchString(s.Name), !combat && at < 0 && (!rated || it.negated):
		return false, nil
	case it.negated:
		c.Skills = slices.DeleteFunc(c.Skills, func(held Skill) bool { return names.Fold(held.Name) == names.Fold(s.Name) })
		return true, nil
	case rated:
		if near, ok := names.Nearest(s.Name, combatSkills()); ok && !combat && at < 0 {
			return true, statline.MisspelledOrNote(it.text, near)
		}
		name := s.Name
		s, err = ParseRating(it.value)
		s.Name = name
	default:
		if at >= 0 {
			s = c.Skills[at]
		}
		s.Level, err = it.integer(0, MaxLevel)
	}
	if at < 0 {
		c.Skills = append(c.Skills, s)
	} else {
		c.Skills[at] = s
	}
	return true, err
}
