package tribe8

import (
	"slices"
	"strings"

	"fleshwound/rules/internal/pattern"
	"fleshwound/rules/internal/statline"
	"fleshwound/rules/names"
)

// traitNames lists the full names of the attributes, and then of the derived traits.
func traitNames() []string {
	return []string{
		"agility", "appearance", "build", "creativity", "fitness", "influence", "knowledge", "perception", "psyche", "willpower",
		"strength", "health", "stamina", "unarmed damage", "armed damage", "system shock",
	}
}

// traitNamed finds a trait by its abbreviation or its full name.
func traitNamed(typed string) (Trait, bool) {
	full, folded := traitNames(), names.Fold(typed)
	for i, t := range append(Attributes(), derivedTraits()...) {
		if folded == full[i] || strings.EqualFold(folded, string(t)) {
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

var (
	// specialtyFirst is "Lore (rivers) 1/+2", and specialtyLast "Lore 1/+2 (rivers)".
	specialtyFirst = pattern.New(`^([^()\d]+?) ?\(([^()\d]+)\):? ?([+-]?\d[\d/+ -]*)?$`)
	specialtyLast  = pattern.New(`^([^()\d]+?):? ?(\d[\d/+ -]*?) ?\(([^()\d]+)\)$`)
	// ratingInBrackets is "Melee 2 (+1)" or "Melee (2/+1)".
	ratingInBrackets = pattern.New(`^([^()\d]+?):? ?(\d*) ?\(([-+/\d]+)\)$`)
)

// asSkill splits an item as a skill, whose label may then hold brackets.
func asSkill(it item) (_ item, specialty string) {
	text, _ := statline.Negated(it.text)
	if parts := specialtyFirst().FindStringSubmatch(text); parts != nil && (parts[3] != "" || it.negated) {
		it.label, specialty, it.value = parts[1], parts[2], parts[3]
	} else if parts := specialtyLast().FindStringSubmatch(text); parts != nil {
		it.label, it.value, specialty = parts[1], parts[2], parts[3]
	}
	return it, strings.TrimSpace(specialty)
}

// skillAt returns where c's sheet has a skill, by any of its names, or -1.
func (r *Rules) skillAt(c *Character, name string) int {
	return slices.IndexFunc(c.Skills, func(held Skill) bool { return r.skillKey(held.Name) == r.skillKey(name) })
}

// readSkill reads "Melee 3" and "Lore (rivers) 2/+1". A skill that the rules do
// not know needs its modifier, or it could as well be "torches 3".
func (r *Rules) readSkill(c *Character, it item) (bool, error) {
	if parts := ratingInBrackets().FindStringSubmatch(it.text); parts != nil && r.figureLabel(parts[1]) {
		it.label, it.value = parts[1], strings.TrimPrefix(parts[2]+"/", "/")+parts[3]
	}
	it, specialty := asSkill(it)
	s := Skill{Name: skillName(it.label)}
	listed, inBook := r.skills[names.Fold(s.Name)]
	if inBook {
		s.Name = listed.name
	}
	combat, rated := s.attribute() != "", ratingPattern().MatchString(it.value)
	if specialty != "" {
		if special := s.Name + " (" + specialty + ")"; combat {
			statline.Note(&c.Combatant, special)
		} else {
			s.Name = special
		}
	}
	at, leveled := r.skillAt(c, s.Name), rated || inBook && integerPattern().MatchString(it.value) && 0 <= number(it.value) && number(it.value) <= MaxLevel
	var err error
	switch {
	case !isSkillName(s.Name), !combat && at < 0 && (!leveled || it.negated):
		return false, nil
	case it.negated:
		c.Skills = slices.DeleteFunc(c.Skills, func(held Skill) bool { return r.skillKey(held.Name) == r.skillKey(s.Name) })
		return true, nil
	case rated:
		if near, ok := names.Nearest(s.Name, combatSkills()); ok && !combat && !inBook && at < 0 {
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
		c.Notes = slices.DeleteFunc(c.Notes, func(note string) bool { return names.Fold(note) == names.Fold(it.text) }) // from before the book had it
	} else {
		c.Skills[at] = s
	}
	return true, err
}
