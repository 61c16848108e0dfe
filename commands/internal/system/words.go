package system

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/card"
	"fleshwound/rules/encounter"
)

// Faces shows dice as they fell: `6 2 2`.
func Faces(faces []int) card.Text { return card.Code(strings.Trim(fmt.Sprint(faces), "[]")) }

// Modifiers shows each modifier by name, after a space: " +2 AGI -1 wounds".
func Modifiers(modifiers encounter.Modifiers) (text card.Text) {
	for _, m := range modifiers {
		text += card.Textf(" %+d %s", m.Value, m.Name)
	}
	return text
}

// Spoken returns a maneuver's name as it is read, and not as it is typed.
// "All-out" is one word either way.
func Spoken(maneuver string) string {
	return strings.ReplaceAll(strings.ReplaceAll(maneuver, "-", " "), "all out", "all-out")
}

// Capital starts some words with a capital letter.
func Capital(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + words[size:]
}
