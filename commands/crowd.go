package commands

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// A crowd is who a typed name can mean, in joining order. It holds nobody whom
// the caller may not know of, so neither can its errors or suggestions.
type crowd []encounter.Member

func visible(view system.View, members []encounter.Member) crowd {
	return crowd(members).where(func(m encounter.Member) bool { return view.Sees(m.Self().Ref()) })
}

// combatants is the crowd in this channel's fight.
func (c *call) combatants() crowd {
	if fight := c.fight(); fight != nil {
		return visible(c.view(), fight.Roster)
	}
	return nil
}

// characters is the crowd of the game's characters.
func (c *call) characters() crowd { return visible(c.view(), c.tx.Characters()) }

// present is the combatants, and then the characters who are not among them.
func (c *call) present() crowd {
	fighting := c.combatants()
	return append(fighting, c.characters().where(func(m encounter.Member) bool { return !slices.Contains(fighting, m) })...)
}

func (all crowd) where(keep func(encounter.Member) bool) (some crowd) {
	for _, m := range all {
		if keep(m) {
			some = append(some, m)
		}
	}
	return some
}

func (all crowd) on(side encounter.Side) crowd {
	return all.where(func(m encounter.Member) bool { return m.Self().Side == side })
}

func (all crowd) names() []string {
	list := make([]string, len(all))
	for i, m := range all {
		list[i] = m.Self().Name
	}
	return list
}

// groups lists the names that several of the crowd share.
func (all crowd) groups() (groups []string) {
	for _, m := range all {
		if group := m.Self().Group; group != "" && !slices.Contains(groups, group) {
			groups = append(groups, group)
		}
	}
	return groups
}

func (all crowd) group(name string) crowd {
	name = names.Fold(name)
	return all.where(func(m encounter.Member) bool { return m.Self().Group != "" && names.Fold(m.Self().Group) == name })
}

// exact returns the member with just that name or handle, or nil.
func (all crowd) exact(typed string) encounter.Member {
	handle, isHandle := system.ParseHandle(typed)
	typed = names.Fold(typed)
	for _, m := range all {
		if isHandle && m.Self().ID == handle || !isHandle && names.Fold(m.Self().Name) == typed {
			return m
		}
	}
	return nil
}

// one returns the member that was typed.
func (all crowd) one(typed string) (encounter.Member, error) {
	if m := all.exact(typed); m != nil {
		return m, nil
	}
	if _, isHandle := system.ParseHandle(typed); isHandle {
		return nil, system.ErrStale
	}
	at, err := names.Match("name", typed, all.names())
	switch {
	case len(all) == 0:
		return nil, errors.New("there is nobody here whom that could name")
	case err != nil && strings.Contains(typed, ","):
		return nil, errors.New("that option takes one name, and not a list")
	case err != nil:
		return nil, err
	}
	return all[at], nil
}

// many returns the members that were typed: one, a group, a range, a side or
// a list of those. Of any but a single name, only those that keep is true of count.
func (all crowd) many(typed string, keep func(encounter.Member) bool) (crowd, error) {
	if m := all.exact(typed); m != nil {
		return crowd{m}, nil
	}
	var picked crowd
	var group string
	parts := strings.Split(typed, ",")
	for i, part := range parts {
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		if group != "" && numbersOnly.MatchString(part) { // Goblin 1, 3
			part = group + " " + part
		}
		found, err := all.part(part, keep)
		if err != nil && len(parts) > 1 {
			err = fmt.Errorf("in item %d of the list, %w", i+1, err)
		}
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			group = found[0].Self().Group
		}
		picked = append(picked, found...)
	}
	if len(picked) == 0 {
		return nil, errors.New("none of those is standing: name one of them by itself")
	}
	return all.where(func(m encounter.Member) bool { return slices.Contains(picked, m) }), nil
}

var (
	numbersOnly = regexp.MustCompile(`^\d+(?:\s*\p{Pd}\s*\d+)?$`)
	numberRange = regexp.MustCompile(`^(.*\D)\s*\b(\d{1,4})\s*\p{Pd}\s*(\d{1,4})$`)
)

func (all crowd) part(typed string, keep func(encounter.Member) bool) (crowd, error) {
	if m := all.exact(typed); m != nil {
		return crowd{m}, nil
	}
	if side := sideNamed(typed); side != "" {
		return all.on(side).where(keep), nil
	}
	if group := all.group(typed); group != nil {
		return group.where(keep), nil
	}
	if parts := numberRange.FindStringSubmatch(typed); parts != nil {
		found, err := all.numbered(parts[1], parts[2], parts[3])
		return found.where(keep), err
	}

	// A prefix: of a group, if nobody outside it starts so too.
	choices := append(all.groups(), all.where(func(m encounter.Member) bool { return m.Self().Group == "" }).names()...)
	if at, err := names.Match("name", typed, choices); err == nil && at < len(all.groups()) {
		return all.group(choices[at]).where(keep), nil
	}
	m, err := all.one(typed)
	return crowd{m}, err
}

// numbered returns the members of a group from one number through another.
func (all crowd) numbered(typed, from, through string) (found crowd, err error) {
	groups := all.groups()
	at, err := names.Match("group", typed, groups)
	if err != nil {
		return nil, err
	}
	first, _ := strconv.Atoi(from) // the pattern allows only digits
	last, _ := strconv.Atoi(through)
	found = all.where(func(m encounter.Member) bool {
		n, err := strconv.Atoi(strings.TrimPrefix(m.Self().Name, groups[at]+" "))
		return err == nil && first <= n && n <= last && strings.HasPrefix(m.Self().Name, groups[at])
	})
	if found == nil {
		return nil, fmt.Errorf("no %s has a number from %d to %d", groups[at], first, last)
	}
	return found, nil
}

// nameAll lists members by name, a run of copies as "Goblin 1-6".
func nameAll(members []encounter.Member) card.Text {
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

func anyone(encounter.Member) bool { return true }

// exposed reports whether a blast that names a group can catch someone: those
// who have fallen or fled are out of it, but not those asleep.
func exposed(m encounter.Member) bool {
	asleep := m.Self().Has(encounter.Helpless) && m.Status() == encounter.Unconscious
	return (m.Status() <= encounter.Stunned || asleep) && !m.Self().Has(encounter.Fled)
}

func alive(m encounter.Member) bool { return m.Status() != encounter.Dead }

func (all crowd) has(m encounter.Member) bool { return slices.Contains(all, m) }

// sideNamed returns the side that was typed, if it was one.
func sideNamed(typed string) encounter.Side {
	if side := encounter.Side(names.Fold(typed)); side == encounter.Party || side == encounter.Foes {
		return side
	}
	return ""
}
