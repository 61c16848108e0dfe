package dice_test

import (
	"slices"
	"testing"

	"fleshwound/rules/dice"
)

func TestSilhouetteOverEveryThrow(t *testing.T) {
	// The ways to roll 1, 2, 3 and so on, at each level.
	for level, want := range [][]int{
		{11, 9, 7, 5, 3, 1},
		{1, 1, 1, 1, 1, 1},
		{1, 3, 5, 7, 9, 10, 1},
		{1, 7, 19, 37, 61, 75, 15, 1},
		{1, 15, 65, 175, 369, 500, 150, 20, 1},
	} {
		throws := 0
		for _, ways := range want {
			throws += ways
		}
		got, fumbles := make([]int, len(want)), 0
		for n := range throws {
			roll := dice.Silhouette(level, dice.NewScript([]int{n%6 + 1, n/6%6 + 1, n/36%6 + 1, n/216 + 1}, nil))
			got[roll.Value-1]++
			if roll.Fumble {
				fumbles++
			}
		}
		if !slices.Equal(got, want) || fumbles != want[0] {
			t.Errorf("level %d: %v with %d fumbles, want %v", level, got, fumbles, want)
		}
	}
}
