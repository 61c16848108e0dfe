package odds

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"fleshwound/rules/internal/notation"
)

// negligible is the chance at which a run of explosions is no longer followed.
const negligible = 1e-6

// A term is one group of dice being counted, such as 4d6r1kh3.
type term struct {
	*counter
	*notation.Dice
	faces *table[int]
}

// dice returns the totals of a term. Until a modifier ranks the dice, each goes
// its own way, so one die stands for them all.
func (c *counter) dice(node *notation.Dice) *table[int] {
	if node.Unsized() {
		return c.unsized(node)
	}
	if node.Count == 0 {
		return certain(c.budget, 0)
	}
	t := term{c, node, new(table[int])}
	c.afford(2 * entryWork * float64(node.Sides()))
	for face, one := node.Low, big.NewInt(1); face <= node.High && c.err == nil; face++ {
		t.faces.add(c.budget, face, one)
	}
	if node.Modifiers == nil {
		return c.repeat(convert(c.budget, t.faces, t.worthWork(), t.worth), node.Count)
	}

	die := convert(c.budget, t.faces, 0, single)
	first := slices.IndexFunc(node.Modifiers, ranks)
	if first < 0 {
		return c.repeat(t.finish(die, node.Modifiers), node.Count)
	}
	for _, m := range node.Modifiers[:first] {
		die = t.apply(die, m, single)
	}
	rest := node.Modifiers[first:]
	if totals := t.keepRanks(die, rest); totals != nil {
		return totals
	}
	pools := die
	for range node.Count - 1 {
		pools = c.joinAll(pools, die)
	}
	return t.finish(pools, rest)
}

// ranks reports whether what m does to a die depends on the other dice.
func ranks(m notation.Modifier) bool {
	return m.Action.Selects() && m.Action != notation.KeepMatching && m.Action != notation.DropMatching
}

// worth is what a die that is kept to the end adds to the total.
func (t term) worth(value int) int {
	if t.Counts != nil {
		return t.Score(number(value))
	}
	return value
}

func (t term) worthWork() float64 { return 10 * float64(len(t.Counts)) }

// finish applies the last modifiers, at least one, and adds up each pool.
func (t term) finish(pools *table[pool], modifiers []notation.Modifier) *table[int] {
	last := len(modifiers) - 1
	for _, m := range modifiers[:last] {
		pools = t.apply(pools, m, single)
	}
	pools = t.apply(pools, modifiers[last], func(value int) pool { return bank(t.worth(value)) })
	return convert(t.budget, pools, 0, func(p pool) int { return p.banked })
}

// apply returns the pools after a modifier. Each die that is left goes through
// place, to be kept for the next modifier or banked.
func (t term) apply(pools *table[pool], m notation.Modifier, place func(int) pool) *table[pool] {
	dice := largest(pools)
	work := dice * (joinWork(dice/4) + t.worthWork())
	switch {
	case m.Action.Selects():
		return convert(t.budget, pools, work+dice*sortWork, func(p pool) pool { return placeAll(survivors(p, m), place) })
	case m.Action == notation.Minimum, m.Action == notation.Maximum:
		return convert(t.budget, pools, work, func(p pool) pool {
			return placeAll(p, func(value int) pool { return place(m.Clamp(value)) })
		})
	case !t.afford(pools.size() * work):
		return pools
	}
	return t.rollAgain(pools, m, place)
}

func placeAll(p pool, place func(int) pool) (placed pool) {
	for i := range p.len() {
		placed = join(placed, place(p.at(i)))
	}
	return placed
}

// survivors returns what a keep or a drop leaves of a pool.
func survivors(p pool, m notation.Modifier) pool {
	candidates := make([]notation.Candidate, p.len())
	for i := range candidates {
		candidates[i] = notation.Candidate{Index: i, Value: number(p.at(i))}
	}
	dropped := make([]bool, p.len())
	for _, c := range m.Discards(candidates) {
		dropped[c.Index] = true
	}
	var kept strings.Builder
	for i := range dropped {
		if !dropped[i] {
			kept.WriteString(p.die(i))
		}
	}
	return pool{dice: kept.String()}
}

