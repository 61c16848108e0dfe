package notation

import (
	"cmp"
	"errors"
	"math"
	"math/big"
)

var (
	errOverflow = errors.New("that number is too large, or too fine a fraction, to work out exactly in 64 bits")
	errZero     = errors.New("that divides by zero")
)

// A Number is an exact fraction in lowest terms, so equal numbers are ==.
// The zero value is 0.
type Number struct {
	num int64
	den int64 // 0 for a whole number, otherwise above 1
}

// Int returns n as a Number.
func Int(n int64) Number { return Number{num: n} }

func fromRat(r *big.Rat) (Number, error) {
	switch {
	case !r.Num().IsInt64() || !r.Denom().IsInt64():
		return Number{}, errOverflow
	case r.IsInt():
		return Int(r.Num().Int64()), nil
	}
	return Number{r.Num().Int64(), r.Denom().Int64()}, nil
}

// Rat returns n as a new [big.Rat].
func (n Number) Rat() *big.Rat { return big.NewRat(n.num, max(n.den, 1)) }

// Trunc cuts n toward zero.
func (n Number) Trunc() int64 { return n.num / max(n.den, 1) }

// Cmp returns -1, 0 or 1 as n is below, equal to or above m.
func (n Number) Cmp(m Number) int {
	if n.den == m.den {
		return cmp.Compare(n.num, m.num)
	}
	return n.Rat().Cmp(m.Rat())
}

// An Operator is arithmetic on two numbers.
type Operator int

// The operators. FloorDivide rounds down, and Modulo is what that leaves over.
const (
	Add Operator = iota + 1
	Subtract
	Multiply
	Divide
	FloorDivide
	Modulo
)

// Apply works out a op b. The error is for division by zero, or a result past
// 64 bits.
func (op Operator) Apply(a, b Number) (Number, error) {
	if a.small() && b.small() {
		switch op {
		case Add:
			return Int(a.num + b.num), nil
		case Subtract:
			return Int(a.num - b.num), nil
		case Multiply:
			return Int(a.num * b.num), nil
		}
	}
	if op >= Divide && b.num == 0 {
		return Number{}, errZero
	}
	x, y := a.Rat(), b.Rat()
	switch op {
	case Add:
		x.Add(x, y)
	case Subtract:
		x.Sub(x, y)
	case Multiply:
		x.Mul(x, y)
	case Divide:
		x.Quo(x, y)
	case FloorDivide:
		x = floorQuotient(x, y)
	case Modulo:
		x.Sub(x, y.Mul(floorQuotient(x, y), y))
	}
	return fromRat(x)
}

// small reports whether n is a whole number whose products cannot overflow.
func (n Number) small() bool {
	return n.den == 0 && math.MinInt32 <= n.num && n.num <= math.MaxInt32
}

func floorQuotient(x, y *big.Rat) *big.Rat {
	q := new(big.Rat).Quo(x, y)
	return q.SetInt(new(big.Int).Div(q.Num(), q.Denom()))
}

// A Function is arithmetic on one number.
type Function int

// The functions. Round takes halves away from zero.
const (
	Negate Function = iota + 1
	Abs
	Floor
	Ceil
	Round
)

// Apply works out f(n). The error is for a result past 64 bits.
func (f Function) Apply(n Number) (Number, error) {
	if f == Negate || f == Abs && n.num < 0 {
		return Subtract.Apply(Int(0), n)
	}
	if f == Abs || n.den == 0 {
		return n, nil
	}
	rest := n.num % n.den
	away, size := int64(cmp.Compare(rest, 0)), max(rest, -rest)
	if f == Floor && rest < 0 || f == Ceil && rest > 0 || f == Round && size >= n.den-size {
		return Int(n.Trunc() + away), nil
	}
	return Int(n.Trunc()), nil
}

// A Comparison is the set of orderings that it accepts.
type Comparison int

// The comparisons.
const (
	Below Comparison = 1 << iota
	Equal
	Above
	AtMost  = Below | Equal
	AtLeast = Above | Equal
)

// Holds reports whether a compares so with b.
func (c Comparison) Holds(a, b Number) bool { return c&(1<<(a.Cmp(b)+1)) != 0 }
