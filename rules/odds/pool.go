package odds

import (
	"encoding/binary"
	"strings"
)

// A pool is the dice that are still kept, in no particular order.
type pool struct {
	// dice has dieBytes for each value, lowest first, so that equal pools are ==.
	dice string
	// banked is the worth of the dice that no modifier can touch any more.
	// Forgetting their faces lets many pools become one.
	banked int
}

const (
	dieBytes = 8
	// signBit is flipped so that values sort as their bytes do.
	signBit = 1 << 63
)

// single returns the pool of one die.
func single(value int) pool {
	var die [dieBytes]byte
	binary.BigEndian.PutUint64(die[:], uint64(value)^signBit)
	return pool{dice: string(die[:])}
}

func bank(worth int) pool { return pool{banked: worth} }

func (p pool) len() int { return len(p.dice) / dieBytes }

func (p pool) die(i int) string { return p.dice[i*dieBytes:][:dieBytes] }

func (p pool) at(i int) int { return int(binary.BigEndian.Uint64([]byte(p.die(i))) ^ signBit) }

// join returns the pool of the dice of both.
func join(p, q pool) pool {
	a, b := p.dice, q.dice
	if a == "" || b == "" {
		return pool{a + b, p.banked + q.banked}
	}
	var merged strings.Builder
	merged.Grow(len(a) + len(b))
	for a != "" && b != "" {
		if b[:dieBytes] < a[:dieBytes] {
			a, b = b, a
		}
		merged.WriteString(a[:dieBytes])
		a = a[dieBytes:]
	}
	merged.WriteString(a)
	merged.WriteString(b)
	return pool{merged.String(), p.banked + q.banked}
}

// largest counts the dice in the largest of some pools.
func largest(pools *table[pool]) (dice float64) {
	for _, p := range pools.keys {
		dice = max(dice, float64(p.len()))
	}
	return dice
}

// joinWork is the cost of making a pool of so many dice. It is also more than
// the pool's bytes, and so keeps them in bounds.
func joinWork(dice float64) float64 { return 100 + 40*dice }

// joinAll returns the pools that two independent sets of dice make together.
func (c *counter) joinAll(a, b *table[pool]) *table[pool] {
	return cross(c.budget, a, b, joinWork(largest(a)+largest(b)), join)
}
