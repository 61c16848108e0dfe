package sheetfile

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

const (
	// formulaStarts are what makes a spreadsheet run a cell.
	formulaStarts = "=+-@＝＋－＠"
	// separators are where a spreadsheet may start a cell. One that splits at
	// another than the file's own ignores the quotes around the file's cells.
	separators = ",;|\t\r\n"
)

// modifier is the "+2" of "AGI +2", or the sign in "1d8 + poison", which is no
// formula even where spaces separate cells.
var modifier = regexp.MustCompile(`^[+-]\d*(?:/[+-]?\d+)?[,;)]*(?: |$)`)

// guard puts an apostrophe wherever a formula could start, whatever the
// separator, so that a spreadsheet shows it as text. Apostrophes that are
// there already get one more, so that [unguard] can undo it.
func guard(value string) string {
	return atFormulas(value, func(apostrophes string) string { return apostrophes + "'" })
}

func unguard(value string) string {
	if !strings.Contains(value, "'") {
		return value
	}
	return atFormulas(value, func(apostrophes string) string { return strings.TrimPrefix(apostrophes, "'") })
}

// atFormulas rewrites the apostrophes, often none, before each possible formula.
func atFormulas(value string, rewrite func(apostrophes string) string) string {
	var out strings.Builder
	// A cell may start after a separator or a space, and then any spaces and quotes.
	afterSeparator, afterSpace := true, false
	for value != "" {
		if afterSeparator || afterSpace {
			rest := strings.TrimLeft(value, "'")
			apostrophes := value[:len(value)-len(rest)]
			first, _ := utf8.DecodeRuneInString(rest)
			if strings.ContainsRune(formulaStarts, first) && (afterSeparator || !modifier.MatchString(rest)) {
				out.WriteString(rewrite(apostrophes))
				value = rest
			}
		}
		r, size := utf8.DecodeRuneInString(value)
		out.WriteString(value[:size])
		value = value[size:]
		afterSeparator = strings.ContainsRune(separators, r) || afterSeparator && (r == ' ' || r == '"')
		afterSpace = r == ' ' || afterSpace && r == '"'
	}
	return out.String()
}
