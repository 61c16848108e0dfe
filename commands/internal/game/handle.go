package game

import (
	"strconv"
	"strings"

	"fleshwound/rules/encounter"
)

// Handle names a combatant in a tap's options. It is shorter than a name, and
// outlasts a change of one.
func Handle(who encounter.ID) string { return "#" + strconv.Itoa(int(who)) }

// ParseHandle undoes [Handle].
func ParseHandle(text string) (encounter.ID, bool) {
	digits, marked := strings.CutPrefix(text, "#")
	n, err := strconv.Atoi(digits)
	return encounter.ID(n), marked && err == nil
}
