package oldschool

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The ranges of a sheet's numbers.
const (
	minScore, maxScore = 1, 25
	maxLevel           = 36
	maxHitDice         = 100
	// ascendingBase is an armor class plus its ascending twin, and a THAC0 plus its attack bonus.
	ascendingBase = 19
)

// stat reads an entry that has a label.
func (p *reader) stat(e entry) error {
	e.value = brokenRange.ReplaceAllString(e.value, "$1$2")
	isAbility := e.ability() >= 0
	if e.field == asideField || e.field == proseField || (isAbility || e.field == moraleField) && !e.stat() {
		return p.note(e.text)
	}
	fact := cmp.Or(map[field]field{aacField: acField, bonusField: thac0Field}[e.field], e.field)
	if err := p.once(string(fact), e.text); err != nil {
		return err
	}
	var err error
	switch e.field {
	case acField, aacField:
		return p.armorClass(e)
	case thac0Field, bonusField:
		return p.thac0(e)
	case hdField:
		return p.hitDice(e)
	case hpField:
		return p.hitPoints(e)
	case savesField:
		return p.saves(e)
	case levelField, classField:
		return p.labeledClass(e)
	case attacksField:
		p.attacks = e.value
	case damageField:
		p.damage = e.value
	case maxHPField:
		p.c.MaxHP, err = p.number(e, 1, maxNumber)
	case moraleField:
		p.c.Morale, err = p.number(e, neverFights, neverFails)
	default:
		p.c.Abilities[e.ability()], err = p.number(e, minScore, maxScore)
	}
	return err
}

func unreadable(e entry, example string) error {
	return fmt.Errorf("%q could be read more than one way, or not at all: write it like %s", e.text, example)
}

func within(what string, n, low, high int) error {
	if n < low || n > high {
		return fmt.Errorf("%s must be from %d to %d", what, low, high)
	}
	return nil
}

var (
	leadingNumber = regexp.MustCompile(`^([-+]?\d+)\*? ?(.*)$`)
	twinNumbers   = regexp.MustCompile(`^([-+]?\d+)\*? ?(?:\[ ?([-+]?\d+) ?\])? ?(.*)$`)
)

func (p *reader) number(e entry, low, high int) (int, error) {
	m := leadingNumber.FindStringSubmatch(e.value)
	if m == nil || !p.remark(e, m[2]) {
		return 0, unreadable(e, string(e.field)+" 9")
	}
	return number(m[1]), within(string(e.field), number(m[1]), low, high)
}

// remark keeps what follows a value in brackets as a note, and reports whether nothing else follows.
func (p *reader) remark(e entry, rest string) bool {
	inside, after, _ := bracketed(rest)
	if inside != "" {
		_ = p.note(string(e.field) + " " + inside)
	}
	return after == ""
}

// armorClass reads "6", "6 [13]" or, as AAC, "13".
func (p *reader) armorClass(e entry) error {
	m := twinNumbers.FindStringSubmatch(e.value)
	if m == nil || !p.remark(e, m[3]) {
		return unreadable(e, "AC 6")
	}
	ac := number(m[1])
	switch {
	case m[2] != "" && ac+number(m[2]) != ascendingBase:
		return fmt.Errorf("the two numbers of %q disagree, as descending and ascending AC add up to 19: keep one", e.text)
	case e.field == aacField:
		ac = ascendingBase - ac
	case ac > unarmored:
		return fmt.Errorf("AC %d looks ascending: write AC %d or AAC %d", ac, ascendingBase-ac, ac)
	}
	p.c.StatedAC = &ac
	return within("AC", ac, bestAC, worstAC)
}

// thac0 reads "15", "15 [+4]" or, as an attack bonus, "+4".
func (p *reader) thac0(e entry) error {
	m := twinNumbers.FindStringSubmatch(e.value)
	if m == nil || !p.remark(e, m[3]) || e.field == thac0Field && m[1][0] == '+' {
		return unreadable(e, "THAC0 17")
	}
	thac0 := number(m[1])
	switch {
	case m[2] != "" && thac0+number(m[2]) != ascendingBase:
		return fmt.Errorf("the two numbers of %q disagree, as THAC0 and attack bonus add up to 19: keep one", e.text)
	case e.field == bonusField:
		thac0 = ascendingBase - thac0
	}
	p.c.StatedTHAC0 = &thac0
	return within("THAC0", thac0, -10, 30)
}

var (
	halfHitDie     = regexp.MustCompile(`(?i)^(?:½|1[/⁄]2|0?\.5|(?:1d4|1-4) ?(?:hp|hit points))\** ?(.*)$`)
	wholeHitDice   = regexp.MustCompile(`(?i)^(\d+)(?:d8)?\**(?: ?([-+] ?\d+))? ?\** ?(.*)$`)
	bareHitPoints  = regexp.MustCompile(`(?i)^(\d+) ?(?:hp|hit points?)$`)
	innerHitPoints = regexp.MustCompile(`(?i)^(?:hp:? ?(\d.*)|(\d[\d, ]*?) ?(?:hps?|hit points?)(?: each)?)$`)
)

