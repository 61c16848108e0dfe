package game

import "encoding/json"

// UpgradeRules stores afresh the house rules of an earlier format, if there is
// anything to say of how they were read, and returns that. It is no step to undo.
func (t *Tx) UpgradeRules() (notices []string) {
	book, k := t.System().Book(), key{kind: kindRules}
	if notices = book.Upgrade(); notices == nil {
		return nil
	}
	if _, replaced := t.written[k]; !replaced { // or else it goes back with the import that brought it
		t.settled[k] = true
	}
	var data json.RawMessage
	if changes := book.Changes(); changes != nil {
		data, _ = json.Marshal(string(changes)) // any string can be
	}
	t.overwrite(k, data)
	return notices
}
