package oldschool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/names"
)

const unarmed = "unarmed"

// An arm is what an attack is made with: a weapon, a routine or a part of one.
type arm struct {
	Qualities
	name    string
	magic   int
	strikes Routine
	// unlisted marks what the lists say nothing of, which the table may use at a range.
	unlisted bool
}

func (r *Rules) weaponArm(w Weapon) arm {
	w = r.Weapon(w)
	name := w.String()
	return arm{Qualities: w.Qualities, name: name, magic: w.Magic, strikes: Routine{{Name: name, Count: 1, Damage: w.Damage}}, unlisted: !w.Listed}
}

// routineArm gives a monster's spear or bow the qualities of a listed one.
func (r *Rules) routineArm(routine Routine) arm {
	name := routine.Name()
	entry, listed := r.strikeWeapon(name)
	return arm{Qualities: entry.Qualities, name: name, strikes: routine, unlisted: !listed}
}

// strikeWeapon finds the listed weapon in a monster's "spear +1", "javelins" or "light crossbow".
// A routine such as "bite and sling" is no one weapon.
func (r *Rules) strikeWeapon(name string) (weaponEntry, bool) {
	if entry, ok := r.weapons[name]; ok || strings.Contains(name, " and ") {
		return entry, ok
	}
	name, _, _ = strings.Cut(name, " +")
	for _, spelling := range [...]string{name, strings.TrimSuffix(name, "s")} {
		if entry, ok := r.weapons[spelling]; ok {
			return entry, true
		}
	}
	if entry := r.weapons[name[strings.LastIndexByte(name, ' ')+1:]]; entry.Missile {
		return entry, true
	}
	return weaponEntry{}, false
}

func bareHands() arm {
	return arm{name: unarmed, strikes: Routine{{Name: unarmed, Count: 1, Damage: dice.Simple{Count: 1, Sides: 2}}}}
}

// arms lists all that c can attack with, each under a name of its own.
func (r *Rules) arms(c *Character) (arms []arm) {
	arms = make([]arm, 0, len(c.Routines)+len(c.Weapons)+1)
	taken := func(name string) bool { return slices.ContainsFunc(arms, func(a arm) bool { return a.name == name }) }
	add := func(a arm) {
		for n, name := 2, a.name; taken(a.name); n++ {
			a.name = fmt.Sprintf("%s %d", name, n)
		}
		arms = append(arms, a)
	}
	for _, routine := range c.Attacks() {
		add(r.routineArm(routine))
	}
	for _, w := range c.Weapons {
		add(r.weaponArm(w))
	}
	for _, routine := range c.Attacks() {
		for i := range routine {
			if !taken(routine[i].Name) {
				add(r.routineArm(routine[i : i+1]))
			}
		}
	}
	if !taken(unarmed) {
		add(bareHands())
	}
	return arms
}

// Arms names all that c can attack with.
func (r *Rules) Arms(c *Character) []string { return armNames(r.arms(c)) }

func armNames(arms []arm) []string {
	list := make([]string, len(arms))
	for i := range arms {
		list[i] = arms[i].name
	}
	return list
}

// wielded returns what c last attacked with, or else the first on its sheet.
func (r *Rules) wielded(c *Character) arm {
	var first arm
	switch routines := c.Attacks(); {
	case len(routines) > 0:
		first = r.routineArm(routines[0])
	case len(c.Weapons) > 0:
		first = r.weaponArm(c.Weapons[0])
	default:
		first = bareHands()
	}
	if cmp.Or(c.LastWeapon, first.name) != first.name {
		for _, a := range r.arms(c) {
			if a.name == c.LastWeapon {
				return a
			}
		}
	}
	return first
}

// Wielded names what c attacks with by default.
func (r *Rules) Wielded(c *Character) string { return r.wielded(c).name }

func (r *Rules) armFor(c *Character, typed string, m *Maneuver) (arm, error) {
	switch {
	case m.Shield:
		s := r.shieldOf(c)
		return arm{name: s.String(), strikes: Routine{{Name: s.String(), Count: 1, Damage: s.Pummel}}}, nil
	case typed == "":
		return r.wielded(c), nil
	}
	arms := r.arms(c)
	at, err := names.Match("weapon", typed, armNames(arms))
	return arms[at], err
}
