package console

import (
	"context"
	"slices"
	"strings"

	"fleshwound/bot/internal/console/slash"
	"fleshwound/commands/wire"
)

// Completions returns the lines that Tab can make of one being typed.
func (s *Session) Completions(ctx context.Context, typed string) []string {
	if label, ok := strings.CutPrefix(typed, ".press "); ok {
		return extend(".press ", startingWith(label, s.labels()), "")
	}
	if strings.HasPrefix(typed, ".") {
		return extend("", startingWith(typed, directiveNames()), " ")
	}

	line, err := slash.Parse(s.specs, typed)
	if err != nil || !strings.Contains(typed, line.Spec.Name+" ") {
		var all []string
		for _, spec := range s.specs {
			all = append(all, "/"+spec.Name)
		}
		return extend("", startingWith(typed, all), " ")
	}
	if len(line.Spec.Options) == 0 {
		return nil
	}

	// The last word may be the end of a value, or the start of an option's name.
	arg := lastArg(line, typed)
	var values, unused []string
	if arg.Value == "" || !strings.HasSuffix(typed, " ") {
		for _, suggestion := range s.suggest(ctx, line, arg) {
			values = append(values, suggestion.Value)
		}
	}
	head := typed[:strings.LastIndexByte(typed, ' ')+1]
	before, _ := slash.Parse(s.specs, head) // inside quotes there are no options to offer
	for _, option := range before.Spec.Options {
		if !slices.ContainsFunc(before.Args, func(a slash.Arg) bool { return a.Option.Name == option.Name }) {
			unused = append(unused, option.Name)
		}
	}
	return append(extend(typed[:arg.Start], values, " "), extend(head, startingWith(typed[len(head):], unused), ":")...)
}

// lastArg returns the option being typed: with none begun, the command's first.
func lastArg(line slash.Line, text string) slash.Arg {
	if len(line.Args) == 0 {
		return slash.Arg{Option: line.Spec.Options[0], Start: len(text)}
	}
	return line.Args[len(line.Args)-1]
}

// suggest offers what Discord would for an option.
func (s *Session) suggest(ctx context.Context, line slash.Line, arg slash.Arg) (suggestions []wire.Suggestion) {
	if arg.Option.Completes {
		return s.service.Complete(ctx, s.request(line), arg.Option.Name)
	}
	choices := arg.Option.Choices
	if arg.Option.Kind == wire.BooleanOption {
		choices = []string{"true", "false"}
	}
	for _, choice := range startingWith(arg.Value, choices) {
		suggestions = append(suggestions, wire.Suggestion{Label: choice, Value: choice})
	}
	return suggestions
}

func startingWith(prefix string, words []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(prefix))
	})
}

func extend(head string, words []string, tail string) (lines []string) {
	for _, word := range words {
		lines = append(lines, head+word+tail)
	}
	return lines
}
