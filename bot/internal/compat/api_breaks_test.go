package compat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/exp/apidiff"
)

const sampleModule = `
-- go.mod --
module fleshwound
go 1.26
-- main.go --
package main
func Run() {}
func main() {}
-- internal/cup/cup.go --
package cup
type Cup struct{ Dice []int }
-- die/die.go --
package die
type Face int
-- coin/coin.go --
package coin
func Flip() {}
-- roll/roll.go --
package roll
import ("fleshwound/die"; "fleshwound/internal/cup")
const Most, Half, Sign = 100, 0.5, 'd'
const Top die.Face = 6
var ErrCocked error
type Faces = []die.Face
type Source interface{ Next() die.Face }
type Node interface{ node() }
type Result struct{ Total int; note string }
func (Result) node() {}
type Shaker struct{ tally; cup cup.Cup }
type tally struct{ Count int }
func (*Shaker) Shake(times int) Result { return Result{} }
type Pair[T comparable] struct{ First T }
func (p Pair[T]) Get() T { return p.First }
func Best[T ~int](of ...T) T { return of[0] }
`

func buildSample(t *testing.T, text string) built {
	t.Helper()
	dir := t.TempDir()
	must(t, txtar.Write(txtar.Parse([]byte(text)), dir))
	return build(t, dir)
}

func TestEachKindOfAPIBreakIsFound(t *testing.T) {
	sample := buildSample(t, sampleModule)
	released, err := readAPI(writeAPI(sample.api), sample.importer)
	must(t, err)
	if report := apidiff.ModuleChanges(released, sample.api); len(report.Changes) > 0 {
		t.Fatalf("the baseline differs from its code:\n%s", report)
	}
	for name, edit := range map[string]struct{ from, to, want string }{
		"package gone":      {"-- coin/", "-- internal/coin/", "package fleshwound/coin: removed"},
		"function gone":     {"func Flip", "func flip", "./coin.Flip: removed"},
		"method gone":       {") Shake(", ") shake(", "./roll.(*Shaker).Shake: removed"},
		"field gone":        {"Total int; ", "", "./roll.Result.Total: removed"},
		"promoted gone":     {"tally; ", "", "./roll.Shaker.Count: removed"},
		"parameter":         {"Flip()", "Flip(int)", "./coin.Flip: changed from func() to func(int)"},
		"constant":          {"= 100", "= 99", "./roll.Most: value changed from 100 to 99"},
		"comparability":     {"note string", "note []string", "./roll.Result: old is comparable, new is not"},
		"interface grown":   {"Next() die.Face", "Next() die.Face; Seed()", "./roll.Source.Seed: added"},
		"implements less":   {"func (Result) node() {}", "", "./roll.Result: no longer implements ./roll.Node"},
		"additions":         {"Total int;", "Total, Dice int;", ""},
		"new package":       {"-- coin/", "-- card/card.go --\npackage card\nfunc Draw() {}\n-- coin/", ""},
		"internal and main": {"func Run() {}\nfunc main() {}\n-- internal/cup/cup.go --\npackage cup\ntype Cup struct{ Dice", "func main() {}\n-- internal/cup/cup.go --\npackage cup\ntype Cup struct{ dice", ""},
	} {
		t.Run(name, func(t *testing.T) {
			if !strings.Contains(sampleModule, edit.from) {
				t.Fatalf("the sample has no %q", edit.from)
			}
			expect(t, apiBreaks(released, buildSample(t, strings.Replace(sampleModule, edit.from, edit.to, 1)).api), edit.want)
		})
	}
}

func TestABaselineIsNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), apiFile)
	must(t, create(path, []byte("first")))
	err := create(path, []byte("second"))
	if kept, _ := os.ReadFile(path); err == nil || string(kept) != "first" {
		t.Errorf("the file holds %q, and the error is %v", kept, err)
	}
}
