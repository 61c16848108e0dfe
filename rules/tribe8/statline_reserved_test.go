package tribe8

import (
	"fmt"
	"strings"
	"testing"

	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
)

// Each word here is a different part of a stat line, which the test treats as
// if it had come after format 1.
func TestGearKeepsANameThatStatLinesTakeLater(t *testing.T) {
	for _, word := range []string{"hidden", "stable", "prone", "build", "archery"} {
		book, err := Book().Apply(fmt.Appendf(nil, "[weapons.%s]\ndamage = 'AD+4'", word))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := NewRules(book); !strings.HasPrefix(fmt.Sprint(err), "line 1: ") {
			t.Errorf("%s: got %v, want a refusal with its line", word, err)
		}

		rules, err := newRules(book, func(name string) bool { return names.Fold(name) != word && coreWord(name) })
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range []string{"A: " + word, "A: " + word + " (AD+9)"} {
			c, _, err := rules.Read(line, encounter.Party)
			if err != nil || len(c.Weapons) != 1 || rules.StatLine(c) != line {
				t.Fatalf("%s: got %+v, %v", line, c, err)
			}
			if err := rules.Edit(c, "no "+word); err != nil || len(c.Weapons) != 0 {
				t.Errorf("no %s leaves %v, %v", word, c.Weapons, err)
			}
		}
	}
}

func TestAContestedWordKeepsItsMeaningWhereNoGearHasIt(t *testing.T) {
	rules, err := newRules(Book(), func(string) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	const line = "A: BLD +1, Archery 2, prone (1 round), hidden"
	if c, _, err := rules.Read(line, encounter.Party); err != nil || rules.StatLine(c) != line {
		t.Errorf("got %+v, %v", c, err)
	}
}
