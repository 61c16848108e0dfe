package oldschool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/names"
)

// An Effect is something that a row of the chart can do.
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
)

// Phrase puts an effect into words. The amount is its dice, its total or its part.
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
	case Severed, Broken:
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
	}
	return string(e)
}

type chart struct {
	Dice   dice.Simple `toml:"dice"`
	Repeat int         `toml:"repeat"`
	Parts  []string    `toml:"parts"`
	Limbs  []string    `toml:"limbs"`
	Rows   []row       `toml:"rows"`
}

type row struct {
	From    *int     `toml:"from"`
	To      *int     `toml:"to"`
	Result  string   `toml:"result"`
	Name    string   `toml:"name"`
	Text    string   `toml:"text"`
	Effects []string `toml:"effects"`
	NoHelm  string   `toml:"no-helm"`

	steps []step
}

// A step is an effect with its dice.
type step struct {
	effect Effect
	dice   dice.Simple
}

// rowFor relies on the rows being in order, and stretches the first and last.
func (c *chart) rowFor(total int) *row {
	last := len(c.Rows) - 1
	for i := range c.Rows[:last] {
		if total <= *c.Rows[i].To {
			return &c.Rows[i]
		}
	}
	return &c.Rows[last]
}

func (c *chart) rowNamed(result string) *row {
	if at := slices.IndexFunc(c.Rows, func(r row) bool { return r.Result == result }); at >= 0 {
		return &c.Rows[at]
	}
	return nil
}

// Limits that keep a chart within a card and a menu.
const (
	maxParts   = 20
	maxPart    = 24
	maxRows    = 100
	maxEffects = 8
	maxAmount  = 1000
)

func (r *Rules) loadChart(written *contents) error {
	r.chart = written.Chart
	c := &r.chart
	switch {
	case c.Dice.Count == 0:
		return r.book.Errorf([]string{"chart", "dice"}, `the chart needs dice, such as "1d10"`)
	case len(c.Rows) == 0 || len(c.Rows) > maxRows:
		return r.book.Errorf([]string{"chart", "rows"}, "the chart needs from 1 to %d rows", maxRows)
	case max(c.Repeat, -c.Repeat) > maxModifier:
		return r.book.Errorf([]string{"chart", "repeat"}, "repeat must be from %d to %d", -maxModifier, maxModifier)
	}
	if err := cmp.Or(r.checkParts("parts", c.Parts), r.checkParts("limbs", c.Limbs)); err != nil {
		return err
	}
	for i := range c.Rows {
		if key, fault := c.loadRow(i); fault != "" {
			return r.book.Errorf([]string{"chart", "rows", strconv.Itoa(i), key}, "%s", fault)
		}
	}
	return nil
}

func (r *Rules) checkParts(key string, parts []string) error {
	unfit := func(part string) bool { return !plainName.MatchString(part) || len(part) > maxPart }
	if len(parts) == 0 || len(parts) > maxParts || slices.ContainsFunc(parts, unfit) {
		return r.book.Errorf([]string{"chart", key}, "%s must list from 1 to %d names, each of up to %d letters", key, maxParts, maxPart)
	}
	return nil
}

// loadRow reads a row's effects, and returns the key at fault, if any.
func (c *chart) loadRow(i int) (key, fault string) {
	if key, fault = c.checkRange(i); fault != "" {
		return key, fault
	}
	row := &c.Rows[i]
	switch {
	case row.Result == "":
		return "result", `each row needs a result, such as result = "stunned"`
	case row.NoHelm != "" && c.rowNamed(row.NoHelm) == nil:
		return "no-helm", fmt.Sprintf("no row has the result %q", row.NoHelm)
	case len(row.Effects) > maxEffects:
		return "effects", fmt.Sprintf("a row can have at most %d effects", maxEffects)
	}
	row.Name = cmp.Or(row.Name, row.Result)
	for _, text := range row.Effects {
		s, err := parseStep(text)
		if err != nil {
			return "effects", err.Error()
		}
		row.steps = append(row.steps, s)
	}
	has := func(e Effect) bool { return slices.ContainsFunc(row.steps, func(s step) bool { return s.effect == e }) }
	if has(Broken) && !has(Recovery) {
		return "effects", `a broken bone needs weeks to heal, such as "recovery 3d4"`
	}
	return "", ""
}

func (c *chart) checkRange(i int) (key, fault string) {
	row, first, last := c.Rows[i], i == 0, i == len(c.Rows)-1
	lowest, highest := c.Dice.Count+c.Dice.Bonus, c.Dice.Count*c.Dice.Sides+c.Dice.Bonus
	switch {
	case row.From == nil && !first:
		return "from", "only the first row of the chart can leave out from"
	case row.To == nil && !last:
		return "to", "only the last row of the chart can leave out to"
	case row.From != nil && row.To != nil && *row.From > *row.To:
		return "from", fmt.Sprintf("a row cannot run from %d down to %d", *row.From, *row.To)
	case first && row.From != nil && *row.From > lowest:
		return "from", fmt.Sprintf("the chart has a gap: no row covers %d", lowest)
	case last && row.To != nil && *row.To < highest:
		return "to", fmt.Sprintf("the chart has a gap: no row covers %d", *row.To+1)
	case first:
		return "", ""
	case *row.From <= *c.Rows[i-1].To:
		return "from", fmt.Sprintf("the chart's rows overlap: this one starts at %d, and the one before runs to %d", *row.From, *c.Rows[i-1].To)
	case *row.From > *c.Rows[i-1].To+1:
		return "from", fmt.Sprintf("the chart has a gap: no row covers %d", *c.Rows[i-1].To+1)
	}
	return "", ""
}

// parseStep reads "dead" or "dying 1d12".
func parseStep(text string) (step, error) {
	word, amount, _ := strings.Cut(strings.TrimSpace(text), " ")
	s := step{effect: Effect(strings.ToLower(word))}
	switch s.effect {
	case Grisly, Dead, Severed, Broken:
		if amount != "" {
			return s, fmt.Errorf("the effect %s takes no dice", s.effect)
		}
		return s, nil
	case Dying, Invalid, Scar, Recovery, Unconscious, Knockout, Stunned:
		var err error
		if s.dice, err = dice.ParseSimple(amount); err != nil {
			return s, fmt.Errorf("the effect %s needs dice: %w", s.effect, err)
		}
		if s.dice.Count+s.dice.Bonus < 1 || s.dice.Count*s.dice.Sides+s.dice.Bonus > maxAmount {
			return s, fmt.Errorf("the dice of %q must come to from 1 to %d", text, maxAmount)
		}
		return s, nil
	}
	known := strings.Fields("grisly dead dying invalid scar severed broken recovery unconscious knockout stunned")
	return s, fmt.Errorf("%q is not an effect: use %s", word, names.List(known, "or"))
}
