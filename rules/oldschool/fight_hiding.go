package oldschool

import (
	"slices"

	"fleshwound/rules/encounter"
)

// Nobody hidden holds a turn, since players would see the wait. Their place in
// the order goes by, and the action that it brought keeps until the next.

// Kept returns the round whose action c has in hand from hiding or from standing by, or 0.
func (f *Fight) Kept(c *Character) int {
	switch {
	case !encounter.Standing(c):
		return 0
	case f.Up.holds(c):
		if !c.Bout.Acted && (c.Hidden || f.standsBy(c)) {
			return f.Round
		}
		return 0
	case !slices.Contains(f.Keeping, c.ID):
		return 0
	case f.wentBy(c):
		return f.Round
	}
	return f.Round - 1
}

// wentBy reports whether c's place in this round is over.
func (f *Fight) wentBy(c *Character) bool {
	if f.Individual {
		return c.Bout.Done
	}
	return f.Phase(c.Side).Done
}

// keepActions ends the place that is up. Whatever was kept for it is gone, and the hidden keep what it brought.
func (f *Fight) keepActions() {
	for _, c := range f.Roster {
		if !f.Up.holds(c) {
			continue
		}
		f.Forgo(c)
		if f.Kept(c) > 0 && !f.lost(f.Up) {
			f.Keeping = append(f.Keeping, c.ID)
		}
	}
}

// Forgo gives up any action that c has in hand from a place gone by.
func (f *Fight) Forgo(c *Character) {
	f.Keeping = slices.DeleteFunc(f.Keeping, func(who encounter.ID) bool { return who == c.ID })
}

// Ahead lists those whose place in this round is still to come, and who can take it, in order.
func (f *Fight) Ahead() (ahead []*Character) {
	for _, c := range f.Order() {
		spent := c.Bout.Acted && (c.Hidden || c.Side == encounter.Foes)
		if encounter.Standing(c) && !spent && !f.Up.holds(c) && !f.wentBy(c) && !f.lost(Slot{Side: c.Side}) && (c.Hidden || f.awaited(c)) {
			ahead = append(ahead, c)
		}
	}
	return ahead
}

// show brings c out of hiding if it acts openly on someone in sight.
func (c *Character) show(secret bool, targets ...*Character) {
	if !secret && slices.ContainsFunc(targets, inView) {
		c.Hidden = false
	}
}

func inView(c *Character) bool { return !c.Hidden }

// anyoneUp reports whether anyone in sight can take a turn.
func (f *Fight) anyoneUp() bool {
	return slices.ContainsFunc(f.Roster, func(c *Character) bool { return inView(c) && encounter.Standing(c) && f.awaited(c) })
}
