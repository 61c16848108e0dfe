package rulebook

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A reader builds a tree from the parser's flat run of expressions.
type reader struct {
	parser unstable.Parser
	source []byte
	values int

	// Lines are counted as reading moves on, never from the top again.
	offset, line int
}

// A place is a table that keys are being added to.
type place struct {
	table *node
	depth int
}

// parse reads a file. The comments that end it are beside the root.
func parse(file []byte) (*node, error) {
	if len(file) > maxFile {
		return nil, fmt.Errorf("a house-rules file can be at most %d MiB", maxFile>>20)
	}
	if bytes.Count(file, []byte(","))+bytes.Count(file, []byte(".")) > maxSeparators {
		return nil, fmt.Errorf("a house-rules file can hold at most %d commas and periods", maxSeparators)
	}
	source := bytes.ReplaceAll(bytes.TrimPrefix(file, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	r := &reader{source: source, line: 1}
	r.parser.Reset(source)

	root := place{table: newTable("")}
	current, end := root, 0
	for r.parser.NextExpression() {
		var (
			n   *node
			err error
		)
		expression := r.parser.Expression()
		keys := keysOf(expression)
		if expression.Kind == unstable.KeyValue {
			n, err = r.keyValue(current, expression)
		} else {
			current, err = r.header(root, keys, expression.Kind == unstable.ArrayTable)
			n = current.table
		}
		if err != nil {
			return nil, err
		}
		end = r.keepComments(n, expression, end)
	}
	if err := r.parser.Error(); err != nil {
		return nil, r.syntaxError(err, end)
	}
	root.table.beside = string(source[end:])
	return root.table, nil
}

func keysOf(expression *unstable.Node) (keys []*unstable.Node) {
	for it := expression.Key(); it.Next(); {
		keys = append(keys, it.Node())
	}
	return keys
}

func endOf(n *unstable.Node) int { return int(n.Raw.Offset + n.Raw.Length) }

// keepComments gives n the text around its expression, from the offset at
// which the one before ended. It returns the offset of the next line.
func (r *reader) keepComments(n *node, expression *unstable.Node, from int) int {
	keys := keysOf(expression)
	start := bytes.LastIndexByte(r.source[:keys[0].Raw.Offset], '\n') + 1
	end := endOf(keys[len(keys)-1])
	if expression.Kind == unstable.KeyValue {
		n.raw, end = string(r.source[end:endOf(expression)]), endOf(expression)
	} else {
		end += bytes.IndexByte(r.source[end:], ']') + 1
	}
	rest, _, _ := bytes.Cut(r.source[end:], []byte("\n"))
	n.above, n.beside = string(r.source[from:start]), strings.TrimPrefix(string(rest), "]")
	return min(end+len(rest)+1, len(r.source))
}

// moveTo goes forward to an offset. The parser gives none for a list, which
// therefore stays on the line of what came before it.
func (r *reader) moveTo(offset int) {
	if offset > r.offset {
		r.line += bytes.Count(r.source[r.offset:offset], []byte("\n"))
		r.offset = offset
	}
}

func (r *reader) errorf(format string, args ...any) error { return atLine(r.line, format, args...) }

// place marks n as written here, and counts it against the limits.
func (r *reader) place(n *node, depth int) error {
	n.line, n.offset = r.line, r.offset
	if r.values++; r.values > maxFileValues {
		return r.errorf("%w", errTooManyValues)
	}
	if depth > maxDepth {
		return r.errorf("tables and lists can be at most %d deep", maxDepth)
	}
	return nil
}

func (r *reader) name(key *unstable.Node) (string, error) {
	r.moveTo(int(key.Raw.Offset))
	name := strings.TrimSpace(string(key.Data))
	switch {
	case utf8.RuneCountInString(name) > maxName:
		return "", r.errorf("a name can be at most %d characters", maxName)
	case keyID(name) == "":
		return "", r.errorf("a name cannot be empty")
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", r.errorf("a name cannot hold a tab, a line break or another control character")
	}
	return name, nil
}

func (r *reader) duplicate(first *node) error {
	return r.errorf("%q is already given on line %d: keep only one", first.name, first.line)
}

// descend follows all but the last part of a key, making tables in a style
// where there are none. It returns the last part too.
func (r *reader) descend(p place, keys []*unstable.Node, made style) (place, string, error) {
	for {
		name, err := r.name(keys[0])
		if keys = keys[1:]; err != nil || len(keys) == 0 {
			return p, name, err
		}
		next := p.table.at(name)
		p.depth++
		switch {
		case next == nil:
			next = newTable(name)
			next.style = made
			p.table.fields[keyID(name)] = next
			if err := r.place(next, p.depth); err != nil {
				return p, "", err
			}
		case next.style == inline, next.style == headed && made == dotted:
			return p, "", r.duplicate(next)
		case next.kind == list:
			next = next.items[len(next.items)-1]
			p.depth++
		}
		p.table = next
	}
}

// header reads [a.b], or [[a.b]] for a row, and returns the table it opens.
func (r *reader) header(root place, keys []*unstable.Node, row bool) (place, error) {
	p, name, err := r.descend(root, keys, implied)
	if err != nil {
		return p, err
	}
	opened, old := place{newTable(name), p.depth + 1}, p.table.at(name)
	if row && old == nil {
		old = &node{kind: list, name: name, style: headed, line: r.line, offset: r.offset}
		p.table.fields[keyID(name)] = old
	}
	switch {
	case old == nil:
		p.table.fields[keyID(name)] = opened.table
	case row && old.kind == list && old.style == headed:
		old.items = append(old.items, opened.table)
		opened.depth++
	case !row && old.style == implied:
		opened.table = old
	default:
		return p, r.duplicate(old)
	}
	opened.table.style = headed
	return opened, r.place(opened.table, opened.depth)
}

func (r *reader) keyValue(p place, expression *unstable.Node) (*node, error) {
	p, name, err := r.descend(p, keysOf(expression), dotted)
	if err != nil {
		return nil, err
	}
	if first := p.table.at(name); first != nil {
		return nil, r.duplicate(first)
	}
	n, err := r.value(name, expression.Value(), p.depth+1)
	p.table.fields[keyID(name)] = n
	return n, err
}

func (r *reader) value(name string, value *unstable.Node, depth int) (*node, error) {
	r.moveTo(int(value.Raw.Offset))
	n := &node{name: name}
	err := r.place(n, depth)
	switch {
	case err != nil:
	case value.Kind == unstable.Array:
		n.kind = list
		for it := value.Children(); err == nil && it.Next(); {
			var item *node
			item, err = r.value(name, it.Node(), depth+1)
			n.items = append(n.items, item)
		}
	case value.Kind == unstable.InlineTable:
		n.kind, n.fields = table, map[string]*node{}
		for it := value.Children(); err == nil && it.Next(); {
			_, err = r.keyValue(place{n, depth}, it.Node())
		}
	default:
		if n.kind, n.scalar, err = scalar(value); err != nil {
			err = r.errorf("%s %w", name, err)
		}
	}
	return n, err
}

// scalar returns the one spelling that a book keeps of a plain value.
func scalar(value *unstable.Node) (kind, string, error) {
	written := string(value.Data)
	switch value.Kind {
	case unstable.Bool:
		return boolean, written, nil
	case unstable.String:
		if utf8.RuneCountInString(written) > maxText {
			return "", "", fmt.Errorf("can be at most %d characters", maxText)
		}
		return text, written, nil
	case unstable.Integer:
		if n, err := strconv.ParseInt(written, 0, 64); err == nil && -maxNumber <= n && n <= maxNumber {
			return integer, strconv.FormatInt(n, 10), nil
		}
	case unstable.Float:
		if f, err := strconv.ParseFloat(written, 64); err == nil && math.Abs(f) <= maxNumber {
			if f == math.Trunc(f) {
				return integer, strconv.Itoa(int(f)), nil
			}
			return fraction, strconv.FormatFloat(f, 'f', -1, 64), nil
		}
	default:
		return "", "", errors.New("reads as a date or a time: put it in quotes")
	}
	return "", "", fmt.Errorf("must be a number from %d to %d", -maxNumber, maxNumber)
}
