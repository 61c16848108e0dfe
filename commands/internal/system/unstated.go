package system

import (
	"encoding/json"

	"fleshwound/rules/encounter"
)

// Unstated is nothing, as the stat line has it all.
func (Defaults) Unstated(encounter.Member, Party) (json.RawMessage, error) { return nil, nil }

// Restore refuses anything that it would drop.
func (Defaults) Restore(_ encounter.Member, unstated json.RawMessage, _ Party) error {
	_, err := Unpack[struct{}](unstated)
	return err
}

// Castable has no spells.
func (Defaults) Castable(encounter.Member) []string { return nil }
