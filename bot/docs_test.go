package bot

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fleshwound/bot/internal/console"
	"fleshwound/commands"
	"fleshwound/commands/storage"
)

var (
	fenced  = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	link    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
)

func textOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func pages(t *testing.T) []string {
	found, err := filepath.Glob("../docs/*.md")
	if err != nil || len(found) == 0 {
		t.Fatal("there are no docs", err)
	}
	return append(found, "../README.md")
}

// testedText is every file that a block of code in the docs may be quoted from.
func testedText(t *testing.T) (all string) {
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if strings.Contains(path, "example") && slices.Contains([]string{".go", ".toml", ".csv"}, filepath.Ext(path)) {
			all += strings.ReplaceAll(textOf(t, path), "\t", "")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestEveryExampleInTheDocs(t *testing.T) {
	t.Parallel()
	tested, played := testedText(t), 0
	for _, page := range pages(t) {
		for _, block := range fenced.FindAllStringSubmatch(textOf(t, page), -1) {
			switch language, code := block[1], block[2]; language {
			case "console":
				played++
				playExample(t, page, code)
			case "sh": // the tests of the command line run these
			default:
				if !strings.Contains(tested, strings.ReplaceAll(code, "\t", "")) {
					t.Errorf("%s has %s that no tested example has:\n%s", page, language, code)
				}
			}
		}
	}
	if played == 0 {
		t.Error("no console example was found")
	}
}

func playExample(t *testing.T, page, script string) {
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "examples"), os.DirFS("../docs/examples")); err != nil {
		t.Fatal(err)
	}
	service := commands.New(storage.NewMemory(), commands.Options{Dice: seededDice(1)})
	loop := console.Loop{Session: console.New(service, commands.Specs(), dir), Printer: console.JSON{Out: io.Discard}, Faults: os.Stderr, Strict: true}
	if err := loop.Play(t.Context(), strings.NewReader(script)); err != nil {
		t.Errorf("%s: %v", page, err)
	}
}

func TestEveryLinkInTheDocs(t *testing.T) {
	for _, page := range pages(t) {
		for _, to := range link.FindAllStringSubmatch(textOf(t, page), -1) {
			path, anchor := page, to[2]
			if to[1] != "" {
				path = filepath.Join(filepath.Dir(page), to[1])
			}
			if _, err := os.Stat(path); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.ContainsFunc(heading.FindAllStringSubmatch(textOf(t, path), -1), func(h []string) bool {
				return strings.ReplaceAll(strings.ToLower(h[1]), " ", "-") == anchor
			}) {
				t.Errorf("%s links to #%s, which %s lacks", page, anchor, path)
			}
		}
	}
}
