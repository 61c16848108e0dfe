package card_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/card"
)

func long(s string, n int) card.Text { return card.Text(strings.Repeat(s, n)) }

func TestFitLeavesAFullCardAlone(t *testing.T) {
	c := card.Card{Title: long("é", 256), Lines: []card.Text{long("é", 4094), "b"}, Fields: []card.Field{{Name: "a", Value: long("é", 1024)}}}
	if diff := cmp.Diff(c, c.Fit()); diff != "" {
		t.Error(diff)
	}
}

func TestFitAttachesWhatItCuts(t *testing.T) {
	for name, c := range map[string]card.Card{
		"title":       {Title: long("é", 257)},
		"one line":    {Lines: []card.Text{long("é", 4097)}},
		"many lines":  {Lines: slices.Repeat([]card.Text{"a line"}, 1000)},
		"value":       {Fields: []card.Field{{Name: "a", Value: long("b", 1025)}}},
		"many fields": {Fields: slices.Repeat([]card.Field{{Name: "a", Value: "b"}}, 26)},
		"no name":     {Lines: []card.Text{long("a", 4000)}, Fields: slices.Repeat([]card.Field{{Value: long("b", 1000)}}, 2)},
		"in all":      {Lines: []card.Text{long("a", 4000)}, Fields: slices.Repeat([]card.Field{{Name: "a", Value: long("b", 1000)}}, 2)},
	} {
		got := c.Fit()
		size, widest := got.Title.Len()+got.Body().Len(), 0
		for _, field := range got.Fields {
			size, widest = size+field.Name.Len()+field.Value.Len(), max(widest, field.Value.Len())
		}
		if got.Title.Len() > 256 || got.Body().Len() > 4096 || len(got.Fields) > 25 || widest > 1024 || size > 6000 {
			t.Errorf("%s: still too long", name)
		}
		if len(got.Files) != 1 || string(got.Files[0].Data) != c.Words()+"\n" {
			t.Errorf("%s: the whole text is not attached", name)
		}
		if diff := cmp.Diff(got, got.Fit()); diff != "" {
			t.Errorf("%s: fitting again changed it: %s", name, diff)
		}
	}
}

func TestFitClosesACodeBox(t *testing.T) {
	got := card.Card{Title: card.Code(strings.Repeat("*", 300))}.Fit().Title
	if want := "`" + long("*", 253) + "`…"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestFitWrapsControls(t *testing.T) {
	var controls []card.Control
	for i := range 34 {
		controls = append(controls, card.Control{ID: strconv.Itoa(i), Label: strings.Repeat("a", 81)})
	}
	c := card.Card{Rows: []card.Row{{Controls: controls[:7]}, {Menu: "Pick", Controls: controls}, {Controls: []card.Control{{ID: "a"}}}, {Controls: []card.Control{{ID: "b"}}}}}
	rows := c.Fit().Rows
	var widths []int
	for _, row := range rows {
		widths = append(widths, len(row.Controls))
	}
	if want := []int{5, 2, 25, 2, 1}; !slices.Equal(widths, want) {
		t.Errorf("rows of %v, want %v", widths, want)
	}
	if got := rows[0].Controls[0].Label; got != strings.Repeat("a", 79)+"…" {
		t.Errorf("label %q", got)
	}
}

func TestShorten(t *testing.T) {
	for room, want := range map[int]string{-1: "", 0: "", 1: "…", 3: "ép…", 4: "épée"} {
		if got := card.Shorten("épée", room); got != want {
			t.Errorf("Shorten to %d = %q, want %q", room, got, want)
		}
	}
}
