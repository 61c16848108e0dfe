package oldschool

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/statline"
	"fleshwound/rules/names"
)

// Read makes the combatants of a stat line: count of them or, if that is 0, as
// many as the line says. Each has the line's name and no ID. Hit points that
// the line does not state are rolled for each.
func (r *Rules) Read(line string, count int, side encounter.Side, source dice.Source) ([]*Character, error) {
	line, err := statline.Clean(line)
	if err != nil {
		return nil, err
	}
	head, list, err := splitLine(line)
	if err != nil {
		return nil, err
	}
	if side == encounter.Foes {
		head = statline.Digits(head)
	}
	stated, name, err := readHead(head)
	if err != nil {
		return nil, err
	}
	p := reader{rules: r, c: &Character{Combatant: encounter.Combatant{Name: name, Side: side}}}
	if err := p.read(list); err != nil {
		return nil, err
	}
	count = cmp.Or(count, stated, len(p.hp), 1)
	switch {
	case len(p.hp) > 1 && stated != 0 && stated != len(p.hp):
		return nil, fmt.Errorf("the line counts %d but lists %d hit point totals: give one total each, or one for all", stated, len(p.hp))
	case count < 1 || count > encounter.MaxCombatants:
		return nil, fmt.Errorf("a fight can hold at most %d combatants", encounter.MaxCombatants)
	case p.hp == nil && p.c.MaxHP == 0 && p.c.Class == "" && !p.c.monster():
		return nil, errors.New("the line needs hit points, hit dice or a class, as in hp 6, HD 1 or Fighter 1")
	case p.c.MaxHP == 0 && slices.ContainsFunc(p.hp, func(hp int) bool { return hp < 1 }):
		return nil, errors.New("give the maximum hit points too, as in hp 0/6")
	}

	made := make([]*Character, count)
	for i := range made {
		c := p.c.Clone()
		switch {
		case p.hp != nil:
			c.HP = p.hp[i%len(p.hp)]
		case c.MaxHP > 0:
			c.HP = c.MaxHP
		default:
			c.HP = c.rollHP(source)
		}
		c.MaxHP = max(c.MaxHP, c.HP)
		c.reconcile()
		if err := statline.CheckLength("", r.StatLine(c)); err != nil {
			return nil, err
		}
		made[i] = c
	}
	return made, nil
}

// rollHP gives at least 1 hit point, or 1 for each level of a class.
func (c *Character) rollHP(source dice.Source) (hp int) {
	switch {
	case c.HitDice.Half:
		return source.Roll(4)
	case c.HitDice.Count > 0:
		return max(1, dice.Simple{Count: c.HitDice.Count, Sides: 8, Bonus: c.HitDice.Bonus}.Roll(source).Total)
	}
	const lastDie = 9 // later levels add a point each
	for range min(max(c.Level, 1), lastDie) {
		hp += max(1, source.Roll(c.Class.hitDie())+AbilityModifier(c.Score(CON)))
	}
	return hp + max(0, c.Level-lastDie)
}

// reconcile makes stated health agree with itself.
func (c *Character) reconcile() {
	if c.Dead || c.HP <= 0 && !c.usesChart() {
		c.die(false)
	}
}

// Edit changes only what a list of items names. "no" before an item takes it away.
func (r *Rules) Edit(c *Character, line string) error {
	line, err := statline.Clean(line)
	if err != nil {
		return err
	}
	p := reader{rules: r, c: c.Clone(), editing: true}
	if err := p.read(p.rename(thousands.ReplaceAllString(line, "$1$2"))); err != nil {
		return err
	}
	edited := p.c
	switch {
	case len(p.hp) > 1:
		return errors.New("give one hit point total, as in hp 5 or hp 5/14")
	case p.hp == nil:
		edited.HP = min(edited.HP, edited.MaxHP)
	default:
		edited.HP, edited.MaxHP = p.hp[0], max(edited.MaxHP, p.hp[0])
		if c.HP <= 0 && !c.usesChart() && p.said["dead"] == "" {
			edited.Dead, edited.Grisly = false, false // it was dead only for want of hit points
		}
	}
	alive := !edited.Dead
	if edited.reconcile(); alive && edited.Dead && p.said["dead"] != "" {
		return errors.New("a monster is dead at 0 hit points: give it some, as in hp 1")
	}
	if err := statline.CheckLength(r.StatLine(c), r.StatLine(edited)); err != nil {
		return err
	}
	*c = *edited
	return nil
}

// rename takes the name from an edit that is a whole line, and returns its items.
func (p *reader) rename(line string) string {
	head, list, err := splitLine(line)
	if err != nil || !strings.HasPrefix(line, head+":") {
		return line
	}
	if head == p.c.Name || head == statline.Heading(&p.c.Combatant) {
		return list
	}
	if head = strings.TrimSpace(head); strings.ContainsAny(head, ",;") || labeled(line).field != "" || !opensStats(list) || p.setName(head) != nil {
		return line
	}
	return list
}

func (p *reader) setName(name string) error {
	count, name, err := readHead(name)
	switch {
	case err != nil:
		return err
	case count != 0:
		return errors.New("a new name cannot start with a count")
	}
	if p.c.Name = name; !strings.HasPrefix(name, p.c.Group+" ") {
		p.c.Group = ""
	}
	return nil
}

// A reader applies the items of one line to a character of its own.
type reader struct {
	rules   *Rules
	c       *Character
	editing bool
	// said has the item that gave each fact, so that no line gives one twice.
	said map[string]string

	// These are settled once the whole line is read.
	hp                        []int
	level                     *int
	attacks, damage, wielding string
	// initials is an item such as "TH 17", which is a class only where there are no hit dice.
	initials string
}

