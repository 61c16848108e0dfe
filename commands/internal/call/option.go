package call

// Limits on what is typed, in characters.
const (
	MaxName     = 64
	MaxStatLine = 2000
	MaxDice     = 500
	// MaxSuggestion is Discord's limit on a suggestion's label and value.
	MaxSuggestion = 100
	// maxTyped is the most that Discord lets anyone type in an option.
	maxTyped = 6000
)

// MaxModifier bounds every modifier, far past any that a game has use for.
const MaxModifier = 1000

// MaxFileSize is the largest file that a command reads or sends, in bytes.
const MaxFileSize = 8 << 20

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

// An Option declares one of a command's options.
type Option struct {
	Name, Summary string
	Kind          Kind
	// Choices, if any, are the only values of a text option.
	Choices []string
	// Min and Max bound an integer. Max is also a text's greatest length.
	Min, Max          int
	Mandatory, GMOnly bool
	Suggest           func(c *Call, typed string) []Suggestion
	// System is the only system that has the option, if only one does.
	System string
	// Unlisted marks an option that only controls can give.
	Unlisted bool

	// Repeated marks an option of /attack that Again gives again.
	Repeated bool

	// namesSystem marks an option whose choices are the systems.
	namesSystem bool
	// secret says when players must not see the value.
	secret func(*Call) bool
}

// OfKind declares an option that has no bounds.
func OfKind(kind Kind, name, summary string) Option {
	return Option{Name: name, Summary: summary, Kind: kind}
}

// Text declares an option that takes any text.
func Text(name, summary string) Option { return OfKind(TextOption, name, summary).UpTo(maxTyped) }

// Choice declares an option that takes one of some words.
func Choice(name, summary string, choices ...string) Option {
	o := Text(name, summary)
	o.Choices = choices
	return o
}

// Number declares an option that takes a whole number.
func Number(name, summary string, lowest, highest int) Option {
	return Option{Name: name, Summary: summary, Kind: IntegerOption, Min: lowest, Max: highest}
}

// Modifier declares an option that takes a bonus or a penalty.
func Modifier(name, summary string) Option { return Number(name, summary, -MaxModifier, MaxModifier) }

// Flag declares an option that is true or false.
func Flag(name, summary string) Option { return OfKind(BooleanOption, name, summary) }

// Required makes the option one that must be given.
func (o Option) Required() Option { o.Mandatory = true; return o }

// ForGM keeps the option for GMs.
func (o Option) ForGM() Option { o.GMOnly = true; return o }

// ForTaps keeps the option for controls.
func (o Option) ForTaps() Option { o.Unlisted = true; return o }

// Repeats has Again repeat the option.
func (o Option) Repeats() Option { o.Repeated = true; return o }

// UpTo limits the length of a text.
func (o Option) UpTo(characters int) Option { o.Max = characters; return o }

// From gives the option suggestions.
func (o Option) From(suggest func(c *Call, typed string) []Suggestion) Option {
	o.Suggest = suggest
	return o
}
