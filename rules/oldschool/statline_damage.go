package oldschool

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"fleshwound/rules/dice"
)

// orByWeapon is the alternative in "2-8 or by weapon +1".
const orByWeapon = `or (?:by )?weapon(?: type)?(?: ?[-+] ?\d+\b)?`

var (
	damageDice = regexp.MustCompile(`(?i)^(?:(\d*d\d+)|(\d+) ?- ?(\d+)|(\d+))\b(?: ?([-+] ?\d+)\b)? ?(.*)$`)
	// moreDice is what would change the damage if it were not part of the extra.
	moreDice = regexp.MustCompile(`(?i)^(?:[-/.,x×*] ?\d|\d|d\d|(?:or|to) d?\d|\([-+x×] ?\d+\))`)
	byWeapon = regexp.MustCompile(`(?i)^(?:by |as )?weapon(?: type)?(?: ?([-+] ?\d+))?$`)
	orWeapon = regexp.MustCompile(`(?i)^(?:` + orByWeapon + `|each|points?|nil|none)$`)
	// onEach is an effect of every attack, as in "1-3/1-3/1-3 all + paralysis".
	onEach = regexp.MustCompile(`(?i)^(?:each|all) ((?:\+|plus) \pL.*)$`)
)

// readDamage reads "1d8 + poison", "2-8", "1", "by weapon" or "paralysis".
func (d *draft) readDamage(text string) (err error) {
	d.hasDamage, d.Damage, d.Extra = true, dice.Simple{}, text
	if m := damageDice.FindStringSubmatch(text); m != nil {
		if m[2] != "" {
			d.Damage, err = rangeDice(number(m[2]), number(m[3]))
		} else {
			d.Damage, err = dice.ParseSimple(m[1] + m[4])
		}
		d.Damage.Bonus, d.Extra = d.Damage.Bonus+number(m[5]), m[6]
	}
	if m := byWeapon.FindStringSubmatch(d.Extra); m != nil && d.Damage == (dice.Simple{}) {
		d.byWeapon, d.plus, d.Extra = true, number(m[1]), ""
	} else if orWeapon.MatchString(d.Extra) {
		d.Extra = ""
	}
	if err == nil && (moreDice.MatchString(d.Extra) || leadingBonus.MatchString(d.Extra) || d.Damage.Count == 0 && d.Damage.Bonus < 0) {
		return fmt.Errorf("the damage %q could be read more than one way: write it like 1d6, 2-8 or 1d8 + poison", text)
	}
	return cmp.Or(err, within("a damage bonus", d.Damage.Bonus, -maxAmount, maxAmount), within("a weapon's bonus", d.plus, -maxModifier, maxModifier))
}

var leadingBonus = regexp.MustCompile(`^[-+] ?\d+\b`)

// rangeDice returns the dice that old modules mean by a range: 2-8 is 2d4, and 2-7 is 1d6+1.
func rangeDice(low, high int) (dice.Simple, error) {
	isDie := func(sides int) bool { return slices.Contains([]int{3, 4, 6, 8, 10, 12, 20, 100}, sides) }
	if low < high && low <= maxHitDice && high <= maxAmount {
		if low == 1 || low > 1 && high%low == 0 && isDie(high/low) {
			return dice.Simple{Count: low, Sides: high / low}, nil
		}
		for count, span := 1, high-low; count <= max(low, 1); count++ {
			if span%count == 0 && (span == 1 || isDie(span/count+1)) {
				return dice.Simple{Count: count, Sides: span/count + 1, Bonus: low - count}, nil
			}
		}
	}
	return dice.Simple{}, fmt.Errorf("no usual dice give %d-%d: write the dice, such as 2d4", low, high)
}

var weaponAlternative = regexp.MustCompile(`(?i) ` + orByWeapon)

// withDamage shares out "1-3/1-3/2-7" or "1d6 or 2d4" among routines.
func withDamage(routines [][]draft, text string) ([][]draft, error) {
	mismatch := fmt.Errorf("the damage %q does not match the attacks one for one: write them like Att 2 x claw (1d4), 1 x bite (1d8)", text)
	choices := splitOutside(weaponAlternative.ReplaceAllString(text, ""), atOr)
	for len(routines) < len(choices) {
		if len(routines) > 0 && blows(routines[0]) > 1 {
			return nil, mismatch
		}
		routines = append(routines, nil)
	}
	for len(choices) < len(routines) && wantsDamage(routines[len(choices)]) && !weaponAlternative.MatchString(text) {
		if len(splitOutside(choices[0], atSlash)) > 1 || choices[0] != choices[len(choices)-1] {
			return nil, mismatch
		}
		choices = append(choices, choices[0])
	}
	for i, choice := range choices {
		parts, routine := splitOutside(choice, atSlash), routines[i]
		switch {
		case slices.ContainsFunc(routine, func(d draft) bool { return d.Damage != dice.Simple{} }):
			return nil, errors.New("the line gives damage twice, with the attacks and on its own: keep one")
		case routine == nil:
			routine = slices.Repeat([]draft{{Strike: Strike{Count: 1}}}, len(parts))
		case len(parts) == 1:
			parts = slices.Repeat(parts, len(routine))
		case len(parts) == blows(routine):
			routine = oneByOne(routine)
		case len(parts) != len(routine):
			return nil, mismatch
		}
		for j := range routine {
			if err := routine[j].readDamage(parts[j]); err != nil {
				return nil, err
			}
			if routine[j].hidesDamage() {
				return nil, fmt.Errorf("the damage %q could be read more than one way: write it like Att 1 x bite (1d6), or Att 1 x touch (paralysis)", parts[j])
			}
		}
		routines[i] = shareEffect(routine)
	}
	return routines, nil
}

// wantsDamage reports whether a routine is all blows, with nothing to say what they deal.
func wantsDamage(routine []draft) bool {
	return !slices.ContainsFunc(routine, func(d draft) bool { return d.hasDamage || d.Name != "" && !bodilyBlow.MatchString(d.Name) })
}

// shareEffect gives every strike an effect that the last is said to have with all of them.
func shareEffect(routine []draft) []draft {
	last := routine[len(routine)-1].Extra
	if m := onEach.FindStringSubmatch(last); m != nil {
		for i := range routine {
			if routine[i].Extra == "" || routine[i].Extra == last {
				routine[i].Extra = m[1]
			}
		}
	}
	return routine
}

var (
	someDice    = regexp.MustCompile(`(?i)\b\d*d\d|\d-\d|\d\)?$`)
	lastsAWhile = regexp.MustCompile(`(?i)\d (?:round|turn|minute|hour|day|week|level)`)
)

// hidesDamage reports whether what was taken for an effect may be damage, as in "D bite 1-6".
func (d *draft) hidesDamage() bool {
	return plusStrike.MatchString(d.Extra) || d.Damage == dice.Simple{} && someDice.MatchString(d.Extra) && !lastsAWhile.MatchString(d.Extra)
}

func oneByOne(routine []draft) (singles []draft) {
	for _, d := range routine {
		count := d.Count
		d.Count = 1
		singles = append(singles, slices.Repeat([]draft{d}, count)...)
	}
	return singles
}
