package tribe8

import "cmp"

// A Template is a sheet as it was read, from which any number of foes can be
// made. It is stored as its JSON.
type Template struct {
	Sheet Character `json:"sheet"`
	// Count is the number that stood before the name, or 0.
	Count int `json:"count,omitempty"`
}

// Make returns count characters or, if that is 0, as many as the template
// states. Each has the sheet's name with no number, and no ID.
func (t *Template) Make(count int) []*Character {
	made := make([]*Character, cmp.Or(count, t.Count, 1))
	for i := range made {
		made[i] = t.Sheet.Clone()
	}
	return made
}
