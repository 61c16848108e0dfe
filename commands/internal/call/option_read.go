package call

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/names"
)

// ReadOptions checks what was typed against a command's declaration. An empty
// value counts as none.
func (cmd *Command) ReadOptions(r Origin, given system.Options) (system.Options, error) {
	read := system.Options{}
	for _, o := range cmd.Options {
		typed := strings.TrimSpace(strings.ToValidUTF8(given[o.Name], ""))
		switch {
		case o.Unlisted && r.Control == "":
		case o.Mandatory && (o.Kind == UserOption || o.Kind == ChannelOption) && r.Control != "":
			return nil, system.ErrStale // no control has one, so none was checked by Discord
		case typed != "":
			value, err := o.read(typed)
			if err != nil {
				return nil, err
			}
			read[o.Name] = value
		case o.Mandatory:
			return nil, fmt.Errorf("/%s needs its %s, as in %s", cmd.Name, o.Name, cmd.Example)
		}
	}
	for name, typed := range given {
		if o, known := cmd.Option(name); typed != "" && (!known || o.Unlisted && r.Control == "") {
			return nil, fmt.Errorf("/%s has no option called %s", cmd.Name, name)
		}
	}
	if len(r.File) > MaxFileSize {
		return nil, fmt.Errorf("a file can be at most %d MiB", MaxFileSize>>20)
	}
	return read, nil
}

// read checks a typed value, and returns it in the form that handlers expect.
func (o Option) read(typed string) (string, error) {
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
