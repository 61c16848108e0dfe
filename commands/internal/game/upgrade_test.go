package game

import (
	"bytes"
	"strings"
	"testing"
)

// renaming is a later release's step: it renames a field of one kind of record.
func renaming(only Kind, from, to string) upgrade {
	return func(family Kind, data []byte) ([]byte, error) {
		if family != only {
			return data, nil
		}
		return bytes.ReplaceAll(data, []byte(from), []byte(to)), nil
	}
}

func TestUpgradeGoesByKindAndReachesIntoUndoSteps(t *testing.T) {
	steps := []upgrade{renaming(kindCharacter, `"hp"`, `"health"`), renaming(kindCharacter, `"health"`, `"life"`)}
	const step = `{"command":"damage","records":{"character/1":{"hp":3},"character/2":null,"saved/orc":{"hp":4}}}`
	for _, test := range []struct {
		family     Kind
		format     int
		data, want string
	}{
		{kindCharacter, 1, `{"hp":3}`, `{"life":3}`},
		{kindCharacter, 2, `{"hp":3,"health":4}`, `{"hp":3,"life":4}`},
		{kindCharacter, 3, `{"health":4}`, `{"health":4}`},
		{kindSaved, 1, `{"hp":4}`, `{"hp":4}`},
		{kindUndo, 1, step, strings.Replace(step, `"hp":3`, `"life":3`, 1)},
		{kindUndo, 3, step, step},
	} {
		if got, err := upgradeBy(steps, test.family, test.format, []byte(test.data)); err != nil || string(got) != test.want {
			t.Errorf("%s in format %d = %s, %v; want %s", test.family, test.format, got, err, test.want)
		}
	}
}

func TestThisReleaseReadsEveryFormatUpToItsOwn(t *testing.T) {
	for format := range Format + 2 {
		_, err := Upgrade(kindClock, format, []byte("60"))
		if known := format >= 1 && format <= Format; known != (err == nil) {
			t.Errorf("format %d: %v", format, err)
		}
	}
}
