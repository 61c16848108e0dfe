package tribe8

import (
	"errors"
	"fmt"
	"slices"

	"fleshwound/rules/encounter"
)

// maxPairs is the most results that one contest can have.
const maxPairs = 200

// Contest rolls each check once, then a skill or attribute once for each
// opponent, and sets every check against every opponent. Opposing takes no
// action, and anyone not up totals 0. Nobody is harmed.
func (f *Fight) Contest(checks []Check, versus string, opponents []*Character) ([]Opposed, error) {
	if len(checks)*len(opponents) > maxPairs {
		return nil, fmt.Errorf("an opposed check can have at most %d pairs: name fewer on one side", maxPairs)
	}
	peers := slices.Clone(opponents)
	for _, check := range checks {
		if slices.Contains(opponents, check.Who) {
			return nil, fmt.Errorf("%s cannot be on both sides of a check: leave them out of one", check.Who.Name)
		}
		if _, err := f.CheckPool(check); err != nil {
			return nil, err
		}
		peers = append(peers, check.Who)
	}
	pools, peer := make([]Pool, len(opponents)), Holder(versus, peers)
	for i, c := range opponents {
		var err error
		if pools[i], err = f.rules.testPool(c, peer, versus); err != nil { // its words would list a foe's skills
			return nil, errors.New("versus must name one skill or attribute in full, such as Notice or PER")
		}
		c.addBoosts(&pools[i].Modifiers, anyCheck)
		if c.Status() != encounter.Up {
			pools[i] = Pool{Name: pools[i].Name, Idle: true}
		}
	}

	var results []Opposed
	for _, check := range checks {
		roll, who, err := f.rollCheck(check)
		if err != nil {
			return nil, err
		}
		for _, c := range opponents {
			results = append(results, Opposed{Attacker: who, Target: c.Ref(), AttackRoll: roll})
		}
	}
	for i, pool := range pools {
		roll := pool.Roll(f.dice)
		for at := i; at < len(results); at += len(pools) {
			results[at].DefenseRoll, results[at].Outcome = roll, results[at].Stakes.Outcome(results[at].AttackRoll.Total, roll.Total)
		}
	}
	return results, nil
}
