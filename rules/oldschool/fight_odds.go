package oldschool

import (
	"errors"
	"math/big"
	"slices"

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

// productsPerUnit is how many of those cost as much work as a die.
const productsPerUnit = 2

// Odds weighs a plan's blows over every roll of their dice. As in the attack
// itself, a routine stops when its target falls.
func (p *Plan) Odds(target *Character) (Odds, error) { return p.odds(target, nil) }

// Odds is [Plan.Odds] with the attacker's powers counted: a failed save that
// fells is a drop, and breath is weighed with its save.
func (f *Fight) Odds(a Attack, p *Plan) (Odds, error) {
	if p.power != nil {
		return f.powerOdds(a, p.power)
	}
	if work := p.work(); work <= maxWeighing {
		dice.Spend(f.source, work/productsPerUnit)
	}
	fells := make([]*big.Rat, len(p.Blows))
	for i := range p.Blows {
		spared := big.NewRat(1, 1)
		for j := range p.Blows[i].powers {
			if power := &p.Blows[i].powers[j]; !p.Blows[i].Harmless && f.rules.powers[power.Name].When != allHit {
				fell := f.chanceToFell(f.rules.working(power, a.Attacker, a.Harm), a.Target)
				spared.Mul(spared, fell.Sub(big.NewRat(1, 1), fell))
			}
		}
		fells[i] = spared.Sub(big.NewRat(1, 1), spared)
	}
	return p.odds(a.Target, fells)
}

// chanceToFail is the chance that c fails a working's save. With no save it is certain.
func (f *Fight) chanceToFail(w *working, c *Character) *big.Rat {
	if w.Save == "" {
		return big.NewRat(1, 1)
	}
	s := w.saveAgainst()
	return big.NewRat(int64(min(max(f.rules.Saves(c)[s.which]-f.rules.saveBonuses(c, s).Sum()-1, 0), 20)), 20)
}

// leastDice shows 1 on every die.
type leastDice struct{}

func (leastDice) Roll(int) int { return 1 }

// trial returns a fight in which to try something on a copy. It has the least dice.
func (f *Fight) trial() *Fight {
	dice.Spend(f.source, dice.EventWork)
	return &Fight{rules: f.rules, source: leastDice{}}
}

// chanceToFell tries a working's effects, damage aside, on a copy of c.
func (f *Fight) chanceToFell(w *working, c *Character) *big.Rat {
	trial, twin, effects := f.trial(), c.Clone(), *w
	effects.steps = slices.DeleteFunc(slices.Clone(w.steps), func(s step) bool { return s.effect == damages })
	if f.reaches(&effects, c) {
		trial.suffers(nil, &effects, twin, nil)
	}
	if !encounter.Standing(c) || encounter.Standing(twin) {
		return new(big.Rat)
	}
	return f.chanceToFail(w, c)
}

// powerOdds weighs a power such as breath over each total of its damage, saved and not.
func (f *Fight) powerOdds(a Attack, p *Power) (Odds, error) {
	w, c := f.rules.working(p, a.Attacker, a.Harm), a.Target
	odds := Odds{Hit: new(big.Rat), Drop: new(big.Rat), Damage: new(big.Rat)}
	least := w.rollDamage(leastDice{})
	switch {
	case !f.reaches(w, c):
		return odds, nil
	case least == nil:
		odds.Hit, odds.Drop = f.chanceToFail(w, c), f.chanceToFell(w, c)
		return odds, nil
	case least.Dice.Count*least.Dice.Sides > MaxAmount:
		return Odds{}, errTooManyDice
	}
	totals := least.Dice.Count * least.Dice.Sides
	dice.Spend(f.source, totals*totals/(2*productsPerUnit))
	throws := new(big.Int).Exp(big.NewInt(int64(max(least.Dice.Sides, 1))), big.NewInt(int64(least.Dice.Count)), nil)
	fails := f.chanceToFail(w, c)
	chances := map[bool]*big.Rat{false: fails, true: new(big.Rat).Sub(big.NewRat(1, 1), fails)}
	for total, ways := range totalsOf(least.Dice) {
		for saved, chance := range chances {
			if saved && !w.Half {
				continue
			}
			chance, twin := new(big.Rat).Mul(chance, new(big.Rat).SetFrac(ways, throws)), c.Clone()
			w.damage = &dice.Throw{Total: total}
			f.trial().suffers(nil, w, twin, &Tested{Passed: saved, ForHalf: w.Half})
			odds.Hit.Add(odds.Hit, chance)
			if fell(c.vitals(), twin.vitals()) {
				odds.Drop.Add(odds.Drop, chance)
			}
			odds.Damage.Add(odds.Damage, chance.Mul(chance, big.NewRat(int64(c.HP-twin.HP), 1)))
		}
	}
	return odds, nil
}

var errTooManyDice = errors.New("that attack has too many dice to weigh exactly")

// odds takes, for each blow, the chance that a hit fells whatever its damage.
func (p *Plan) odds(target *Character, fells []*big.Rat) (Odds, error) {
	if p.work() > maxWeighing {
		return Odds{}, errTooManyDice
	}
	endures := target.HP
	if target.Status() == encounter.Up {
		endures -= target.Nonlethal
	}

	// standing[n] is the ways, out of all, to have dealt n without a fall.
	standing := map[int]*big.Int{0: big.NewInt(1)}
	all, misses, drops, dealt := big.NewInt(1), big.NewInt(1), new(big.Int), new(big.Int)
	for i := range p.Blows {
		chance := new(big.Rat)
		if fells != nil {
			chance = fells[i]
		}
		ways, felling, missed, total := p.Blows[i].weigh(chance)
		for _, n := range []*big.Int{all, drops, dealt} {
			n.Mul(n, total)
		}
		misses.Mul(misses, missed)

		next := map[int]*big.Int{}
		for before, these := range standing {
			for damage, those := range felling {
				both := new(big.Int).Mul(these, those)
				dealt.Add(dealt, new(big.Int).Mul(both, big.NewInt(int64(damage))))
				drops.Add(drops, both)
			}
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
		totals := b.Dice.Count*b.Dice.Sides + b.More.Count*b.More.Sides + 1
		work += totals*totals + min(sums, maxWeighing)*totals
		sums += b.Deals(totals + b.Dice.Bonus)
	}
	return work
}

// weigh returns the ways of each amount of damage with no power felling the
// target, those with one, those that are misses, and all of them.
func (b *Blow) weigh(fells *big.Rat) (ways, felling map[int]*big.Int, missed, all *big.Int) {
	var hits int64
	for face := 1; face <= 20; face++ {
		if b.Hits(face) {
			hits++
		}
	}
	product := func(n int64, a, b *big.Int) *big.Int { return new(big.Int).Mul(big.NewInt(n), new(big.Int).Mul(a, b)) }
	ways, felling = map[int]*big.Int{}, map[int]*big.Int{}
	throws, spares := new(big.Int), new(big.Int).Sub(fells.Denom(), fells.Num())
	for total, n := range totalsOf(b.Dice, b.More) {
		throws.Add(throws, n)
		tally(ways, b.Deals(total), product(hits, n, spares))
		if fells.Sign() > 0 {
			tally(felling, b.Deals(total), product(hits, n, fells.Num()))
		}
	}
	missed = product(20-hits, throws, fells.Denom())
	tally(ways, 0, missed)
	return ways, felling, missed, product(20, throws, fells.Denom())
}

// totalsOf returns the ways of each total of some dice.
func totalsOf(all ...dice.Simple) map[int]*big.Int {
	var bonus int
	for _, d := range all {
		bonus += d.Bonus
	}
	totals := map[int]*big.Int{bonus: big.NewInt(1)}
	for _, d := range all {
		for range d.Count {
			next := map[int]*big.Int{}
			for total, ways := range totals {
				for face := 1; face <= d.Sides; face++ {
					tally(next, total+face, ways)
				}
			}
			totals = next
		}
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
