package sheets_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/internal/sheetfile"
)

var readingRows = regexp.MustCompile(`(?m)^unstated .*\n`)

// exportOf is the file that a release wrote for some saved lines.
func exportOf(t *testing.T, format string, lines ...string) []byte {
	var rows []sheetfile.Row
	for _, line := range lines {
		rows = append(rows, sheetfile.Row{Line: line})
	}
	file, err := sheetfile.Write(rows, format)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestWhatReleaseOneSavedImportsWhole(t *testing.T) {
	const twelve = "Room 12. Three lizard men"
	for _, format := range sheetfile.Formats() {
		g := playtest.New(t, "/game start system:oldschool")
		g.Attach(exportOf(t, format, "Imp: AC 6, HD 1, Armor 4", twelve+" (AC 7, HD 1, D 1d6)", "Room 14. Five lizard men (AC 5, HD 2, D 1d8)"))
		g.WantSeen("gm", g.Do("/foe import file:x"), "Check Imp", "Armor 4", twelve)
		g.WantSeen("gm", g.Do("/fight start foes:Imp | Room 14"), "AC 6", "AC 5")

		// With no namesake left, only the file can say what it was called.
		g.Do("/foe remove name:Room 14")
		g.Attach(playtest.FileOf(g.Do("/foe export format:" + format))).In("other").Do("/foe import file:x")
		g.WantSeen("gm", g.Do("/foe show name:"+twelve), "AC 7")
	}
}

func TestAFileThatIsNoExportIsStillRefusedForABadLine(t *testing.T) {
	for file, words := range map[string]string{
		"Rat: HD 1\nImp: AC 6, HD 1, Armor 4\n":         "line 2",
		"name,stats\nImp,\"AC 6, HD 1, Armor 4\"\n":     "row 2",
		"Imp: HD 1\nRat: AC 6\n":                        "hit points",
		"Imp: AC 15, HD 1\n":                            "ascending",
		"Raider: Melee 2, Dodge 1, hp 4, AGI +1\n":      "Tribe 8",
		"Imp: HD 1\nunstated {\"color\":\"red\"}\n":     "color",
		"Imp: HD 1\nunstated {}\nunstated {\"name\"}\n": "line 3",
	} {
		playtest.New(t, "/game start system:oldschool").Attach([]byte(file)).Refused("/foe import file:x", words)
	}
}

func TestTheWorkOfReadingRefusesNoExport(t *testing.T) {
	var lines []string
	for i := range 600 {
		lines = append(lines, fmt.Sprintf("Moth %03d: HD 1, note (%s)", i, strings.Repeat("a", 1900)))
	}
	file := exportOf(t, "txt", lines...)
	g := playtest.New(t, "/game start system:oldschool")
	g.Attach(append([]byte("Rat: HD 1\n"), file...)).Refused("/foe import file:x", "more work")
	g.Attach(file).Do("/foe import file:x")
	if again := readingRows.ReplaceAll(playtest.FileOf(g.Do("/foe export")), nil); string(again) != string(file) {
		t.Error("the foes did not come back as they were")
	}
}

func TestSavingSaysWhatItReplaces(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	g.WantUnseen("gm", g.Do("/foe save stats:Bog Imp: AC 6, HD 1"), "replaces")
	g.WantSeen("gm", g.Do("/foe save stats:bog imp: AC 2, HD 9"), "replaces 1 saved foe: Bog Imp", "AC 6, HD 1")
	g.Attach([]byte("Orc: HD 2\nBog Imp: HD 3\n"))
	g.WantSeen("gm", g.Do("/foe import file:x"), "replaces 1 saved foe: bog imp", "replaces the built-in Orc")
}

func TestUndoAfterAnImportThatChangesNothingTakesBackNothingOlder(t *testing.T) {
	for _, noun := range []string{"foe", "game"} {
		g := playtest.New(t, "/game start system:oldschool", "/foe save stats:Imp: HD 1", "/character add stats:Brom: Fighter 3, hp 14")
		g.Attach(playtest.FileOf(g.Do("/" + noun + " export"))).Do("/" + noun + " import file:x")
		if noun == "game" {
			g.Press("Replace the game")
		}
		g.Do("/undo")
		g.WantSheet("Brom", "hp=14")
	}
}

func TestAnExportedLineComesBackLetterForLetter(t *testing.T) {
	for line, name := range map[string]string{
		"Imp x3: HD 2, AC 6, Armor 4":            "Imp",
		"Imp 1-4: HD 2, AC 6":                    "Imp 1-4",
		"1-4 Imps: HD 2, AC 6":                   "1-4 Imps",
		"Imp: HD 2, AC 6, [b]sly[/b], o\u200bdd": "Imp",
	} {
		for _, format := range sheetfile.Formats() {
			g := playtest.New(t, "/game start system:oldschool")
			g.Attach(exportOf(t, format, line)).Do("/foe import file:x")
			if again, _, _ := strings.Cut(string(playtest.FileOf(g.Do("/foe export"))), "\n"); again != line {
				t.Errorf("%q came back from %s as %q", line, format, again)
			}
			g.WantSeen("gm", g.Do("/fight start foes:1 "+name), "AC 6", "HD 2")
		}
	}
}
