package call

// Who declares the option that names who acts.
func Who(summary string) Option { return Text("who", summary).From(SuggestActors) }

// Target declares the option that names whom an attack is aimed at.
func Target() Option {
	return Text("target", "Whom; by default the declared target, the last one, or the only enemy").From(SuggestTargets)
}

// Weapon declares the option that names a weapon.
func Weapon() Option {
	return Text("weapon", "With what; by default the last one used").From(SuggestFrom("weapon"))
}

// File declares an attachment, which may hold anything.
func File(summary string) Option { return OfKind(FileOption, "file", summary).Required().Secret() }

// WhichSystem declares the option that names a system. In the command's
// example, SYSTEM stands for the first.
func WhichSystem(summary string) Option {
	o := Text("system", summary)
	o.namesSystem = true
	return o
}

// Sure declares the option with which [Call.Confirm] repeats a command.
func Sure() Option { return Flag("sure", "The question was answered").ForTaps() }

// SecretRoll declares the option that sends a result by direct message.
func SecretRoll() Option {
	return Choice("secret", "Who gets the result by DM: me, gm (you and the GMs) or blind (only the GMs)", string(Me), string(GMToo), string(Blind))
}
