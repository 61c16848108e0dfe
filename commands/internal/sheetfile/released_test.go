package sheetfile_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/systems"
)

func TestEveryLineThatAReleaseSavedComesBackFromItsText(t *testing.T) {
	for _, system := range systems.Plain() {
		shown, err := os.ReadFile("../../../bot/testdata/releases/2/saved-foes/" + system.About().Name + "-shown.jsonl")
		if err != nil {
			t.Fatal(err)
		}
		var saved []string
		for record := range strings.Lines(string(shown)) {
			var foe struct{ Line string }
			if err := json.Unmarshal([]byte(record), &foe); err != nil {
				t.Fatal(err)
			}
			saved = append(saved, foe.Line)
		}
		for _, size := range []int{2, len(saved)} {
			for at := 0; at+size <= len(saved); at++ {
				want := saved[at : at+size]
				rows, err := sheetfile.Foes([]byte(strings.Join(want, "\n")+"\n"), size, system)
				if err != nil || len(rows) != size {
					t.Errorf("%.200q gave %d rows: %v", want, len(rows), err)
				}
				for i, row := range rows {
					if row.Line != want[i] || row.Layout != sheetfile.Tidy {
						t.Errorf("%q came back as %+v", want[i], row)
					}
				}
			}
		}
	}
}
