package odds

import (
	"math/big"
	"slices"

	"fleshwound/rules/internal/notation"
)

// keepRanks returns the totals if the modifiers only keep some of the highest,
// the lowest or the middle of a fixed number of dice, and otherwise nil.
func (t term) keepRanks(die *table[pool], modifiers []notation.Modifier) *table[int] {
	if slices.ContainsFunc(modifiers, func(m notation.Modifier) bool { return !ranks(m) }) ||
		slices.ContainsFunc(die.keys, func(p pool) bool { return p.len() != 1 }) ||
		!t.afford(float64(t.Count)*(sortWork*float64(len(modifiers))+float64(t.Count))) {
		return nil
	}
	// Dice that show their own ranks reveal which ranks are kept.
	var kept pool
	for rank := range t.Count {
		kept.dice += single(rank).dice
	}
	for _, m := range modifiers {
		kept = survivors(kept, m)
	}

	values := convert(t.budget, die, 0, func(p pool) int { return p.at(0) })
	order := slices.Sorted(slices.Values(values.keys))
	switch k := kept.len(); {
	case k == 0:
		return certain(t.budget, 0)
	case k == t.Count:
		return t.repeat(convert(t.budget, values, t.worthWork(), t.worth), k)
	case kept.at(k-1) == t.Count-1:
		slices.Reverse(order)
	case kept.at(0) != 0:
		return t.keepBand(values, order, kept.at(0), kept.at(0)+k)
	}
	return t.keepBest(values, order, kept.len())
}

// keepBand returns the totals of the dice ranked from first up to past, given
// the values lowest first. It takes each value in turn, and gives it to any
// number of the dice that have none yet, which then have the next ranks.
func (t term) keepBand(die *table[int], order []int, first, past int) *table[int] {
	n := t.Count
	length := words(&die.all, n)
	each := 2*entryWork + 4*productWork(length, length) + t.worthWork()
	if !t.afford(float64(n+1) * each) {
		return die
	}
	// sums[i] has the totals so far when i dice have their values.
	sums := make([]table[int], n+1)
	sums[0].add(t.budget, 0, big.NewInt(1))
	var choices, ways big.Int
	for _, value := range order {
		for i := n - 1; i >= 0; i-- { // downward, so that no value is given twice
			if !t.afford((sums[i].size() + 2) * float64(n-i) * each) {
				return die
			}
			choices.SetInt64(1)
			for j := i + 1; j <= n; j++ {
				scale(&choices, ways.Mul(&choices, die.waysTo(value)), n-j+1, j-i)
				added := max(0, min(j, past)-max(i, first)) * t.worth(value)
				for at, sum := range sums[i].keys {
					sums[j].add(t.budget, sum+added, ways.Mul(&choices, sums[i].ways[at]))
				}
			}
		}
	}
	return &sums[n]
}

// keepBest returns the totals of the k best dice, given the values best first.
//
// It takes each value in turn as that of the worst die kept. Then some number
// of dice, fewer than k, are better, and are a power of the polynomial of the
// better values. The other kept dice tie, and at most n−k are worse.
func (t term) keepBest(die *table[int], order []int, k int) *table[int] {
	worths := convert(t.budget, die, 2*t.worthWork(), t.worth)
	if t.err != nil {
		return worths
	}
	n, spare := t.Count, t.Count-k
	lowest, width := span(worths)
	length, terms := words(&die.all, n), width*float64(k)+1
	perValue := float64(k-1)*productWork(terms*length/2, (width+1)*length) + float64(k+2)*(terms*length+1000+4*productWork(length, length))
	if !t.afford(die.size()*perValue+2*entryWork*terms) || !t.hold(4*8*terms*length) {
		return worths
	}

	p, places := packingFor(length), binomials(n, k-1)
	worse := new(big.Int).Set(&die.all)
	var total, better, sum, product, notBetter, excess, ways big.Int
	for _, value := range order {
		tied, worth := die.waysTo(value), t.worth(value)-lowest
		notBetter.Set(worse)
		worse.Sub(worse, tied)

		// Of m dice that are no better, rest counts the ways in which at most
		// spare are worse, and excess those that one more die takes past that.
		rest := raise(&notBetter, spare)
		excess.Set(raise(worse, spare+1))
		sum.SetInt64(0)
		for m := spare + 1; m <= n; m++ {
			rest.Sub(ways.Mul(rest, &notBetter), &excess)
			scale(&excess, ways.Mul(&excess, tied), m, m-spare)

			// Horner's rule: n−m dice are better, and m−spare ties are kept.
			product.Mul(&sum, &better)
			sum.Add(&product, p.term(&sum, ways.Mul(rest, &places[n-m]), (m-spare)*worth))
		}
		total.Add(&total, &sum)
		better.Add(&better, p.term(&product, tied, worth))
	}
	return p.unpack(t.budget, &total, lowest*k)
}
