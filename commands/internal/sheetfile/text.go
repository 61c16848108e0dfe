// Package sheetfile reads and writes files of characters and foes: text, CSV and
// JSON, as editors and spreadsheets really save them. It knows no rules: a
// system splits text into its blocks, and says what its own columns mean.
package sheetfile

import (
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text decodes a file by its byte order mark. One with none is UTF-8 if it is
// valid as that, or else Windows-1252. Its lines end in \n.
func Text(file []byte) (string, error) {
	unmarked := encoding.Nop
	if !utf8.Valid(file) {
		unmarked = charmap.Windows1252
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), file)
	text := string(decoded)
	if err != nil || !utf8.ValidString(text) || strings.ContainsRune(text, 0) {
		return "", errors.New("that is not a text file in a known encoding: save it as CSV or plain text, in UTF-8")
	}
	// The manual promises any line endings.
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return text, nil
}
