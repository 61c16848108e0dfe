package oldschool

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/internal/formats"
	"fleshwound/rules/names"
)

// Limits on a monster's attacks.
const (
	maxBlows    = 20
	maxRoutines = 10
	// nameless is what a strike is called when its line gives only a count or damage.
	nameless = "strike"
)

// usualDamage is a monster's when its line gives none.
func usualDamage() dice.Simple { return dice.Simple{Count: 1, Sides: 6} }

// A draft is a strike whose damage may be given elsewhere on the line.
type draft struct {
	Strike
	hasDamage, byWeapon bool
	// plus is added to a weapon's own dice, as in "by weapon + 1".
	plus int
}

var (
	atOr        = regexp.MustCompile(`(?i)^,? or `)
	atAnd       = regexp.MustCompile(`(?i)^(?:,? and |, ?| ?/ ?)`)
	atSlash     = regexp.MustCompile(`^(?:, ?| ?/ ?)`)
	countedName = regexp.MustCompile(`^(?:(\d+)(?: ?[xX×](?: |$)| ?×| |$))?(.*?)(?: ?[x×] ?(\d+))?$`)
	strikeName  = regexp.MustCompile(`^\pL[\pL\pM' -]{0,47}(?: \+\d)?$`)
	listsNames  = regexp.MustCompile(`^(?:\d+ (?:× )?)?\pL`)
	startsDice  = regexp.MustCompile(`(?i)^(?:d\d|by weapon)`)
	// plusStrike is a plus that adds an attack, unlike the one in "bite (1d6) + poison".
	plusStrike  = regexp.MustCompile(`\) \+ (\d+ ?[x×]|[^()]+\()`)
	plusCounted = regexp.MustCompile(`(\pL) [+&] (\d+ (?:[x×] )?\pL)`)
	nameAndDice = regexp.MustCompile(`(?i)^(\pL.*?) (?:for )?((?:\d*d\d|\d+-\d).*)$`)
)

// splitOutside splits text wherever a separator starts outside brackets.
func splitOutside(text string, separator *regexp.Regexp) (parts []string) {
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '(', r == '[':
			depth++
		case r == ')', r == ']':
			depth--
		case depth == 0 && i >= start:
			if n := len(separator.FindString(text[i:])); n > 0 {
				parts, start = append(parts, strings.TrimSpace(text[start:i])), i+n
			}
		}
	}
	return append(parts, strings.TrimSpace(text[start:]))
}

// settleAttacks makes routines of the line's attacks and its damage. In an
// edit, whichever is left out stays as it was.
func (p *reader) settleAttacks() error {
	if p.attacks == "" && p.damage == "" {
		return nil
	}
	drafts, err := p.draftRoutines()
	if err == nil && p.damage != "" {
		drafts, err = withDamage(drafts, p.damage)
	}
	if err != nil {
		return err
	}
	if len(drafts) > maxRoutines {
		return fmt.Errorf("a monster can have at most %d ways to attack", maxRoutines)
	}
	var routines []Routine
	for _, routine := range drafts {
		if blows(routine) > maxBlows {
			return fmt.Errorf("a monster can make at most %d attacks in a round", maxBlows)
		}
		if made := p.finish(routine); len(made) > 0 {
			routines = append(routines, made)
		}
	}
	p.c.Routines, p.c.NoAttacks = routines, len(drafts) == 0
	return nil
}

func blows(routine []draft) (n int) {
	for _, d := range routine {
		n += d.Count
	}
	return n
}

func (p *reader) draftRoutines() (routines [][]draft, err error) {
	if p.attacks == "" {
		if len(p.c.Routines) != 1 {
			return nil, nil
		}
		var kept []draft
		for _, s := range p.c.Routines[0] {
			kept = append(kept, draft{Strike: Strike{Name: s.Name, Count: s.Count}})
		}
		return [][]draft{kept}, nil
	}
	if slices.Contains([]string{"none", "nil", "0", ""}, names.Fold(p.attacks)) {
		return nil, nil
	}
	for _, text := range splitOutside(p.attacks, atOr) {
		if inside, after, ok := bracketed(text); ok && after == "" {
			text = inside
		}
		routine, err := draftRoutine(text)
		if err != nil {
			return nil, err
		}
		routines = append(routines, routine)
	}
	return routines, nil
}

