package dice_test

import (
	"testing"

	"fleshwound/rules/dice"
)

func TestSimpleText(t *testing.T) {
	for text, want := range map[string]string{"2d4+1": "2d4+1", "D6": "1d6", "1d8 - 2": "1d8-2", "3": "3", "-1": "-1", "100d1000": "100d1000"} {
		var s dice.Simple
		if err := s.UnmarshalText([]byte(text)); err != nil {
			t.Errorf("%q: %v", text, err)
		}
		if got, err := s.MarshalText(); err != nil || string(got) != want {
			t.Errorf("%q came back as %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestSimpleRefuses(t *testing.T) {
	for _, text := range []string{"", "d", "0d6", "-1d6", "1d0", "1d6 2", "1d6+", "1d6+1d4", "101d6", "1d1001", "1d6-1000001", "99999999999"} {
		if got, err := dice.ParseSimple(text); err == nil {
			t.Errorf("ParseSimple(%q) = %v, want an error", text, got)
		}
	}
}
