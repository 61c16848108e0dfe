package oldschool

import (
	"errors"
	"math/big"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// Odds are the exact prospects of an attack.
type Odds struct {
	// Hit is the chance that any blow lands, and Drop that the target falls.
	Hit, Drop *big.Rat
	// Damage is the mean, misses included.
	Damage *big.Rat
}

// maxWeighing bounds the work of [Plan.Odds], in products of two numbers.
const maxWeighing = 200_000

// Odds weighs a plan's blows over every roll of their dice. As in the attack
// itself, a routine stops when its target falls.
func (p *Plan) Odds(target *Character) (Odds, error) {
	if p.work() > maxWeighing {
		return Odds{}, errors.New("that attack has too many dice to weigh exactly")
	}
	endures := target.HP
	if target.Status() == encounter.Up {
		endures -= target.Nonlethal
	}

	// standing[n] is the ways, out of all, to have dealt n without a fall.
	standing := map[int]*big.Int{0: big.NewInt(1)}
	all, misses, drops, dealt := big.NewInt(1), big.NewInt(1), new(big.Int), new(big.Int)
	for i := range p.Blows {
		ways, missed, total := p.Blows[i].weigh()
		for _, n := range []*big.Int{all, drops, dealt} {
			n.Mul(n, total)
		}
		misses.Mul(misses, missed)

		next := map[int]*big.Int{}
		for before, these := range standing {
			for damage, those := range ways {
				both := new(big.Int).Mul(these, those)
				dealt.Add(dealt, new(big.Int).Mul(both, big.NewInt(int64(damage))))
				if endures > 0 && before+damage >= endures {
					drops.Add(drops, both)
				} else {
					tally(next, before+damage, both)
				}
			}
		}
		standing = next
	}
	chance := func(ways *big.Int) *big.Rat { return new(big.Rat).SetFrac(ways, all) }
	return Odds{Hit: chance(misses.Sub(all, misses)), Drop: chance(drops), Damage: chance(dealt)}, nil
}

// work is at least the number of products that weighing takes. It leaves the
// target out, so that a refusal says nothing about them.
func (p *Plan) work() (work int) {
	sums := 1
	for i := range p.Blows {
		b := &p.Blows[i]
		totals := b.Dice.Count*b.Dice.Sides + 1
		work += totals*totals + min(sums, maxWeighing)*totals
		sums += b.Deals(totals + b.Dice.Bonus)
	}
	return work
}

// weigh returns the ways of each amount of damage, those of them that are
// misses, and all of them.
func (b *Blow) weigh() (ways map[int]*big.Int, missed, all *big.Int) {
	var hits int64
	for face := 1; face <= 20; face++ {
		if b.Hits(face) {
			hits++
		}
	}
	ways, throws := map[int]*big.Int{}, new(big.Int)
	for total, n := range totalsOf(b.Dice) {
		throws.Add(throws, n)
		tally(ways, b.Deals(total), new(big.Int).Mul(n, big.NewInt(hits)))
	}
	missed = new(big.Int).Mul(throws, big.NewInt(20-hits))
	tally(ways, 0, missed)
	return ways, missed, throws.Mul(throws, big.NewInt(20))
}

// totalsOf returns the ways of each total of some dice.
func totalsOf(d dice.Simple) map[int]*big.Int {
	totals := map[int]*big.Int{d.Bonus: big.NewInt(1)}
	for range d.Count {
		next := map[int]*big.Int{}
		for total, ways := range totals {
			for face := 1; face <= d.Sides; face++ {
				tally(next, total+face, ways)
			}
		}
		totals = next
	}
	return totals
}

func tally(ways map[int]*big.Int, value int, more *big.Int) {
	if ways[value] == nil {
		ways[value] = new(big.Int)
	}
	ways[value].Add(ways[value], more)
}

// ACAfter returns the armor class that a planned attack would leave c with.
func (f *Fight) ACAfter(c *Character, plan *Plan) int {
	twin, fight := c.Clone(), *f
	fight.commit(&Attack{Attacker: twin, Target: twin}, plan)
	return f.rules.AC(twin)
}