func (p *reader) read(list string) error {
	found, err := entries(spellAbilities(list))
	if err != nil {
		return err
	}
	if p.editing && len(found) == 0 {
		return errors.New("name something to change, such as hp 9 or no helm")
	}
	p.said = map[string]string{}
	for _, e := range joinRuns(found) {
		if err := p.entry(e); err != nil {
			return err
		}
	}
	for _, settle := range []func() error{p.settleClass, p.settleAttacks, p.settleWielding} {
		if err := settle(); err != nil {
			return err
		}
	}
	p.c.NoAttacks = p.c.NoAttacks && p.c.unequippedMonster()
	return nil
}

var (
	moreNumbers = regexp.MustCompile(`(?i)^(?:and )?\d+(?: each| and \d+)?$`)
	moreSaves   = regexp.MustCompile(`(?i)^[WPBS] ?\d+(?: \([^()]*\))?$`)
	startsDeath = regexp.MustCompile(`(?i)^D ?\d+(?:, [WPB] ?\d+)*$`)
	moreAttacks = regexp.MustCompile(`(?i)^(?:or |and |\d+ ?[x×] ?\pL|\d+ \pL[^(]*\(.*\d[-d]\d)`)
	moreDamage  = regexp.MustCompile(`(?i)^(?:or |\d*d\d|\d+ ?- ?\d|\d+$)`)
	namedDice   = regexp.MustCompile(`(?i)^[^(]+\((?:\d*d\d|\d+-\d)`)
)

// joinRuns puts back together the values that have commas of their own.
func joinRuns(found []entry) (joined []entry) {
	for i, e := range found {
		if n := len(joined); n > 0 && e.field == "" && joined[n-1].runsInto(e.text, found[i+1:]) {
			joined[n-1].text += ", " + e.text
			joined[n-1].value += ", " + e.text
		} else {
			joined = append(joined, e)
		}
	}
	return joined
}

func (e entry) runsInto(next string, later []entry) bool {
	switch e.field {
	case hpField, asideField:
		return moreNumbers.MatchString(next)
	case savesField:
		return moreNumbers.MatchString(next) || moreSaves.MatchString(next) && startsDeath.MatchString(e.value)
	case damageField:
		return moreDamage.MatchString(next)
	case attacksField:
		at := slices.IndexFunc(later, func(e entry) bool { return e.field != "" })
		beforeDamage := at >= 0 && later[at].field == damageField && startsNumber.MatchString(next)
		return beforeDamage || moreAttacks.MatchString(next) || namedDice.MatchString(next) && !strings.HasPrefix(strings.ToLower(next), "note")
	}
	return false
}

func (p *reader) entry(e entry) error {
	if known, err := p.contestedGear(e.text); known || err != nil {
		return err
	}
	if statline.Common(&p.c.Combatant, e.text) {
		return nil
	}
	if known, err := p.power(e.text); known || err != nil {
		return err
	}
	if e.field != "" {
		return p.stat(e)
	}
	if what, negated := statline.Negated(e.text); negated {
		return p.remove(what, e.text)
	}
	for _, read := range []func(string) (bool, error){p.class, p.state, p.injury, p.gear} {
		if known, err := read(e.text); known || err != nil {
			return err
		}
	}
	return p.unknown(e.text)
}

// once refuses a second, different value for one fact.
func (p *reader) once(fact, item string) error {
	if before, said := p.said[fact]; said && !strings.EqualFold(before, item) {
		return fmt.Errorf("the line has both %q and %q: keep one", before, item)
	}
	p.said[fact] = item
	return nil
}

var (
	wordAndNumber = regexp.MustCompile(`^(\D+?):? ?[-+]?\d[-+/\dd]*$`)
	// strayAttack is "1d10", "bite 1d4" or "2 claws (1d4)", with no label.
	strayAttack = regexp.MustCompile(`(?i)^(?:\d*d\d[-+/\dd]*$|(?:\d+ ?[x×]? ?)?(?:` + bodyParts + `)s? \(?(?:\d*d\d|\d+-\d))`)
)

// unknown keeps an item as a note, unless it is likely a slip for one that counts.
func (p *reader) unknown(item string) error {
	word, candidates := item, slices.Concat(p.rules.gearWords(), keywords())
	if m := wordAndNumber.FindStringSubmatch(item); m != nil {
		word, candidates = m[1], append(candidates, "THAC0", "morale", "damage", "attacks", "level", "armor class", "hit dice", "hit points")
		for _, class := range classes() {
			candidates = append(candidates, string(class))
		}
	}
	near, ok := names.Nearest(word, candidates)
	switch {
	case ok && names.Fold(near) == names.Fold(word):
		return fmt.Errorf("%q cannot be read as it stands: see /help for examples, or write note (%s) to keep it as a note", item, item)
	case ok:
		return statline.MisspelledOrNote(item, near)
	case shortAbility.MatchString(item):
		return fmt.Errorf("%q looks like an ability: write those like STR 16, DEX 13, or write note (%s) to keep it as a note", item, item)
	case p.rules.kindOfWeapon(item) != "":
		return fmt.Errorf("%q is not in the lists: write %s, or give its damage in brackets. To keep it as a note, write note (%s)", item, p.rules.kindOfWeapon(item), item)
	case strayAttack.MatchString(item):
		return fmt.Errorf("%q looks like an attack: write it like Att 2 x claw (1d4) or D 1d6, or write note (%s) to keep it as a note", item, item)
	}
	return p.note(item)
}

func (p *reader) note(text string) error {
	statline.Note(&p.c.Combatant, strings.TrimSpace(text))
	return nil
}
