package bot

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A check is a console line, and what its JSON must hold.
type check struct{ line, want string }

func tribe8Checks() []check {
	return []check{
		{".sheet Juniper", `"flesh":1`},
		{".sheet Mana", `"thresholds":[20,35,65]`},
		{"/game show", "place"},
		{".as bob", ""},
		{"/fight status", "fend"},
		{".dice 5 2 6 6", ""},
		{".press Dodge", `"attack":5,"defense":7`},
		{".as gm", ""},
	}
}

func oldschoolChecks() []check {
	return []check{
		{".sheet Brom", `"ac":6`},
		{".sheet Ysolde", `"dies_in_turns":6`},
		{"/character show Brom", "likes figs"},
		{"/fight status", "Lurker · hp 12/12 · AC 4 · hidden"},
		{"/fight log", "Bleeding Out"},
		{"/fight add Goblin", "Goblin 3 joins"},
		{"/rules show chart", "Winded"},
	}
}

// TestWhatTheFirstReleaseStoredOpensWhole keeps a promise: its files never change.
func TestWhatTheFirstReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/releases/1")); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		database string
		checks   [][]check
	}{
		"database": {filepath.Join(dir, "games.sqlite"), [][]check{
			{{"/undo", "Undone: Ysolde"}, {"/redo", "Redone: Ysolde"}, {"/reveal", "739"}}, oldschoolChecks(),
			{{".in tribe8", ""}}, tribe8Checks(),
		}},
		"exports": {"", [][]check{
			{{"/game import game.json", "imported"}}, oldschoolChecks(),
			{{".in tribe8", ""}, {"/game import tribe8.json", "imported"}}, tribe8Checks(),
		}},
		"house rules": {"", [][]check{{
			{"/character add Ulf: Fighter 3, hp 1", ""},
			{"/rules import house-rules.toml", "bx"},
			{".dice 6 6", ""},
			{"/damage Ulf amount:1", "Winded"},
		}}},
	} {
		t.Run(name, func(t *testing.T) {
			runChecks(t, ConsoleOptions{Err: os.Stderr, JSON: true, Database: test.database, Dir: dir}, slices.Concat(test.checks...))
		})
	}
}

func runChecks(t *testing.T, options ConsoleOptions, checks []check) {
	t.Helper()
	var script, out strings.Builder
	for _, c := range checks {
		script.WriteString(c.line + "\n")
	}
	options.In, options.Out = strings.NewReader(script.String()), &out
	if err := Console(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(out.String(), "\n")
	for i, c := range checks {
		if !strings.HasPrefix(replies[i], `{"ok":true`) || !strings.Contains(replies[i], c.want) {
			t.Errorf("%s gives %s, want %s", c.line, replies[i], c.want)
		}
	}
}
