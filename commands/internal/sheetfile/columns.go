package sheetfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"fleshwound/rules/names"
)

// A cell is one value of a row, under its column.
type cell struct {
	column
	value string
}

// A draft is a stat line being made of a row's cells.
type draft struct {
	// taken has the cell that gives each field of which a line has only one.
	taken map[field]cell
	// stats has the cells that may be a whole line, and items all the others.
	stats, items []string
	unread       []string
}

// rowOf makes a stat line of a row's cells.
func (r *reader) rowOf(cells []cell) (Row, error) {
	cells = slices.DeleteFunc(cells, func(c cell) bool { return strings.TrimSpace(c.value) == "" })
	cells, unstated := cutUnstated(cells)
	cells = withHitDiceBonus(withCountedAttacks(cells))
	d := draft{taken: map[field]cell{}}
	for i := range cells {
		if c := &cells[i]; len(c.value) <= maxCell {
			c.value = strings.TrimSpace(c.value)
			if c.field != name {
				c.value = plainNumber(c.value)
			}
			d.offer(*c)
		}
	}
	for _, c := range cells {
		if err := d.add(c); err != nil {
			return Row{}, err
		}
	}
	exported := r.exported && !slices.ContainsFunc(cells, outsideExport)
	row, err := d.row(exported, r.foes)
	if exported {
		row.Layout = Exported
	}
	row.Unstated = unstated
	row.Player, row.Unread = strings.Trim(d.taken[player].value, "<@!>"), d.unread
	return row, err
}

// withCountedAttacks makes one cell of an attack's name and the number of attacks.
func withCountedAttacks(cells []cell) []cell {
	isNumber := func(c cell) bool { return wholeNumber.MatchString(strings.TrimSpace(c.value)) }
	number := slices.IndexFunc(cells, func(c cell) bool { return c.field == attacks && isNumber(c) })
	named := slices.IndexFunc(cells, func(c cell) bool {
		return c.field == attacks && unicode.IsLetter([]rune(opening(strings.TrimSpace(c.value)))[0]) && !c.saysNothing()
	})
	if number < 0 || named < 0 || len(cells[named].value) > maxCell {
		return cells
	}
	cells[named].value = fmt.Sprintf("%s (%s)", plainNumber(strings.TrimSpace(cells[number].value)), strings.TrimSpace(cells[named].value))
	return slices.Delete(cells, number, number+1)
}

// withHitDiceBonus makes one cell of hit dice and the hit points that are added to them.
func withHitDiceBonus(cells []cell) []cell {
	dice := slices.IndexFunc(cells, func(c cell) bool { return c.field == hitDice })
	bonus := slices.IndexFunc(cells, func(c cell) bool {
		return c.remark && slices.Contains([]string{"hpbonus", "hpmod", "hpmodifier", "hdbonus", "hdmod", "hdmodifier"}, keyOf(c.heading))
	})
	if dice < 0 || bonus < 0 {
		return cells
	}
	count, errCount := strconv.Atoi(plainNumber(strings.TrimSpace(cells[dice].value)))
	plus, errPlus := strconv.Atoi(plainNumber(strings.TrimSpace(cells[bonus].value)))
	if errCount != nil || errPlus != nil {
		return cells
	}
	cells[dice].value = strings.TrimSuffix(fmt.Sprintf("%d%+d", count, plus), "+0")
	return slices.Delete(cells, bonus, bonus+1)
}

func outsideExport(c cell) bool { return c.field != name && c.field != player && c.field != stats }

var (
	wholeNumber = regexp.MustCompile(`^([+-]?\d+)(?:[.,]00?)?$`)
	scientific  = regexp.MustCompile(`^-?\d(?:\.\d+)?[eE]\+0?[0-2]$`)
	grouped     = regexp.MustCompile(`^\d{1,3}(?:[,.'\pZ]\d{3})+$`)
)

