package odds

import (
	"math/big"
	"math/bits"
	"slices"
)

// A table of whole numbers is a polynomial, in which the ways to get n are the
// coefficient of x to the n. Adding independent rolls multiplies polynomials.

// fewTerms is the size of table up to which packing it does not pay.
const fewTerms = 8

// A packing writes a polynomial as one big number, its value at a power of two
// so large that no coefficient reaches the next. One product of big numbers
// then does the work of a product for each pair of terms (Kronecker substitution).
type packing struct {
	slot int // machine words for each coefficient
}

// packingFor returns a packing for coefficients of up to so many 64-bit words.
func packingFor(words float64) packing { return packing{int(words) * 64 / bits.UintSize} }

// pack returns t, with lowest as its constant term.
func (p packing) pack(t *table[int], lowest int) *big.Int {
	digits := make([]big.Word, (slices.Max(t.keys)-lowest+1)*p.slot)
	for i, n := range t.keys {
		copy(digits[(n-lowest)*p.slot:], t.ways[i].Bits())
	}
	return new(big.Int).SetBits(digits)
}

// term sets z to the polynomial with one term.
func (p packing) term(z, coefficient *big.Int, power int) *big.Int {
	return z.Lsh(coefficient, uint(power*p.slot*bits.UintSize))
}

func (p packing) unpack(b *budget, packed *big.Int, lowest int) *table[int] {
	out := new(table[int])
	var ways big.Int
	for digits := range slices.Chunk(packed.Bits(), p.slot) {
		if b.err != nil {
			break
		}
		out.add(b, lowest, ways.SetBits(digits))
		lowest++
	}
	return out
}

// span returns the lowest outcome of t, and how far above it the highest is.
func span(t *table[int]) (lowest int, width float64) {
	lowest = slices.Min(t.keys)
	return lowest, float64(slices.Max(t.keys)) - float64(lowest)
}

// plus returns the sums of two independent rolls.
func (c *counter) plus(a, b *table[int]) *table[int] {
	if c.err != nil {
		return a
	}
	lowA, widthA := span(a)
	lowB, widthB := span(b)
	length, terms := a.words()+b.words(), widthA+widthB+1
	work := productWork((widthA+1)*length, (widthB+1)*length) + 2*entryWork*terms
	if work > a.size()*b.size()*(entryWork+3*productWork(a.words(), b.words())) { // mostly gaps
		return cross(c.budget, a, b, 0, func(x, y int) int { return x + y })
	}
	if !c.afford(work) || !c.hold(3*8*terms*length) {
		return a
	}
	p := packingFor(length)
	return p.unpack(c.budget, new(big.Int).Mul(p.pack(a, lowA), p.pack(b, lowB)), lowA+lowB)
}

// repeat returns the sums of n dice, by whichever method is cheaper.
func (c *counter) repeat(die *table[int], n int) *table[int] {
	if n == 1 || c.err != nil {
		return die
	}
	lowest, width := span(die)
	length, terms := words(&die.all, n), width*float64(n)+1
	byPacking := 2 * productWork(terms*length/2, terms*length/2)
	byRecurrence := terms * (die.size() + 4) * (50 + 2*productWork(length, die.words()))
	if !c.afford(min(byPacking, byRecurrence)+2*entryWork*terms) || !c.hold(terms*(32+2*8*length)) {
		return die
	}
	if byRecurrence < byPacking {
		return c.recur(die, n, lowest, int(terms))
	}
	p := packingFor(length)
	return p.unpack(c.budget, raise(p.pack(die, lowest), n), lowest*n)
}

// recur raises a polynomial p to the n by J. C. P. Miller's recurrence, which
// gives each coefficient from those before it:
//
//	a[k] = Σ ((n+1)j − k) p[j] a[k−j] / (k p[0]), for j from 1
func (c *counter) recur(die *table[int], n, lowest, terms int) *table[int] {
	first := die.waysTo(lowest)
	a := make([]big.Int, terms)
	a[0].Set(raise(first, n))
	var sum, small, factor, product big.Int
	for k := 1; k < terms; k++ {
		sum.SetInt64(0)
		for i, face := range die.keys {
			if j := face - lowest; 1 <= j && j <= k {
				factor.Mul(small.SetInt64(int64(n+1)*int64(j)-int64(k)), die.ways[i])
				sum.Add(&sum, product.Mul(&factor, &a[k-j]))
			}
		}
		a[k].Quo(&sum, factor.Mul(small.SetInt64(int64(k)), first))
	}
	out := new(table[int])
	for k := 0; k < terms && c.err == nil; k++ {
		out.add(c.budget, lowest*n+k, &a[k])
	}
	return out
}

// raise returns a new number, base to a power.
func raise(base *big.Int, power int) *big.Int {
	return new(big.Int).Exp(base, big.NewInt(int64(power)), nil)
}

// binomials returns the ways to choose 0, 1 and so on up to k of n things.
func binomials(n, k int) []big.Int {
	row := make([]big.Int, k+1)
	row[0].SetInt64(1)
	for i := 1; i <= k; i++ {
		scale(&row[i], &row[i-1], n-i+1, i)
	}
	return row
}

// scale sets z to x times a fraction, which must leave a whole number.
func scale(z, x *big.Int, numerator, denominator int) {
	z.Quo(z.Mul(x, big.NewInt(int64(numerator))), big.NewInt(int64(denominator)))
}
