package config

import (
	"fmt"
	"io"
)

const redacted = "[redacted]"

// A Secret is text that prints, logs and marshals as "[redacted]". Convert it
// to a string to use it.
type Secret string

// String implements [fmt.Stringer].
func (Secret) String() string { return redacted }

// Format implements [fmt.Formatter], for the verbs that would pass over String.
func (Secret) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText implements [encoding.TextMarshaler], which both JSON and
// log/slog use.
func (Secret) MarshalText() ([]byte, error) { return []byte(redacted), nil }
