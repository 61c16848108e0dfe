package system

import (
	"encoding/json"

	"fleshwound/rules/encounter"
)

// Templates is what storage needs of a system, so that no stored game depends on its reader.
type Templates interface {
	// UpgradeSheet reads a sheet that was stored in format 1, under the house rules
	// that it was stored with. It refuses only JSON that is no sheet.
	UpgradeSheet(old json.RawMessage) (encounter.Member, error)
}
