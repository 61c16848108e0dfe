package wire

// A Spec declares a command. It drives Discord's registration, the console,
// /help and the command reference.
type Spec struct {
	// Name is the whole name without its slash, such as "game gm add".
	Name    string
	Summary string
	// Example is a use of the command, as the console reads it.
	Example string
	// Options has the required ones first.
	Options []Option
	// GM marks a command for GMs only.
	GM bool
	// InDMs marks a command that also works in a direct message.
	InDMs bool
}

// An Option declares one of a command's options.
type Option struct {
	Name     string
	Summary  string
	Kind     Kind
	Required bool
	// GM marks an option for GMs only.
	GM bool
	// Choices, if any, are the only values of a text option.
	Choices []string
	// Completes marks a text option that has suggestions.
	Completes bool
	// Min and Max bound an integer option. Max is also a text option's
	// greatest length.
	Min, Max int
}

// A Kind is the type of an option's value.
type Kind int

// The kinds of option.
const (
	TextOption Kind = iota
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	FileOption
)
