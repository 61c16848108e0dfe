// Package slash reads a slash command as Discord copies it:
//
//	/attack who:Goblin 2 target:Brom
//
// A value runs to the next option name of that command, or is quoted. The
// first option's name may be left out.
package slash

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/wire"
	"fleshwound/rules/names"
)

// A Line is a command and the options typed for it, in order.
type Line struct {
	Spec wire.Spec
	Args []Arg
}

// An Arg is an option and its value, without quotes. The value may be empty.
type Arg struct {
	Option wire.Option
	Value  string
	// Start is the offset in the line at which the value, or its quote, begins.
	Start int
}

// Options returns the values by option name, as a request holds them.
func (l Line) Options() map[string]string {
	options := make(map[string]string, len(l.Args))
	for _, arg := range l.Args {
		if arg.Value != "" {
			options[arg.Option.Name] = arg.Value
		}
	}
	return options
}

// Parse reads one of the commands that specs declares. It checks the line's
// shape alone: judging the values is the command's job.
func Parse(specs []wire.Spec, text string) (Line, error) {
	p := parser{text: text}
	if err := p.command(specs); err != nil {
		return Line{}, err
	}
	for p.pos = p.skipSpace(p.pos); p.pos < len(text); p.pos = p.skipSpace(p.pos) {
		if err := p.arg(); err != nil {
			return Line{}, err
		}
	}
	return p.line, nil
}

type parser struct {
	text string
	pos  int
	line Line
}

// command = "/" word { word }
func (p *parser) command(specs []wire.Spec) error {
	p.pos = p.skipSpace(0)
	if !strings.HasPrefix(p.text[p.pos:], "/") {
		return errors.New("a command starts with a slash, as in /roll 2d6: /help lists them")
	}
	p.pos++

	for group := ""; ; {
		start := p.skipSpace(p.pos)
		p.pos = p.skipWord(start)
		word := strings.ToLower(p.text[start:p.pos])
		if i := slices.IndexFunc(specs, func(s wire.Spec) bool { return s.Name == group+word }); i >= 0 {
			p.line.Spec = specs[i]
			return nil
		}
		if words := nextWords(specs, group); !slices.Contains(words, word) {
			return unknownCommand(group, word, words)
		}
		group += word + " "
	}
}

// nextWords lists the words that can follow group, which ends in a space or is empty.
func nextWords(specs []wire.Spec, group string) (words []string) {
	for _, spec := range specs {
		rest, inGroup := strings.CutPrefix(spec.Name, group)
		if word, _, _ := strings.Cut(rest, " "); inGroup && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

func unknownCommand(group, typed string, words []string) error {
	if near, ok := names.Nearest(typed, words); ok && typed != "" {
		return fmt.Errorf("there is no such command; did you mean /%s%s?", group, near)
	}
	if group != "" {
		return fmt.Errorf("follow /%swith %s", group, names.List(words, "or"))
	}
	return errors.New("there is no such command: /help lists them")
}

// arg = [ name ":" ] value
func (p *parser) arg() error {
	spec := p.line.Spec
	if len(spec.Options) == 0 {
		return fmt.Errorf("/%s takes no options", spec.Name)
	}
	option, named := p.nameAt(p.pos)
	if named {
		p.pos += len(option.Name) + len(":")
	} else {
		option = spec.Options[0] // any later value ends at a name
	}
	if slices.ContainsFunc(p.line.Args, func(a Arg) bool { return a.Option.Name == option.Name }) {
		return fmt.Errorf("%s is given twice: if a value holds %q, put that value in quotes", option.Name, option.Name+":")
	}

	start := p.skipSpace(p.pos)
	value, err := p.value(start)
	p.line.Args = append(p.line.Args, Arg{Option: option, Value: value, Start: start})
	return err
}

// value = quote text quote | { word }
//
// Quotes count only around a whole value: `"Lucky" Jim` keeps its own.
func (p *parser) value(start int) (string, error) {
	opener, size := utf8.DecodeRuneInString(p.text[start:])
	if closer := closingQuote(opener); closer != "" {
		inside, rest, closed := strings.Cut(p.text[start+size:], closer)
		if end := len(p.text) - len(rest); closed && p.endsValue(end) {
			p.pos = end
			return inside, nil
		}
		if !closed && opener != '\'' { // which may be an apostrophe
			return "", fmt.Errorf("a quote is left open: close it with %s", closer)
		}
	}
	for !p.endsValue(p.pos) {
		p.pos = p.skipWord(p.skipSpace(p.pos))
	}
	return p.text[start:max(start, p.pos)], nil
}

func closingQuote(opener rune) string {
	switch opener {
	case '"', '\'':
		return string(opener)
	case '“':
		return "”"
	}
	return ""
}

// endsValue reports whether pos is followed by nothing, or by a space and a name.
func (p *parser) endsValue(pos int) bool {
	next := p.skipSpace(pos)
	_, named := p.nameAt(next)
	return next == len(p.text) || named && next > pos
}

// nameAt returns the option whose name and colon stand at pos. With capitals
// and a space after it, as in "Party: AC 5", the word is part of a stat line.
func (p *parser) nameAt(pos int) (wire.Option, bool) {
	name, attached, hasColon := strings.Cut(p.text[pos:p.skipWord(pos)], ":")
	for _, option := range p.line.Spec.Options {
		recased := attached != "" && len(name) == len(option.Name) && strings.EqualFold(name, option.Name)
		if hasColon && (name == option.Name || recased) {
			return option, true
		}
	}
	return wire.Option{}, false
}

func (p *parser) skipSpace(pos int) int {
	return len(p.text) - len(strings.TrimLeftFunc(p.text[pos:], unicode.IsSpace))
}

func (p *parser) skipWord(pos int) int {
	if n := strings.IndexFunc(p.text[pos:], unicode.IsSpace); n >= 0 {
		return pos + n
	}
	return len(p.text)
}
