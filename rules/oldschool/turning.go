package oldschool

import (
	"slices"
	"strconv"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/rulebook"
)

// turningTable is the book's [turning]: a row for each of a cleric's levels.
type turningTable struct {
	Source  rulebook.Source `toml:"source"`
	Dice    dice.Simple     `toml:"dice"`
	Columns string          `toml:"columns"`
	Rows    []string        `toml:"rows"`

	columns []turningColumn
	cells   [][]int
}

// A turningColumn is for undead of up to some hit dice: if special, only for
// those of just that many whose blows have a power.
type turningColumn struct {
	hitDice int
	special bool
}

// The cells that are no number to roll.
const (
	destroys = -1
	turns    = 0
	never    = maxNumber
)

func (r *Rules) loadTurning(written *contents) error {
	r.turning = written.Turning
	t := &r.turning
	for word := range strings.FieldsSeq(t.Columns) {
		word, special := strings.CutSuffix(word, "*")
		hitDice, err := strconv.Atoi(word[strings.IndexByte(word, '-')+1:])
		if err != nil {
			return r.book.Errorf([]string{"turning", "columns"}, "%q is not hit dice like 2, 2* or 7-9", word)
		}
		t.columns = append(t.columns, turningColumn{hitDice, special})
	}
	for _, row := range t.Rows {
		var cells []int
		for word := range strings.FieldsSeq(row) {
			cell, known := map[string]int{"D": destroys, "T": turns, "-": never}[word]
			if !known {
				if cell, _ = strconv.Atoi(word); cell < 1 { // what is no number gives 0
					return r.book.Errorf([]string{"turning", "rows"}, "%q is not a number to roll, T, D or -", word)
				}
			}
			cells = append(cells, cell)
		}
		if t.cells = append(t.cells, cells); len(cells) != len(t.columns) {
			return r.book.Errorf([]string{"turning", "rows"}, "each row needs %d entries, one for each column", len(t.columns))
		}
	}
	return nil
}

// toTurn returns the table's cell for a cleric of some level against c.
func (f *Fight) toTurn(level int, c *Character) int {
	t, hitDice := &f.rules.turning, c.hitDice().counted()
	at := -1
	if len(f.nature(c).onHit) > 0 || slices.ContainsFunc(c.Routines, func(r Routine) bool { return slices.ContainsFunc(r, func(s Strike) bool { return s.Extra != "" }) }) {
		at = slices.Index(t.columns, turningColumn{hitDice, true})
	}
	if at < 0 {
		at = slices.IndexFunc(t.columns, func(column turningColumn) bool { return !column.special && hitDice <= column.hitDice })
	}
	if at < 0 || len(t.cells) == 0 {
		return never
	}
	return t.cells[min(max(level, 1), len(t.cells))-1][at]
}

// turn rolls against the table, unless it leaves nothing to roll for, and then
// for the hit dice that are affected.
func (f *Fight) turn(e Cast, w *working, s *spell, cast *Casting) []encounter.Event {
	var beaten []*Character
	for _, c := range cast.Targets {
		cell := f.toTurn(w.level, c)
		if cell == never || !encounter.Standing(c) || !f.open(w, s, c, false) {
			continue
		}
		if cell > turns && e.Roll == nil {
			e.Roll = new(f.rules.turning.Dice.Roll(f.source))
		}
		if cell <= turns || e.Roll.Total >= cell {
			beaten = append(beaten, c)
		}
	}
	if e.Failed = beaten == nil; e.Failed {
		cast.Caster.Bout.Rebuffed = f.Round > 0
		return []encounter.Event{e}
	}
	e.HitDice = new(s.HitDice.Roll(f.source))
	events, destruction := []encounter.Event{e}, *w
	destruction.steps = []step{{effect: Dead}}
	for _, c := range weakest(beaten, e.HitDice.Total, 1) {
		if f.toTurn(w.level, c) == destroys {
			events = f.work(events, &destruction, c)
		} else {
			events = f.work(events, w, c)
		}
	}
	return events
}
