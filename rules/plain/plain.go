// Package plain turns the bytes of any file that a person saved into text.
package plain

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file by its byte order mark. One with none is UTF-8 if it is valid
// as that, or else Windows-1252. It reports whether the result is text at all.
func Text(file []byte) (text string, ok bool) {
	unmarked := encoding.Nop
	if !utf8.Valid(file) {
		unmarked = charmap.Windows1252
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), file)
	text = string(decoded)
	return text, err == nil && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}
