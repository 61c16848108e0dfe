package oldschool

import (
	"regexp"
	"slices"
	"strings"

	"fleshwound/rules/internal/statline"
)

// A field is what a label of a stat line stands for.
type field string

// The fields. Each ability is one too, under its short name.
const (
	acField      field = "AC"
	aacField     field = "AAC"
	hdField      field = "HD"
	hpField      field = "hp"
	maxHPField   field = "max hp"
	thac0Field   field = "THAC0"
	bonusField   field = "attack bonus"
	attacksField field = "Att"
	damageField  field = "damage"
	savesField   field = "Save"
	moraleField  field = "ML"
	levelField   field = "level"
	classField   field = "class"
	// An aside is a short entry that the rules have no use for, and prose one
	// that may run on through words that look like labels.
	asideField field = "aside"
	proseField field = "prose"
)

// A label is the ways in which modules print a field's name.
type label struct {
	field   field
	pattern string
}

// labels has the longer spellings first.
func labels() []label {
	return []label{
		{proseField, `special (?:attacks?|defen[sc]es?|abilities)|special|spells|SA|SD|SQ|notes?|gear|equipment|languages`},
		{asideField, `no\.? enc\.?|no\.? appearing|treasure type|treasure|hoard class|magic resistance|movement|move|MV|alignment|AL|` +
			`CL/XP|challenge level/XP|XP|NA|TT|MR|size|SZ`},
		{aacField, `AAC|ascending AC`},
		{acField, `armou?r class|AC`},
		{hdField, `hit dice|HD`},
		{maxHPField, `max hp`},
		{hpField, `hit points|hps?`},
		{thac0Field, `THAC[0OØ]`},
		{bonusField, `attack bonus|AB|BHB`},
		{damageField, `damage/attack|damage|dam\.?|dmg\.?|DG|D`},
		{attacksField, `no\.? (?:of )?attacks|# ?attacks|# ?AT[TK]?|attacks?|atks?\.?|att\.?|AT`},
		{savesField, `saving throws?|save as|saves?|SV`},
		{moraleField, `morale|ML`},
		{levelField, `level|LVL`},
		{classField, `class`},
		{"STR", `strength|STR`}, {"INT", `intelligence|INT`}, {"WIS", `wisdom|WIS`},
		{"DEX", `dexterity|DEX`}, {"CON", `constitution|CON`}, {"CHA", `charisma|CHA`},
	}
}

// labelPattern matches a label and what sets it off from its value. The
// group of the same index says which label, and the last group is the gap.
var labelPattern = func() *regexp.Regexp {
	var groups []string
	for _, l := range labels() {
		groups = append(groups, "("+l.pattern+")")
	}
	return regexp.MustCompile(`(?i)^(?:` + strings.Join(groups, "|") + `)( ?[:=] ?| |[-+\d½]|$)`)
}()

// An entry is one item of a stat line. It has no field unless it has a label.
type entry struct {
	field field
	// text is the whole item, and value what follows the label.
	text, value string
	colon       bool
}

var (
	startsNumber = regexp.MustCompile(`^[-+]?[\d½]`)
	startsDamage = regexp.MustCompile(`(?i)^(?:d?\d|\pL)`)
	// damageTaken follows the word damage where that is not what a monster deals.
	damageTaken = regexp.MustCompile(`(?i)^(?:resist|reduc|immun|bonus|taken|only|halved|from\b|is\b)`)
)

// labeled reads the label that text starts with, if any.
func labeled(text string) entry {
	m := labelPattern.FindStringSubmatch(text)
	if m == nil {
		return entry{text: text}
	}
	gap := m[len(m)-1]
	at := slices.IndexFunc(m[1:], func(group string) bool { return group != "" })
	e := entry{field: labels()[at].field, text: text, value: text[len(m[0]):], colon: strings.ContainsAny(gap, ":=")}
	if !e.colon {
		e.value = strings.TrimSpace(gap + e.value)
	}
	// Without a colon, a label that is also a word needs its kind of value.
	word, numeric := strings.ToLower(m[at+1]), startsNumber.MatchString(e.value)
	switch {
	case e.colon:
	case e.value == "", word == "d" && gap != " ", gap == "-" && !numeric && e.field != acField && e.field != thac0Field,
		e.field == damageField && (!startsDamage.MatchString(e.value) || damageTaken.MatchString(e.value)),
		(word == "at" || word == "attack" || e.field == levelField || e.ability() >= 0) && !numeric:
		return entry{text: text}
	}
	return e
}

