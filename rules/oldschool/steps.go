package oldschool

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// An Effect is something that a row of the chart, a power or a spell can do.
type Effect string

// The effects, each with the unit of its dice.
const (
	Grisly      Effect = "grisly"
	Dead        Effect = "dead"
	Severed     Effect = "severed"
	Broken      Effect = "broken"
	Dying       Effect = "dying"       // turns
	Invalid     Effect = "invalid"     // weeks
	Scar        Effect = "scar"        // Charisma
	Recovery    Effect = "recovery"    // weeks
	Unconscious Effect = "unconscious" // rounds
	Knockout    Effect = "knockout"    // rounds
	Stunned     Effect = "stunned"     // rounds

	Drain Effect = "drain" // levels
	// Imposes and Ends put on and take off one of the book's conditions.
	Imposes Effect = "condition"
	Ends    Effect = "ends"
	// Revivable leaves a death open to Revives for some rounds.
	Revivable Effect = "revivable"
	Revives   Effect = "revive"
	// Attaches fastens whoever has the power to the victim.
	Attaches Effect = "attach"

	damages Effect = "damage"
	cures   Effect = "heal"
)

// Phrase puts an effect into words. The amount is its dice, its total, its part
// or its condition.
func (e Effect) Phrase(amount string) string {
	of := func(unit string) string {
		if amount == "1" {
			return "1 " + unit
		}
		return amount + " " + unit + "s"
	}
	switch e {
	case Grisly:
		return "dead beyond raising"
	case Severed, Broken, Ends:
		return string(e) + " " + amount
	case Dying:
		return "dies in " + of("turn")
	case Invalid:
		return "an invalid for " + of("week")
	case Scar:
		return "loses " + amount + " Charisma"
	case Recovery:
		return of("week") + " to recover"
	case Unconscious, Knockout:
		return "unconscious for " + of("round")
	case Stunned:
		return "stunned for " + of("round")
	case Drain:
		return "drained of " + of("level")
	case Imposes:
		return amount
	case Revivable:
		return "can be revived for " + of("round")
	case Revives:
		return "revives someone who can still be revived"
	case Attaches:
		return "attaches, and from then on deals its damage with no roll to hit"
	case damages:
		return amount + " damage"
	case cures:
		return "heals " + amount
	}
	return string(e)
}

// A step is one entry of an effects list.
type step struct {
	effect Effect
	dice   dice.Simple
	// perLevel rolls damage once for each of the caster's levels.
	perLevel bool
	// A condition lasts its span plus eachLevel for each level, or with
	// neither, until it is ended.
	condition string
	span      encounter.Span
	eachLevel encounter.Duration
	cure      *cure
	// text is the step as it was written.
	text string
}

// phrase says what a step will do, before it is rolled.
func (s *step) phrase() string {
	switch {
	case s.effect == Imposes, s.effect == Ends:
		return s.text
	case s.effect == Severed:
		return s.effect.Phrase("part")
	case s.effect == Broken:
		return s.effect.Phrase("limb")
	case s.effect == damages && s.dice == dice.Simple{}:
		return "the damage that the stat line gives"
	case s.perLevel:
		return s.effect.Phrase(s.dice.String()) + " a level"
	}
	return s.effect.Phrase(s.dice.String())
}

const perLevel = " per level"

// parseSteps reads an effects list.
func (r *Rules) parseSteps(texts []string) ([]step, error) {
	if len(texts) > maxEffects {
		return nil, fmt.Errorf("a list can have at most %d effects", maxEffects)
	}
	steps := make([]step, len(texts))
	for i, text := range texts {
		var err error
		if steps[i], err = r.parseStep(strings.TrimSpace(text)); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// parseStep reads "dead", "dying 1d12", "damage 1d6 per level" or "asleep for 4d4 turns".
func (r *Rules) parseStep(text string) (s step, err error) {
	word, amount, _ := strings.Cut(text, " ")
	s = step{effect: Effect(strings.ToLower(word)), text: text}
	switch s.effect {
	case Grisly, Dead, Severed, Broken, Revives, Attaches:
		if amount != "" {
			return s, fmt.Errorf("the effect %s takes no dice", s.effect)
		}
		return s, nil
	case Ends:
		if s.condition = r.conditionNamed(amount); s.condition == "" {
			return s, fmt.Errorf("%q is not one of the conditions", amount)
		}
		return s, nil
	case damages:
		if amount, s.perLevel = strings.CutSuffix(amount, perLevel); amount == "" {
			return s, nil
		}
	case Dying, Invalid, Scar, Recovery, Unconscious, Knockout, Stunned, Drain, Revivable, cures:
	default:
		return r.parseCondition(text)
	}
	if s.dice, err = dice.ParseSimple(amount); err != nil {
		return s, fmt.Errorf("the effect %s needs dice: %w", s.effect, err)
	}
	if s.dice.Count+s.dice.Bonus < 1 || s.dice.Count*s.dice.Sides+s.dice.Bonus > maxAmount {
		return s, fmt.Errorf("the dice of %q must come to from 1 to %d", text, maxAmount)
	}
	if s.effect == cures {
		s.cure = &cure{Heals: s.dice}
	}
	return s, nil
}

// parseCondition reads "petrified", or "held for 6 turns and 1 turn per level".
func (r *Rules) parseCondition(text string) (s step, err error) {
	name, lasts, _ := strings.Cut(text, " for ")
	if s = (step{effect: Imposes, condition: r.conditionNamed(name), text: text}); s.condition == "" {
		word, _, _ := strings.Cut(text, " ")
		known := strings.Fields("grisly dead dying invalid scar severed broken recovery unconscious knockout stunned damage heal drain ends revivable revive attach")
		return s, fmt.Errorf("%q is not an effect: use %s", word, names.List(append(known, "one of the conditions"), "or"))
	}
	if rest, scales := strings.CutSuffix(lasts, perLevel); scales {
		each, both := "", false
		if lasts, each, both = strings.Cut(rest, " and "); !both {
			lasts, each = "", rest
		}
		if s.eachLevel, err = parseTime(each); err != nil {
			return s, err
		}
	}
	if lasts != "" {
		s.span, err = encounter.ParseSpan(lasts, RoundLength)
	}
	return s, err
}

func hasStep(steps []step, effects ...Effect) bool {
	return slices.ContainsFunc(steps, func(s step) bool { return slices.Contains(effects, s.effect) })
}

// checkSteps faults a list that could not be carried out as it stands.
func checkSteps(steps []step) string {
	if hasStep(steps, Broken) && !hasStep(steps, Recovery) {
		return `a broken bone needs weeks to heal, such as "recovery 3d4"`
	}
	return ""
}
