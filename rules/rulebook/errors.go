package rulebook

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"fleshwound/rules/names"
)

// Errorf returns a fault that a system's own validation found at a path, such
// as {"chart", "rows", "2", "from"}; a list's items count from 0. The error
// starts with the nearest line of the file that made b, or with the path if
// that file has no such line.
func (b *Book) Errorf(path []string, format string, args ...any) error {
	if line := b.line(path); line > 0 {
		return atLine(line, format, args...)
	}
	if len(path) == 0 {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("%s: %w", describe(path), fmt.Errorf(format, args...))
}

// line returns the line of path in the GM's file, or else that of the nearest
// table around it. A section does not count: it is about other entries.
func (b *Book) line(path []string) int {
	for end := len(path); end > 0; end-- {
		n := b.file.at(path[:end]...)
		if n != nil && (end > 1 || end == len(path) || !b.original().at(path[0]).holdsTables()) {
			return n.line
		}
	}
	return 0
}

func atLine(line int, format string, args ...any) error {
	return fmt.Errorf("line %d: %w", line, fmt.Errorf(format, args...))
}

// describe writes a path as a file would.
func describe(path []string) string {
	if len(path) == 0 {
		return "the file"
	}
	keys := make([]string, len(path))
	for i, name := range path {
		keys[i] = quoteKey(name)
	}
	return strings.Join(keys, ".")
}

// unknown says that a name is none of the known ones, and what to write instead.
func unknown(what, name string, known []string) string {
	cause := fmt.Sprintf("there is no %s %q", what, name)
	if near, ok := names.Nearest(name, known); ok {
		return fmt.Sprintf("%s; did you mean %s?", cause, near)
	}
	if len(known) == 0 {
		return cause + " here"
	}
	return cause + " here: choose " + names.List(known, "or")
}

// mismatch says that a value is not of the kind that it must be.
func mismatch(n *node, want kind) string {
	return fmt.Sprintf("%s must be %s, not %s", n.name, want, brief(n))
}

// brief writes a value short enough for a sentence.
func brief(n *node) string {
	const most = 60
	written := []rune(format(n, nil))
	if len(written) > most {
		return string(written[:most-1]) + "…"
	}
	return string(written)
}

// explain puts a syntax error in plain words, given its line, the rest of that
// line from where the parser stopped, and the parser's message.
func explain(line, rest, message string) string {
	const curly = "“”„‘’«»"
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
	case says("escape"):
		return `a backslash in text must be doubled: \\`
	case says("control"):
		return "there is an invisible control character here: retype the line"
	case says("string"):
		return "a quote is never closed"
	case says("array") && !says("table"):
		return "a list needs commas between its items, quotes around text and a closing ]"
	case says("inline table"):
		return "a table in {braces} needs commas between its keys, quotes around text and a closing }"
	case strings.HasPrefix(line, "[") && !hasValue:
		return `a heading looks like [section.name], with quotes around a name that has spaces or accents: [section."two words"]`
	case !hasValue:
		return "a line must be key = value, a [heading] or a # comment"
	case value == "" || value[0] == '#':
		return "there is no value after the ="
	case strings.Contains(rest, "=") && strings.Count(line, "=") == 1:
		return `a key with spaces or accents needs quotes: "two words" = 1`
	}
	return `the value cannot be read: text and dice go in quotes ("1d6"), true and false in lower case, and each key on its own line`
}
