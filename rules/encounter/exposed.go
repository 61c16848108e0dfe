package encounter

// Exposed reports whether a blast that names a group can catch someone: those
// who have fallen or fled are out of it, but not those asleep.
func Exposed(m Member) bool {
	asleep := m.Self().Has(Helpless) && m.Status() == Unconscious
	return (m.Status() <= Stunned || asleep) && !m.Self().Has(Fled)
}
