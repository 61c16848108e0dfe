package histogram

import (
	"image"
	"math"
)

const (
	// maxBars keeps a bar a few pixels wide on a phone. Two rolls get half each.
	maxBars = 100
	// thinTail is the chance at each end that a long chart leaves out, so that
	// the totals that do come up have the room.
	thinTail = 0.0005
	// shortSpan is a range of totals that is always shown whole.
	shortSpan = 30
)

// A histogram is a chart's chances, in bars of equal numbers of totals.
type histogram struct {
	// Bar i has the step totals from (first+i) × step.
	first, step int64
	// bars has the chances of the roll and of its rival or, if there is a
	// total to reach, of falling short and of reaching it.
	bars   [][2]float64
	paired bool
}

func (c Chart) histogram() histogram {
	h, room := histogram{paired: c.Versus != nil}, uint64(maxBars)
	low, high := c.Roll.bulk()
	if h.paired {
		otherLow, otherHigh := c.Versus.bulk()
		low, high, room = min(low, otherLow), max(high, otherHigh), room/2
	}
	h.step = int64(roundUp(distance(low, high)/room + 1))
	h.first = h.group(low)
	h.bars = make([][2]float64, h.group(high)-h.first+1)

	add := func(total int64, side int, chance float64) {
		if group := h.group(total); h.first <= group && group <= h.group(high) {
			h.bars[group-h.first][side] += chance
		}
	}
	for total, chance := range c.Roll.Chances {
		if c.AtLeast != nil && total >= *c.AtLeast {
			add(total, 1, chance)
		} else {
			add(total, 0, chance)
		}
	}
	if h.paired {
		for total, chance := range c.Versus.Chances {
			add(total, 1, chance)
		}
	}
	return h
}

// bulk returns the range of totals that is worth drawing.
func (s Series) bulk() (low, high int64) {
	lowest, highest, below := int64(math.MaxInt64), int64(0), 0.0
	for total, chance := range s.Chances {
		lowest, highest = min(lowest, total), total
		if below <= thinTail {
			low = total
		}
		if below < 1-thinTail {
			high = total
		}
		below += chance
	}
	if distance(lowest, highest) <= shortSpan {
		return lowest, highest
	}
	return low, high
}

// distance is high − low, which may not fit in an int64.
func distance(low, high int64) uint64 { return uint64(high) - uint64(low) }

// roundUp returns the first of 1, 2, 5, 10, 20, 50 and so on that reaches n.
func roundUp(n uint64) uint64 {
	for power := uint64(1); ; power *= 10 {
		for _, digit := range [...]uint64{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

// group divides a total by the step, rounding down.
func (h histogram) group(total int64) int64 {
	if total%h.step < 0 {
		return total/h.step - 1
	}
	return total / h.step
}

// start returns the lowest total of bar i.
func (h histogram) start(i int) int64 {
	if group := h.first + int64(i); group >= math.MinInt64/h.step {
		return group * h.step
	}
	return math.MinInt64
}

func (h histogram) tallest() (chance float64) {
	for _, bar := range h.bars {
		if chance = max(chance, bar[0], bar[1]); !h.paired {
			chance = max(chance, bar[0]+bar[1])
		}
	}
	return chance
}

// edge returns where bar i begins.
func (h histogram) edge(plot image.Rectangle, i int) int {
	return plot.Min.X + plot.Dx()*i/len(h.bars)
}
