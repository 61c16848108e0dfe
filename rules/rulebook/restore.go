package rulebook

import (
	"fmt"
	"slices"
	"strings"
)

// Restore lays what [Book.Changes] once returned over b, and hands the result
// to adopt, which may refuse it. If the built-in book has changed since, and a
// change to a built-in setting, entry or table no longer fits, that change is
// left out, as [Book.Upgrade] then says. Adopt may be called more than once: the
// last book that it takes is the result.
func (b *Book) Restore(changes []byte, adopt func(*Book) error) error {
	file, h, err := b.read(changes)
	if err != nil {
		return err
	}
	h.stored = true
	try := func(file *node, dropped ...string) error {
		book, err := b.apply(file, h)
		if err != nil {
			return err
		}
		book.notices = slices.Concat(dropped, book.notices)
		return adopt(book)
	}
	then := b.asOf(h.format)
	if err = try(file); err == nil || equal(then, b.original()) {
		return err
	}
	kept, amendments := splitAmendments(file, then)
	var dropped []string
	for _, a := range amendments {
		if more := a.addTo(kept); try(more) == nil {
			kept = more
		} else {
			dropped = append(dropped, a.notice())
		}
	}
	return try(kept, dropped...)
}

// An amendment is a change to something built in, which stands or falls as one.
type amendment struct {
	// section is empty for a table that stands alone, such as a chart.
	section string
	change  *node
}

// notice quotes an amendment that is dropped, so that its GM can enter it afresh.
func (a amendment) notice() string {
	path := strings.TrimPrefix(a.section+"."+quoteKey(a.change.name), ".")
	return fmt.Sprintf("%s = %s is dropped: the built-in rules can no longer take it", path, format(a.change, nil))
}

func (a amendment) addTo(file *node) *node {
	if a.section == "" {
		return file.with(a.change)
	}
	return file.with(file.field(a.section).with(a.change))
}

// splitAmendments separates a file's amendments from the rest: the GM's own
// entries, and the removals that may have made room for them.
func splitAmendments(file, then *node) (rest *node, amendments []amendment) {
	rest = file
	for _, section := range file.ids() {
		given, was := file.field(section), then.field(section)
		switch {
		case was == nil, says(given, removeKey):
		case section != settingsKey && !was.holdsTables():
			rest, amendments = rest.without(section), append(amendments, amendment{change: given})
		default:
			for _, id := range given.ids() {
				if change := given.field(id); was.field(id) != nil && !says(change, removeKey) {
					rest, amendments = rest.with(rest.field(section).without(id)), append(amendments, amendment{section, change})
				}
			}
		}
	}
	return rest, amendments
}
