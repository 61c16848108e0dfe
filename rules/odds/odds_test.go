package odds

import (
	"errors"
	"math"
	"math/big"
	"strings"
	"testing"

	"fleshwound/rules/dice"
)

func try(text string) (*Distribution, error) {
	expr, err := dice.Parse(text)
	if err != nil {
		return nil, err
	}
	return Of(expr, dice.NewRandom([32]byte{}))
}

func exact(t testing.TB, text string) *Distribution {
	t.Helper()
	d, err := try(text)
	if err != nil || d.Samples() > 0 {
		t.Fatalf("%s has no exact odds: %v", text, err)
	}
	return d
}

// These values were computed with icepool 2.2.2.
func TestReferenceValues(t *testing.T) {
	tests := []struct {
		text, mean string
		atLeast    int64
		chance     string
	}{
		{"3d6", "21/2", 13, "7/27"},
		{"2d20kh1", "553/40", 15, "51/100"},
		{"4d6kh3", "15869/1296", 15, "25/108"},
		{"2d6ro<3", "25/3", 10, "8/27"},
		{"6d6t5", "2/1", 4, "73/729"},
	}
	for _, test := range tests {
		d := exact(t, test.text)
		if mean, chance := d.Mean().String(), d.AtLeast(test.atLeast).String(); mean != test.mean || chance != test.chance || d.Depth() != 0 {
			t.Errorf("%s: mean %s, chance %s, depth %d; want %s, %s, 0", test.text, mean, chance, d.Depth(), test.mean, test.chance)
		}
	}
	if got := exact(t, "sil5").Beats(exact(t, "sil5")).String(); got != "1375165/3779136" {
		t.Errorf("sil5 beats sil5: %s", got)
	}
}

// Rolls too large to enumerate are checked against another route to the answer.
func TestRoutesAgree(t *testing.T) {
	t.Parallel()
	for _, pair := range [][2]string{
		{"300d6", "100d6+200d6"},
		{"200d6r1", "120d6r1+80d6r1"},
		{"40d20", "(25d20+315)-15d20"},
		{"20d20kh10", "210-20d20kl10"},
		{"30d4kh7", "30d4kh7mi1"},
		{"12d5kl5t3f1", "12d5kl5ma5t3f1"},
		{"8d6km3", "8d6km3mi1"},
		{"20d10km5", "55-20d10dl8dh7"},
		{"(1d3)d(1)*6+4d6adv2", "1d3*6+6d6kh4"},
		{"9d6!", "9d6!!"},
		{"3d10*1000+2d10*1000", "5d10*1000"},
		{"(3d6,3d6,3d6)kh", "0-(0-3d6,0-3d6,0-3d6)kl"},
		{"(10d6,10d6)kl", "10d6 dis"},
		{"30d6>30d6", "30d6-30d6>0"},
		{"3d6rr<3", "3d4+6"},
	} {
		a, b := exact(t, pair[0]), exact(t, pair[1])
		for _, total := range a.totals {
			if a.Exactly(total).Cmp(b.Exactly(total)) != 0 {
				t.Errorf("%s and %s differ at %d", pair[0], pair[1], total)
				break
			}
		}
	}
}

func TestWhatPeopleRollIsExact(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"1000d6", "100d100", "10d1000", "1d10000", "50d10kh5", "100d6dl1", "4d6!kh3", "10d10!!kh5", "20d10!>7t8f1", "30d6!", "1d20!>10",
		"5d20dh1dl1", "4d6r1kh3", "4d6kh3r1", "(4d6kh3,4d6kh3,4d6kh3,4d6kh3)kh2", "1d100*1d100/7", "sil1000", "50d20>50d20 adv",
	} {
		exact(t, text)
	}
}

func TestExplosionsAreCutAtTheStatedDepth(t *testing.T) {
	for text, want := range map[string][2]int64{"1d6!": {8, 54}, "1d2!!": {20, 42}, "1d100!+1d6!": {3, 454}, "1d6xo": {0, 12}, "1d6rr1": {0, 6}} {
		d := exact(t, text)
		if _, highest := d.Range(); int64(d.Depth()) != want[0] || highest != want[1] {
			t.Errorf("%s: depth %d, highest %d; want %v", text, d.Depth(), highest, want)
		}
	}
}

func TestEstimatesAreWithinTheirMargins(t *testing.T) {
	t.Parallel()
	d, err := try("20d1000000")
	if err != nil || d.Samples() == 0 {
		t.Fatalf("not sampled: %v", err)
	}
	meanMargin, chanceMargin := d.Margins()
	mean, _ := d.Mean().Float64()
	chance, _ := d.AtLeast(10_000_010).Float64()
	want := z95 * math.Sqrt(20*1e12/12/float64(d.Samples()))
	if math.Abs(mean-10_000_010) > meanMargin || math.Abs(chance-0.5) > chanceMargin || math.Abs(meanMargin/want-1) > 0.02 {
		t.Errorf("mean %.0f ± %.0f (want ± %.0f), chance %.4f ± %.4f", mean, meanMargin, want, chance, chanceMargin)
	}
}

func TestRefusals(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"6/(1d6-1)":                      "on some rolls, that divides by zero",
		"1d6*9000000000000000000":        "64 bits",
		"1000d6!":                        "1,000 dice",
		"1d1000rr<1000":                  "1,000 dice",
		"1d1000000/(1d2-1)":              "divides by zero",
		"(9000000000000000000*1d1,1d6)k": "",
	} {
		_, err := try(text)
		if fault, ok := errors.AsType[*dice.Error](err); ok != (want != "") || ok && !strings.Contains(fault.Reason, want) {
			t.Errorf("%s: error %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{"6 4d6kh3", "1d20; 1d8"} {
		if _, err := try(text); !errors.Is(err, errSeveral) {
			t.Errorf("%s: error %v", text, err)
		}
	}
}

func TestChancesPastTheEnds(t *testing.T) {
	d := exact(t, "2d6")
	if d.AtLeast(math.MinInt64).Cmp(big.NewRat(1, 1)) != 0 || d.AtLeast(13).Sign() != 0 || d.Exactly(1).Sign() != 0 {
		t.Errorf("%v, %v, %v", d.AtLeast(math.MinInt64), d.AtLeast(13), d.Exactly(1))
	}
}

func BenchmarkExact(b *testing.B) {
	for _, text := range []string{"4d6kh3", "20d20kh10", "100d6", "50d10kh5"} {
		b.Run(text, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				expr, err := dice.Parse(text)
				if err != nil {
					b.Fatal(err)
				}
				d, err := Of(expr, nil)
				if err != nil {
					b.Fatal(err)
				}
				d.Mean()
			}
		})
	}
}

func BenchmarkCostly(b *testing.B) {
	for _, text := range costly() {
		b.Run(text[:min(len(text), 24)], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if d, err := try(text); err == nil {
					b.ReportMetric(float64(d.Samples()), "samples")
				}
			}
		})
	}
}
