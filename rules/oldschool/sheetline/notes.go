package sheetline

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/internal/pattern"
	"fleshwound/rules/internal/scan"
	"fleshwound/rules/internal/statline"
	"fleshwound/rules/names"
	"fleshwound/rules/oldschool"
)

// A Doubt is a place where the reading of a stat line may not be what was meant.
type Doubt struct {
	Kind DoubtKind
	// Text is the part of the line in doubt.
	Text string
}

// A DoubtKind says what was made of the text of a [Doubt].
type DoubtKind int

// The kinds of doubt.
const (
	// KeptAsNote is text that looks like a statistic, and has no effect.
	KeptAsNote DoubtKind = iota
	// FirstTaken is a value that has other figures or words after its first.
	FirstTaken
	// UsualDamage is an attack with no stated damage, which deals 1d6.
	UsualDamage
	// NoDamage is an attack with no stated damage, which deals none.
	NoDamage
	// NearestDice is a range of damage that no usual dice give.
	NearestDice
	// ReadAsDescending is an armor class that could also be a very poor ascending one.
	ReadAsDescending
	// NameGuessed is a name that was told from the words around it.
	NameGuessed
	// ClassAsName is a class that ends the name of a character who has none.
	ClassAsName
	// CountAsName is a word such as "pair" in a name, which counts nothing.
	CountAsName
	// TakenAsOwn is a heading such as "Mule:", after which gear or figures are not read as the mule's.
	TakenAsOwn
	// CountLast is hit points such as "2x9", whose second number is taken for the count.
	CountLast
	// BothWounded is hit points such as "9/11" for two, which are not a total for each.
	BothWounded
	// MagicWeapon is a weapon whose plus could also be an attack bonus.
	MagicWeapon
)

// allDoubts adds those that depend on the whole line, and on the count that it states.
func (p *reader) allDoubts(count int) []Doubt {
	if p.multiple != "" && count == 0 {
		p.doubt(CountLast, p.multiple)
	}
	if p.fraction != "" && count == 2 {
		p.doubt(BothWounded, p.fraction)
	}
	if p.c.UnequippedMonster() && !p.c.NoAttacks {
		p.doubt(UsualDamage, oldschool.Nameless)
	}
	return p.doubts
}

func (p *reader) doubt(kind DoubtKind, text string) {
	if d := (Doubt{kind, text}); !slices.Contains(p.doubts, d) {
		p.doubts = append(p.doubts, d)
	}
}

func (p *reader) note(text string) error {
	p.c.AddNote(strings.TrimSpace(text))
	return nil
}

// doubtedNote keeps a statistic that is not used, and says so.
func (p *reader) doubtedNote(text string) error {
	p.doubt(KeptAsNote, text)
	return p.note(text)
}

// keep makes a note of an entry, and a doubt too if it seems to hold a statistic.
func (p *reader) keep(e entry) error {
	if e.holdsStatistic() {
		return p.doubtedNote(e.text)
	}
	return p.note(e.text)
}

// otherClasses are those of other games, which the tables lack.
const otherClasses = "ranger paladin druid monk bard assassin illusionist barbarian knight acrobat specialist rogue warrior priest " +
	"sorcerer rgr pal drd mnk asn"

// otherArmor ends the names of armor that the lists lack.
const otherArmor = "armor armour mail buckler breastplate cuirass hauberk brigandine gambeson"

var anyDice = pattern.New(`(?i)\b\d*d\d`)

// classCode is "M7" or "P5", as modules print a class and level.
var classCode = pattern.New(`^[A-Z][a-z]?\d\d?$`)

// levelOrCount is "LV 2" or "No. 6", which may stand for hit dice or a count.
var levelOrCount = pattern.New(`(?i)^(?:lv|no\.|num\.?|#):? ?\d+$`)

// someBonus is "+2 to hit" or "damage bonus +1".
var someBonus = pattern.New(`(?i)(?:^| )[-+]\d+ (?:to[- ]|on )?(?:hit|attacks?|damage|dmg|AC|saves?)\b|\b(?:hit|attack|damage|dmg|` +
	`protection)(?: bonus| mod\pL*)?:? [-+]\d`)

