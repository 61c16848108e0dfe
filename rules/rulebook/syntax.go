package rulebook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// syntaxError says what is wrong with the line at which the parser stopped,
// given the offset up to which all was well.
func (r *reader) syntaxError(err error, read int) error {
	var fault *unstable.ParserError
	if !errors.As(err, &fault) {
		return r.errorf("%w", err)
	}
	// The highlight is a slice of the source, and so ends its capacity alike.
	stop := min(len(r.source), max(read, cap(r.source)-cap(fault.Highlight)))
	start := bytes.LastIndexByte(r.source[:stop], '\n') + 1
	rest, _, _ := bytes.Cut(r.source[stop:], []byte("\n"))
	line := r.source[start : stop+len(rest)]
	if stop == len(r.source) || strings.Contains(fault.Message, "incomplete") || strings.Contains(fault.Message, "terminated") {
		// Something was never closed: the line to mend is where it opened.
		start = read
		for line = range bytes.Lines(r.source[read:]) {
			if written := bytes.TrimSpace(line); len(written) > 0 && written[0] != '#' {
				break
			}
			start += len(line)
		}
	}
	number := bytes.Count(r.source[:start], []byte("\n")) + 1
	return atLine(number, "%s", explain(string(line), string(rest), fault.Message))
}

// explain puts a syntax error in plain words, given its line, the rest of that
// line from where the parser stopped, and the parser's message.
func explain(line, rest, message string) string {
	const (
		curly    = "“”„‘’«»"
		badValue = `the value cannot be read: text and dice go in quotes ("1d6"), true and false in lower case, and each key on its own line`
	)
	says := func(words string) bool { return strings.Contains(message, words) }
	line = strings.TrimSpace(line)
	_, value, hasValue := strings.Cut(line, "=")
	value = strings.TrimSpace(value)
	next, _ := utf8.DecodeRuneInString(cmp.Or(rest, " "))
	switch {
	case !utf8.ValidString(line), strings.ContainsRune(line, 0):
		return "this is not UTF-8 text: save the file as plain text, in UTF-8"
	case strings.ContainsRune(curly, next), strings.ContainsAny(line, "“”") && strings.Count(line, `"`)%2 == 1:
		return `a word processor has made the quotes curly: retype them as straight ones (")`
	case strings.ContainsRune("−–—", next):
		return "a word processor has made a dash of the minus sign: retype it as -"
	case next == '\u00a0':
		return "there is a no-break space here: retype it as an ordinary one"
	case says("nest"):
		return fmt.Sprintf("tables and lists can be at most %d deep", maxDepth)
	case says("escape"), says(`\`):
		return `a backslash in text must be doubled: \\`
	case says("control"), says("carriage"):
		return "there is an invisible control character here: retype the line"
	case says("must be quoted"):
		return badValue
	case says("too many quotes"):
		return "there are too many quotes at the end of this text"
	case says("string"):
		return "a quote is never closed"
	case says("array") && !says("table"):
		return "a list needs commas between its items, quotes around text and a closing ]"
	case says("inline table"):
		return "a table in {braces} needs commas between its keys, quotes around text and a closing }"
	case strings.HasPrefix(line, "[") && !hasValue:
		return `a heading looks like [section.name], with quotes around a name that has spaces or accents: [section."two words"]`
	case !hasValue && !says("value"):
		return "a line must be key = value, a [heading] or a # comment"
	case hasValue && (value == "" || value[0] == '#'):
		return "there is no value after the ="
	case strings.Contains(rest, "=") && strings.Count(line, "=") == 1:
		return `a key with spaces or accents needs quotes: "two words" = 1`
	}
	return badValue
}
