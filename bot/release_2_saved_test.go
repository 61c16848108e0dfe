package bot

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A calledUp is what the second release showed of a saved foe. The folder's made-by.txt explains the fields.
type calledUp struct {
	Name, Line, First, Sheet, Status string
	Face, Dice                       int
}

// foeFigures are what decides a foe's fights.
type foeFigures struct {
	// Dice is how many it took to call them up.
	Dice int
	// Each has the hit points, or the initiative, of each one who joined.
	Each []string
	// Sheet has the first one's figures, attacks, powers and saves.
	Sheet []string
}

var (
	firstSection = regexp.MustCompile(`(?m)^(Combat|Attributes)$`)
	ownFigure    = regexp.MustCompile(`hp -?\d+/\d+|^\S+ -?\d+ `)
	// The second release played note (elf) as it is played now, but did not list it among the powers.
	listedElf = regexp.MustCompile(`(\nPowers\nelf| · elf)\n`)
)

// figuresOf leaves out the notes before a sheet's sections and the stat line after them, which may be worded anew.
func figuresOf(t *testing.T, foe calledUp) foeFigures {
	t.Helper()
	start := firstSection.FindStringIndex(foe.Sheet)
	if start == nil {
		t.Fatalf("%s has no figures in %q", foe.Line, foe.Sheet)
	}
	sections, _, _ := strings.Cut(foe.Sheet[start[0]:], "\nStat line\n")
	figures := foeFigures{Dice: foe.Dice, Sheet: strings.Split(listedElf.ReplaceAllString(sections, "\n"), "\n")}
	for line := range strings.Lines(foe.Status) {
		if strings.Contains(line, foe.Name) && strings.Contains(line, " · ") {
			figures.Each = append(figures.Each, strings.TrimLeft(ownFigure.FindString(line), "▶▫\ufe0f "))
		}
	}
	if figures.Each == nil {
		t.Fatalf("%s is not in the fight: %q", foe.Line, foe.Status)
	}
	return figures
}

// TestSavedFoesKeepTheSecondReleasesFigures imports that release's format-1 exports, and calls each foe
// up with the dice that it had there. The files are never regenerated: a difference means that a
// later reader has changed somebody's stored game, and it is the reader or the upgrade that must give way.
func TestSavedFoesKeepTheSecondReleasesFigures(t *testing.T) {
	t.Parallel()
	const dir = "testdata/releases/2/saved-foes"
	for system, anchor := range map[string]string{"oldschool": "Anchor: HD 1, hp 1", "tribe8": "Anchor: Melee 1"} {
		t.Run(system, func(t *testing.T) {
			foes := jsonLines[calledUp](t, readText(t, filepath.Join(dir, system+"-shown.jsonl")))
			script := []string{"/game import file:" + system + ".json", "/fight start foes:" + anchor}
			opening := len(script)
			for _, foe := range foes {
				script = append(script, ".dice"+strings.Repeat(" "+strconv.Itoa(foe.Face), max(foe.Dice, 1)),
					"/fight add foes:"+foe.Name, "/fight status", "/character show who:"+foe.First, "/undo")
			}

			var out strings.Builder
			options := ConsoleOptions{In: strings.NewReader(strings.Join(script, "\n")), Out: &out, Err: os.Stderr, JSON: true, Dir: dir}
			if err := Console(t.Context(), options); err != nil {
				t.Fatal(err)
			}
			answers := jsonLines[gmAnswer](t, out.String())
			if at := slices.IndexFunc(answers, func(a gmAnswer) bool { return a.Error != "" }); at >= 0 {
				t.Fatalf("%s: %s", script[at], answers[at].Error)
			}
			each := (len(script) - opening) / len(foes)
			for i, then := range foes {
				own, now := answers[opening+i*each:], then
				now.Dice, now.Status, now.Sheet = own[1].DiceUsed, own[2].Messages[0].Text, own[3].Messages[0].Text
				if diff := cmp.Diff(figuresOf(t, then), figuresOf(t, now)); diff != "" {
					t.Errorf("%s (-release 2 +now):\n%s", then.Line, diff)
				}
			}
		})
	}
}

// A gmAnswer is a line of the console's JSON.
type gmAnswer struct {
	Error    string
	DiceUsed int `json:"dice_used"`
	Messages []struct{ Text string }
}

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func jsonLines[T calledUp | gmAnswer](t *testing.T, text string) (values []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}
