package embeds

import (
	"regexp"
	"strings"

	"fleshwound/commands/card"
)

// Links has the ID of each top-level command, by name. It may be nil.
type Links map[string]string

// Escapes and code are matched too, so that what people typed is passed over.
var commandMention = regexp.MustCompile("\\\\.|`[^`]*`|</[a-z -]+:0>")

// resolve makes each [card.Command] in t a link, or code if its ID is unknown.
func (l Links) resolve(t card.Text) string {
	if !strings.Contains(string(t), ":0>") {
		return string(t)
	}
	return commandMention.ReplaceAllStringFunc(string(t), func(match string) string {
		name, isMention := strings.CutPrefix(strings.TrimSuffix(match, ":0>"), "</")
		if !isMention {
			return match
		}
		if top, _, _ := strings.Cut(name, " "); l[top] != "" {
			return "</" + name + ":" + l[top] + ">"
		}
		return "`/" + name + "`"
	})
}

// unlinked shows commands as code, since only content is sure to render a link.
func unlinked(t card.Text) string { return Links(nil).resolve(t) }
