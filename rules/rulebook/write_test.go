package rulebook_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/pelletier/go-toml/v2"

	"fleshwound/rules/rulebook"
)

// checkRoundTrips checks that a book's export and its changes are TOML by
// go-toml's own decoder, and that each gives the same book back.
func checkRoundTrips(t *testing.T, book *rulebook.Book) {
	t.Helper()
	for _, trip := range []struct {
		name string
		over *rulebook.Book
		file []byte
	}{
		{"Changes", book.Builtin(), book.Changes()},
		{"Export", book.Builtin(), book.Export()},
		{"Export over itself", book, book.Export()},
	} {
		if err := toml.Unmarshal(trip.file, new(map[string]any)); err != nil {
			t.Fatalf("%s is not TOML: %v\n%s", trip.name, err, trip.file)
		}
		again, err := trip.over.Apply(trip.file)
		if err != nil {
			t.Fatalf("%s is refused: %v\n%s", trip.name, err, trip.file)
		}
		if diff := rulebook.Diff(book, again); diff != nil || again.Source(rulebook.Post) != book.Source(rulebook.Post) {
			t.Fatalf("%s changes the book: %q\n%s", trip.name, diff, trip.file)
		}
		if !bytes.Equal(again.Changes(), book.Changes()) {
			t.Fatalf("%s gives other changes:\n%s\nwant:\n%s", trip.name, again.Changes(), book.Changes())
		}
	}
	if changed := book.Changes() != nil; changed != (rulebook.Diff(book.Builtin(), book) != nil) {
		t.Fatalf("Diff misses these changes, or invents some:\n%s", book.Changes())
	}
}

func TestExportKeepsTheBuiltinFile(t *testing.T) {
	const notice = `format = 2

# This file is the whole book: importing it removes every entry that it lacks.
# To import a file that holds only your changes, leave this line out.
complete = true
`
	tests := []struct {
		name, file string
		edits      []string
	}{
		{"unchanged", "", nil},
		{"changed", "settings.tables = 'bx'\narmor.leather = {weight = 2}\nweapons.great-axe.range.long = 3", []string{
			`"ll" #`, `"bx" #`, "weight = 1.5", "weight = 2", "long = 2", "long = 3",
		}},
		{"added", "[weapons.'bull whip']\ncost = 2\ndamage = '1d2'\n[armor.hide]\nclass = 8", []string{
			"[armor]", "[weapons.\"bull whip\"]\ndamage = \"1d2\"\ncost = 2\n\n[armor]",
			"true }\n", "true }\nhide = { class = 8 }\n",
		}},
		{"removed", "weapons.sword.remove = true", []string{
			"# The usual choice.\n[weapons.sword] # one hand\ndamage = \"1d8\"\ncost = 1_000\nsource = \"post\"\n\n", "",
		}},
	}
	for _, test := range tests {
		want := strings.NewReplacer(append(test.edits, "format = 2\n", notice)...).Replace(builtinFile)
		if diff := cmp.Diff(want, string(apply(t, test.file).Export())); diff != "" {
			t.Errorf("%s: %s", test.name, diff)
		}
	}
}

func TestChangesAreTheLeast(t *testing.T) {
	book := apply(t, "settings.every = 4\nweapons.sword.remove = true", "settings.every = 3\n[weapons.sword]\nsource = 'post'\ndamage = '1d6'")
	const want = `system = "skirmish"
format = 2

[weapons.sword]
damage = "1d6"
cost = { remove = true }
`
	if diff := cmp.Diff(want, string(book.Changes())); diff != "" {
		t.Error(diff)
	}
}

// randomFile returns a few edits, most of them legal and of any shape.
func randomFile(random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var file strings.Builder
	file.WriteString(pick("", "", "", "", "complete = true\n"))
	for range 1 + random.IntN(3) {
		if random.IntN(5) == 0 {
			file.WriteString(pick("settings.every = 7\n", "settings.cleave = []\n", "settings.remove = true\n", "armor.remove = true\n"))
			continue
		}
		fmt.Fprintf(&file, "%s.%s = %s\n",
			pick("weapons.sword", "weapons.great-axe", "weapons.great-axe.range", `weapons."É.\"pée"`, "armor.plate", "armor.hide", "armor", "weapons", "chart", "extra"),
			pick("damage", "tags", "range", "short", "long", "class", "rows", "leather", "sword", "-1", "1"),
			pick("1", "-0.25", "true", `"1d8"`, `"a\n\t\\ \u007f'\" 🗡"`, "[]", "[1, ['a']]", "{}", "{a = {b = 1}}", "{remove = true}", "{remove = true}",
				"[{}]", "[{from = 1, text = 'A scratch.'}, {after = [{roll = 2}], more = {a = 1}}, {remove = true}]"))
	}
	return file.String()
}

func TestRandomBooksRoundTrip(t *testing.T) {
	random, builtin, applied := rand.New(rand.NewPCG(7, 7)), apply(t), 0
	for range 150 {
		book := builtin
		for range 8 {
			if next, err := book.Apply([]byte(randomFile(random))); err == nil {
				book = next
				applied++
				checkRoundTrips(t, book)
			}
		}
	}
	if applied < 500 {
		t.Errorf("only %d random files were accepted", applied)
	}
}

func FuzzApply(f *testing.F) {
	random, builtin := rand.New(rand.NewPCG(1, 1)), apply(f)
	f.Add(builtin.Export())
	f.Add([]byte("[[chart.rows]]\n[chart.rows.a]\nb.c = '''x'''\n[[chart.rows.after]] # d"))
	for range 10 {
		f.Add([]byte(randomFile(random)))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		book, err := builtin.Apply(file)
		if err == nil {
			checkRoundTrips(t, book)
			_, err = rulebook.Decode[rules](book)
		}
		if err == nil || strings.Contains(err.Error(), "at most") {
			return
		}
		var line int
		if _, scanErr := fmt.Sscanf(err.Error(), "line %d:", &line); scanErr != nil || line < 1 || line > bytes.Count(file, []byte("\n"))+1 {
			t.Errorf("the error names no line of the file: %v", err)
		}
	})
}