// draftRoutine reads "2 x claw (1d4), bite (1d8)", "3" or "3 (2 claws, 1 bite)".
func draftRoutine(text string) (routine []draft, err error) {
	unclear := fmt.Errorf("the attacks %q could be read more than one way: write them like Att 2 x claw (1d4), 1 x bite (1d8)", text)
	count, inside, after, _ := cutBrackets(text)
	if moreNumbers.MatchString(count) && after == "" && listsNames.MatchString(inside) && !startsDice.MatchString(inside) {
		routine, err = draftRoutine(inside)
		switch {
		case err == nil && blows(routine) == number(count):
			return routine, nil
		case err == nil && len(routine) == 1:
			routine[0].Count = number(count)
			return routine, within("a number of attacks", routine[0].Count, 1, maxBlows)
		}
		text = count // the names are not one for each attack, so only the count is sure
		routine = nil
	}
	if !strings.ContainsAny(text, "([") {
		text = plusCounted.ReplaceAllString(text, "$1, $2")
	}
	parts := splitOutside(plusStrike.ReplaceAllString(text, "), $1"), atAnd)
	for _, part := range parts {
		before, inside, after, _ := cutBrackets(part)
		m := countedName.FindStringSubmatch(before)
		d := draft{Strike: Strike{Name: strings.TrimSpace(m[2]), Count: number(cmp.Or(m[1], m[3], "1"))}}
		if named := nameAndDice.FindStringSubmatch(d.Name); named != nil && inside == "" {
			d.Name, inside = named[1], named[2]
		}
		switch {
		case d.Name == "" && (len(parts) > 1 || m[1] == ""), d.Name != "" && !plainStrike(d.Name), m[1] != "" && m[3] != "":
			return nil, unclear
		case d.Count < 1 || d.Count > maxBlows:
			return nil, within("a number of attacks", d.Count, 1, maxBlows)
		}
		if inside != "" || after != "" {
			if err := d.readDamage(strings.TrimSpace(inside + " " + after)); err != nil {
				return nil, err
			}
		}
		routine = append(routine, d)
	}
	return routine, nil
}

// plainStrike reports whether a name would come back whole from a printed line.
func plainStrike(name string) bool {
	found, err := entries("Att 1 x " + name + " (1)")
	return strikeName.MatchString(name) && err == nil && len(found) == 1 &&
		len(splitOutside(" "+name+" ", atOr)) == 1 && len(splitOutside(" "+name+" ", atAnd)) == 1
}

// finish gives each strike its name and damage, and joins neighbors that are alike.
func (p *reader) finish(drafts []draft) (routine Routine) {
	for _, d := range drafts {
		s := p.rules.nameFromDamage(d.Strike)
		item := p.rules.item(s.Name)
		if _, isWeapon := p.rules.weapons[item.Name]; isWeapon {
			s.Name = item.String()
		}
		listed, isListed := p.rules.strikeWeapon(s.Name)
		anyWeapon := s.Name == "" || byWeapon.MatchString(s.Name)
		switch was := p.c.Routines; {
		case d.hasDamage && !d.byWeapon:
		case isListed:
			s.Damage = listed.Damage
			s.Damage.Bonus += item.Magic
		case bodilyBlow.MatchString(s.Name), otherWeapon.MatchString(s.Name):
			s.Damage = usualDamage()
		case !anyWeapon && !d.byWeapon: // a gaze or a touch, for the GM to apply
		case !d.byWeapon && len(was) == 1 && len(was[0]) == 1:
			s.Name, s.Damage, s.Extra = was[0][0].Name, was[0][0].Damage, was[0][0].Extra
		case len(p.c.Weapons) > 0 && blows(drafts) == 1 && d.plus == 0:
			return nil // the weapons on the sheet serve as they are
		case len(p.c.Weapons) > 0:
			s.Damage = p.rules.Weapon(p.c.Weapons[0]).Damage
		default:
			s.Damage = usualDamage()
		}
		s.Name, s.Damage.Bonus = cmp.Or(s.Name, nameless), s.Damage.Bonus+d.plus
		if n := len(routine) - 1; n >= 0 && routine[n].Name == s.Name && routine[n].Damage == s.Damage && routine[n].Extra == s.Extra {
			routine[n].Count += s.Count
		} else {
			routine = append(routine, s)
		}
	}
	return routine
}

const (
	bodyParts    = `bite|claw|talon|beak|horn|gore|tusk|butt|hoof|hoove|kick|fist|tail|sting|tentacle|pincer|slam|trample`
	otherWeapons = `rock|boulder|axe|bow|sword|trident|whip|halberd`
)

var (
	bodilyBlow    = regexp.MustCompile(`(?i)^(?:\pL+ )?(?:` + bodyParts + `)s?$`)
	otherWeapon   = regexp.MustCompile(`(?i)^(?:\pL+ )?(?:` + otherWeapons + `)s?$`)
	meansOfAttack = regexp.MustCompile(`(?i)^(?:\pL+ )?(?:` + bodyParts + `|` + otherWeapons + `|touch)s?$`)
)

// nameFromDamage names a strike after the weapon in "D 1-6 (spear)". Anything
// else in the brackets, such as poison, stays an effect.
func (r *Rules) nameFromDamage(s Strike) Strike {
	name, rest, ok := bracketed(s.Extra)
	if !ok {
		name, rest = s.Extra, ""
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "by "), "with ")
	_, listed := r.weapons[r.gearNames[formats.GearKey(name)]]
	if (s.Name == "" || byWeapon.MatchString(s.Name)) && s.Damage != (dice.Simple{}) && (listed || meansOfAttack.MatchString(name)) &&
		plainStrike(name) && (rest == "" || plusEffect.MatchString(rest)) {
		s.Name, s.Extra = name, rest
	}
	return s
}

var plusEffect = regexp.MustCompile(`^(?:\+|plus) \pL`)
