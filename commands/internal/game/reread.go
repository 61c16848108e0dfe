package game

// Reread has every sheet's words read under the rules as they now are.
func (t *Tx) Reread() {
	rules := t.System()
	for _, m := range t.Everyone() {
		rules.Reread(m)
	}
}
