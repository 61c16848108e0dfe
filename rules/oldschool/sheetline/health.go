package sheetline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"fleshwound/rules/internal/scan"
	"fleshwound/rules/oldschool"
)

// hitDice reads
//
//	hit dice = (fraction | dice hp | number hp | number ["d8"] [modifier]) ["(" hit points ")"] [qualifier]
func (p *reader) hitDice(e entry) error {
	s := scan.From(e.value)
	hd, exact, ok := scanHitDice(&s)
	switch {
	case !ok:
		return unreadable(e, "HD 4+1")
	case hd.Count > maxHitDice || hd.Bonus > oldschool.MaxAmount || hd.Count == 0 && hd.Bonus != 0:
		return fmt.Errorf("hit dice must be from 1/2 to %d, plus at most %d", maxHitDice, oldschool.MaxAmount)
	case hd == oldschool.HitDice{}:
		p.c.Training = oldschool.Training{Class: oldschool.NormalHuman}
	}
	p.c.HitDice, p.c.Asterisks = hd, 0
	hp := ""
	if ahead := s; !hd.Half && hd.Bonus == 0 && ahead.Take(hpWords()...) {
		p.c.HitDice, hp, s = oldschool.HitDice{Half: true}, fmt.Sprint(hd.Count), ahead
		if hd.Count > 8 {
			p.c.HitDice = oldschool.HitDice{Count: (2*hd.Count + 4) / 9} // one for each 4½ points, an average die
		}
	}
	if p.c.HitDice != (oldschool.HitDice{}) { // a normal human has no dice to print them after
		p.c.Asterisks = asterisks(e.value)
	}
	s.Stars()
	if before, inside, after, ok := scan.CutBrackets(s.Rest); ok && innerHitPoints(inside) != "" {
		hp, s.Rest = innerHitPoints(inside), strings.TrimRight(" "+before+" "+after, " ")
		if before != "" {
			hp = scan.UpTo(hp, "/") // one total for each of a range of hit dice
		}
	}
	if !exact {
		s.Rest = " " + e.value
	}
	if !p.qualifier(e, s) {
		return unreadable(e, "HD 4+1")
	}
	if hp == "" {
		return nil
	}
	return p.stat(labeled("hp " + strings.TrimSpace(hp)))
}

func hpWords() []string { return []string{"hit points", "hit point", "hps", "hp", "h.p."} }

// scanHitDice reads hit dice, which are not exact if a sheet cannot hold them as they are.
func scanHitDice(s *scan.Scanner) (hd oldschool.HitDice, exact, ok bool) {
	if ahead := *s; ahead.Take("½", "1/2", "1⁄2", "0.5", ".5") && !scan.StartsWith(ahead.Rest, scan.IsDigit) {
		*s = ahead
		return oldschool.HitDice{Half: true}, true, true
	}
	if s.Take("¼", "1/4", "1/8", "1/3", "<1", "less than 1") {
		return oldschool.HitDice{Half: true}, false, true
	}
	hd.Count, ok = s.Digits()
	if !ok {
		return hd, false, false
	}
	if ahead := *s; hd.Count == 1 && ahead.Take("-", "d") {
		if sides, ok := ahead.Digits(); ok && ahead.Take(hpWords()...) {
			*s = ahead
			return oldschool.HitDice{Half: sides < 6, Count: min(sides/6, 1)}, sides == 4 || sides == 8, true
		}
	}
	exact = true
	if ahead := *s; strings.IndexAny(s.Rest, "dD") == 0 && ahead.Take("d") {
		if sides, ok := ahead.Digits(); ok {
			*s, exact = ahead, sides == 8
			if hd.Count == 1 && sides <= 4 {
				return oldschool.HitDice{Half: true}, sides == 4, true
			}
		}
	}
	s.Stars()
	ahead := *s
	if bonus, ok := ahead.Modifier(); ok {
		if span := ahead; bonus > 0 && strings.HasPrefix(span.Rest, "-") && span.Take("-") { // a giant's 8+1-2
			if _, ok := span.Digits(); ok && span.Done() {
				hd.Bonus, *s = bonus, span
				return hd, false, true
			}
		}
		if bonus < -1 && -bonus >= hd.Count || scan.StartsWith(ahead.Rest, func(r rune) bool { return r == 'd' || r == '-' }) {
			return hd, exact, true // a range, or dice to add, which the qualifier keeps
		}
		hd.Bonus, *s = bonus, ahead
	}
	return hd, exact, true
}

