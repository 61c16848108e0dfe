package call

import "fleshwound/commands/wire"

// File declares an attachment, which may hold anything.
func File(summary string) Option { return OfKind(wire.FileOption, "file", summary).Required().Secret() }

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
