package oldschool

import (
	"strconv"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/rulebook"
)

// turningTable is the book's [turning]: a row for each of a cleric's levels.
type turningTable struct {
	Source  rulebook.Source `toml:"source"`
	Dice    dice.Simple     `toml:"dice"`
	Columns string          `toml:"columns"`
	Rows    []string        `toml:"rows"`

	columns []turningColumn
	cells   [][]int
}

// A turningColumn is for undead of up to some hit dice: if special, only for
// those of just that many whose blows have a power.
type turningColumn struct {
	hitDice int
	special bool
}

// The cells that are no number to roll.
const (
	destroys = -1
	turns    = 0
	never    = MaxNumber
)

func (r *Rules) loadTurning(written *contents) error {
	r.turning = written.Turning
	t := &r.turning
	for word := range strings.FieldsSeq(t.Columns) {
		word, special := strings.CutSuffix(word, "*")
		hitDice, err := strconv.Atoi(word[strings.IndexByte(word, '-')+1:])
		if err != nil {
			return r.book.Errorf([]string{"turning", "columns"}, "%q is not hit dice like 2, 2* or 7-9", word)
		}
		t.columns = append(t.columns, turningColumn{hitDice, special})
	}
	for _, row := range t.Rows {
		var cells []int
		for word := range strings.FieldsSeq(row) {
			cell, known := map[string]int{"D": destroys, "T": turns, "-": never}[word]
			if !known {
				cell, _ = strconv.Atoi(word)
				if cell < 1 { // what is no number gives 0
					return r.book.Errorf([]string{"turning", "rows"}, "%q is not a number to roll, T, D or -", word)
				}
			}
			cells = append(cells, cell)
		}
		t.cells = append(t.cells, cells)
		if len(cells) != len(t.columns) {
			return r.book.Errorf([]string{"turning", "rows"}, "each row needs %d entries, one for each column", len(t.columns))
		}
	}
	return nil
}
