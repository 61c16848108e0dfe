package oldschool

// power reads an item that gives or takes away a power, a spell or a tag, and
// reports whether it was one. It sees each whole item, label and all.
func (p *reader) power(string) (known bool, err error) { return false, nil }
