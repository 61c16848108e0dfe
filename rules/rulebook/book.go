// Package rulebook loads a system's built-in rules from TOML and lays a GM's
// changes over them. It knows no system: each declares its settings, decodes a
// [Book] into its own types and checks the result.
//
// A GM's file is merged key by key, so it may hold only changes. A list is
// replaced whole. An entry with remove = true is deleted, as is any key set to
// { remove = true }. A file that starts with complete = true, as an export
// does, replaces the book. Keys and names match as [names.Fold] has it.
package rulebook

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"fleshwound/rules/names"
)

// The keys that mean the same in every book.
const (
	systemKey   = "system"
	formatKey   = "format"
	completeKey = "complete"
	settingsKey = "settings"
	removeKey   = "remove"
)

// A Book is the rules of one game. It never changes, and is safe to share.
type Book struct {
	root     *node
	settings []Setting
	// builtin is nil in the built-in book itself.
	builtin *Book
	// file is the GM's file that made this book, for the lines of errors.
	file *node
}

// New reads a system's built-in file, which must name its system and format
// and give every setting its default.
func New(builtin []byte, settings []Setting) (*Book, error) {
	root, err := parse(builtin)
	if err != nil {
		return nil, err
	}
	if !root.at(systemKey).is(text) || !root.at(formatKey).is(integer) {
		return nil, errors.New("a built-in book must give its system and format")
	}
	b := &Book{root: root, settings: cloneSettings(settings)}
	if b.root, err = b.withSettings(root, nil); err != nil {
		return nil, err
	}
	if err := (&tally{book: b}).add(b.root, nil); err != nil {
		return nil, err
	}
	return b, nil
}

// Builtin returns the book that b started as.
func (b *Book) Builtin() *Book { return cmp.Or(b.builtin, b) }

func (b *Book) original() *node { return b.Builtin().root }

// Source returns [GM] if anything at or under path differs from the built-in
// book, and otherwise stated.
func (b *Book) Source(stated Source, path ...string) Source {
	if equal(b.root.at(path...), b.original().at(path...)) {
		return stated
	}
	return GM
}

// Apply returns b with a GM's UTF-8 file laid over it. It checks the syntax,
// the settings and the limits; [Decode] checks the rest.
func (b *Book) Apply(file []byte) (*Book, error) {
	changes, err := parse(file)
	if err != nil {
		return nil, err
	}
	complete, err := b.takeHeader(changes)
	if err != nil {
		return nil, err
	}
	original, base := b.original(), b.root
	if complete {
		base = newTable("").with(original.at(systemKey)).with(original.at(formatKey))
	}
	root, err := merger{complete}.table(base, original, changes, 0)
	if err != nil {
		return nil, err
	}
	if root, err = b.withSettings(root, original.at(settingsKey)); err != nil {
		return nil, err
	}
	next := &Book{root: root, settings: b.settings, builtin: b.Builtin(), file: changes}
	if err := (&tally{book: next}).add(root, nil); err != nil {
		return nil, err
	}
	return next, nil
}

// takeHeader checks and removes the keys that are about a file itself.
func (b *Book) takeHeader(file *node) (complete bool, err error) {
	system, version := b.root.at(systemKey), b.root.at(formatKey)
	if n := file.at(systemKey); n != nil && names.Fold(n.scalar) != names.Fold(system.scalar) {
		return false, atLine(n.line, "this file is for the system %s, but this game plays %s", brief(n), brief(system))
	}
	if n := file.at(formatKey); n != nil {
		theirs, err := strconv.Atoi(n.scalar)
		if ours, _ := strconv.Atoi(version.scalar); theirs > ours {
			return false, atLine(n.line, "this file has format %d, and this version of the bot reads up to %d: update the bot", theirs, ours)
		}
		if err != nil || theirs < 1 {
			return false, atLine(n.line, "format must be %s, not %s", version.scalar, brief(n))
		}
	}
	if n := file.at(completeKey); n != nil {
		if n.kind != boolean {
			return false, atLine(n.line, "%s", mismatch(n, boolean))
		}
		complete = n.scalar == "true"
	}
	for _, id := range []string{systemKey, formatKey, completeKey} {
		delete(file.fields, id)
	}
	return complete, nil
}

// A merger lays the tables of a file over those of a book.
type merger struct {
	// complete is set if the file replaces the book.
	complete bool
}

// table returns base, which may be nil, with changes made. The built-in
// original settles the spelling of names, and which keys are tables.
func (m merger) table(base, original, changes *node, depth int) (*node, error) {
	merged := newTable(cmp.Or(original, base, changes).name)
	merged.line, merged.offset = changes.line, changes.offset
	for _, id := range base.ids() {
		merged.fields[id] = base.fields[id]
	}
	for _, id := range changes.ids() {
		change, old, model := changes.fields[id], base.field(id), original.field(id)
		var err error
		switch {
		case id == removeKey && change.kind != boolean:
			err = atLine(change.line, "%s", mismatch(change, boolean))
		case id == removeKey && change.scalar == "true", removes(change) && depth == 0 && len(change.fields) > 1:
			err = atLine(cmp.Or(change.field(removeKey), change).line, "remove = true belongs under the heading of the entry that it removes")
		case id == removeKey:
		case removes(change):
			if old == nil && model == nil && !m.complete {
				known := slices.DeleteFunc(base.keys(), func(key string) bool { return key == systemKey || key == formatKey })
				err = atLine(change.line, "nothing to remove: %s", unknown("entry", change.name, known))
			}
			delete(merged.fields, id)
		case model != nil && model.is(table) != change.is(table):
			err = atLine(change.line, "%s", mismatch(change, model.kind))
		case change.kind == table:
			merged.fields[id], err = m.table(old, model, change, depth+1)
		default:
			value := *change
			value.name = cmp.Or(model, old, change).name
			merged.fields[id] = &value
		}
		if err != nil {
			return nil, err
		}
	}
	return merged, nil
}

// removes reports whether n is a table that says remove = true.
func removes(n *node) bool {
	remove := n.field(removeKey)
	return remove.is(boolean) && remove.scalar == "true"
}
