package game

import (
	"encoding/json"
	"fmt"
)

// Format is the version of everything that this package stores. A change to
// what a record means raises it, and adds a step to [upgrades].
const Format = 1

// An upgrade turns one record, or one entry of a journal, into the next
// format's. It returns the kinds that did not change as they are.
type upgrade func(family Kind, data []byte) ([]byte, error)

// upgrades lists the steps from format 1 to [Format], in order.
func upgrades() []upgrade { return nil }

// Upgrade returns data stored in an earlier format as this release reads it.
func Upgrade(family Kind, format int, data []byte) ([]byte, error) {
	return upgradeBy(upgrades(), family, format, data)
}

func upgradeBy(steps []upgrade, family Kind, format int, data []byte) (_ []byte, err error) {
	if err := checkFormat(format, len(steps)+1); err != nil {
		return nil, err
	}
	for _, step := range steps[format-1:] {
		if family == kindUndo {
			data, err = upgradeUndoRecords(step, data)
		}
		if err == nil {
			data, err = step(family, data)
		}
		if err != nil {
			return nil, err
		}
	}
	return data, nil
}

func checkFormat(format, newest int) error {
	if format < 1 || format > newest {
		return fmt.Errorf("it is stored in format %d, and this release reads up to format %d", format, newest)
	}
	return nil
}

// upgradeUndoRecords upgrades the records that a [Step] holds, which an undo
// puts back among the game's own.
func upgradeUndoRecords(step upgrade, data []byte) ([]byte, error) {
	var undo, held map[string]json.RawMessage
	err := json.Unmarshal(data, &undo)
	if err == nil {
		err = json.Unmarshal(undo["records"], &held)
	}
	if err != nil {
		return nil, err
	}
	for name, old := range held {
		if string(old) == "null" {
			continue
		}
		if held[name], err = step(parseKey(name).kind, old); err != nil {
			return nil, err
		}
	}
	if undo["records"], err = json.Marshal(held); err != nil {
		return nil, err
	}
	return json.Marshal(undo)
}
