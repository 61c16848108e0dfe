package names_test

import (
	"strings"
	"testing"

	"fleshwound/rules/names"
)

func TestFold(t *testing.T) {
	for _, pair := range [][2]string{
		{"Éloïse", "eloise"}, {"E\u0301loise", "ÉLOISE"}, {"Z’bri", "z'bri"}, {"Hand-to–Hand", " hand to  hand "},
		{"Gob\u200blin\u00a02", "goblin 2"}, {"Ｏｒｃ", "orc"}, {"ΆΡΗΣ", "Άρης"},
	} {
		if a, b := names.Fold(pair[0]), names.Fold(pair[1]); a != b {
			t.Errorf("%q and %q fold to %q and %q", pair[0], pair[1], a, b)
		}
	}
	if names.Fold("ガ") == names.Fold("カ") {
		t.Error("a voicing mark makes another letter, and must stay")
	}
}

func TestMatch(t *testing.T) {
	foes := []string{"Goblin 10", "Goblin 1", "Old Wolf", "Wolfram", "Cave Bear"}
	for typed, want := range map[string]string{
		"goblin 1": "Goblin 1",
		"wolf":     "Wolfram",
		"bea":      "Cave Bear",
		"gob":      "that foe could be Goblin 10 or Goblin 1: type more of the name",
		"wolfarm":  "there is no such foe; did you mean Wolfram?",
		"ear":      "there is no such foe: choose Goblin 10, Goblin 1, Old Wolf, Wolfram or Cave Bear",
		" ":        "there is no such foe: choose Goblin 10, Goblin 1, Old Wolf, Wolfram or Cave Bear",
	} {
		i, err := names.Match("foe", typed, foes)
		got := foes[i]
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("Match(%q) = %q, want %q", typed, got, want)
		}
	}
	if _, err := names.Match("foe", "orc", nil); err == nil {
		t.Error("matched among no candidates")
	}
}

func TestNearest(t *testing.T) {
	words := []string{"axe", "sword", "quarterstaff", "топор"}
	for typed, want := range map[string]string{"ace": "", "swrod": "sword", "sward": "sword", "swarm": "", "quaterstaf": "quarterstaff", "тпоор": "топор"} {
		if got, ok := names.Nearest(typed, words); got != want || ok != (want != "") {
			t.Errorf("Nearest(%q) = %q, %t; want %q", typed, got, ok, want)
		}
	}
}

func TestList(t *testing.T) {
	for letters, want := range map[string]string{
		"": "", "a": "a", "ab": "a or b", "abc": "a, b or c",
		"abcdefghijklm": "a, b, c, d, e, f, g, h, i, j, k or 2 more",
	} {
		if got := names.List(strings.Split(letters, ""), "or"); got != want {
			t.Errorf("List(%q) = %q, want %q", letters, got, want)
		}
	}
}
