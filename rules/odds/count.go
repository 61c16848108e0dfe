package odds

import (
	"math"
	"math/big"
	"slices"

	"fleshwound/rules/dice"
	"fleshwound/rules/internal/notation"
)

// A counter walks the tree as the roller does, with a table for each value.
type counter struct {
	*budget
	line  *notation.Line
	depth int // the shallowest cut so far, or 0
	// sizedDice is what [size.dice] leaves out: the dice whose number was rolled.
	sizedDice float64
}

func newCounter(line *notation.Line) *counter {
	return &counter{budget: &budget{work: countingWork, space: countingSpace}, line: line}
}

// A value is one thing that a node can come to.
type value struct {
	notation.Number
	fumble bool
}

func number(n int) notation.Number { return notation.Int(int64(n)) }

func whole(n int) value { return value{Number: number(n)} }

// small reports whether v is a plain whole number that is far from overflow.
func (v value) small() bool {
	n := v.Trunc()
	return v == value{Number: notation.Int(n)} && math.MinInt32/2 < n && n < math.MaxInt32/2
}

func allSmall(t *table[value]) bool {
	return !slices.ContainsFunc(t.keys, func(v value) bool { return !v.small() })
}

// check keeps the first error.
func (c *counter) check(pos int, err error) {
	if err != nil && c.err == nil {
		c.err = c.line.ErrorAt(pos, "on some rolls, "+err.Error())
	}
}

func (c *counter) roll(roll *notation.Roll) (*Distribution, error) {
	var totals *table[int64]
	if left := c.total(roll.Left); roll.Compare != 0 {
		totals = c.compare(roll, left, c.total(roll.Right))
	} else {
		totals = convert(c.budget, left, 0, func(v value) int64 { return roll.Outcome(v.Number, notation.Number{}, v.fumble) })
	}
	if c.sizedDice > 0 && measure(roll, c.sizedDice).dice > notation.MaxDice && c.err == nil {
		c.err = errCostly
	}
	// This pays for sorting, for advantage, and for a few questions afterward.
	length := totals.words()
	if !c.afford((totals.size() + 20) * (2*entryWork + 4*productWork(length, length))) {
		return nil, c.err
	}
	d := newDistribution(totals)
	if roll.Edge != notation.Straight {
		d = d.twice(roll.Edge == notation.Advantage)
	}
	d.depth = c.depth
	return d, nil
}

func (c *counter) total(total notation.Total) *table[value] {
	values := c.value(total.Root)
	if !total.Silhouette {
		return values
	}
	return convert(c.budget, values, 0, func(v value) value { return value{total.Settle(v.Number, v.fumble), v.fumble} })
}

// compare sets each left value against three groups of targets: those below it,
// at it and above it. Any member of a group speaks for the rest.
func (c *counter) compare(roll *notation.Roll, left, right *table[value]) *table[int64] {
	out := new(table[int64])
	right = convert(c.budget, right, 0, func(v value) value { return value{Number: v.Number} })
	each := (math.Log2(right.size()+1) + 3) * compareWork(left, right)
	if !c.afford((left.size() + right.size()) * (each + 3*entryWork + 3*productWork(left.words(), right.words()))) {
		return out
	}
	order := func(a, b value) int { return a.Cmp(b.Number) }
	targets := slices.SortedFunc(slices.Values(right.keys), order)
	below := make([]big.Int, len(targets)+1)
	for i, target := range targets {
		below[i+1].Add(&below[i], right.waysTo(target))
	}
	var group, ways big.Int
	for i, v := range left.keys {
		at, found := slices.BinarySearchFunc(targets, v, order)
		past := at
		if found {
			past++
		}
		for _, span := range [...][2]int{{0, at}, {at, past}, {past, len(targets)}} {
			if from, to := span[0], span[1]; from < to {
				ways.Mul(left.ways[i], group.Sub(&below[to], &below[from]))
				out.add(c.budget, roll.Outcome(v.Number, targets[from].Number, v.fumble), &ways)
			}
		}
	}
	return out
}

// compareWork is the cost of ordering two values from these tables.
func compareWork(tables ...*table[value]) float64 {
	for _, t := range tables {
		if slices.ContainsFunc(t.keys, func(v value) bool { return v.Number != notation.Int(v.Trunc()) }) {
			return fractionWork / 2
		}
	}
	return 20
}

