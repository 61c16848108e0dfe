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

	"fleshwound/rules/plain"

	"github.com/joho/godotenv"
)

// readDotenv returns the variables in dir's .env, or else in the .env.txt that
// Notepad makes of that name: the manual promises that any release's file carries over.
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

var (
	lineEnd = regexp.MustCompile(`\r\n?|\n`)
	// godotenv takes a comment for the value in "NAME= # paste here", and the first one for part of it in
	// "NAME=a # b # c": see TestTokenAsPeopleSaveIt.
	comment = regexp.MustCompile(`^([^=#]*=(?:\s*[^\s"'#].*?)??)\s+#.*`)
	// The example file promises values as written, so backslashes and dollar signs pass through
	// godotenv behind a zero byte, which no text holds.
	hide    = strings.NewReplacer(`\`, "\x00b", "$", "\x00d")
	restore = strings.NewReplacer("\x00b", `\`, "\x00d", "$")
)

// parseDotenv reads a line at a time, since godotenv's errors name no line and quote the token.
func parseDotenv(data []byte) (map[string]string, error) {
	text, ok := plain.Text(data)
	if !ok {
		return nil, errors.New("the file is in an unknown encoding: save it as UTF-8")
	}
	variables := map[string]string{}
	for i, line := range lineEnd.Split(text, -1) {
		parsed, err := godotenv.Unmarshal(hide.Replace(comment.ReplaceAllString(line, "$1")) + "\n")
		faulty := err != nil || len(parsed) > 1
		for name, value := range parsed {
			// godotenv takes a bare token, or "DISCORD TOKEN", for a variable: see TestErrorsNameThePlaceAndQuoteNothing.
			faulty = faulty || name == "" || strings.ContainsFunc(name, unicode.IsSpace)
			// Any release's file carries over: one with names in lower case, or with the example's empty line below the token.
			if value != "" {
				variables[strings.ToUpper(name)] = restore.Replace(value)
			}
		}
		if faulty {
			return nil, fmt.Errorf("line %d must read NAME=value, with any quote closed, or start with #", i+1)
		}
	}
	return variables, nil
}

// unwrap removes the curly quotes and unseen characters that a value was pasted with, which
// godotenv keeps, and the straight quotes that reach the environment: see TestTokenAsPeopleSaveIt.
func unwrap(value string) string {
	return strings.TrimFunc(value, func(r rune) bool {
		return r == '`' || unicode.In(r, unicode.Quotation_Mark, unicode.White_Space, unicode.Cf)
	})
}
