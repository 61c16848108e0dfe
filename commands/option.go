package commands

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/names"
)

// Limits on what is typed, in characters.
const (
	maxName     = 64
	maxStatLine = 2000
	maxDice     = 500
	// maxTyped is the most that Discord lets anyone type in an option.
	maxTyped = 6000
)

// maxModifier bounds every modifier, far past any that a game has use for.
const maxModifier = 1000

// An option is an [Option] with what the handlers need to know of it.
type option struct {
	Option
	suggest func(c *call, typed string) []Suggestion
	// system is the only system that has the option, if only one does.
	system string
	// secret marks an option whose value players must not see.
	secret bool
	// unlisted marks an option that only controls can give.
	unlisted bool
}

func text(name, summary string) option {
	return option{Option: Option{Name: name, Summary: summary, Kind: TextOption, Max: maxTyped}}
}

func choice(name, summary string, choices ...string) option {
	o := text(name, summary)
	o.Choices = choices
	return o
}

func number(name, summary string, lowest, highest int) option {
	return option{Option: Option{Name: name, Summary: summary, Kind: IntegerOption, Min: lowest, Max: highest}}
}

func modifier(name, summary string) option { return number(name, summary, -maxModifier, maxModifier) }

func flag(name, summary string) option { return ofKind(BooleanOption, name, summary) }

func ofKind(kind Kind, name, summary string) option {
	return option{Option: Option{Name: name, Summary: summary, Kind: kind}}
}

func (o option) required() option           { o.Required = true; return o }
func (o option) forGM() option              { o.GM = true; return o }
func (o option) hush() option               { o.secret = true; return o }
func (o option) forTaps() option            { o.unlisted = true; return o }
func (o option) only(ruleset string) option { o.system = ruleset; return o }
func (o option) upTo(characters int) option { o.Max = characters; return o }

func (o option) from(suggest func(c *call, typed string) []Suggestion) option {
	o.suggest, o.Completes = suggest, true
	return o
}

// read checks a typed value, and returns it in the form that handlers expect.
func (o option) read(typed string) (string, error) {
	switch {
	case o.Kind == IntegerOption:
		n, err := strconv.Atoi(strings.ReplaceAll(typed, "−", "-"))
		if err != nil || n < o.Min || n > o.Max {
			return "", fmt.Errorf("the option %s takes a whole number from %d to %d", o.Name, o.Min, o.Max)
		}
		return strconv.Itoa(n), nil
	case o.Kind == BooleanOption:
		switch strings.ToLower(typed) {
		case "true", "yes", "on":
			return "true", nil
		case "false", "no", "off":
			return "false", nil
		}
		return "", fmt.Errorf("the option %s takes true or false", o.Name)
	case o.Choices != nil:
		at, err := names.Match(o.Name, typed, o.Choices)
		return o.Choices[at], err
	case o.Kind == TextOption && utf8.RuneCountInString(typed) > o.Max:
		return "", fmt.Errorf("the option %s can be at most %s characters", o.Name, narration.Thousands(o.Max))
	}
	return typed, nil
}

// values are a call's options, checked.
type values map[string]string

// readOptions checks what was typed against a command's declaration. An empty
// value counts as none.
func (cmd *command) readOptions(r Request) (values, error) {
	read := values{}
	for _, o := range cmd.options {
		typed := strings.TrimSpace(strings.ToValidUTF8(r.Options[o.Name], ""))
		switch {
		case o.unlisted && r.Control == "":
		case o.Required && (o.Kind == UserOption || o.Kind == ChannelOption) && r.Control != "":
			return nil, system.ErrStale // no control has one, so none was checked by Discord
		case typed != "":
			value, err := o.read(typed)
			if err != nil {
				return nil, err
			}
			read[o.Name] = value
		case o.Required:
			return nil, fmt.Errorf("/%s needs its %s, as in %s", cmd.name, o.Name, cmd.example)
		}
	}
	for name, typed := range r.Options {
		if o, known := cmd.option(name); typed != "" && (!known || o.unlisted && r.Control == "") {
			return nil, fmt.Errorf("/%s has no option called %s", cmd.name, name)
		}
	}
	if len(r.File) > MaxFileSize {
		return nil, fmt.Errorf("a file can be at most %d MiB", MaxFileSize>>20)
	}
	return read, nil
}

func (cmd *command) option(name string) (option, bool) {
	for _, o := range cmd.options {
		if o.Name == name {
			return o, true
		}
	}
	return option{}, false
}

func (v values) has(name string) bool  { return v[name] != "" }
func (v values) flag(name string) bool { return v[name] == "true" }

// number returns an integer option, or 0 if it was not given.
func (v values) number(name string) int {
	n, _ := strconv.Atoi(v[name])
	return n
}

// optional returns an integer option, or nil if it was not given.
func (v values) optional(name string) *int {
	if !v.has(name) {
		return nil
	}
	return new(v.number(name))
}
