package odds

import (
	"errors"
	"math"
	"math/big"
)

// Work is counted in units of roughly a nanosecond on a small server, so that
// whether an answer is exact never depends on how busy the machine is.
const (
	countingWork = 500e6
	samplingWork = 250e6
	// countingSpace bounds the bytes of all the tables that one count makes.
	countingSpace = 48 << 20
)

// The costs of single steps.
const (
	entryWork    = 150  // finding an outcome in a table, and adding to its ways
	fractionWork = 1200 // arithmetic that does not stay in small whole numbers
	sortWork     = 150  // one die's share of a keep or a drop
	entrySpace   = 160  // a table's entry, apart from the words of its ways
)

var errCostly = errors.New("too costly to count")

// A budget is what one count may still use. After an error it affords nothing,
// which ends every step in progress, and the tables they return mean nothing.
type budget struct {
	work, space float64
	err         error
}

// afford takes the estimated cost of a step, and reports whether to go ahead.
func (b *budget) afford(work float64) bool { return b.take(&b.work, work) }

// hold is afford for bytes.
func (b *budget) hold(bytes float64) bool { return b.take(&b.space, bytes) }

func (b *budget) take(from *float64, amount float64) bool {
	switch {
	case b.err != nil:
	case amount > *from:
		b.err = errCostly
	default:
		*from -= amount
	}
	return b.err == nil
}

// words is the length of n to the power of some count. It takes a word as 64
// bits on every machine, so that all agree on what is too costly.
func words(n *big.Int, power int) float64 {
	return math.Floor(bitsOf(n)*float64(power)/64) + 1
}

// bitsOf is a little over the base 2 logarithm of n.
func bitsOf(n *big.Int) float64 {
	if !n.IsUint64() {
		return float64(n.BitLen())
	}
	return math.Log2(float64(max(n.Uint64(), 1))) + 1e-9
}

// productWork estimates the cost of multiplying numbers of these lengths.
// Package big changes to Karatsuba's method at about 40 words.
func productWork(a, b float64) float64 {
	const karatsuba = 40
	short, long := min(a, b), max(a, b)
	if short <= karatsuba {
		return long * (short + 1)
	}
	return 1.5 * long * karatsuba * math.Pow(short/karatsuba, math.Log2(3)-1)
}
