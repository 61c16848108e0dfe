package oldschool

import (
	"slices"

	"fleshwound/rules/encounter"
)

// A Stance is the change of armor class that a maneuver leaves behind. It
// lasts through the enemy's next phase or, under individual initiative,
// through each enemy's next turn.
type Stance struct {
	Name    string `json:"name"`
	Defense int    `json:"defense"`
	// Through lists the turns that have yet to end.
	Through []Slot `json:"through"`
	// Fresh is set during the turn in which it was taken, which is nobody's next.
	Fresh bool `json:"fresh,omitempty"`
}

// takeStance renews a stance that is already held, as none stacks with itself.
func (f *Fight) takeStance(c *Character, m *Maneuver) {
	c.Bout.Stances = slices.DeleteFunc(c.Bout.Stances, func(s Stance) bool { return s.Name == m.Name })
	c.Bout.Stances = append(c.Bout.Stances, Stance{Name: m.Name, Defense: m.Defense, Through: f.slotsOf(c.Side.Enemy(), f.Roster), Fresh: true})
}

// slotsOf returns the turns in which those of a side, among some characters, act.
func (f *Fight) slotsOf(side encounter.Side, among []*Character) (slots []Slot) {
	if !f.Individual {
		return []Slot{{Side: side}}
	}
	for _, c := range among {
		if c.Side == side && !c.Dead {
			slots = append(slots, Slot{ID: c.ID})
		}
	}
	return slots
}

// extendStances makes the stances now held last through the first turn of each enemy who has just joined.
func (f *Fight) extendStances(latecomers []*Character) {
	for _, c := range f.Roster {
		for i := range c.Bout.Stances {
			s := &c.Bout.Stances[i]
			s.Through = append(s.Through, f.slotsOf(c.Side.Enemy(), latecomers)...)
		}
	}
}

// ageStances notes the end of a turn, and drops the stances that it was the
// last for. A turn lost to surprise is nobody's next.
func (f *Fight) ageStances(ended Slot) {
	for _, c := range f.Roster {
		for i := range c.Bout.Stances {
			if s := &c.Bout.Stances[i]; s.Fresh {
				s.Fresh = false
			} else if !f.lost(ended) {
				s.Through = slices.DeleteFunc(s.Through, func(slot Slot) bool { return slot == ended })
			}
		}
	}
	f.dropStances()
}

// dropStances stops waiting for those who have left, and ends the stances that wait for nobody.
func (f *Fight) dropStances() {
	gone := func(slot Slot) bool {
		_, here := f.Roster.Find(slot.ID)
		return slot.Side == "" && !here
	}
	for _, c := range f.Roster {
		for i := range c.Bout.Stances {
			c.Bout.Stances[i].Through = slices.DeleteFunc(c.Bout.Stances[i].Through, gone)
		}
		if c.Bout.Stances = slices.DeleteFunc(c.Bout.Stances, func(s Stance) bool { return len(s.Through) == 0 }); len(c.Bout.Stances) == 0 {
			c.Bout.Stances = nil
		}
	}
}
