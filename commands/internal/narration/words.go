package narration

import (
	"fmt"
	"strconv"

	"fleshwound/commands/card"
)

// Plural picks the form of a verb for a count of subjects.
func Plural(count int, one, many card.Text) card.Text {
	if count == 1 {
		return one
	}
	return many
}

// Thousands writes a count as the docs do: 2,000.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}
