package tribe8

// Blocks splits a paste into its characters.
func (s adapter) Blocks(paste string) []string { return s.rules.Blocks(paste) }