// plainNumber undoes a spreadsheet's ways of showing a whole number.
func plainNumber(value string) string {
	const longest = 64
	if len(value) > longest {
		return value
	}
	narrow := width.Narrow.String(value)
	if number := wholeNumber.FindStringSubmatch(narrow); number != nil {
		return number[1]
	}
	if scientific.MatchString(narrow) {
		number, _ := strconv.ParseFloat(narrow, 64) // the pattern allows only numbers
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return value
}

// offer lets a cell give its field, unless an earlier one has as good a claim.
func (d *draft) offer(c cell) {
	switch c.field {
	case unknown, stats, gear, notes, description:
		return
	}
	if before, taken := d.taken[c.field]; !c.saysNothing() && (!taken || before.second && !c.second) {
		d.taken[c.field] = c
	}
}

// saysNothing reports whether a cell is a box left unticked, or a dash.
func (c cell) saysNothing() bool {
	switch strings.ToLower(c.value) {
	case "none":
		return c.field == unknown || c.field.isStatistic() && c.field != attacks
	case "false", "no", "n", "-", "–", "—":
		return c.field == unknown || c.field.isStatistic()
	}
	return false
}

func (d *draft) add(c cell) error {
	const longestAside = 300 // in bytes: a longer one would crowd out the figures
	switch aside := c.field == description || c.field == unknown; {
	case aside && len(c.value) > longestAside:
		d.unread = append(d.unread, c.heading)
	case len(c.value) > maxCell:
		return fmt.Errorf("%s is longer than a stat line's 2,000 characters", c.heading)
	case c.saysNothing():
	case c.field == stats:
		d.stats = append(d.stats, c.value)
		d.items = append(d.items, c.value)
	case c.field == gear:
		d.items = append(d.items, c.value)
	case c.field == notes:
		d.items = append(d.items, note(c.value))
	case c.field == description, c.remark:
		d.items = append(d.items, note(c.heading+" "+c.value))
	case c.field == unknown:
		d.items = append(d.items, itemOf(c))
	case d.taken[c.field].value != c.value:
		d.items = append(d.items, note(c.heading+" "+c.value)) // a like column that disagrees
	case (c.field == level || c.field == count) && !wholeNumber.MatchString(c.value):
		return fmt.Errorf("the %s must be a whole number, and it is %s", c.heading, c.value)
	case c.field.isStatistic():
		if item := d.statistic(c); item != "" && !slices.Contains(d.items, item) {
			d.items = append(d.items, item)
		}
	}
	return nil
}

// statistic writes a cell as an item. Where a figure is given both descending
// and ascending, the descending one counts.
func (d *draft) statistic(c cell) string {
	switch {
	case (c.field == attacks || c.field == damage) && d.taken[attacks].value != "" && d.taken[damage].value != "":
		// Side by side, as in a book, the commas within each are plain.
		return fmt.Sprintf("Att %s, Damage %s", d.taken[attacks].value, d.taken[damage].value)
	case c.field == armorClass && d.twins(armorClass, ascendingAC):
		return fmt.Sprintf("AC %s [%s]", c.value, d.taken[ascendingAC].value)
	case c.field == ascendingAC && d.twins(armorClass, ascendingAC), c.field == attackBonus && d.twins(thac0, attackBonus):
		return ""
	case c.field == ascendingAC && d.taken[armorClass].value != "", c.field == attackBonus && d.taken[thac0].value != "":
		return note(c.heading + " " + c.value)
	}
	return string(c.field) + " " + c.value
}

// twins reports whether two fields give one figure, descending and ascending.
func (d *draft) twins(descending, ascending field) bool {
	const sum = 19
	down, errDown := strconv.Atoi(d.taken[descending].value)
	up, errUp := strconv.Atoi(d.taken[ascending].value)
	return errDown == nil && errUp == nil && down+up == sum
}

// plainValue is a figure, a few words or a bracket: nothing that could be
// taken for further items.
var plainValue = regexp.MustCompile(`^(?:[^\s,;:|()\[\]]+ ?){0,3}(?:\([^()\[\]]*\))?$`)

// itemOf reads a cell of a column that only a system may know: a figure, a
// ticked box, or the name of armor.
func itemOf(c cell) string {
	switch strings.ToLower(c.value) {
	case "true", "yes", "y", "x":
		return c.heading
	}
	switch key := keyOf(c.heading); {
	case (strings.HasPrefix(key, "xp") || strings.HasPrefix(key, "exp")) && grouped.MatchString(c.value): // experience has no fractions
		return c.heading + " " + strings.Join(strings.FieldsFunc(c.value, func(r rune) bool { return !unicode.IsDigit(r) }), "")
	case strings.HasPrefix(key, "armo") && !strings.ContainsAny(c.value, "0123456789"):
		return c.value
	case plainValue.MatchString(c.value):
		return strings.TrimSpace(c.heading + " " + c.value)
	}
	return note(c.heading + " " + c.value)
}

// note makes an item of any text. Brackets that do not pair would end it
// early, so they become their full-width forms.
func note(text string) string {
	if openBrackets(text) != 0 {
		text = strings.NewReplacer("(", "（", ")", "）", "[", "［", "]", "］").Replace(text)
	}
	return "note (" + strings.TrimSpace(text) + ")"
}

// openBrackets counts the brackets left open, and is negative if one closes too soon.
func openBrackets(text string) (depth int) {
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
	}
	return depth
}

// list returns all the items, with class and hit points first.
func (d *draft) list() []string {
	var first []string
	training, rank := d.taken[class].value, d.taken[level].value
	if training != "" {
		first = append(first, strings.TrimSpace(training+" "+rank))
	} else if rank != "" {
		first = append(first, "LVL "+rank)
	}
	if hp := strings.Trim(d.taken[hitPoints].value+"/"+d.taken[maxHitPoints].value, "/"); hp != "" {
		first = append(first, "hp "+hp)
	}
	return append(first, d.items...)
}

// row puts the name before the items, unless a cell has a whole line already.
func (d *draft) row(exported, foes bool) (Row, error) {
	called, number, items := d.taken[name].value, d.taken[count].value, d.list()
	whole := ""
	if len(d.stats) > 0 {
		whole = d.stats[0]
	}
	rest := func() []string { return slices.DeleteFunc(items, func(item string) bool { return item == whole }) }
	switch head, list, _ := strings.Cut(whole, ":"); {
	case called == "" && (whole == "" || labelOf(whole) != unknown && !headed(whole) || (!exported || !foes) && !strings.ContainsAny(whole, ":([")):
		return Row{}, errors.New("there is no name")
	case openBrackets(called) != 0 && !exported:
		return Row{}, errors.New("the name has a bracket with no partner")
	case called == "":
		return Row{Line: strings.TrimSpace(number + " " + strings.Join(append([]string{whole}, rest()...), ", "))}, nil
	case list != "" && names.Fold(head) == names.Fold(called):
		items = append([]string{strings.TrimSpace(list)}, rest()...)
	case exported && foes:
		// A saved foe's line is exported as it was typed, with its count.
		return Row{Line: called + ": " + whole}, nil
	}
	if one, ok := strings.CutPrefix(called, "1 "); ok && exported && spelledCount.MatchString(one) {
		called = one
	}
	if typedCount.MatchString(called) || spelledCount.MatchString(called) {
		number = cmp.Or(number, "1")
	}
	return named(number, called, strings.Join(items, ", ")), nil
}
