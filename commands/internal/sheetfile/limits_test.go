package sheetfile_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/systems/oldschool"
)

// The limits, as the manual gives them.
const (
	largestFile = 8 << 20
	maxColumns  = 16_384
	maxFields   = 200
	maxMembers  = 100_000
	maxDepth    = 32
)

// filled returns a file of the largest size, made of one piece over and over.
func filled(before, piece, after string) string {
	return before + strings.Repeat(piece, (largestFile-len(before)-len(after))/len(piece)) + after
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestAFilePastALimitIsRefusedInLittleMemory(t *testing.T) {
	over := 1 + rand.New(rand.NewPCG(3, 4)).IntN(50)
	for _, c := range []struct{ file, words string }{
		{filled("name", ",", "\na,b"), "row 1: it has more than 16,384 columns"},
		{filled("name,stats\na", ",", "b"), "row 2: it has more than 16,384 columns"},
		{"name" + strings.Repeat(",", maxColumns+over) + "\na", "16,384 columns"},
		{"name" + numbered(",c%d", maxFields+over) + "\na", "200 headings"},
		{filled("name,stats\na,\"", "b", ""), "row 2: it is over the limit of 128 KiB"},
		{filled("name,stats\n", ",\n", "a,b"), "100,000 lines"},
		{filled("", "```\n", "a"), "100,000 lines"},
		{"name,stats\n" + numbered("a%d,b\n", 2000+over), "more than 2000 entries"},
		{"Moth\n" + strings.Repeat("AC 7\n", maxFields+over), "200 lines"},
		{"Moth\n" + strings.Repeat(strings.Repeat("a, ", 300)+"\n", 100), "32 KiB"},
		{filled("Moth: ", "a", ""), "2,000 characters"},
		{filled("Moth: ", "\x80", ""), "2,000 characters"},
		{filled(`[{"name": "`, "a", `"}]`), "2,000 characters"},
		{filled("[", "{},", "{}]"), "100,000 entries"},
		{filled("[", "["+strings.Repeat("0,", 99)+"0],", "0]"), "1,000,000 values"},
		{filled("", "[", ""), "32 deep"},
		{`[{"name": "a"` + numbered(`, "k%d": 1`, maxFields+over) + "}]", "200 headings or keys"},
		{`{"name": "a", "gear": [` + strings.Repeat(`"a",`, maxFields+over) + `"a"]}`, "gear has more than 200 entries"},
		{`{"name": "a", "type": "monster", "data": {"hp": {"hd": 1}}, "items": [` + strings.Repeat("{},", maxFields+over) + "{}]}", "200 items"},
		{filled("", "[]", ""), "1,000,000 values"},
	} {
		file := []byte(c.file)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := sheetfile.Foes(file, 2000, oldschool.Ruleset().System)
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%.30q: error %.100v, want %q", c.file, err, c.words)
		}
		if used := (after.TotalAlloc - before.TotalAlloc) / 1e6; used > 100 {
			t.Errorf("%.30q allocated %d MB", c.file, used)
		}
	}
}

func TestASpreadsheetsEmptyRowsAndColumnsCountForNothing(t *testing.T) {
	wide := strings.Repeat(",", maxColumns-2)
	wantFoes(t, map[string]string{"name,HD" + wide + "\nMoth,1" + wide + strings.Repeat("\n,", 1<<20): "Moth: HD 1"})
}

func TestBoundJSON(t *testing.T) {
	// The most values that an export can hold: extras that are all short notes.
	records := map[string]any{}
	for i := range 4550 {
		records[fmt.Sprint("extra/", i)] = map[string]any{"id": i, "notes": strings.Split(strings.Repeat("ab,", 179)+"ab", ",")}
	}
	export, err := json.MarshalIndent(map[string]any{"records": records}, "", " ")
	if err != nil || len(export) < largestFile {
		t.Fatal(len(export), err)
	}
	for text, words := range map[string]string{
		string(export):                                              "",
		filled(`{"log":["`, `[{,\"`, `"]}`):                         "",
		filled(`{"log":[`, "{},", "{}]}"):                           "line 1: that file has a list or object of more than 100,000 entries",
		"[" + strings.Repeat("0,", maxMembers-1) + "0]":             "",
		"[" + strings.Repeat("0,", maxMembers) + "0]":               "100,000 entries",
		strings.Repeat("[", maxDepth) + strings.Repeat("]", 50):     "",
		`["\\",` + "\n" + strings.Repeat("[", maxDepth) + `"]]]]"]`: "line 2: that file has lists and objects nested more than 32 deep",
	} {
		if err := sheetfile.BoundJSON(text); (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
			t.Errorf("%.30q: error %v, want %q", text, err, words)
		}
	}
}
