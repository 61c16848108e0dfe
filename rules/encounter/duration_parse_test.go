package encounter_test

import (
	"math"
	"strings"
	"testing"

	"fleshwound/rules/encounter"
)

func TestParseDuration(t *testing.T) {
	const round = 6 * encounter.Second
	parse := func(typed string) (encounter.Duration, error) {
		return encounter.ParseDuration(typed, round, encounter.Minute, encounter.Hour, encounter.Day)
	}
	for typed, want := range map[string]encounter.Duration{
		"3 rounds": 3 * round, "0 Rounds": 0, "5+ minutes": 5 * encounter.Minute, "an hour": encounter.Hour, "day": encounter.Day,
		"1h30m": 90 * encounter.Minute, "1 day, and 2 hours": 26 * encounter.Hour, "99999999999999999999 days": math.MaxInt32 * encounter.Day,
	} {
		if got, err := parse(typed); got != want || err != nil {
			t.Errorf("%q: got %d, %v, want %d", typed, got, err, want)
		}
	}
	for typed, want := range map[string]string{
		"": "whole numbers", "3": "whole numbers", "1.5 days": "whole numbers", "-1 day": "whole numbers", "1d6": "whole numbers",
		"2 turns": "choose rounds, minutes, hours or days",
	} {
		if _, err := parse(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", typed, err, want)
		}
	}
}
