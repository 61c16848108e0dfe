package commands

import (
	"context"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/wire"
)

// After a paste or a change of channel, Discord sends a suggestion's label in
// the place of its value. So whatever could be a label is looked up among the
// option's own suggestions, before any handler reads it.

// maxLabelCuts bounds the lookups for one option.
const maxLabelCuts = 6

// labelOf returns a suggestion's label as it is shown. One that would not be
// looked up gives way to its value.
func labelOf(one wire.Suggestion) string {
	if label := strings.TrimSpace(card.Shorten(one.Label, call.MaxSuggestion)); labelCuts(label) != nil {
		return label
	}
	return one.Value
}

// labelCuts returns what may have been typed to be offered a label: nothing, or
// the label up to one of its marks. Text with no mark or no space, as most names
// and dice are, is no label, and costs no lookup.
func labelCuts(text string) (cuts []string) {
	if !strings.Contains(text, " ") || utf8.RuneCountInString(text) > call.MaxSuggestion {
		return nil
	}
	for at, r := range text {
		if (unicode.IsPunct(r) || unicode.IsSymbol(r)) && len(cuts) < maxLabelCuts {
			cuts = append(cuts, text[:at])
		}
	}
	if cuts == nil {
		return nil
	}
	return append(cuts, "")
}

// unlabeled returns a request with values in the place of labels, in every
// option but the one being typed. An option's suggestions may depend on those
// declared before it.
func (s *Service) unlabeled(ctx context.Context, r wire.Request, typing string) wire.Request {
	cmd := s.env.Table.Find(r.Command)
	if cmd == nil || r.Control != "" {
		return r
	}
	for _, o := range cmd.Options {
		if o.Suggest == nil || o.Name == typing {
			continue
		}
		if value, ok := s.valueOf(ctx, r, o.Name); ok {
			r.Options = maps.Clone(r.Options)
			r.Options[o.Name] = value
		}
	}
	return r
}

// valueOf returns the value of the one suggestion whose label an option holds.
func (s *Service) valueOf(ctx context.Context, r wire.Request, option string) (value string, ok bool) {
	label := strings.TrimSpace(r.Options[option])
	for _, cut := range labelCuts(label) {
		r.Options = maps.Clone(r.Options)
		r.Options[option] = cut
		found, _ := s.complete(ctx, r, option) // the command will meet the same fault, and report it
		for _, one := range found {
			switch {
			case one.Value == label:
				return "", false
			case labelOf(one) != label:
			case ok && one.Value != value:
				return "", false
			default:
				value, ok = one.Value, true
			}
		}
		if ok {
			break
		}
	}
	return value, ok
}
