package oldschool

import (
	"cmp"
	"slices"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A working is one use of an action, on one target or several.
type working struct {
	*action
	// steps and kind are the action's, as this use has them.
	steps []step
	kind  string
	// cause is what cards call it.
	cause string
	by    encounter.Ref
	level int
	// power is set for a power. Anything else is a spell.
	power        *Power
	saveModifier int
	harm         Harm

	// damage, if set, was rolled once for all targets. Otherwise each rolls
	// its own, times over.
	damage *dice.Throw
	times  int
	// amount, if set, replaces the dice of healing.
	amount *int
	// rolled has each step's outcome, once the first target has needed it.
	rolled []Consequence
}

// rollDamage rolls the first damage among the steps, if there is any.
func (w *working) rollDamage(source dice.Source) *dice.Throw {
	for i := range w.steps {
		if s := &w.steps[i]; s.effect == damages {
			return new(w.damageDice(s).Roll(source))
		}
	}
	return nil
}

func (w *working) damageDice(s *step) dice.Simple {
	times := max(w.times, 1)
	if s.perLevel {
		times *= max(w.level, 1)
	}
	return dice.Simple{Count: s.dice.Count * times, Sides: s.dice.Sides, Bonus: s.dice.Bonus * times}
}

// reaches reports whether a working can do anything to c.
func (f *Fight) reaches(w *working, c *Character) bool {
	n := f.nature(c)
	switch {
	case c.Dead && c.Rises.Left == 0 && !hasStep(w.steps, cures, Revives),
		w.Only != "" && !n.bears(w.Only),
		w.power != nil && w.power.Spares != "" && n.bears(w.power.Spares),
		n.immuneTo(w.kind), n.immuneTo(w.name):
		return false
	}
	return slices.ContainsFunc(w.steps, func(s step) bool { return s.effect != Imposes || !n.immuneTo(s.condition) })
}

// saveAgainst is what a working's save is made with.
func (w *working) saveAgainst() saving {
	s := saving{which: slices.Index(SaveNames(), w.Save), kind: w.kind, modifier: w.SaveModifier + w.saveModifier, bySpell: w.power == nil}
	if w.power != nil {
		s.cause = w.cause
	}
	return s
}

// work carries out a working on one target: the save, and then each effect.
func (f *Fight) work(events []encounter.Event, w *working, c *Character) []encounter.Event {
	if !f.reaches(w, c) {
		return append(events, Unaffected{Who: c.Ref(), Cause: w.cause, By: w.by, Touch: w.power != nil && w.damage == nil})
	}
	if w.Save == "" || c.Dead {
		return f.suffers(events, w, c, nil)
	}
	if w.power != nil && f.rules.settings.Powers == ask && !w.harm.Unasked && len(c.SavesDue) < maxBorne {
		c.SavesDue = append(c.SavesDue, SaveDue{Power: *w.power, By: w.by.ID, Level: w.level, Damage: w.damage})
		return append(events, SaveAsked{Who: c.Ref(), Cause: w.cause})
	}
	return f.saveThenSuffer(events, w, c)
}

func (f *Fight) saveThenSuffer(events []encounter.Event, w *working, c *Character) []encounter.Event {
	test := f.save(c, w.saveAgainst(), Check{})
	test.ForHalf = w.Half && hasStep(w.steps, damages)
	events = append(events, test)
	if test.Passed && !test.ForHalf {
		return events
	}
	return f.suffers(events, w, c, &test)
}

// suffers applies a working's effects. After a save for half, only damage is left.
func (f *Fight) suffers(events []encounter.Event, w *working, c *Character, save *Tested) []encounter.Event {
	var outcomes []Consequence
	shared := w.damage
	for i := range w.steps {
		switch s := &w.steps[i]; {
		case s.effect == damages:
			events, shared = f.takeDamage(events, w, s, c, shared, save), nil
		case save != nil && save.Passed:
		case s.effect == cures && c.Dead && !s.cure.raises(c):
		case s.effect == cures:
			events = append(events, c.receive(s.cure, w.name, w.amount, f.source))
		default:
			if outcome, applies := f.outcome(w, i, c); applies {
				outcomes = append(outcomes, outcome)
			}
		}
	}
	if outcomes == nil {
		return events
	}
	f.befall(c, outcomes, encounter.Effect{By: w.by.ID, Delayed: w.Delayed})
	if by, ok := f.Roster.Find(w.by.ID); ok && hasStep(w.steps, Attaches) {
		f.rules.impose(by, attachedCondition, encounter.Effect{On: c.ID})
	}
	return appendStricken(events, Stricken{Who: c.Ref(), Cause: w.cause, Consequences: outcomes, After: c.vitals()})
}

func (f *Fight) takeDamage(events []encounter.Event, w *working, s *step, c *Character, throw *dice.Throw, save *Tested) []encounter.Event {
	e := Damaged{Cause: w.cause}
	if save != nil && save.ForHalf {
		e.Save = save
	}
	if throw == nil {
		throw = new(w.damageDice(s).Roll(f.source))
		e.Throw, e.By = throw, w.by
	}
	harm := w.harm
	harm.Kind = w.kind
	if w.power == nil {
		harm.Kind = cmp.Or(w.kind, MagicKind)
	}
	return f.hurt(events, c, *throw, e, harm)
}

// outcome rolls a step for c, and reports whether it does anything to them.
// How long a condition lasts is rolled once for all targets.
func (f *Fight) outcome(w *working, i int, c *Character) (Consequence, bool) {
	s, n := &w.steps[i], f.nature(c)
	switch {
	case s.effect == Revives:
		return Consequence{Effect: Revives}, c.Dead && c.Revivable > 0
	case s.effect == Ends:
		return Consequence{Effect: Ends, Condition: s.condition}, slices.Contains(c.Conditions(), s.condition)
	case c.Dead, s.effect == Imposes && n.immuneTo(s.condition):
		return Consequence{}, false
	case s.effect != Imposes:
		return f.rules.chart.rollStep(s, w.level, "", f.source), true
	}
	if w.rolled == nil {
		w.rolled = make([]Consequence, len(w.steps))
	}
	if w.rolled[i].Effect == "" {
		w.rolled[i] = f.rules.chart.rollStep(s, w.level, "", f.source)
	}
	outcome := w.rolled[i]
	if outcome.Lasts > RoundLength && (n.halves(s.condition) || n.halves(w.kind)) {
		outcome.Lasts /= 2
	}
	return outcome, true
}

// appendStricken makes one event of a run of those whom the same condition befalls.
func appendStricken(events []encounter.Event, e Stricken) []encounter.Event {
	alike := func(a, b Consequence) bool {
		return a.Effect == Imposes && a.Condition == b.Condition && a.Lasts == b.Lasts && b.Effect == Imposes &&
			a.Outlasted == b.Outlasted && a.Remains == b.Remains
	}
	if len(events) > 0 {
		last, ok := events[len(events)-1].(Stricken)
		if ok && last.Who != e.Who && last.Who.Hidden == e.Who.Hidden && slices.EqualFunc(last.Consequences, e.Consequences, alike) {
			last.With = append(last.With, e.Who)
			events[len(events)-1] = last
			return events
		}
	}
	return append(events, e)
}
