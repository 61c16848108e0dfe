package oldschool

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// A ChartRoll is the circumstances of a roll on the chart.
type ChartRoll struct {
	// Previous counts the earlier rolls in this encounter.
	Previous int
	// Modifier is the GM's.
	Modifier int
	Helm     bool
	// Location, if given, replaces the die for where an injury falls.
	Location string
}

// NextChartRoll returns the circumstances of c's next roll on the chart.
func (c *Character) NextChartRoll() ChartRoll {
	roll := ChartRoll{Previous: c.ChartRolls, Helm: c.Helm}
	if len(c.ChartDue) > 0 {
		roll.Modifier = c.ChartDue[0]
	}
	return roll
}

// Locations lists where an injury can fall.
func (r *Rules) Locations() (parts []string) {
	for _, part := range slices.Concat(r.chart.Parts, r.chart.Limbs) {
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	return parts
}

func (r *Rules) location(typed string) (string, error) {
	article, part, _ := strings.Cut(strings.TrimSpace(typed), " ")
	if slices.Contains([]string{"a", "an", "the"}, strings.ToLower(article)) {
		typed = part
	}
	return pick("location", typed, r.Locations())
}

// pick returns the candidate that typed names.
func pick(what, typed string, candidates []string) (string, error) {
	at, err := names.Match(what, typed, candidates)
	if err != nil {
		return "", err
	}
	return candidates[at], nil
}

// RollChart rolls on the chart, and then the row's own dice, for nobody.
func (r *Rules) RollChart(roll ChartRoll, source dice.Source) (ChartRolled, error) {
	if roll.Location != "" {
		var err error
		roll.Location, err = r.location(roll.Location)
		if err != nil {
			return ChartRolled{}, err
		}
	}
	return r.chart.roll(roll, source), nil
}

func (c *chart) roll(roll ChartRoll, source dice.Source) ChartRolled {
	dice.Spend(source, dice.EventWork)
	e := ChartRolled{Throw: c.Dice.Roll(source)}
	e.Modifiers.Add("for earlier rolls", roll.Previous*c.Repeat)
	e.Modifiers.Add("GM", roll.Modifier)
	e.Total = e.Throw.Total + e.Modifiers.Sum()

	row := c.rowFor(e.Total)
	e.Bareheaded = row.NoHelm != "" && !roll.Helm
	if e.Bareheaded {
		row = c.rowNamed(row.NoHelm)
	}
	e.Result, e.Name, e.Text = row.Result, row.Name, row.Text
	for i := range row.steps {
		e.Consequences = append(e.Consequences, c.rollStep(&row.steps[i], 1, roll.Location, source))
	}
	return e
}

// imposes reports whether any row puts on a condition.
func (c *chart) imposes(condition string) bool {
	return condition != "" && slices.ContainsFunc(c.Rows, func(r row) bool {
		return slices.ContainsFunc(r.steps, func(s step) bool { return s.effect == Imposes && s.condition == condition })
	})
}

// goesOnHurting reports whether an outcome is a condition that deals damage.
func (r *Rules) goesOnHurting(outcome Consequence) bool {
	entry := r.conditions[outcome.Condition]
	return outcome.Effect == Imposes && entry != nil && entry.Hurts != dice.Simple{}
}

// Dismember rolls on the chart for c, whatever its hit points, and applies the
// result. It stands for a roll that was asked for, if any was.
func (f *Fight) Dismember(c *Character, roll ChartRoll) (ChartRolled, error) {
	if c.Dead {
		return ChartRolled{}, fmt.Errorf("%s is dead, and the dead do not roll on the chart", called(c))
	}
	e, err := f.rules.RollChart(roll, f.source)
	if err != nil {
		return e, err
	}
	if len(c.ChartDue) > 0 {
		c.ChartDue = c.ChartDue[1:]
	}
	c.ChartRolls = max(c.ChartRolls, roll.Previous)
	return f.suffer(c, e), nil
}

// suffer applies a result.
func (f *Fight) suffer(c *Character, e ChartRolled) ChartRolled {
	e.Who = c.Ref()
	c.ChartRolls++
	injuries := len(c.Injuries)
	f.befall(c, e.Consequences, encounter.Effect{})
	if c.BedRest > 0 {
		e.WithBedRest = c.Recovery()
	}
	if len(c.Injuries) > injuries && !c.Dead {
		_, e.Reattach = f.rules.ReattachLeft(c, c.Injuries[injuries])
	}
	return e
}

// Relocate moves c's newest injury of one part to another part.
func (r *Rules) Relocate(c *Character, from, to string) (Relocated, error) {
	part, err := r.location(to)
	if err != nil {
		return Relocated{}, err
	}
	for i, injury := range slices.Backward(c.Injuries) {
		if injury.Part == from {
			c.Injuries[i].Part = part
			return Relocated{Who: c.Ref(), From: from, Injury: c.Injuries[i]}, nil
		}
	}
	return Relocated{}, fmt.Errorf("%s no longer has that injury: see /character show who:%[1]s", called(c))
}
