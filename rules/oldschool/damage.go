package oldschool

import (
	"errors"
	"fmt"

	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// maxNumber bounds hit points and the other large numbers of a sheet.
const maxNumber = 1_000_000

// Harm is how damage is dealt.
type Harm struct {
	// Nonlethal sends it to a separate tally, which subdues and never maims.
	Nonlethal bool
	// ChartModifier is the GM's, for any roll on the chart that follows.
	ChartModifier int
	// Unasked rolls the chart at once, even in a game that asks first.
	Unasked bool
}

// Damage deals an amount with no attack roll. If save names a saving throw,
// success halves the amount, rounded down.
func (f *Fight) Damage(c *Character, amount int, save string, harm Harm) ([]encounter.Event, error) {
	if amount < 0 {
		return nil, errors.New("damage cannot be negative: use /heal to give hit points back")
	}
	var events []encounter.Event
	e := Damaged{Who: c.Ref(), Damage: amount, Nonlethal: harm.Nonlethal}
	if save != "" {
		which, err := names.Match("saving throw", save, SaveNames())
		if err != nil {
			return nil, err
		}
		test := f.save(c, which, Check{})
		test.ForHalf, e.Save = true, &test
		if e.Halved = test.Passed; e.Halved {
			e.Damage /= 2
		}
		events = append(events, test)
	}
	charts := f.wound(c, e.Damage, harm)
	e.After = c.vitals()
	events = append(events, e)
	if charts {
		events = append(events, f.consultChart(c, harm))
	}
	return events, nil
}

// wound takes damage, and reports whether it calls for the chart.
func (f *Fight) wound(c *Character, damage int, harm Harm) (charts bool) {
	if damage == 0 || c.Dead {
		return false
	}
	c.Rested, damage = 0, min(damage, 2*maxNumber)
	if harm.Nonlethal {
		c.Nonlethal = min(c.Nonlethal+damage, maxNumber)
		return false
	}
	if c.HP = max(c.HP-damage, -maxNumber); c.HP > 0 {
		return false
	}
	if !c.usesChart() || f.rules.settings.Chart == off {
		c.die(false)
	}
	return !c.Dead
}

// usesChart reports whether c outlives 0 hit points.
func (c *Character) usesChart() bool { return c.PlayerCharacter() || c.Named }

func (f *Fight) consultChart(c *Character, harm Harm) encounter.Event {
	if f.rules.settings.Chart == "ask" && !harm.Unasked {
		c.ChartDue = append(c.ChartDue, harm.ChartModifier)
		return ChartAsked{Who: c.Ref()}
	}
	roll := ChartRoll{Previous: c.ChartRolls, Modifier: harm.ChartModifier, Helm: c.Helm}
	return f.suffer(c, f.rules.chart.roll(roll, f.source))
}

// called names someone in an error, which a player may read.
func called(c *Character) string {
	if c.Hidden {
		return "that combatant"
	}
	return c.Name
}

// unable says why c can do nothing, if so.
func unable(c *Character) error {
	switch {
	case c.Has(encounter.Fled):
		return fmt.Errorf("%s has fled, and cannot attack until that effect is removed", called(c))
	case c.Status() != encounter.Up:
		return fmt.Errorf("%s is %s, and cannot attack", called(c), c.Status())
	}
	return nil
}
