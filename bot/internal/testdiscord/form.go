package testdiscord

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The styles of a text input.
const (
	OneLine   = 1
	Paragraph = 2
)

// checkForm takes only labels: text inputs in rows are deprecated.
func checkForm(f Form) *refusal {
	no := first(length("custom_id", f.CustomID, 1, 100), length("modal title", f.Title, 1, 45), count("inputs", len(f.Labels), 1, 5))
	ids := map[string]bool{}
	for _, label := range f.Labels {
		c := label.Component
		if label.Type != formLabel || c == nil || c.Disabled {
			return invalid("a form takes labels, each with one component that is not disabled")
		}
		no = first(no, length("label", label.Label, 1, 45), length("label description", label.Description, 0, 100),
			length("an input's own label", c.Label, 0, 0), length("custom_id", c.CustomID, 1, 100), unique("custom_id", ids, c.CustomID))
		if c.Type == selectMenu {
			no = first(no, checkSelect(*c))
			continue
		}
		no = first(no, count("input type", c.Type, textInput, textInput), count("input style", c.Style, OneLine, Paragraph),
			length("input value", c.Value, 0, 4000), length("placeholder", c.Placeholder, 0, 100), count("max_length", c.MaxLength, 0, 4000))
	}
	return no
}

// Submit answers the reply's form, with a text for each input in order. A
// menu's text is the value of an entry.
func (r Reply) Submit(texts ...string) Reply {
	u := r.to.user
	u.server.t.Helper()
	if r.Form == nil || len(texts) != len(r.Form.Labels) {
		u.server.t.Fatalf("the reply to %s is not a form of %d inputs", r.to.typed, len(texts))
	}
	labels := make([]object, len(texts))
	for i, text := range texts {
		c := r.Form.Labels[i].Component
		if !c.takes(text) {
			u.server.t.Fatalf("Discord would not let %s send %q as %s", u.Name, text, c.CustomID)
		}
		input := object{"type": c.Type, "custom_id": c.CustomID}
		if c.Type == selectMenu {
			input["values"] = slices.DeleteFunc([]string{text}, func(value string) bool { return value == "" })
		} else {
			input["value"] = text
		}
		labels[i] = object{"type": formLabel, "component": input}
	}
	return u.interact(&Interaction{kind: formSent, typed: r.Form.Title, source: r.to.source}, object{"custom_id": r.Form.CustomID, "components": labels}).Wait()
}

// takes reports whether a client would send text from an input.
func (c Component) takes(text string) bool {
	if text == "" {
		return c.Required != nil && !*c.Required
	}
	return (c.Style != OneLine || !strings.Contains(text, "\n")) && (c.MaxLength == 0 || utf8.RuneCountInString(text) <= c.MaxLength)
}
