package tribe8

import (
	"strconv"
	"strings"

	"fleshwound/rules/tribe8"
)

// A plan is what the Declare picker has added to a maneuver. In a control's ID each
// field is one digit in base 36: the actions, or a place in a list counted from 1.
type plan [4]int

// The fields of a [plan].
const (
	planMove = iota
	planActions
	planRange
	planWeapon
)

const planBase = 36

func readPlan(key string) (p plan) {
	for i := range min(len(key), len(p)) {
		n, _ := strconv.ParseInt(key[i:i+1], planBase, 0) // a mangled digit counts as none
		p[i] = int(n)
	}
	return p
}

func (p plan) key() string {
	var digits []byte
	for _, n := range p {
		digits = strconv.AppendInt(digits, int64(n), planBase)
	}
	return strings.TrimRight(string(digits), "0")
}

func (p plan) with(field, value int) plan {
	p[field] = value
	return p
}

// apply returns a declaration of c's with all that the plan has.
func (p plan) apply(rules *tribe8.Rules, c *tribe8.Character, d tribe8.Declaration) tribe8.Declaration {
	d.Move, d.Actions = nth(tribe8.Movements(), p[planMove]), p[planActions]
	d.Range, d.Weapon = nth(tribe8.Ranges(), p[planRange]), nth(rules.Weapons(c), p[planWeapon]).Name
	return d
}
