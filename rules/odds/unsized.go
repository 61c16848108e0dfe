package odds

import (
	"math/big"

	"fleshwound/rules/internal/notation"
)

// unsized returns the totals of dice whose count or sides are rolled, as in
// (1d4)d6: those of each size that they can have, weighted by its chance.
func (c *counter) unsized(node *notation.Dice) *table[int] {
	count, sides := node.Sizes()
	sizes := cross(c.budget, c.value(count), c.value(sides), 0, func(count, sides value) [2]notation.Number {
		return [2]notation.Number{count.Number, sides.Number}
	})
	out, most := new(table[int]), 0.0
	var cases []*table[int]
	// Each case is scaled to this many ways, a multiple of every case's own.
	common := big.NewInt(1)
	for _, size := range sizes.keys {
		sized, err := node.Sized(size[0], size[1])
		c.check(node.Pos, err)
		if !c.afford(fractionWork * float64(2+len(node.Modifiers)+len(node.Counts))) {
			return out
		}
		if most = max(most, mostDice(sized)); most > notation.MaxDice {
			c.err = errCostly
			return out
		}
		totals := c.dice(sized)
		if !c.afford(20 * (words(common, 1) + 4) * (totals.words() + 4)) {
			return out
		}
		shared := new(big.Int).GCD(nil, nil, common, &totals.all)
		common.Mul(common, shared.Quo(&totals.all, shared))
		cases = append(cases, totals)
	}
	c.sizedDice += most

	var weight, ways big.Int
	length := words(common, 1) + sizes.words()
	for i, totals := range cases {
		if !c.afford((totals.size() + 4) * (2*entryWork + 3*productWork(length, totals.words()))) {
			return out
		}
		weight.Mul(weight.Quo(common, &totals.all), sizes.ways[i])
		for j, total := range totals.keys {
			out.add(c.budget, total, ways.Mul(&weight, totals.ways[j]))
		}
	}
	return out
}
