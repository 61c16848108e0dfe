package sheetfile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"fleshwound/rules/names"
)

// A cell is one value of a row, under its column's heading.
type cell struct{ heading, value string }

// A role is what a column holds.
type role int

const (
	statistic role = iota // "AC" over "6" is the item "AC 6"
	name
	player
	count
	items // as in a stat line
	notes
	class
	level
	hitPoints
	maxHitPoints
)

func roleOf(heading string) role {
	switch names.Fold(strings.ReplaceAll(heading, "_", " ")) {
	case "name", "character", "character name", "monster", "foe":
		return name
	case "player", "owner":
		return player
	case "count", "number", "qty":
		return count
	case "stats", "stat line", "statline", "gear", "equipment", "items", "weapon", "weapons", "skills", "tags":
		return items
	case "note", "notes":
		return notes
	case "class":
		return class
	case "level", "lvl":
		return level
	case "hp", "hit points":
		return hitPoints
	case "max hp", "hp max", "max hit points":
		return maxHitPoints
	}
	return statistic
}

var (
	wholeNumber = regexp.MustCompile(`^([+-]?\d+)(?:[.,]00?)?$`)
	rounded     = regexp.MustCompile(`^\d[.,]\d+[eE]\+\d+$`)
	aDate       = regexp.MustCompile(`(?i)^(\d{1,2}[-. ]+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\d{4}-\d\d-\d\d|\d{1,2}[/.]\d{1,2}[/.]\d{4})\b`)
)

// rowOf makes a stat line of a row's cells.
func rowOf(where string, cells []cell) (Row, error) {
	var single [maxHitPoints + 1]string
	var list []string
	for _, c := range cells {
		heading, value := strings.TrimSpace(c.heading), unguard(strings.TrimSpace(c.value))
		if number := wholeNumber.FindStringSubmatch(width.Narrow.String(value)); number != nil {
			value = number[1]
		}
		switch role := roleOf(heading); {
		case value == "":
		case rounded.MatchString(value), role != name && role != notes && aDate.MatchString(value):
			return Row{}, fmt.Errorf("%s: the spreadsheet has turned %s into %s; format that column as text and type it again", where, heading, value)
		case (role == level || role == count) && !wholeNumber.MatchString(value):
			return Row{}, fmt.Errorf("%s: the %s must be a whole number, and it is %s", where, heading, value)
		case role == statistic:
			list = append(list, itemsOf(heading, value)...)
		case role == items:
			list = append(list, value)
		case role == notes:
			list = append(list, "note ("+value+")")
		case single[role] != "":
			return Row{}, fmt.Errorf("%s: two columns give the %s", where, heading)
		default:
			single[role] = value
		}
	}

	if hp := strings.Trim(single[hitPoints]+"/"+single[maxHitPoints], "/"); hp != "" {
		list = append([]string{"hp " + hp}, list...)
	}
	if single[class] != "" {
		list = append([]string{strings.TrimSpace(single[class] + " " + single[level])}, list...)
	} else if single[level] != "" {
		list = append(list, "LVL "+single[level])
	}
	line, err := lineOf(single[name], strings.Join(list, ", "))
	if err != nil {
		return Row{}, fmt.Errorf("%s: %w", where, err)
	}
	return Row{Where: where, Line: strings.TrimSpace(single[count] + " " + line), Player: strings.Trim(single[player], "<@!>")}, nil
}

// itemsOf reads a cell that is a statistic, a ticked box, or the name of armor.
func itemsOf(heading, value string) []string {
	switch strings.ToLower(value) {
	case "true", "yes", "y", "x":
		return []string{heading}
	case "false", "no", "n", "none", "-":
		return nil
	}
	if strings.HasPrefix(names.Fold(heading), "armo") && !strings.ContainsAny(value, "0123456789") {
		return []string{value}
	}
	return []string{strings.TrimSpace(heading + " " + value)}
}

// lineOf puts a name before its items, unless they are a whole line already.
func lineOf(name, items string) (string, error) {
	switch {
	case name == "" && !strings.ContainsAny(items, ":(["):
		return "", errors.New("there is no name")
	case name == "", strings.HasPrefix(names.Fold(items), names.Fold(name)+":"):
		return items, nil
	}
	return name + ": " + items, nil
}

// formulaStarts are what makes a spreadsheet run a cell.
const formulaStarts = "=+-@\t\r"

// guard makes a spreadsheet show a cell as text, and unguard undoes it.
func guard(value string) string {
	if bare := strings.TrimLeft(value, "'"); bare != "" && strings.ContainsRune(formulaStarts, rune(bare[0])) {
		return "'" + value
	}
	return value
}

func unguard(value string) string {
	if rest, ok := strings.CutPrefix(value, "'"); ok && guard(rest) == value {
		return rest
	}
	return value
}
