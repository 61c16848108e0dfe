package card_test

import (
	"errors"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"fleshwound/commands/card"
)

func TestPlain(t *testing.T) {
	for typed, want := range map[string]card.Text{
		"Mara, level 2: hurt.": "Mara, level 2: hurt.",
		"**a** _b_ ||c||":      `\*\*a\*\* \_b\_ \|\|c\|\|`,
		"@everyone <@1>":       `\@everyone \<\@1>`,
		"[a](https://b)":       `\[a\](https\://b)`,
		"Discord.gg/a":         `Discord\.gg/a`,
		"# a-b #1":             `\# a-b #1`,
		"1. a":                 `1\. a`,
		"a\nb\u202ec":          "a b c",
		"\x00# a":              ` \# a`,
		"\u202e1. a":           ` 1\. a`,
	} {
		if got := card.Plain(typed); got != want {
			t.Errorf("Plain(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestCode(t *testing.T) {
	for typed, want := range map[string]card.Text{"2*3": "`2*3`", "": "", "a`*": "a\\`\\*", `a\`: `a\\`, "a\nb": "a b", "a\u202eb": "a b"} {
		if got := card.Code(typed); got != want {
			t.Errorf("Code(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestTextfEscapesAllButText(t *testing.T) {
	type name string
	got := card.Textf("%s %s %s %v %d", card.Text("*a*"), "*b", name("*c"), errors.New("*d"), 5)
	if want := card.Text(`*a* \*b \*c \*d 5`); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWords(t *testing.T) {
	c := card.Card{
		Title:  "**Hit**",
		Lines:  []card.Text{"~~1~~ `a*b`", "", "-# " + card.User("7") + " in " + card.Channel("8")},
		Fields: []card.Field{{Name: "When", Value: card.Time(time.Unix(60, 0))}},
	}
	if got, want := c.Words(), "Hit\n~1~ a*b\n@7 in #8\nWhen\n1970-01-01 00:01 UTC"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzWhatIsTypedComesBack(f *testing.F) {
	for _, seed := range []string{"-# *a* ~~b~~", "`a` \\", "<t:1:f> <@2> <#3>", "é:x: 1. "} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		if !utf8.ValidString(typed) || strings.ContainsFunc(typed, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Skip("these characters are replaced")
		}
		if plain, code := card.Plain(typed).Bare(), card.Code(typed).Bare(); plain != typed || code != typed {
			t.Errorf("%q came back as %q and %q", typed, plain, code)
		}
	})
}
