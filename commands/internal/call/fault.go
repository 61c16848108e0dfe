package call

// A Fault is an error that is the bot's doing. Every other error is a refusal,
// whose words are for the caller.
type Fault struct {
	// Apology is all that the caller is told.
	Apology string
	Cause   error
}

func (f *Fault) Error() string { return f.Apology }

func (f *Fault) Unwrap() error { return f.Cause }

// ReadFault is the fault of a game that cannot be read.
func ReadFault(cause error) error {
	return &Fault{"this game could not be read from the bot's database, so nothing changed; try again, and tell whoever hosts the bot if it goes on", cause}
}

// SaveFault is the fault of a change that cannot be stored.
func SaveFault(cause error) error {
	return &Fault{"that could not be saved, so nothing changed; try again, and tell whoever hosts the bot if it goes on", cause}
}