// hitDice reads "4+1*", "½" or "1 hp", and any hit points in brackets after it.
func (p *reader) hitDice(e entry) error {
	var rest string
	if m := halfHitDie.FindStringSubmatch(e.value); m != nil {
		p.c.HitDice, rest = HitDice{Half: true}, m[1]
	} else if m := bareHitPoints.FindStringSubmatch(e.value); m != nil {
		p.c.HitDice, rest = HitDice{Half: true}, "("+m[0]+")"
	} else if m := wholeHitDice.FindStringSubmatch(e.value); m != nil {
		p.c.HitDice, rest = HitDice{Count: number(m[1]), Bonus: number(m[2])}, m[3]
	} else {
		return unreadable(e, "HD 4+1")
	}

	switch hd := p.c.HitDice; {
	case hd.Bonus < -1 && -hd.Bonus >= hd.Count:
		return fmt.Errorf("%q could be a range of hit dice or a minus: give one number, such as HD %d", e.text, hd.Count)
	case hd.Count > maxHitDice || hd.Bonus > maxAmount || hd.Count == 0 && hd.Bonus != 0:
		return fmt.Errorf("hit dice must be from 1/2 to %d, plus at most %d", maxHitDice, maxAmount)
	case hd == HitDice{}:
		p.c.Training = Training{Class: NormalHuman}
	}
	if inside, after, _ := bracketed(rest); after == "" {
		if m := innerHitPoints.FindStringSubmatch(inside); m != nil {
			return p.stat(labeled("hp " + m[1] + m[2]))
		}
	}
	if !p.remark(e, rest) {
		return unreadable(e, "HD 4+1")
	}
	return nil
}

var (
	hpOutOf = regexp.MustCompile(`^(-?\d+) ?/ ?(\d+)$`)
	hpList  = regexp.MustCompile(`(?i)^(-?\d+(?:(?:, ?|,? and )\d+)*)(?: each| ea)? ?(.*)$`)
	integer = regexp.MustCompile(`-?\d+`)
)

// hitPoints reads "5/14", "5 each" or "11, 9, 6".
func (p *reader) hitPoints(e entry) error {
	if m := hpOutOf.FindStringSubmatch(e.value); m != nil {
		p.hp, p.c.MaxHP = []int{number(m[1])}, number(m[2])
		return cmp.Or(within("maximum hit points", p.c.MaxHP, 1, maxNumber), within("current hit points", p.hp[0], -maxNumber, p.c.MaxHP))
	}
	m := hpList.FindStringSubmatch(e.value)
	if m == nil || !p.remark(e, m[2]) {
		return unreadable(e, "hp 14, hp 5/14 or hp 11, 9, 6")
	}
	p.hp = nil
	for _, digits := range integer.FindAllString(m[1], -1) {
		p.hp = append(p.hp, number(digits))
	}
	return cmp.Or(within("hit points", slices.Min(p.hp), -maxNumber, maxNumber), within("hit points", slices.Max(p.hp), -maxNumber, maxNumber))
}

var (
	startsSaves = regexp.MustCompile(`(?i)^D ?\d+ ?W`)
	fiveSaves   = regexp.MustCompile(`(?i)^D? ?(\d+)[ /,]+W? ?(\d+)[ /,]+P? ?(\d+)[ /,]+B? ?(\d+)[ /,]+S? ?(\d+)(?: ?\([^()]*\))?$`)
	oneSave     = regexp.MustCompile(`^(\d+)\+?$`)
)

// saves reads five numbers, one for all five, or a class and level.
func (p *reader) saves(e entry) error {
	p.c.StatedSaves, p.c.SavesAs = Saves{}, Training{}
	before, _, _, _ := cutBrackets(e.value)
	if as, ok := parseTraining(before, true); ok && as.complete() && p.remark(e, strings.TrimSpace(e.value[len(before):])) {
		if p.c.SavesAs = as; as.Class == Dwarf && as.Level > 12 {
			return unreadable(e, "Save 14 or Save Dwarf 4")
		}
		return within("a level", as.Level, 0, maxLevel)
	}
	m := fiveSaves.FindStringSubmatch(e.value)
	if m == nil {
		m = oneSave.FindStringSubmatch(e.value)
	}
	if m == nil {
		return unreadable(e, "Save F1, Save 14 or SV D12 W13 P14 B15 S16")
	}
	for i := range p.c.StatedSaves {
		p.c.StatedSaves[i] = number(m[min(i+1, len(m)-1)])
	}
	return cmp.Or(within("a save", slices.Min(p.c.StatedSaves[:]), 2, 20), within("a save", slices.Max(p.c.StatedSaves[:]), 2, 20))
}
