package sheetfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// An object keeps its values undecoded, so that those never read cost nothing more.
type object map[string]json.RawMessage

// keys are sorted, so that their order in the file changes nothing.
func (o object) keys() []string { return slices.Sorted(maps.Keys(o)) }

// get finds the first of some keys, however it is spelled.
func (o object) get(keys ...string) json.RawMessage {
	for _, want := range keys {
		if value, ok := o[want]; ok {
			return value
		}
		for _, key := range o.keys() {
			if len(key) <= maxHeading && keyOf(key) == want {
				return o[key]
			}
		}
	}
	return nil
}

// objectOf returns nil for any other value, or for an object of too many keys.
func objectOf(value json.RawMessage) (o object) {
	if !startsWith(value, '{') || json.Unmarshal(value, &o) != nil || len(o) > maxFields {
		return nil
	}
	return o
}

func listOf(value json.RawMessage) (list []json.RawMessage) {
	if startsWith(value, '[') {
		_ = json.Unmarshal(value, &list) // the whole file is known to be JSON
	}
	return list
}

// textOf returns a text, a number or a truth as it would be typed, and any
// other value as nothing.
func textOf(value json.RawMessage) (text string) {
	if startsWith(value, '"') {
		_ = json.Unmarshal(value, &text)
	} else if !nested(value) && string(value) != "null" {
		text = string(value)
	}
	return text
}

func startsWith(value json.RawMessage, first byte) bool { return len(value) > 0 && value[0] == first }

func nested(value json.RawMessage) bool { return startsWith(value, '{') || startsWith(value, '[') }

// json reads entries that are stat lines, or objects whose keys are what a
// table's headings would be. They may be in a list, or follow one another.
func (r *reader) json(text string) error {
	if err := BoundJSON(text); err != nil {
		return err
	}
	r.exported = strings.HasPrefix(text, exportedJSON)
	decoder := json.NewDecoder(strings.NewReader(text))
	// Any list that is not empty adds a row, so this bounds the empty ones.
	for range maxLines {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return JSONError(text, err)
		}
		if err := r.entries(document, 0); err != nil {
			return err
		}
	}
	return errLines
}

// entries reads a list, an entry, or an object that holds either.
func (r *reader) entries(value json.RawMessage, depth int) error {
	if startsWith(value, '[') {
		for _, entry := range listOf(value) {
			if err := r.entry(entry, ""); err != nil {
				return err
			}
		}
		return nil
	}
	var outer object
	if depth > 1 || !startsWith(value, '{') || json.Unmarshal(value, &outer) != nil {
		return r.entry(value, "")
	}
	if textOf(outer["kind"]) == "fleshwound game" {
		return errors.New("that file is a whole game: its GM brings it in with /game import")
	}
	keys := outer.keys()
	isEntry := slices.ContainsFunc(keys, func(key string) bool { return columnOf(key).field != unknown })
	holders := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !holdsEntries(key, outer[key], isEntry) })
	for _, key := range holders {
		if err := r.entries(outer[key], depth+1); err != nil {
			return err
		}
	}
	switch {
	case len(holders) > 0:
		return nil
	case isEntry, len(keys) == 0, slices.ContainsFunc(keys, func(key string) bool { return !startsWith(outer[key], '{') }):
		return r.entry(value, "")
	}
	for _, key := range keys { // {"Goblin": {"ac": 6}}
		if err := r.entry(outer[key], key); err != nil {
			return err
		}
	}
	return nil
}

// holdsEntries reports whether a key wraps the list. Beside a name, only a few can.
func holdsEntries(key string, value json.RawMessage, besideFields bool) bool {
	switch strings.ToLower(key) {
	case "characters", "foes", "monsters", "creatures", "bestiary", "actors", "npcs":
		return nested(value)
	case "party", "data", "results", "entries", "rows":
		return !besideFields && nested(value)
	}
	return false
}

// entry reads one entry, which goes by the name called if it has none.
func (r *reader) entry(value json.RawMessage, called string) error {
	where := fmt.Sprintf("entry %d", len(r.rows)+1)
	if startsWith(value, '"') {
		return r.add(where, r.lineRow(textOf(value)), nil)
	}
	if !startsWith(value, '{') {
		return fmt.Errorf("%s: it must be a stat line, or an object with a name and stats, and it is %s", where, kindOf(value))
	}
	entry := objectOf(value)
	if entry == nil {
		return fmt.Errorf("%s: %w", where, errFields)
	}
	var found fields
	if unstated, ok := entry[unstatedKey]; ok {
		found.cells = append(found.cells, cell{column{heading: unstatedKey}, string(unstated)})
		delete(entry, unstatedKey)
	}
	var err error
	if sheet := foundrySheet(entry); sheet != nil {
		err = found.foundry(entry, sheet)
	} else {
		err = found.object(entry, 0)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", where, err)
	}
	if !slices.ContainsFunc(found.cells, func(c cell) bool { return c.field == name }) {
		found.put(name, called)
	}
	row, err := r.rowOf(found.cells)
	row.Unread = append(row.Unread, found.unread...)
	return r.add(where, row, err)
}

func kindOf(value json.RawMessage) string {
	return cmp.Or(map[byte]string{'{': "an object", '[': "a list", '"': "text", 'n': "null", 't': "true", 'f': "false"}[value[0]], "a number")
}