func (e entry) holdsStatistic() bool {
	words := strings.FieldsFunc(e.text, func(r rune) bool { return strings.ContainsRune(" ()[],", r) })
	for i, word := range words {
		next := labeled(strings.Join(words[i:min(i+4, len(words))], " ")[strings.LastIndexByte(word, '/')+1:])
		if next.stat() && (next.prominent() || next.field == hpField || scan.WordIn(next.label, "ac hd ml") || !e.sentence) &&
			next.field != levelField {
			return true
		}
		if e.sentence || e.field == asideField {
			continue
		}
		_, isClass := parseTraining(scan.UpTo(word, "/"), false)
		isClass = isClass || scan.WordIn(strings.TrimRightFunc(word, scan.IsDigit), otherClasses)
		if isClass && len(words) < 6 && strings.ContainsFunc(e.text, scan.IsDigit) ||
			i > 0 && scan.AllDigits(words[i-1]) && scan.WordIn(word, "hp hd ac str int wis dex con cha") {
			return true
		}
	}
	return !e.sentence && e.field != asideField && (anyDice().MatchString(e.text) || someBonus().MatchString(e.text) ||
		classCode().MatchString(e.text) || levelOrCount().MatchString(e.text))
}

var (
	wordAndNumber = pattern.New(`^(\D+?):? ?[-+]?\d[-+/\dd]*$`)
	shortAbility  = pattern.New(`(?i)^` + abilityLetters + `(?: |$)`)
	// plainAttack is dice alone, or a blow and then its damage.
	plainAttack = pattern.New(`(?i)^(?:\d*d\d[-+/\dd]*$|(?:\d+ ?[x×]? ?)?(?:` +
		strings.ReplaceAll(bodyParts, " ", "|") + `)s? \(?\d*[-d]\d)`)
)

// nearest returns the word of stat lines that an item misspells, and the part of the item that does.
func (p *reader) nearest(item string) (near, word string, ok bool) {
	if p.words == nil {
		p.words = names.NewSpeller(slices.Concat(p.rules.gearWords(), keywords()))
		labels := []string{"THAC0", "morale", "damage", "attacks", "level", "armor class", "hit dice", "hit points"}
		for _, class := range oldschool.Classes() {
			labels = append(labels, string(class))
		}
		p.wordsAndLabels = slices.Concat(p.words, names.NewSpeller(labels))
	}
	word, speller := item, p.words
	if m := wordAndNumber().FindStringSubmatch(item); m != nil {
		word, speller = m[1], p.wordsAndLabels
	}
	near, ok = speller.Nearest(word)
	return near, word, ok
}

// unknown keeps an item as a note, unless it is likely a slip for one that counts.
func (p *reader) unknown(item string) error {
	near, word, ok := p.nearest(item)
	switch {
	case ok && names.Fold(near) == names.Fold(word):
		return fmt.Errorf("%q cannot be read as it stands: see /help for examples, or write note (%s) to keep it as a note", item, item)
	case ok:
		return statline.MisspelledOrNote(item, near)
	case shortAbility().MatchString(item):
		return fmt.Errorf("%q looks like an ability: write those like STR 16, DEX 13, or write note (%s) to keep it as a note", item, item)
	case p.rules.kindOfWeapon(item) != "":
		return fmt.Errorf("%q is not in the lists: write %s, or give its damage in brackets. To keep it as a note, write note (%s)",
			item, p.rules.kindOfWeapon(item), item)
	case unlabeledAttack(item) && (p.editing || plainAttack().MatchString(item)):
		return fmt.Errorf("%q looks like an attack: write it like Att 2 x claw (1d4) or D 1d6, or write note (%s) to keep it as a note",
			item, item)
	case unlabeledAttack(item): // exported lines hold these as notes
		return p.doubtedNote(item)
	}
	if !p.armored && strings.Count(item, " ") < 3 && scan.WordIn(scan.LastWord(item), otherArmor) {
		p.doubt(KeptAsNote, item)
	}
	return p.keep(entry{text: item})
}
