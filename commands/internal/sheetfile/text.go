// Package sheetfile reads and writes files of characters and foes: text, CSV and
// JSON, as editors and spreadsheets really save them. It knows no rules: a
// system splits text into its blocks, and says what its own columns mean.
package sheetfile

import (
	"errors"
	"strings"

	"fleshwound/rules/plain"
)

// Text decodes a file. Its lines end in \n.
func Text(file []byte) (string, error) {
	text, ok := plain.Text(file)
	if !ok {
		return "", errors.New("that is not a text file in a known encoding: save it as CSV or plain text, in UTF-8")
	}
	// The manual promises any line endings.
	for _, end := range []string{"\r\r\n", "\r\n", "\r"} {
		text = strings.ReplaceAll(text, end, "\n")
	}
	return text, nil
}
