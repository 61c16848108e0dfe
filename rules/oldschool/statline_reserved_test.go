package oldschool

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
	for _, word := range []string{"preserved", "hidden", "scars", "stunned", "wizard", "size", "morale"} {
		book, err := Book().Apply(fmt.Appendf(nil, "[weapons.%s]\ndamage = '1d4'", word))
		if err != nil {
			t.Fatal(err)
		}
		_, err = NewRules(book)
		want(t, word+" is refused with its line", strings.HasPrefix(fmt.Sprint(err), "line 1: a stat line could not hold"), true)

		rules, err := newRules(book, func(name string) bool { return names.Fold(name) != word && coreWord(name) })
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprintf("A: Fighter 1, hp 5, %s, %[1]s +1, %[1]s +2 (2d6)", word)
		c := readOne(t, rules, line, encounter.Party)
		want(t, "weapons of "+line, len(c.Weapons), 3)
		want(t, "the printed line", rules.StatLine(c), line)
		if err := rules.Edit(c, "no "+word); err != nil {
			t.Fatal(err)
		}
		want(t, "weapons after no "+word, len(c.Weapons), 2)
	}
}

func TestAContestedWordKeepsItsMeaningWhereNoGearHasIt(t *testing.T) {
	rules, err := newRules(Book(), func(string) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	const line = "A: Fighter 1, hp 5, preserved, scars 1, hidden"
	want(t, "the printed line", rules.StatLine(readOne(t, rules, line, encounter.Party)), line)
}

func TestReservedNames(t *testing.T) {
	for name, reserved := range map[string]bool{
		"Helm": true, "shield-up": true, "magic user": true, "no dachi": true, "name tag": true, "size stick": true, "elf spells": true, "D twelve": true,
		"acid": false, "elf blade": false, "shield wall": false, "al-qadim": false, "attack dog": false, "damage": false,
	} {
		want(t, name, Default().reserved(name), reserved)
	}
}