func (e entry) ability() Ability { return Ability(slices.Index(AbilityNames(), string(e.field))) }

// stat reports whether e is a label that the rules use, with a number.
func (e entry) stat() bool {
	return e.field != "" && e.field != asideField && e.field != proseField && startsNumber.MatchString(e.value)
}

// wordStarts lists where words start outside brackets, after the first.
func wordStarts(text string) (starts []int) {
	depth := 0
	for i, r := range text {
		switch {
		case r == '(', r == '[':
			depth++
		case r == ')', r == ']':
			depth--
		case r == ' ' && depth == 0:
			starts = append(starts, i+1)
		}
	}
	return starts
}

var (
	thousands = regexp.MustCompile(`(?i)\b((?:hp|XP):? ?\d{1,3}),(\d{3})\b`)
	// brokenRange is "1-6" or "4+1" with a line break after the sign.
	brokenRange = regexp.MustCompile(`(\d[-+/]) (\d)`)
)

const abilityLetters = `(St?|In?|Wi?|D[ex]?|C[hno]?):? ?(\d\d?)`

var (
	shortAbility = regexp.MustCompile(`(?i)^` + abilityLetters + `(?: |$)`)
	oneAbility   = regexp.MustCompile(`(?i)` + abilityLetters)
	// abilityRun takes three, since D 13 alone is damage and C 12 a cleric.
	abilityRun = regexp.MustCompile(`(?i)(?:^|[ ,;])(?:` + abilityLetters + `(?:[,;] ?| |\.?$)){3,}`)
)

// spellAbilities gives "S 16 I 9 W 8 D 13 C 12 Ch 10" its usual labels.
func spellAbilities(list string) string {
	return abilityRun.ReplaceAllStringFunc(list, func(run string) string {
		return oneAbility.ReplaceAllStringFunc(run, func(score string) string {
			m := oneAbility.FindStringSubmatch(strings.ToUpper(score))
			if m[1] == "CH" {
				return "CHA " + m[2]
			}
			return AbilityNames()[strings.IndexByte("SIWDC", m[1][0])] + " " + m[2]
		})
	})
}

// numberFirst is "9 hp", "4+1 HD" or "2 attacks".
var numberFirst = regexp.MustCompile(`(?i)^(\d[-+/\d]*\**) ?(hps?|hit points|HD|hit dice|attacks?)$`)

// entries splits a list into its items, and those again wherever a label
// starts, as a book's block has no commas.
func entries(list string) ([]entry, error) {
	items, err := statline.Items(list)
	if err != nil {
		return nil, err
	}
	var found []entry
	for _, item := range items {
		item = numberFirst.ReplaceAllString(item, "$2 $1")
		current, start := labeled(item), 0
		for _, at := range wordStarts(item) {
			inLabel := current.field != "" && at <= len(item)-len(current.value)
			if next := labeled(item[at:]); !inLabel && current.endsAt(next, item[start:at]) {
				found = append(found, labeled(tidy(item[start:at])))
				current, start = next, at
			}
		}
		if last := tidy(item[start:]); last != "" {
			found = append(found, labeled(last))
		}
	}
	return found, nil
}

func tidy(item string) string { return strings.TrimRight(item, ". ") }

// endsAt reports whether next is a new entry, and not more of e, which so far reads before.
func (e entry) endsAt(next entry, before string) bool {
	switch {
	case next.field == "":
		return false
	case next.colon:
		return true
	case e.field == proseField, next.field == levelField, next.field == classField,
		e.field == savesField && next.field == damageField && startsSaves.MatchString(next.text):
		return false
	case e.field == "":
		_, isClass := parseTraining(strings.TrimSpace(before), false)
		return isClass
	}
	return true
}

// Claims counts the items of a stat line that mark it as an old-school one.
func Claims(line string) (count int) {
	line, err := statline.Clean(line)
	if err != nil {
		return 0
	}
	_, list, err := splitLine(line)
	if err != nil {
		list = line
	}
	found, _ := entries(list) // a line that cannot be split claims nothing
	for _, e := range found {
		_, isClass := parseTraining(e.text, false)
		if isClass || e.stat() && e.field != "STR" {
			count++
		}
	}
	return count
}
