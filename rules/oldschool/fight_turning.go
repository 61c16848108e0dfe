package oldschool

import (
	"slices"

	"fleshwound/rules/encounter"
)

// toTurn returns the table's cell for a cleric of some level against c.
func (f *Fight) toTurn(level int, c *Character) int {
	t, hitDice := &f.rules.turning, c.hitDice().counted()
	at := -1
	special := slices.ContainsFunc(slices.Concat(c.Routines...), func(s Strike) bool { return s.Extra != "" })
	if special || len(f.nature(c).onHit()) > 0 {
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
	e.Failed = beaten == nil
	if e.Failed {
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
