package oldschool

import (
	"slices"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// This file has what goes on by itself at the end of each round: effects that
// hurt or heal, and regeneration.

const (
	// regeneratesAfter is how many ends of rounds pass before a wound starts to close.
	regeneratesAfter = 3
	// maxLingering is how many rounds of a longer time are played one by one.
	maxLingering = 10_000
)

// Regrowth is the state of something that regenerates.
type Regrowth struct {
	// Burns is the damage that it cannot regain.
	Burns int `json:"burns,omitempty"`
	// Rises runs while it lies at 0 hit points.
	Rises Countdown `json:"rises,omitzero"`
}

// regrow notes what damage does to something that regenerates.
func (f *Fight) regrow(events []encounter.Event, c *Character, w wounded) []encounter.Event {
	if w.damage == 0 || f.nature(c).regenerates == 0 {
		return events
	}
	burns := slices.Contains(f.rules.burns, w.kind)
	if burns {
		c.Burns = min(c.Burns+w.damage, c.MaxHP)
	}
	switch {
	case burns && c.Rises.Left > 0:
		c.Rises = Countdown{}
		return append(events, Regrew{Who: c.Ref(), Stopped: true})
	case w.killed && !burns && c.Burns < c.MaxHP:
		throw := dice.Simple{Count: 2, Sides: 6}.Roll(f.source)
		c.Rises.extend(throw.Total, f.Round > 0)
		return append(events, Regrew{Who: c.Ref(), RisesIn: throw.Total})
	}
	return events
}

// linger is the end of a round for c.
func (f *Fight) linger(events []encounter.Event, c *Character, harm Harm) []encounter.Event {
	for i := 0; i < len(c.Effects) && (!c.Dead || c.Rises.Left > 0); i++ {
		effect := &c.Effects[i]
		if effect.Delayed && effect.Rounds != 1 {
			continue
		}
		if effect.Hurts != (dice.Simple{}) {
			throw := effect.Hurts.Roll(f.source)
			harm.Kind = effect.Element
			events = f.hurt(events, c, throw, Damaged{Cause: effect.Name, Throw: &throw}, harm)
		}
		if effect.Heals != (dice.Simple{}) && !c.Dead && c.HP < c.MaxHP {
			healed := c.restore(effect.Heals.Roll(f.source).Total)
			events = append(events, Regrew{Who: c.Ref(), Cause: effect.Name, Healed: healed, After: c.vitals()})
		}
	}
	if rate := f.nature(c).regenerates; rate > 0 {
		return c.regenerate(events, rate)
	}
	return events
}

func (c *Character) regenerate(events []encounter.Event, rate int) []encounter.Event {
	e := Regrew{Who: c.Ref()}
	switch {
	case c.Rises.Fresh:
		c.Rises.Fresh = false
		return events
	case c.Dead && c.Rises.Left > 0:
		if c.Rises.run(RoundLength); c.Rises.Left > 0 {
			return events
		}
		c.Dead, c.HP, c.Bout.Hurt, e.Rose = false, 0, regeneratesAfter, true
	case c.Dead || c.HP >= c.MaxHP:
		return events
	case c.Bout.Hurt < regeneratesAfter:
		c.Bout.Hurt++
		return events
	}
	c.Rises, c.Burns = Countdown{}, min(c.Burns, c.MaxHP-max(c.HP, 1))
	if e.Healed = c.restore(min(rate, c.MaxHP-c.Burns-c.HP)); e.Healed == 0 {
		return events
	}
	e.After = c.vitals()
	return append(events, e)
}

// lingers reports whether the end of another round could do anything to c.
func (f *Fight) lingers(c *Character) bool {
	regenerates := f.nature(c).regenerates > 0
	if c.Dead {
		return regenerates && c.Rises.Left > 0
	}
	return regenerates && c.HP < c.MaxHP-c.Burns || slices.ContainsFunc(c.Effects, func(e encounter.Effect) bool {
		return e.Hurts != dice.Simple{} || e.Heals != dice.Simple{} && c.HP < c.MaxHP
	})
}

// Pass lets time go by for c, at rest or not, with all that its effects and its
// regeneration do each round.
func (f *Fight) Pass(c *Character, d encounter.Duration, rest bool) (events []encounter.Event) {
	if rest && d >= restToMemorize && len(c.Spent) > 0 && !c.Dead {
		c.Spent = nil
		events = append(events, Refreshed{Who: c.Ref()})
	}
	for n := 0; n < maxLingering && d >= RoundLength && f.lingers(c); n, d = n+1, d-RoundLength {
		for _, e := range f.linger(nil, c, Harm{Unasked: true}) {
			events = addUp(events, e)
		}
		events = append(events, c.Pass(RoundLength)...)
	}
	if rest {
		return append(events, c.Rest(d, f.source)...)
	}
	return append(events, c.Pass(d)...)
}

// addUp makes one event of all that one cause does over many rounds.
func addUp(events []encounter.Event, event encounter.Event) []encounter.Event {
	for i, earlier := range events {
		switch e := event.(type) {
		case Damaged:
			if sum, ok := earlier.(Damaged); ok && sum.Cause == e.Cause {
				e.Damage, e.Throw = e.Damage+sum.Damage, nil
				return append(slices.Delete(events, i, i+1), e)
			}
		case Regrew:
			if sum, ok := earlier.(Regrew); ok && sum.Cause == e.Cause && sum.Healed > 0 && e.Healed > 0 {
				e.Healed, e.Rose = e.Healed+sum.Healed, e.Rose || sum.Rose
				return append(slices.Delete(events, i, i+1), e)
			}
		}
	}
	return append(events, event)
}
