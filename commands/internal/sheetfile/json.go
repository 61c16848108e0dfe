package sheetfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// readJSON reads a list whose entries are stat lines, or objects whose keys
// are what a table's headings would be. The list may be wrapped in an object.
func readJSON(text string, add func(Row) error) error {
	var whole json.RawMessage
	if err := json.Unmarshal([]byte(text), &whole); err != nil {
		return JSONError(text, err)
	}
	var wrapper struct {
		Characters, Foes []json.RawMessage
	}
	var entries []json.RawMessage
	if json.Unmarshal(whole, &entries) != nil {
		if json.Unmarshal(whole, &wrapper) != nil || wrapper.Characters == nil && wrapper.Foes == nil {
			wrapper.Characters = []json.RawMessage{whole}
		}
		entries = slices.Concat(wrapper.Characters, wrapper.Foes)
	}
	for i, entry := range entries {
		row, err := jsonRow(fmt.Sprintf("entry %d", i+1), entry)
		if err == nil {
			err = add(row)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func jsonRow(where string, entry json.RawMessage) (Row, error) {
	var line string
	if json.Unmarshal(entry, &line) == nil {
		return Row{Where: where, Line: line}, nil
	}
	var object map[string]json.RawMessage
	if json.Unmarshal(entry, &object) != nil {
		return Row{}, fmt.Errorf("%s: it must be a stat line, or an object with a name and stats", where)
	}
	var cells []cell
	for _, key := range slices.Sorted(maps.Keys(object)) {
		var text string
		var list []string
		switch value := object[key]; {
		case json.Unmarshal(value, &text) == nil:
		case json.Unmarshal(value, &list) == nil:
			text = strings.Join(list, ", ")
		case value[0] == '{', value[0] == '[':
			return Row{}, fmt.Errorf("%s: %s must be text, a number or a list of texts", where, key)
		default:
			text = string(value)
		}
		cells = append(cells, cell{key, guard(text)})
	}
	return rowOf(where, cells)
}

// JSONError says in plain words where a text stops being the JSON expected.
func JSONError(text string, err error) error {
	offset := int64(len(text))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = mismatch.Offset
	}
	return fmt.Errorf("line %d: that is not the JSON expected; look for a stray comma, quotation mark or bracket", strings.Count(text[:offset], "\n")+1)
}
