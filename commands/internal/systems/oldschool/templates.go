package oldschool

import (
	"encoding/json"

	"fleshwound/rules/encounter"
)

// UpgradeSheet reads a sheet of format 1, which is as it is now.
func (s adapter) UpgradeSheet(old json.RawMessage) (encounter.Member, error) {
	sheet := s.Blank()
	return sheet, json.Unmarshal(old, sheet)
}
