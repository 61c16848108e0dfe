package sheetfile_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/systems/oldschool"
)

func TestNoSeparatorUncoversAFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := []string{"a;=1+1;", "a|@SUM(1)", `a;"=1+1`, "a, -1+1", "a;'=1", "a =1+1"}
	for range 2000 {
		letters := []rune(`a1;,|"' =+-@＝`)
		name := []rune{letters[random.IntN(len(letters))], 'z'}
		for range random.IntN(8) {
			name = append(name, letters[random.IntN(len(letters))])
		}
		names = append(names, strings.TrimSpace(string(name)))
	}
	for _, name := range names {
		row := sheetfile.Row{Name: name, Line: name + ": AGI +2, " + name}
		file, err := sheetfile.Write([]sheetfile.Row{row}, "csv")
		if err != nil {
			t.Fatal(err)
		}
		for _, separator := range ",;|\t" {
			for _, cell := range strings.FieldsFunc(string(file), func(r rune) bool { return r == separator || r == '\n' }) {
				if strings.IndexAny(strings.TrimLeft(cell, `" `), "=+-@＝") == 0 {
					t.Fatalf("split at %q, %q has the formula %q", separator, file, cell)
				}
			}
		}
		if strings.Contains(string(file), " =") || !strings.Contains(string(file), "AGI +2, ") {
			t.Fatalf("%q has a formula after a space, or a guard on a modifier", file)
		}
		if back, err := sheetfile.Characters(file, 1, oldschool.Ruleset().System); err != nil || back[0].Line != row.Line {
			t.Fatalf("%q came back from %q as %v, %v", row.Line, file, back, err)
		}
	}
}