func (c *counter) value(node notation.Node) *table[value] {
	switch node := node.(type) {
	case *notation.Constant:
		return certain(c.budget, value{Number: node.Value})
	case *notation.Dice:
		return convert(c.budget, c.dice(node), 0, whole)
	case *notation.Silhouette:
		return c.silhouette(node)
	case *notation.List:
		return c.list(node)
	case *notation.Call:
		argument := c.value(node.Argument)
		return convert(c.budget, argument, arithmeticWork(notation.Subtract, argument), func(v value) value {
			n, err := node.Function.Apply(v.Number)
			c.check(node.Pos, err)
			return value{n, v.fumble}
		})
	case *notation.Binary:
		return c.binary(node.Pos, node.Operator, c.value(node.Left), c.value(node.Right))
	}
	panic("odds: unknown kind of node")
}

func arithmeticWork(op notation.Operator, operands ...*table[value]) float64 {
	if op >= notation.Divide || slices.ContainsFunc(operands, func(t *table[value]) bool { return !allSmall(t) }) {
		return fractionWork
	}
	return 10
}

func (c *counter) binary(pos int, op notation.Operator, left, right *table[value]) *table[value] {
	work := arithmeticWork(op, left, right)
	if op <= notation.Subtract && work < fractionWork && min(left.size(), right.size()) > fewTerms {
		// What each side adds to the result is what it makes with a 0.
		zero := certain(c.budget, value{})
		ints := func(t *table[value]) *table[int] {
			return convert(c.budget, t, 0, func(v value) int { return int(v.Trunc()) })
		}
		return convert(c.budget, c.plus(ints(left), ints(c.binary(pos, op, zero, right))), 0, whole)
	}
	return cross(c.budget, left, right, work, func(a, b value) value {
		n, err := op.Apply(a.Number, b.Number)
		c.check(pos, err)
		return value{n, a.fumble || b.fumble}
	})
}

func (c *counter) list(list *notation.List) *table[value] {
	worth := func(members []notation.Number, fumble bool) value {
		n, _, err := list.Value(members)
		c.check(list.Pos, err)
		return value{n, fumble}
	}
	members := make([]*table[value], len(list.Members))
	for i, member := range list.Members {
		members[i] = c.value(member)
	}
	each := arithmeticWork(notation.Add, members...) + compareWork(members...)*float64(8*len(list.Modifiers)+len(list.Counts))

	if list.Modifiers == nil { // no member's worth depends on another's
		sum := certain(c.budget, value{})
		for _, member := range members {
			alone := convert(c.budget, member, each, func(v value) value { return worth([]notation.Number{v.Number}, v.fumble) })
			sum = c.binary(list.Pos, notation.Add, sum, alone)
		}
		return sum
	}

	// Order makes no difference to a list's worth, so its members form a pool,
	// in which each value goes by its place in seen.
	var seen table[value]
	pools := certain(c.budget, pool{})
	for _, member := range members {
		pools = c.joinAll(pools, convert(c.budget, member, entryWork, func(v value) pool {
			seen.add(c.budget, v, big.NewInt(1))
			return single(seen.index[v])
		}))
	}
	numbers := make([]notation.Number, len(members))
	return convert(c.budget, pools, each*float64(len(members)), func(p pool) value {
		fumble := false
		for i := range numbers {
			v := seen.keys[p.at(i)]
			numbers[i], fumble = v.Number, fumble || v.fumble
		}
		return worth(numbers, fumble)
	})
}

// silhouette sorts the rolls into kinds that must be worth the same, and has
// the roller value one of each kind.
func (c *counter) silhouette(node *notation.Silhouette) *table[value] {
	out, n := new(table[value]), node.Count()
	if length := words(big.NewInt(6), n); !c.afford(float64(n+36) * (20*float64(n) + 10*productWork(length, length))) {
		return out
	}
	add := func(faces []int, ways *big.Int) {
		roll := dice.Silhouette(node.Level, dice.NewScript(faces, nil))
		out.add(c.budget, value{number(roll.Value), roll.Fumble}, ways)
	}
	if node.Level == 0 {
		for pair := range 36 {
			add([]int{pair/6 + 1, pair%6 + 1}, big.NewInt(1))
		}
		return out
	}
	raised := func(base, power int) *big.Int { return raise(big.NewInt(int64(base)), power) }
	for highest := 1; highest < 6; highest++ {
		add(slices.Repeat([]int{highest}, n), new(big.Int).Sub(raised(highest, n), raised(highest-1, n)))
	}
	faces, choices := slices.Repeat([]int{1}, n), binomials(n, n)
	for sixes := 1; sixes <= n; sixes++ {
		faces[sixes-1] = 6
		add(faces, new(big.Int).Mul(&choices[sixes], raised(5, n-sixes)))
	}
	return out
}
