package sheetline

import (
	"slices"
	"strings"
	"unicode"

	"fleshwound/rules/internal/scan"
)

// joinEffects makes "bite (1d6) + poison" of "bite (1d6) and poison", so that
// what comes of a hit is not taken for one more attack.
func (r *lexicon) joinEffects(routine string) string {
	for at := len(routine) - 1; at > 0; at-- {
		gap := atAnd.Opening(routine[min(at, len(routine)):])
		if gap == "" || !slices.Contains(scan.Outside(routine, " ,/"), at) {
			continue
		}
		before, rest := strings.TrimSuffix(strings.TrimSuffix(routine[:at], " "), ","), strings.TrimSpace(routine[at+len(gap):])
		part := scan.SplitOutside(rest, atAnd)[0]
		name := part[:strings.IndexFunc(part+"(", func(r rune) bool { return r == '(' || r == '+' || unicode.IsDigit(r) })]
		_, remark, _, _ := scan.CutBrackets(part)
		conditional := statesDamage(before) && statesDamage(part) && name != "" && strings.Contains(remark, " if ")
		strikes := scan.SplitOutside(before, atAnd)
		paws := slices.IndexFunc(strikes, func(strike string) bool { return scan.Opens(strike, "2 ", "two ") })
		twins := len(strikes) > 2 && strikes[0] == strikes[1]
		switch {
		case !conditional && !r.isEffect(strings.TrimSpace(name)):
		case scan.Opens(name, "hug", "swallow") && !statesDamage(before): // it may have its turn in a list of damage
		case scan.Opens(name, "hug", "rend") && paws >= 0: // it follows when both hit
			strikes[paws] += " + " + part
			routine = strings.Join(strikes, ", ") + rest[len(part):]
		case scan.Opens(name, "hug", "rend") && twins:
			routine = "2 " + scan.Without(strikes[0], "1") + " + " + part + ", " + strings.Join(strikes[2:], ", ") + rest[len(part):]
		default:
			routine = before + " + " + rest
		}
	}
	return routine
}

// isEffect reports whether a name such as "deadly poison" is of something that comes of a hit.
func (r *lexicon) isEffect(name string) bool {
	if power := r.PowerNamed(name); power.Name != "" {
		return !power.Used
	}
	return isPower(name) && scan.WordIn(scan.LastWord(strings.TrimSuffix(name, " whole")), effectWords)
}
