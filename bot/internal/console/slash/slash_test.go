package slash_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"fleshwound/bot/internal/console/slash"
	"fleshwound/commands/wire"
)

func spec(name string, options ...string) wire.Spec {
	s := wire.Spec{Name: name}
	for _, option := range options {
		s.Options = append(s.Options, wire.Option{Name: option})
	}
	return s
}

var specs = []wire.Spec{
	spec("roll", "dice", "secret"),
	spec("attack", "target", "who", "modifier", "chart-modifier"),
	spec("fight start", "foes", "party"),
	spec("fight end"),
	spec("game gm add", "user"),
}

func TestParse(t *testing.T) {
	type options = map[string]string
	for _, test := range []struct {
		line, command string
		want          options
	}{
		{"/fight end", "fight end", options{}},
		{" /Game  GM\tadd alice ", "game gm add", options{"user": "alice"}},
		{"/roll 2d6 + 1 secret:gm", "roll", options{"dice": "2d6 + 1", "secret": "gm"}},
		{"/roll dice: 2d6\u00a0secret: gm", "roll", options{"dice": "2d6", "secret": "gm"}},
		{"/roll 2d6 Secret:gm", "roll", options{"dice": "2d6", "secret": "gm"}},
		{"/roll 1d20 ! topsecret:yes who:me", "roll", options{"dice": "1d20 ! topsecret:yes who:me"}},
		{"/attack who:Goblin 2 target:Brom", "attack", options{"who": "Goblin 2", "target": "Brom"}},
		{"/attack chart-modifier:-2 modifier:1", "attack", options{"chart-modifier": "-2", "modifier": "1"}},
		{"/attack target: who:Brom", "attack", options{"who": "Brom"}},
		{"/fight start foes:Mana: AGI +2 party:false", "fight start", options{"foes": "Mana: AGI +2", "party": "false"}},
		{"/fight start War Party: AC 5", "fight start", options{"foes": "War Party: AC 5"}},
		{"/fight start foes:party: AC 5", "fight start", options{"foes": "party: AC 5"}},
		{`/fight start "war party: AC 5" party:true`, "fight start", options{"foes": "war party: AC 5", "party": "true"}},
		{`/fight start foes:“a party: b”`, "fight start", options{"foes": "a party: b"}},
		{`/fight start foes:'a "party": b'`, "fight start", options{"foes": `a "party": b`}},
		{`/fight start foes:"Lucky" Jim: MV 12"`, "fight start", options{"foes": `"Lucky" Jim: MV 12"`}},
		{`/fight start 'Ard Boy party:true`, "fight start", options{"foes": "'Ard Boy", "party": "true"}},
	} {
		line, err := slash.Parse(specs, test.line)
		if diff := cmp.Diff(test.want, line.Options()); err != nil || line.Spec.Name != test.command || diff != "" {
			t.Errorf("%s: command %q, error %v, options:\n%s", test.line, line.Spec.Name, err, diff)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for line, want := range map[string]string{
		"roll 2d6":          "starts with a slash",
		"/":                 "/help",
		"/atack Brom":       "did you mean /attack?",
		"/fight":            "follow /fight with start or end",
		"/fight stert":      "did you mean /fight start?",
		"/fight end now":    "takes no options",
		"/roll 1d4 dice:d6": "dice is given twice",
		`/roll "1d4`:        "quote is left open",
	} {
		if _, err := slash.Parse(specs, line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func TestQuotedValuesComeBackWhole(t *testing.T) {
	text := rapid.StringMatching(`(who:|target:|[ :'“”é\\a])+`)
	rapid.Check(t, func(t *rapid.T) {
		target, who := text.Draw(t, "target"), text.Draw(t, "who")
		line, err := slash.Parse(specs, `/attack "`+target+`" who:"`+who+`"`)
		if got := line.Options(); err != nil || got["target"] != target || got["who"] != who {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
