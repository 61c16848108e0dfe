// Package sheetfile reads and writes files of characters and foes: stat lines,
// CSV and JSON, as editors and spreadsheets really save them.
package sheetfile

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Text decodes a text file: UTF-8 or UTF-16, with or without a byte order
// mark, or else Windows-1252. Its lines end in \n.
func Text(file []byte) (string, error) {
	if from := encodingOf(file); from != nil {
		var err error
		if file, err = from.NewDecoder().Bytes(file); err != nil {
			return "", errNotText
		}
	}
	text := strings.TrimRight(strings.TrimLeft(string(file), "\ufeff"), "\x00\x1a")
	if strings.ContainsRune(text, 0) {
		return "", errNotText
	}
	if !strings.Contains(text, "\r") {
		return text, nil
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text), nil
}

var errNotText = errors.New("that is not a text file: from a spreadsheet or word processor, save it as CSV or plain text")

// encodingOf returns nil for UTF-8.
func encodingOf(file []byte) encoding.Encoding {
	// With no mark, UTF-16 shows in the zero bytes of its first letters.
	wide := func(high int) bool { return len(file) >= 4 && file[high] == 0 && file[high+2] == 0 }
	switch {
	case bytes.HasPrefix(file, []byte{0xff, 0xfe}), wide(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(file, []byte{0xfe, 0xff}), wide(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case !utf8.Valid(file):
		return charmap.Windows1252
	}
	return nil
}
