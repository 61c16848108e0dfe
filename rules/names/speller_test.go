package names

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestShortcutsChangeNoAnswer(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune("aAbcde1é -\u0301")
	word := func() string {
		var word strings.Builder
		for range 1 + random.IntN(10) {
			word.WriteRune(letters[random.IntN(len(letters))])
		}
		return word.String()
	}
	for range 20_000 {
		a := word()
		slipped := []rune(a)
		for range 2 {
			slipped[random.IntN(len(slipped))] = letters[random.IntN(len(letters))]
		}
		b := string(slipped[random.IntN(2):]) + "a"[random.IntN(2):]
		if Same(a, b) != (Fold(a) == Fold(b)) || Fold(a) != Fold(" "+a) {
			t.Fatalf("%q and %q are folded wrongly", a, b)
		}
		if _, near := Nearest(a, []string{b}); b != "" && near != (distance(Fold(a), Fold(b)) <= slips(Fold(a))) {
			t.Fatalf("Nearest(%q, %q) = %v", a, b, near)
		}
	}
}
