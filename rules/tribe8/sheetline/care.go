package sheetline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

// treatedKey is the item for a treated wound: "treated deep (12 days)".
func treatedKey(w tribe8.Wound) string { return "treated " + w.String() }

// readTreated adds one treated wound. Without a time, it has all of it to go.
func readTreated(c *tribe8.Character, it item, w tribe8.Wound) error {
	if it.negated {
		return nil // any line that names them has cleared them
	}
	t := tribe8.Treatment{Deep: w == tribe8.Deep}
	if time := it.value + strings.Join(it.details, ","); time != "" {
		left, err := rounds(time)
		if err != nil || left == 0 || integerPattern().MatchString(time) {
			return errors.New("write each treated wound with the time that it has left, like treated deep (12 days)")
		}
		t.Left = encounter.Duration(left) * tribe8.RoundLength
	}
	c.Care.Treated = append(c.Care.Treated, t)
	return nil
}

// finishTreated checks the treated wounds of a kind that a line has listed.
func (r reader) finishTreated(c *tribe8.Character, w tribe8.Wound) error {
	if c.Untreated(w) < 0 {
		return fmt.Errorf("that is more treated %s wounds than %s has: count them all, like %[1]s 1, treated %[1]s", w, c.Name)
	}
	for i, t := range c.Care.Treated {
		if t.Left == 0 {
			c.Care.Treated[i].Left = r.rules.HealingTime(t.Wound())
		}
	}
	return nil
}

func untreat(c *tribe8.Character, w tribe8.Wound) {
	c.Care.Treated = slices.DeleteFunc(c.Care.Treated, func(t tribe8.Treatment) bool { return t.Wound() == w })
}

// Treated returns a treated wound as a stat line has it.
func Treated(t tribe8.Treatment) string {
	left := encounter.Count(t.Left.In(tribe8.RoundLength), "round")
	for _, unit := range []struct {
		name   string
		length encounter.Duration
	}{{"minute", encounter.Minute}, {"hour", encounter.Hour}, {"day", encounter.Day}} {
		if t.Left%unit.length == 0 {
			left = encounter.Count(t.Left.In(unit.length), unit.name)
		}
	}
	return fmt.Sprintf("%s (%s)", treatedKey(t.Wound()), left)
}
