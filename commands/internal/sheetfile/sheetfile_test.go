package sheetfile_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/systems/oldschool"
)

const clean = "name,class,level,hp,STR,gear\nZoë,Fighter,3,14,16,\"chain, rapier\"\nUlf,Thief,1,4,,dagger\n"

func lines(t *testing.T, file string) (found []string) {
	t.Helper()
	rows, err := sheetfile.Characters([]byte(file), 10, oldschool.Ruleset().System)
	if err != nil {
		t.Fatalf("%q: %v", file, err)
	}
	for _, row := range rows {
		found = append(found, strings.ToLower(row.Line))
	}
	return found
}

func TestAFileAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	encoded := func(to encoding.Encoding) string {
		text, err := to.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want := []string{"zoë: fighter 3, hp 14, str 16, chain, rapier", "ulf: thief 1, hp 4, dagger"}
	for name, file := range map[string]string{
		"clean":        clean,
		"fenced":       "```csv\n" + clean + "```\n",
		"wide digits":  strings.ReplaceAll(clean, "3", "３"),
		"BOM":          "\ufeff" + clean,
		"CRLF":         strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":       encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"Windows-1252": encoded(charmap.Windows1252),
		"title":        "The party,,,,,\n,,,,,\n" + clean + ",,,,,\n\n",
		"semicolons":   "sep=;\nNAME;Class;LEVEL; HP ;str;Gear;\nZoë;Fighter;3,0;14;16;chain, rapier;\nUlf;Thief;1;4;;dagger;\n",
		"tabs":         "Name\tHP\tLevel\tClass\tSTR\tGear\nZoë\t14\t3\tFighter\t16\tchain, rapier\nUlf\t4\t1\tThief\t\tdagger",
		"stat lines":   "# The party\n\nZoë: Fighter 3, hp 14, STR 16, chain, rapier\n  Ulf: Thief 1, hp 4, dagger",
		"JSON":         `{"characters": [{"name": "Zoë", "class": "Fighter", "level": 3, "hp": 14, "STR": 16, "gear": ["chain", "rapier"]}, "Ulf: Thief 1, hp 4, dagger"]}`,
	} {
		if diff := cmp.Diff(want, lines(t, file)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestColumns(t *testing.T) {
	got := lines(t, "Monster,Count,Hidden,Ally,Armor,hp,Max HP,Notes\nRat,3,yes,no,hides,2,4,\"bites, hard\"\nOx,,,TRUE,5,,,\n")
	want := []string{"3 rat: hp 2/4, hidden, hides, note (bites, hard)", "ox: ally, armor 5"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for file, words := range map[string]string{
		"name,HD\n\"Two\nlines\",2\n\nRat,1-Jan\n": "row 4: the spreadsheet has turned HD",
		"name,player\nRat,1.23457E+17\n":           "row 2: the spreadsheet has turned player",
		"name,stats\nRat,AC 9, HD 1\n":             "row 2: column 3 has a value but no heading",
		"name,class,level\nUlf,Thief,n/a\n":        "row 2: the level must be a whole number",
		"name,stats\n,AC 9\n":                      "row 2: there is no name",
		"name,stats\nRat,\"AC 9\n":                 "row 2: a quotation mark",
		"[\n{\"name\": \"Rat\",}]":                 "line 2",
		`["Rat: AC 9", 7]`:                         "entry 2",
		"name,stats\n":                             "nobody",
		"R\x00a\x00t\x00:\x00":                     "UTF-8",
		"\ufeffZo\xeb: AC 9":                       "UTF-8",
		"PK\x03\x04\x14\x00\x06\x00\x08":           "not a text file",
		strings.Repeat("Rat: AC 9\n", 11):          "more than 10",
	} {
		if _, err := sheetfile.Characters([]byte(file), 10, oldschool.Ruleset().System); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: error %v, want %q", file, err, words)
		}
	}
}

func TestWrittenCellsNeverRunAndReadBack(t *testing.T) {
	var rows []sheetfile.Row
	for _, start := range []string{"=", "+", "-", "@", "'=", "'"} {
		rows = append(rows, sheetfile.Row{Line: start + "SUM(A1): " + start + "x, club", Player: "123456789012345678"})
	}
	for _, format := range []string{"csv", "json"} {
		file, err := sheetfile.Write(rows, format)
		if err != nil {
			t.Fatal(err)
		}
		back, err := sheetfile.Characters(file, 10, oldschool.Ruleset().System)
		if diff := cmp.Diff(rows, back, cmp.Transformer("", func(r sheetfile.Row) string { return r.Line + r.Player })); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", format, err, diff)
		}
		if format != "csv" {
			continue
		}
		records, err := csv.NewReader(strings.NewReader(string(file))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for _, record := range records {
			for _, value := range record {
				if strings.ContainsAny(value[:1], "=+-@") {
					t.Errorf("the cell %q would run", value)
				}
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{clean, `[{"name":"A","hp":1}]`, "A: hp 1", "A\n**AC** 7\n| HD | 1 |\n\nB\nhp 2", `{"type":"monster","data":{"hp":{"hd":1}},"items":[{}]}`, "\xff\xfen\x00"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if rows, err := sheetfile.Characters(file, 10, oldschool.Ruleset().System); err == nil && (len(rows) == 0 || len(rows) > 10) {
			t.Errorf("%d rows and no error", len(rows))
		}
	})
}
