package oldschool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"fleshwound/rules/dice"
)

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
	MaxAmount  = 1000
)

func (r *Rules) loadChart(written *contents) error {
	r.chart = written.Chart
	c := &r.chart
	switch {
	case c.Dice.Count == 0:
		return r.book.Errorf([]string{"chart", "dice"}, `the chart needs dice, such as "1d10"`)
	case len(c.Rows) == 0 || len(c.Rows) > maxRows:
		return r.book.Errorf([]string{"chart", "rows"}, "the chart needs from 1 to %d rows", maxRows)
	case max(c.Repeat, -c.Repeat) > MaxModifier:
		return r.book.Errorf([]string{"chart", "repeat"}, "repeat must be from %d to %d", -MaxModifier, MaxModifier)
	}
	if err := cmp.Or(r.checkParts("parts", c.Parts), r.checkParts("limbs", c.Limbs)); err != nil {
		return err
	}
	for i := range c.Rows {
		if key, fault := r.loadRow(c, i); fault != "" {
			return r.book.Errorf([]string{"chart", "rows", strconv.Itoa(i), key}, "%s", fault)
		}
	}
	return nil
}

func (r *Rules) checkParts(key string, parts []string) error {
	unfit := func(part string) bool { return !PlainName(part) || len(part) > maxPart }
	if len(parts) == 0 || len(parts) > maxParts || slices.ContainsFunc(parts, unfit) {
		return r.book.Errorf([]string{"chart", key}, "%s must list from 1 to %d names, each of up to %d letters", key, maxParts, maxPart)
	}
	return nil
}

// loadRow reads a row's effects, and returns the key at fault, if any.
func (r *Rules) loadRow(c *chart, i int) (key, fault string) {
	key, fault = c.checkRange(i)
	if fault != "" {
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
	var err error
	row.steps, err = r.parseSteps(row.Effects)
	if err != nil {
		return "effects", err.Error()
	}
	if hasStep(row.steps, damages, cures, Revives, Attaches) {
		return "effects", "a row of the chart cannot damage, heal, revive or attach"
	}
	return "effects", checkSteps(row.steps)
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
		return "from", fmt.Sprintf("the chart's rows overlap: this one starts at %d, and the one before runs to %d",
			*row.From, *c.Rows[i-1].To)
	case *row.From > *c.Rows[i-1].To+1:
		return "from", fmt.Sprintf("the chart has a gap: no row covers %d", *c.Rows[i-1].To+1)
	}
	return "", ""
}
