package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/joho/godotenv"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const quotes = "\"'`“”„‘’"

var (
	lineEnd = regexp.MustCompile(`\r\n|\r|\n`)
	// An assignment's groups are the name, and the value as written.
	assignment = regexp.MustCompile(`^(?:export +)?([A-Za-z_][\w.]*) *[=:] *(.*)$`)
	comment    = regexp.MustCompile(`(^| )#.*`)
)

// readDotenv returns the variables in dir's .env, or else in the .env.txt that
// Notepad makes of that name.
func readDotenv(dir string) (map[string]string, error) {
	for _, name := range []string{".env", ".env.txt"} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		variables, err := parseDotenv(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return variables, nil
	}
	return nil, nil
}

// parseDotenv reads a line at a time, so that an error can name its line.
func parseDotenv(data []byte) (map[string]string, error) {
	text, _, err := transform.Bytes(xunicode.BOMOverride(transform.Nop), data)
	if err != nil || strings.ContainsRune(string(text), 0) {
		return nil, errors.New("the file is in an unknown encoding: save it as UTF-8")
	}

	variables := map[string]string{}
	for i, line := range lineEnd.Split(string(text), -1) {
		line = visible(line)
		if line == "" || line[0] == '#' {
			continue
		}
		name, value, ok := parseLine(line)
		if !ok {
			return nil, fmt.Errorf("line %d must read NAME=value, with any quote closed, or start with #", i+1)
		}
		if strings.ContainsRune(value, unicode.ReplacementChar) {
			return nil, fmt.Errorf("line %d is in an unknown encoding: save the file as UTF-8", i+1)
		}
		// The example's empty lines must not undo a value pasted above them.
		if value != "" {
			variables[strings.ToUpper(name)] = value
		}
	}
	return variables, nil
}

// parseLine drops godotenv's errors, which quote the line.
func parseLine(line string) (name, value string, ok bool) {
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return "", "", false
	}
	name, value = parts[1], parts[2]
	if !strings.HasPrefix(value, `"`) && !strings.HasPrefix(value, `'`) {
		value = comment.ReplaceAllString(value, "")
	}

	// godotenv would eat a Windows path's backslashes and a password's dollar
	// signs, so they pass through it as control characters, which no line holds.
	hide, restore := strings.NewReplacer(`\`, "\x01", "$", "\x02"), strings.NewReplacer("\x01", `\`, "\x02", "$")
	parsed, err := godotenv.Unmarshal(name + "=" + hide.Replace(value) + "\n")
	return name, restore.Replace(parsed[name]), err == nil && len(parsed) == 1
}

// visible drops what copying from a web page adds unseen, and makes every
// space an ordinary one.
func visible(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		}
		return r
	}, text))
}

// unwrap removes the quotes that a value was pasted with, straight or curly.
func unwrap(value string) string { return strings.Trim(visible(value), quotes+" ") }