// innerHitPoints returns the totals in "hp 9", "9hp" or "4 / 9 / 13hp", if text is like those.
func innerHitPoints(text string) string {
	if e := labeled(text); e.field == hpField && scan.StartsWith(e.value, scan.IsDigit) {
		return e.value
	}
	s := scan.From(strings.TrimLeft(text, "0123456789,/ "))
	totals := strings.TrimSpace(strings.TrimSuffix(text, s.Rest))
	if !s.Take(hpWords()...) || !s.Done() && s.Left() != "each" || !scan.StartsWith(totals, scan.IsDigit) {
		return ""
	}
	return totals
}

// hitPoints reads
//
//	hit points = number "/" number | total {("," | "and") total} ["each"] [qualifier]
//	total      = number ["x" number]
//
// In an edit, a number with a plus is added to what there is.
func (p *reader) hitPoints(e entry) error {
	refusal := unreadable(e, "hp 14, hp 5/14 or hp 11, 9, 6")
	s, adds := scan.From(e.value), strings.HasPrefix(e.value, "+")
	hp, ok := s.Integer()
	switch {
	case !ok, adds && (!p.editing || !s.Done()):
		return refusal
	case adds:
		hp = p.c.HP + min(hp, 2*oldschool.MaxNumber+1)
	case s.Take("/", "of"):
		p.c.MaxHP, ok = s.Digits()
		if !ok || scan.Opens(s.Rest, "/") || !p.qualifier(e, s) {
			return refusal
		}
		if hp > p.c.MaxHP && p.c.MaxHP > 0 {
			return fmt.Errorf("%q has more current hit points than the maximum: write hp %d/%d, or hp %[3]d, %[2]d for two creatures",
				e.text, p.c.MaxHP, hp)
		}
		if strings.Contains(e.value, "/") && hp != p.c.MaxHP {
			p.fraction = e.text
		}
		p.hp = []int{hp}
		return cmp.Or(within("maximum hit points", p.c.MaxHP, 1, oldschool.MaxNumber),
			within("current hit points", hp, -oldschool.MaxNumber, p.c.MaxHP))
	}
	if scan.Opens(s.Rest, "x", "×") {
		p.multiple = e.text
	}
	for p.hp = nil; ok; {
		p.hp = append(p.hp, slices.Repeat([]int{hp}, min(max(scanTimes(&s), 1), oldschool.MaxAmount))...)
		s.Take("each", "ea")
		ahead := s
		comma, and := ahead.Take(","), ahead.Take("and")
		hp, ok = ahead.Digits()
		if ok && (comma || and) {
			s = ahead
		} else {
			ok = false
		}
	}
	s.Take(",")
	if !s.Done() && !scan.StartsWith(s.Left(), unicode.IsLetter) && !scan.Opens(s.Rest, "(", "[") || !p.qualifier(e, s) {
		return refusal
	}
	return cmp.Or(within("hit points", slices.Min(p.hp), -oldschool.MaxNumber, oldschool.MaxNumber),
		within("hit points", slices.Max(p.hp), -oldschool.MaxNumber, oldschool.MaxNumber))
}

// scanTimes reads "x3" or "(×3)", and is 0 if neither is next.
func scanTimes(s *scan.Scanner) int {
	ahead := *s
	inside, wrapped := ahead.Brackets()
	from := &ahead
	if wrapped {
		from = new(scan.From(inside))
	}
	if !from.Take("x", "×") {
		return 0
	}
	n, ok := from.Digits()
	if !ok || wrapped && !from.Done() {
		return 0
	}
	*s = ahead
	return n
}

func (p *reader) maxHitPoints(e entry) error {
	n, err := p.number(e, 1, oldschool.MaxNumber)
	if p.editing && strings.HasPrefix(e.value, "+") {
		n += p.c.MaxHP
	}
	p.c.MaxHP = n
	return cmp.Or(err, within(string(e.field), n, 1, oldschool.MaxNumber))
}

// asterisks counts those of "4+1** (19hp)".
func asterisks(hitDice string) int {
	const most = 9
	figure := strings.TrimSuffix(hitDice, strings.TrimLeft(hitDice, "-+/0123456789d½ *"))
	return min(strings.Count(figure, "*"), most)
}
