package oldschool

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/books"
	"fleshwound/rules/names"
	"fleshwound/rules/rulebook"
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
		steps[i], err = r.parseStep(strings.TrimSpace(text))
		if err != nil {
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
		s.condition = r.conditionNamed(amount)
		if s.condition == "" {
			return s, fmt.Errorf("%q is not one of the conditions", amount)
		}
		return s, nil
	case damages:
		amount, s.perLevel = strings.CutSuffix(amount, perLevel)
		if amount == "" {
			return s, nil
		}
	case Dying, Invalid, Scar, Recovery, Unconscious, Knockout, Stunned, Drain, Revivable, cures:
	default:
		return r.parseCondition(text)
	}
	s.dice, err = dice.ParseSimple(amount)
	if err != nil {
		return s, fmt.Errorf("the effect %s needs dice: %w", s.effect, err)
	}
	if s.dice.Count+s.dice.Bonus < 1 || s.dice.Count*s.dice.Sides+s.dice.Bonus > MaxAmount {
		return s, fmt.Errorf("the dice of %q must come to from 1 to %d", text, MaxAmount)
	}
	if s.effect == cures {
		s.cure = &cure{Heals: s.dice}
	}
	return s, nil
}

// parseCondition reads "petrified", or "held for 6 turns and 1 turn per level".
func (r *Rules) parseCondition(text string) (s step, err error) {
	name, lasts, _ := strings.Cut(text, " for ")
	s = (step{effect: Imposes, condition: r.conditionNamed(name), text: text})
	if s.condition == "" {
		word, _, _ := strings.Cut(text, " ")
		known := strings.Fields("grisly dead dying invalid scar severed broken recovery unconscious knockout stunned damage heal " +
			"drain ends revivable revive attach")
		return s, fmt.Errorf("%q is not an effect: use %s", word, names.List(append(known, "one of the conditions"), "or"))
	}
	if rest, scales := strings.CutSuffix(lasts, perLevel); scales {
		each, both := "", false
		lasts, each, both = strings.Cut(rest, " and ")
		if !both {
			lasts, each = "", rest
		}
		s.eachLevel, err = ParseTime(each)
		if err != nil {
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

// ParseTime reads "5 turns", "2 weeks 3 days" or "0".
func ParseTime(text string) (encounter.Duration, error) {
	if text == "0" {
		return 0, nil
	}
	d, err := encounter.ParseDuration(text, RoundLength, encounter.Second, encounter.Minute,
		encounter.GameTurn, encounter.Hour, encounter.Day, encounter.Week)
	switch {
	case err != nil:
		return 0, fmt.Errorf("%q is not a length of time like 3 rounds, 5 turns or 2 weeks", text)
	case d > MaxAmount*encounter.Week:
		return 0, fmt.Errorf("a clock can run for at most %d weeks", MaxAmount)
	}
	return d, nil
}

// An action is what a power and a spell share: an optional save, and then
// effects. rules.toml explains each key.
type action struct {
	Source  rulebook.Source `toml:"source"`
	Text    string          `toml:"text"`
	Aliases []string        `toml:"aliases"`
	Kind    string          `toml:"kind"`
	Only    string          `toml:"only"`

	Save         string `toml:"save"`
	SaveModifier int    `toml:"save-modifier"`
	Half         bool   `toml:"half"`

	Effects []string `toml:"effects"`
	Delayed bool     `toml:"delayed"`

	name  string
	steps []step
}

func (r *Rules) loadAction(a *action, section, name string, faults ...*books.Fault) error {
	a.name, a.Kind, a.Only = name, r.addKind(a.Kind), names.Fold(a.Only)
	var fault *books.Fault
	a.steps, fault = r.loadSteps("effects", a.Effects)
	return books.Check(r.book, section, name, append(faults,
		fault, books.OneOf("save", a.Save, SaveNames()...), books.Within("save-modifier", a.SaveModifier, -MaxModifier, MaxModifier))...)
}

func (r *Rules) loadSteps(key string, texts []string) ([]step, *books.Fault) {
	steps, err := r.parseSteps(texts)
	if err != nil {
		return nil, &books.Fault{Key: key, Err: err}
	}
	if fault := checkSteps(steps); fault != "" {
		return nil, books.Faultf(key, "%s", fault)
	}
	return steps, nil
}

// lacksDice reports whether a step is damage that says nothing of how much.
func lacksDice(s step) bool { return s.effect == damages && s.dice == dice.Simple{} }
