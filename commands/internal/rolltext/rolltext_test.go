package rolltext_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/rolltext"
	"fleshwound/rules/dice"
)

func show(text string, source dice.Source) (card.Card, []dice.Result, error) {
	expr, err := dice.Parse(text)
	if err != nil {
		return card.Card{}, nil, err
	}
	results, err := expr.Roll(source)
	if err != nil {
		return card.Card{}, nil, err
	}
	return rolltext.Card(expr, results), results, nil
}

func TestCard(t *testing.T) {
	tests := []struct {
		text        string
		faces       []int
		title, body card.Text
		tone        card.Tone
	}{
		{"2d6+1", []int{3, 4}, "8", "2d6 (3, 4)+1 = **8**", card.Neutral},
		{"4d6k3 str", []int{5, 1, 6, 3}, "14 · str", "4d6k3 (5, ~~1~~, 6, 3) = **14**\n-# Read as: k3 keeps the highest 3.", card.Neutral},
		{"2d6ro1!", []int{1, 6, 2, 3}, "11", "2d6ro1! (~~1~~↻, 2, 6!, 3) = **11**", card.Neutral},
		{"2d6!!mi2", []int{6, 1, 2}, "10", "2d6!!mi2 (6+2→8!, 1→2) = **10**", card.Neutral},
		{"3d10t7f1", []int{8, 1, 3}, "0", "3d10t7f1 (8✓, 1✗, 3) = **0**", card.Neutral},
		{"(d6,d8)kh", []int{2, 7}, "7", "(d6 (~~2~~),d8 (7))kh = **7**", card.Neutral},
		{"2d6>8", []int{5, 4}, "Success: 9", "2d6 (5, 4)\\>8 → **Success: 9**\n-# Read as: the comparison is with the total, not with each die.", card.Good},
		{"sil2+3", []int{1, 1}, "Fumble: 0", "sil2 (1, 1)+3 = **Fumble: 0**", card.Harm},
		{"sil3", []int{6, 2, 6}, "7", "sil3 (6, ~~2~~, 6) = **7**", card.Neutral},
		{"d20 adv", []int{4, 17}, "17", "d20 (17) = **17**\n-# Not kept: d20 (4) = 4", card.Neutral},
		{"d20 hit; d8 hurt", []int{4, 7}, "4, 7", "d20 (4) = **4** · hit\nd8 (7) = **7** · hurt", card.Neutral},
		{"d6[_a_]*2 @everyone", []int{4}, `8 · \@everyone`, `d6\[\_a\_\] (4)\*2 = **8**`, card.Neutral},
	}
	for _, test := range tests {
		got, _, err := show(test.text, dice.NewScript(test.faces, nil))
		if err != nil || got.Title != test.title || got.Body() != test.body || got.Tone != test.tone {
			t.Errorf("%q: %q, %q, tone %q, error %v\nwant %q, %q", test.text, got.Title, got.Body(), got.Tone, err, test.title, test.body)
		}
	}
}

func TestSpot(t *testing.T) {
	for text, want := range map[string]card.Text{
		"1d6×2xyz":                       "`1d6×2` 👉 `xyz`",
		"1d6+":                           "`1d6+` 👉 `?`",
		"`@here":                         "👉 \\`\\@here",
		strings.Repeat("1+", 50) + "*10": "`…" + card.Text(strings.Repeat("1+", 12)) + "` 👉 `*10`",
	} {
		_, err := dice.Parse(text)
		if got := rolltext.Spot(err); got != want {
			t.Errorf("%q: %q, want the spot as %q", text, got, want)
		}
	}
	if got := rolltext.Spot(errors.New("no dice")); got != "" {
		t.Errorf("an error with no spot: %q", got)
	}
}

func TestLongRollsKeepSomeDice(t *testing.T) {
	got, _, err := show("10 90d100", dice.NewRandom([32]byte{}))
	if err != nil || len(got.Lines) != 10 || !strings.Contains(string(got.Lines[9]), "… 60 more") {
		t.Errorf("%q, %v", got.Lines, err)
	}
}

func FuzzCardFitsAndKeepsEveryTotal(f *testing.F) {
	for _, seed := range []string{
		"1000d1000000", "100 5d1000000 adv", "1d99!!>1", "100 d9-9000000000000000000 # " + strings.Repeat("*", 470),
		"100 d6[" + strings.Repeat("_", 490) + "]", "50 d6 " + strings.Repeat("@", 400) + "; d8 b",
		"100 9000000000000000001/9000000000000000002>d2", "1d6(",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, results, err := show(text, dice.NewRandom([32]byte{}))
		if err != nil {
			got.Lines = []card.Text{rolltext.Spot(err)}
		}
		if got.Body().Len() > 3600 || got.Fit().Files != nil {
			t.Errorf("a title of %d and lines of %d characters", got.Title.Len(), got.Body().Len())
		}
		rest := string(got.Body())
		for i, result := range results {
			want, found := strconv.FormatInt(result.Total, 10), false
			if result.Check != nil && !strings.HasPrefix(string(got.Body()), "Totals") {
				want = result.Check.Value.RatString()
			}
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("total %d, %s, is missing from %q", i, want, got.Body())
			}
		}
	})
}

func BenchmarkParseRollFormat(b *testing.B) {
	for _, text := range []string{"1d20+5", "4d6kh3", "8d6+2d4+3", "100d6"} {
		b.Run(text, func(b *testing.B) {
			source := dice.NewRandom([32]byte{})
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := show(text, source); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "rolls/s")
		})
	}
}
