// Package crowd turns typed names into combatants, and combatants into names.
package crowd

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// A Crowd is who a typed name can mean, in joining order. It holds nobody whom
// the caller may not know of, so neither can its errors or suggestions.
type Crowd []encounter.Member

// Visible returns those of some members whom a viewer may know of.
func Visible(view system.View, members []encounter.Member) Crowd {
	return Crowd(members).Where(func(m encounter.Member) bool { return view.Sees(m.Self().Ref()) })
}

// Where returns those that keep is true of.
func (all Crowd) Where(keep func(encounter.Member) bool) (some Crowd) {
	for _, m := range all {
		if keep(m) {
			some = append(some, m)
		}
	}
	return some
}

// On returns those of one side.
func (all Crowd) On(side encounter.Side) Crowd {
	return all.Where(func(m encounter.Member) bool { return m.Self().Side == side })
}

// Names lists their names.
func (all Crowd) Names() []string {
	list := make([]string, len(all))
	for i, m := range all {
		list[i] = m.Self().Name
	}
	return list
}

// Groups lists the names that several of the crowd share.
func (all Crowd) Groups() (groups []string) {
	for _, m := range all {
		if group := m.Self().Group; group != "" && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

// Group returns the copies that share a name.
func (all Crowd) Group(name string) Crowd {
	name = names.Fold(name)
	return all.Where(func(m encounter.Member) bool { return m.Self().Group != "" && names.Fold(m.Self().Group) == name })
}

// Name lists members by name, a run of copies as "Goblin 1-6".
func Name(members []encounter.Member) card.Text {
	var list []string
	for i := 0; i < len(members); i++ {
		self, name := members[i].Self(), members[i].Self().Name
		first, err := strconv.Atoi(strings.TrimPrefix(name, self.Group+" "))
		last := first
		for err == nil && i+1 < len(members) && members[i+1].Self().Name == fmt.Sprintf("%s %d", self.Group, last+1) {
			i, last = i+1, last+1
		}
		if last > first {
			name += "-" + strconv.Itoa(last)
		}
		list = append(list, name)
	}
	return card.Plain(names.List(list, "and"))
}

// Anyone is true of everyone.
func Anyone(encounter.Member) bool { return true }

// Exposed reports whether a blast that names a group can catch someone: those
// who have fallen or fled are out of it, but not those asleep.
func Exposed(m encounter.Member) bool {
	asleep := m.Self().Has(encounter.Helpless) && m.Status() == encounter.Unconscious
	return (m.Status() <= encounter.Stunned || asleep) && !m.Self().Has(encounter.Fled)
}

// Alive is true of all but the dead.
func Alive(m encounter.Member) bool { return m.Status() != encounter.Dead }

// Has reports whether someone is in the crowd.
func (all Crowd) Has(m encounter.Member) bool { return slices.Contains(all, m) }
