package statline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"fleshwound/rules/encounter"
)

// outcome is a result as text, or the error that came in its place.
func outcome(result string, err error) string {
	if err != nil {
		return err.Error()
	}
	return result
}

func TestClean(t *testing.T) {
	for line, want := range map[string]string{
		" Brom:\u00a0AC −1,\r\n\tSTR – 2 ": "Brom: AC -1, STR - 2",
		"\ufeffJo’s “axe”\u200b\xff":       `Jo's "axe"`,
		"🧙\u200d♂️ Mage":                   "🧙\u200d♂️ Mage",
		strings.Repeat("é", MaxLine):       strings.Repeat("é", MaxLine),
		strings.Repeat("a", MaxLine+1):     "a stat line can be at most 2,000 characters",
	} {
		if got := outcome(Clean(line)); got != want {
			t.Errorf("%.40q: got %.60q, want %.60q", line, got, want)
		}
	}
}

func TestHead(t *testing.T) {
	const badCount = "the count before a name must be from 1 to 100, the most that a fight holds"
	for head, want := range map[string]string{
		" Brom the Bold ":              "0 Brom the Bold",
		"6 Goblin":                     "6 Goblin",
		"6x Goblin":                    "6 Goblin",
		"6 × Goblin":                   "6 Goblin",
		"100 Xorn":                     "100 Xorn",
		"47":                           "0 47",
		"3rd Guard":                    "0 3rd Guard",
		"0 Goblin":                     badCount,
		"101 Goblin":                   badCount,
		"99999999999999999999 Goblin":  badCount,
		" ":                            "a stat line starts with a name and a colon",
		strings.Repeat("é", MaxName):   "0 " + strings.Repeat("é", MaxName),
		strings.Repeat("a", MaxName+1): "a name can be at most 64 characters",
	} {
		count, name, err := Head(head)
		if got := outcome(fmt.Sprint(count, " ", name), err); got != want {
			t.Errorf("%q: got %q, want %q", head, got, want)
		}
	}
}

func TestItems(t *testing.T) {
	for list, want := range map[string]string{
		"":                           "",
		"hp 5,, helm ; shield,":      "hp 5|helm|shield",
		"bite (1d6, [a; b]), hidden": "bite (1d6, [a; b])|hidden",
		"hp 5, bite (1d6, helm":      `a bracket is never closed in "bite (1d6, helm"`,
		"hp 5, bite 1d6), helm":      `a bracket closes in "bite 1d6)" that was never opened`,
	} {
		items, err := Items(list)
		if got := outcome(strings.Join(items, "|"), err); got != want {
			t.Errorf("%q: got %q, want %q", list, got, want)
		}
	}
}

// read applies a list to a blank combatant, and returns the items left over.
func read(t *testing.T, list string) (c encounter.Combatant, left []string) {
	t.Helper()
	items, err := Items(list)
	if err != nil {
		t.Fatal(err)
	}
	for _, item := range items {
		if !Common(&c, item) {
			left = append(left, item)
		}
	}
	return c, left
}

func TestCommon(t *testing.T) {
	for _, test := range []struct {
		list string
		want encounter.Combatant
		left []string
	}{
		{"HIDDEN, named, ally", encounter.Combatant{Hidden: true, Named: true, Ally: true, Side: encounter.Party}, nil},
		{"hidden, named, Not hidden, no named", encounter.Combatant{}, nil},
		{"note (owes 5, or 6 (gp)), Note(Limps), note (limps), note ()", encounter.Combatant{Notes: []string{"owes 5, or 6 (gp)", "Limps"}}, nil},
		{"note (a), note (b), note (c), no A, no note (b)", encounter.Combatant{Notes: []string{"c"}}, nil},
		{"no helm, no, notebook (red), hidden blade", encounter.Combatant{}, []string{"no helm", "no", "notebook (red)", "hidden blade"}},
	} {
		got, left := read(t, test.list)
		if diff := cmp.Diff(test.want, got, cmpopts.EquateEmpty()) + cmp.Diff(test.left, left); diff != "" {
			t.Errorf("%q: %s", test.list, diff)
		}
		again, left := read(t, strings.Join(CommonItems(&got), ", "))
		if diff := cmp.Diff(got, again); diff != "" || left != nil {
			t.Errorf("%q does not read back, leaving %q: %s", test.list, left, diff)
		}
	}
}
