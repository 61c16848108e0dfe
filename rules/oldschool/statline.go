package oldschool

import (
	"errors"
	"fmt"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/statline"
)

// Read makes the combatants of a stat line: count of them or, if that is 0, as
// many as the line says. Each has the line's name and no ID. Hit points that
// the line does not state are rolled for each.
func (r *Rules) Read(line string, count int, side encounter.Side, source dice.Source) ([]*Character, error) {
	made, _, err := r.Review(line, count, side, source)
	return made, err
}

// Template reads a line once, for making combatants later, and lists what should be checked in that reading.
func (r *Rules) Template(line string, side encounter.Side) (*Template, []Doubt, error) {
	p, stated, err := r.parse(line, side)
	if err != nil {
		return nil, nil, err
	}
	if _, err := p.combatants(1, stated, highest{}); err != nil {
		return nil, nil, err
	}
	return p.template(stated), p.allDoubts(stated), nil
}

// highest rolls the hit points that make the longest stat line.
type highest struct{}

func (highest) Roll(sides int) int { return sides }

func (p *reader) template(stated int) *Template {
	return &Template{Sheet: *p.c, Count: stated, HP: p.hp}
}

func (p *reader) combatants(count, stated int, source dice.Source) ([]*Character, error) {
	made, err := p.template(stated).Make(count, source)
	for _, c := range made {
		if err := statline.CheckLength("", p.rules.StatLine(c)); err != nil {
			return nil, err
		}
	}
	return made, err
}

// parse reads a line, and returns the count that it states. It works in stages:
//
//	statline_markup.go   a block becomes one plain line
//	statline_head.go     the head is split from the items
//	statline_name.go     the name and count are found in the head
//	statline_cut.go      the rest is cut into entries, at the labels of statline_labels.go
//	statline_prose.go    but a description is cut only into sentences
//	statline_runs.go     values with commas of their own are put back together
//	statline_reader.go   each entry goes to the first reader that knows it
//	statline_stats.go    each value is read by its own grammar, here and in the files for armor,
//	                     health, saves, class, attacks, strike, damage, powers, gear, kit, headings, xp and state
//	statline_dealing.go  damage that stands apart is dealt out to the attacks
//	statline_notes.go    what is left is kept as notes, and what may be wrong as doubts
func (r *Rules) parse(line string, side encounter.Side) (*reader, int, error) {
	flat, err := flatten(line)
	if err != nil {
		return nil, 0, err
	}
	if flat != line && r.printed(line, side) {
		flat = line
	}
	return r.parseFlat(flat, side)
}

// printed reports whether a line is just as [Rules.StatLine] writes one.
// What looks like markup in such a line is text.
func (r *Rules) printed(line string, side encounter.Side) bool {
	if statline.Plain(line) != line {
		return false
	}
	p, stated, err := r.parseFlat(line, side)
	if err != nil || p.hp == nil {
		return false
	}
	made, err := p.combatants(1, stated, nil) // with its hit points stated, nothing is rolled
	return err == nil && r.StatLine(made[0]) == line
}

func (r *Rules) parseFlat(line string, side encounter.Side) (p *reader, count int, err error) {
	head, list, err := splitLine(line)
	switch {
	case err != nil && side == encounter.Party:
		return nil, 0, fmt.Errorf("%w, as in Brom: Fighter 3, hp 14, chain, sword", err)
	case err != nil:
		return nil, 0, fmt.Errorf("%w, as in Goblin: AC 6, HD 1-1, D 1d6", err)
	}
	p = &reader{rules: r, c: &Character{Combatant: encounter.Combatant{Side: side}}}
	if count, list, err = p.head(line, head, list); err != nil {
		return nil, 0, err
	}
	if err := p.read(list); err != nil {
		return nil, 0, err
	}
	p.classInName()
	return p, count, nil
}

// head reads the name and the count. Any words around the name join the list as a note.
func (p *reader) head(line, head, list string) (count int, longer string, err error) {
	if !strings.HasPrefix(line, head+":") || len([]rune(head)) > statline.MaxName {
		var description string
		if head, description = describedName(head); description != "" {
			list = "note (" + strings.TrimRight(description, ". ") + "), " + list
			p.doubt(NameGuessed, head)
		}
		head = strings.TrimRight(head, ",;.- ")
		if word := strayCount(head); word != "" {
			p.doubt(CountAsName, word)
		}
	}
	if p.c.Side == encounter.Foes {
		if head = statline.Digits(head); countAfter().MatchString(head) {
			p.doubt(CountAsName, countAfter().FindStringSubmatch(head)[1])
		}
	}
	count, p.c.Name, err = readHead(head)
	return count, list, err
}

// Heading returns the name that [Rules.Read] gives a foe's line, and the one that stands
// before its items, without reading those. Either is empty if there is none.
func Heading(line string) (read, written string) {
	line = statline.Opening(line)
	if head, _, err := splitLine(line); err == nil {
		_, written, _ = statline.Head(strings.TrimRight(head, ",;.- "))
	}
	flat, _ := flatten(line) // a line that is refused has no head
	head, list, err := splitLine(flat)
	if err != nil {
		return "", written
	}
	p := reader{c: &Character{Combatant: encounter.Combatant{Side: encounter.Foes}}}
	if _, _, err := p.head(flat, head, list); err != nil {
		return "", written
	}
	return p.c.Name, written
}

// Edit changes only what a list of items names. "no" before an item takes it
// away, and "hp +3" adds to hit points.
func (r *Rules) Edit(c *Character, line string) error {
	line, err := flattenEdit(line)
	if err != nil {
		return err
	}
	p := reader{rules: r, c: c.Clone(), editing: true}
	if err := p.read(p.rename(line)); err != nil {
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