// rollAgain rerolls or explodes the matching dice of every pool.
func (t term) rollAgain(pools *table[pool], m notation.Modifier, place func(int) pool) *table[pool] {
	// Each matching die draws from fresh, and then comes to what fate says.
	var fresh *table[pool]
	fate := func(value int, drawn pool) pool { return join(place(value), drawn) }
	switch m.Action {
	case notation.RerollOnce, notation.Reroll:
		fresh, fate = t.reroll(m, place), func(_ int, drawn pool) pool { return drawn }
	case notation.Compound:
		fresh, fate = t.explode(m, bank), func(value int, drawn pool) pool { return place(value + drawn.banked) }
	default:
		fresh = t.explode(m, place)
	}

	spared, matched, most := make([]pool, len(pools.keys)), make([][]int, len(pools.keys)), 0
	for i, p := range pools.keys {
		spared[i] = placeAll(p, func(value int) pool {
			if m.Matches(number(value)) {
				matched[i] = append(matched[i], value)
				return pool{}
			}
			return place(value)
		})
		most = max(most, len(matched[i]))
	}

	out := new(table[pool])
	length := pools.words() + words(&fresh.all, most)
	work := 2*joinWork(largest(pools)+float64(most)*largest(fresh)) + t.worthWork()
	t.afford(pools.size() * (3*entryWork + 3*productWork(length, length)))
	for i := 0; i < len(pools.keys) && t.err == nil; i++ {
		// A pool that draws fewer dice counts once for each way that the
		// undrawn ones could fall, which keeps all ways equally likely.
		ways := raise(&fresh.all, most-len(matched[i]))
		if ways.Mul(ways, pools.ways[i]); matched[i] == nil {
			out.add(t.budget, spared[i], ways)
			continue
		}
		grown := new(table[pool])
		grown.add(t.budget, spared[i], ways)
		for _, value := range matched[i] {
			grown = cross(t.budget, grown, fresh, work, func(p, drawn pool) pool { return join(p, fate(value, drawn)) })
		}
		t.afford(grown.size() * entryWork)
		for j, p := range grown.keys {
			out.add(t.budget, p, grown.ways[j])
		}
	}
	return out
}

// reroll returns the die that replaces a rerolled one. Rolling until a die does
// not match is the same as rolling one that lacks the matching faces.
func (t term) reroll(m notation.Modifier, place func(int) pool) *table[pool] {
	out := new(table[pool])
	t.afford(t.faces.size() * (2*entryWork + t.worthWork()))
	for i, face := range t.faces.keys {
		if t.err == nil && (!m.Action.Loops() || !m.Matches(number(face))) {
			out.add(t.budget, place(face), t.faces.ways[i])
		}
	}
	return out
}

// explode returns all the dice that one explosion adds. It starts from the
// deepest die, which is made to stop, and works back to the first.
func (t term) explode(m notation.Modifier, place func(int) pool) *table[pool] {
	run := convert(t.budget, t.faces, t.worthWork(), place)
	matching := matchingFaces(t.Dice, m)
	if !m.Action.Loops() || matching == 0 {
		return run
	}
	depth := int(math.Ceil(math.Log(negligible) / math.Log(matching/float64(t.Sides()))))
	if t.depth == 0 || depth < t.depth {
		t.depth = depth
	}
	for range depth - 1 {
		each := 2*entryWork + joinWork(largest(run)+1) + t.worthWork() + 2*run.words()
		if !t.afford((t.faces.size() + matching*run.size()) * each) {
			break
		}
		longer := new(table[pool])
		for _, face := range t.faces.keys {
			die := place(face)
			if !m.Matches(number(face)) {
				longer.add(t.budget, die, &run.all)
				continue
			}
			for i := 0; i < len(run.keys) && t.err == nil; i++ {
				longer.add(t.budget, join(die, run.keys[i]), run.ways[i])
			}
		}
		run = longer
	}
	return run
}

// matchingFaces counts the faces that m acts on: of those below its number, at
// it and above it, either all match or none does.
func matchingFaces(d *notation.Dice, m notation.Modifier) (count float64) {
	for _, span := range [...][2]int{{d.Low, m.N - 1}, {m.N, m.N}, {m.N + 1, d.High}} {
		if from, to := max(span[0], d.Low), min(span[1], d.High); from <= to && m.Matches(number(from)) {
			count += float64(to - from + 1)
		}
	}
	return count
}
