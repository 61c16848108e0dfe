package playtest

import (
	"math/big"
	"testing"

	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
)

// An odometer is dice that go through every way in which they can fall.
type odometer struct {
	faces, sides []int
	next         int
	// most is how many dice vary. Any after them show their highest face.
	most int
}

func (o *odometer) Roll(sides int) int {
	if o.next == o.most {
		return sides
	}
	if o.next == len(o.faces) {
		o.faces, o.sides = append(o.faces, 1), append(o.sides, sides)
	}
	o.next++
	return o.faces[o.next-1]
}

// EveryRoll calls play once for each fall of its dice, and adds up the values
// that it returns, each weighted by its chance.
func EveryRoll(most int, play func(dice.Source) []int) (means []*big.Rat) {
	for o := (&odometer{most: most}); ; {
		o.next = 0
		values, ways := play(o), int64(1)
		for _, sides := range o.sides {
			ways *= int64(sides)
		}
		for i, value := range values {
			if i == len(means) {
				means = append(means, new(big.Rat))
			}
			means[i].Add(means[i], big.NewRat(int64(value), ways))
		}
		last := len(o.faces) - 1
		for last >= 0 && o.faces[last] == o.sides[last] {
			last--
		}
		if last < 0 {
			return means
		}
		o.faces, o.sides = o.faces[:last+1], o.sides[:last+1]
		o.faces[last]++
	}
}

// OneIf counts a truth.
func OneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// Duel returns a fight between two foes, with the prospects of the first
// against the second.
func Duel(t *testing.T, lines ...string) (system.Scene, system.Prospects) {
	fight := New(t, lines...).Fight()
	prospects, err := fight.Scene.Prospects(fight.Roster[0], fight.Roster[1], "", system.View{GM: true})
	if err != nil {
		t.Fatal(err)
	}
	return fight.Scene, prospects
}
