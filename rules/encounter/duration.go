package encounter

import (
	"fmt"
	"strings"
)

// A Duration is game time, in seconds. A round's length is each system's own.
type Duration int64

// The units of game time.
const (
	Second   Duration = 1
	Minute            = 60 * Second
	GameTurn          = 10 * Minute // the old-school turn
	Hour              = 60 * Minute
	Day               = 24 * Hour
	Week              = 7 * Day
)

// In returns how many of a unit d takes, rounded up.
func (d Duration) In(unit Duration) int { return int((d + unit - 1) / unit) }

// String spells d out in its two largest units: "2 weeks 3 days".
func (d Duration) String() string {
	units := []struct {
		name   string
		length Duration
	}{{"week", Week}, {"day", Day}, {"hour", Hour}, {"minute", Minute}, {"second", Second}}

	var parts []string
	for _, unit := range units {
		if n := d / unit.length; n > 0 && len(parts) < 2 {
			parts = append(parts, Count(int(n), unit.name))
			d -= n * unit.length
		}
	}
	if parts == nil {
		return "no time"
	}
	return strings.Join(parts, " ")
}

// Count returns a number with its noun: "1 round", "3 rounds".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
