package statline

import "fmt"

// Misspelled refuses an item that is likely a slip for a word that is known.
func Misspelled(item, meant string) error {
	return fmt.Errorf("%q is not known: did you mean %s?", item, meant)
}

// MisspelledOrNote is [Misspelled] for an item that could be kept as a note.
func MisspelledOrNote(item, meant string) error {
	return fmt.Errorf("%w To keep it as a note, write note (%s)", Misspelled(item, meant), item)
}
