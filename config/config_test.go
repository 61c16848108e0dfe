package config_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"fleshwound/config"
)

const token = "made-up.Tok_en.0123456789"

type env map[string]string

func load(t *testing.T, name, content string, environment env) (config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return config.Load(dir, func(name string) string { return environment[name] })
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

func TestDefaults(t *testing.T) {
	got, err := load(t, "unrelated", "", nil)
	want := config.Config{DatabaseURL: "fleshwound.db", ShardCount: 1, ShardIDs: []int{0}, KeepRemovedDays: 30}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, difference:\n%s", err, diff)
	}
}

func TestExampleWithEveryLineEnabled(t *testing.T) {
	example, err := os.ReadFile("../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	enabled := regexp.MustCompile(`(?m)^#(\w)`).ReplaceAllString(string(example), "$1")
	got, err := load(t, ".env", "DISCORD_TOKEN="+token+"\n"+enabled, env{"LOG_LEVEL": "Warning", "HTTP_ADDR": " "})
	want := config.Config{
		Token: token, GuildID: "123456789012345678", DatabaseURL: "fleshwound.db", APIURL: "https://proxy.example.com",
		ShardCount: 2, ShardIDs: []int{0, 1}, HTTPAddr: "127.0.0.1:9090", LogLevel: slog.LevelWarn, KeepRemovedDays: 30,
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v, difference:\n%s", err, diff)
	}
}

func TestKeepRemovedDays(t *testing.T) {
	for value, good := range map[string]bool{"0": true, "-1": false, "soon": false, "999999999": false} {
		if got, err := load(t, "unrelated", "", env{"KEEP_REMOVED_DAYS": value}); (err == nil) != good || got.KeepRemovedDays != 0 {
			t.Errorf("%s gave %d days, and the error %v", value, got.KeepRemovedDays, err)
		}
	}
}

func TestTokenAsPeopleSaveIt(t *testing.T) {
	const line = "DISCORD_TOKEN=" + token + "\r\n"
	for name, content := range map[string]string{
		"UTF-8 with a BOM":    "\ufeff" + line,
		"UTF-16 LE":           utf16(unicode.LittleEndian, unicode.UseBOM, line),
		"UTF-16 BE":           utf16(unicode.BigEndian, unicode.UseBOM, line),
		"an ANSI comment":     "# caf\xe9\r\n" + line,
		"bare returns":        "# a\r" + line,
		"quotes":              `DISCORD_TOKEN="` + token + `" # mine`,
		"curly quotes":        "DISCORD_TOKEN=“" + token + "”",
		"Bot":                 "DISCORD_TOKEN=Bot " + token,
		"Bot, then quotes":    `DISCORD_TOKEN=bot "` + token + `"`,
		"Bot inside quotes":   "export DISCORD_TOKEN = 'Bot " + token + "'",
		"unseen characters":   "DISCORD_TOKEN=\u00a0\u200b" + token + "\u200b\t",
		"two comments":        "DISCORD_TOKEN=" + token + " # one # two",
		"a lower-case name":   "discord_token=" + token,
		"others' variables":   "EDITOR=vi\n" + line,
		"an empty line below": line + "DISCORD_TOKEN= # paste here",
	} {
		if got, err := load(t, ".env", content, nil); err != nil || got.Token != token {
			t.Errorf("%s: got %q, %v", name, string(got.Token), err)
		}
	}
	if got, err := load(t, ".env.txt", line, nil); err != nil || got.Token != token {
		t.Errorf(".env.txt: got %q, %v", string(got.Token), err)
	}
	if got, err := load(t, ".env", "DISCORD_TOKEN=old", env{"DISCORD_TOKEN": `"Bot ` + token + `"`}); err != nil || got.Token != token {
		t.Errorf("environment: got %q, %v", string(got.Token), err)
	}
}

func TestValuesAreLiteral(t *testing.T) {
	for written, want := range map[string]string{
		`"C:\new\rpg\games.db"`:          `C:\new\rpg\games.db`,
		`\\nas\rpg\my games.db`:          `\\nas\rpg\my games.db`,
		`"table #2.db"`:                  "table #2.db",
		`postgres://gm:pa$SWORD@db/game`: "postgres://gm:pa$SWORD@db/game",
		"caf\xe9.db":                     "café.db",
		"games#2.db # mine":              "games#2.db",
		":memory:":                       "memory",
		" # a path":                      "fleshwound.db",
	} {
		if got, err := load(t, ".env", "DATABASE_URL="+written, nil); err != nil || got.DatabaseURL != want {
			t.Errorf("%s: got %q, %v; want %q", written, got.DatabaseURL, err, want)
		}
	}
}

func TestPlainHTTPOnLoopback(t *testing.T) {
	for _, url := range []string{"http://127.0.0.1:8080", "http://localhost", "http://[::1]:80"} {
		if got, err := load(t, ".env", "DISCORD_API_URL="+url+"/", nil); err != nil || got.APIURL != url {
			t.Errorf("%s: got %q, %v", url, got.APIURL, err)
		}
	}
}

func TestErrorsNameThePlaceAndQuoteNothing(t *testing.T) {
	for content, want := range map[string]string{
		"# mine\n" + token:                            ".env: line 2",
		`DISCORD_TOKEN="` + token:                     ".env: line 1",
		`DISCORD_TOKEN="a"` + token:                   ".env: line 1",
		"# mine\nmadeup.token":                        ".env: line 2",
		"DISCORD TOKEN=" + token:                      ".env: line 1",
		"\ufeffDATABASE_URL=caf\xe9.db":               "UTF-8",
		"DISCORD_TOKEN=<" + token + ">":               "DISCORD_TOKEN",
		"DISCORD_TOKEN=my " + token:                   "DISCORD_TOKEN",
		"DISCORD_GUILD_ID=" + token:                   "DISCORD_GUILD_ID",
		"DATABASE_URL=mysql://" + token:               "DATABASE_URL",
		"DISCORD_API_URL=" + token:                    "DISCORD_API_URL",
		"DISCORD_API_URL=https://example.com/api":     "a host alone",
		"DISCORD_API_URL=http://example.com":          "https",
		"DISCORD_API_URL=http://127.0.0.1.example":    "https",
		"SHARD_COUNT=0":                               "SHARD_COUNT",
		"SHARD_IDS=1":                                 "SHARD_IDS",
		"SHARD_COUNT=2\nSHARD_IDS=1,1":                "SHARD_IDS",
		"HTTP_ADDR=9090":                              "HTTP_ADDR",
		"HTTP_ADDR=" + token + "\nLOG_LEVEL=" + token: "LOG_LEVEL",

		utf16(unicode.LittleEndian, unicode.IgnoreBOM, "DISCORD_TOKEN="+token): "UTF-8",
	} {
		_, err := load(t, ".env", content, nil)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token) {
			t.Errorf("%q: got %v, want an error with %q and no token", content, err, want)
		}
	}
}

func TestSecretNeverShows(t *testing.T) {
	cfg := config.Config{Token: token}
	var out bytes.Buffer
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
		fmt.Fprintf(&out, verb+verb, cfg, cfg.Token)
	}
	if err := json.NewEncoder(&out).Encode(cfg); err != nil {
		t.Fatal(err)
	}
	for _, handler := range []slog.Handler{slog.NewTextHandler(&out, nil), slog.NewJSONHandler(&out, nil)} {
		slog.New(handler).Info("starting", "config", cfg, "token", cfg.Token)
	}
	if strings.Contains(out.String(), token) || strings.Count(out.String(), "[redacted]") != 17 {
		t.Errorf("want 17 redactions and no token in:\n%s", &out)
	}
}
