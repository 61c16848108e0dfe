package odds

import "math/big"

// A table counts the equally likely ways to get each of some outcomes. It keeps
// them in order of arrival, so that every count takes the same path.
type table[K comparable] struct {
	keys  []K
	ways  []*big.Int
	index map[K]int
	all   big.Int
}

// add counts more ways to get key. It keeps no reference to ways.
func (t *table[K]) add(b *budget, key K, ways *big.Int) {
	if ways.Sign() == 0 {
		return
	}
	t.all.Add(&t.all, ways)
	if i, found := t.index[key]; found {
		t.ways[i].Add(t.ways[i], ways)
		return
	}
	if t.index == nil {
		t.index = map[K]int{}
	}
	b.hold(entrySpace + float64(ways.BitLen()/8))
	t.index[key] = len(t.keys)
	t.keys, t.ways = append(t.keys, key), append(t.ways, new(big.Int).Set(ways))
}

func (t *table[K]) waysTo(key K) *big.Int { return t.ways[t.index[key]] }

func (t *table[K]) size() float64 { return float64(len(t.keys)) }

// words is the length of t's largest count.
func (t *table[K]) words() float64 { return words(&t.all, 1) }

// certain returns the table with one outcome.
func certain[K comparable](b *budget, key K) *table[K] {
	t := new(table[K])
	t.add(b, key, big.NewInt(1))
	return t
}

// convert returns the table of f's results. Each call of f costs work.
func convert[A, B comparable](b *budget, t *table[A], work float64, f func(A) B) *table[B] {
	out := new(table[B])
	b.afford(t.size() * (work + 2*entryWork + 2*t.words()))
	for i := 0; i < len(t.keys) && b.err == nil; i++ {
		out.add(b, f(t.keys[i]), t.ways[i])
	}
	return out
}

// cross returns the table of f's results for two independent outcomes. Each
// call of f costs work.
func cross[A, B, C comparable](b *budget, left *table[A], right *table[B], work float64, f func(A, B) C) *table[C] {
	out := new(table[C])
	b.afford(left.size() * right.size() * (work + entryWork + 3*productWork(left.words(), right.words())))
	var ways big.Int
	for i, x := range left.keys {
		for j, y := range right.keys {
			if b.err != nil {
				return out
			}
			out.add(b, f(x, y), ways.Mul(left.ways[i], right.ways[j]))
		}
	}
	return out
}
