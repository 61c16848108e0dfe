package pinned

import (
	"encoding/json"
	"flag"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/wire"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testdata")

// documented has the fields that docs/console.md promises of each type of event, in either system.
var documented = map[string]string{
	"roll":   "total",
	"attack": "attacker target attack defense margin total needed hit damage wound real",
	"test":   "kind who total threshold passed fumble",
	"chart":  "who total result",
	"turn":   "round phase who",
}

const sheetFields = "name status out_rounds str hea sta ud ad shock thresholds flesh deep treated penalty initiative emergency_dice " +
	"hp max_hp ac thac0 cha nonlethal chart_rolls dies_in_turns recovery_days injuries conditions level xp"

// A transcript plays scripts, and keeps what they showed.
type transcript struct {
	t     *testing.T
	group *playtest.Group
	text  strings.Builder
	// wordsOnly leaves out the state of the turn, the controls and the events.
	wordsOnly bool
}

// pin compares what play shows with testdata/NAME.golden. The clock stands still in
// a synctest bubble, so no forecast is cut short on a slow machine.
func pin(t *testing.T, name string, play func(*transcript)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		tr := &transcript{t: t}
		play(tr)
		path := filepath.Join("testdata", name+".golden")
		if *update {
			tr.must(os.WriteFile(path, []byte(tr.text.String()), 0o644))
		}
		diff := cmp.Diff(strings.Split(tr.read(name+".golden"), "\n"), strings.Split(tr.text.String(), "\n"))
		if diff != "" {
			t.Errorf("%s differs (-pinned +now). If that is meant, run go test ./commands/internal/pinned -update:\n%s", path, diff)
		}
	})
}

func (tr *transcript) must(err error) {
	tr.t.Helper()
	if err != nil {
		tr.t.Fatal(err)
	}
}

func (tr *transcript) read(name string) string {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	tr.must(err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// play takes the console's lines, and these besides:
//
//	# TITLE      starts a new game, with dice seeded by the title
//	~ LINE       plays a line and leaves its answer out
//	! LINE       plays a line that must be refused
//	.use FILE    plays another script
//	.taps N      has the GM press the button that plays on, N times or until the fight is decided
func (tr *transcript) play(script string) {
	for line := range strings.SplitSeq(script, "\n") {
		word, rest, _ := strings.Cut(line, " ")
		switch word {
		case "":
		case "#":
			tr.group = playtest.New(tr.t)
			tr.group.Restart(byte(crc32.ChecksumIEEE([]byte(rest))))
			fmt.Fprintf(&tr.text, "\n%s\n", line)
		case "~":
			tr.group.Accepted(rest, tr.send(rest))
		case "!":
			reply := tr.send(rest)
			if reply.Refusal == "" {
				tr.t.Fatalf("%s is not refused", rest)
			}
			tr.record(rest, reply)
		case ".use":
			tr.play(tr.read(rest))
		case ".as":
			tr.group.As(id.User(rest))
		case ".dice":
			tr.group.Dice(tr.numbers(rest)...)
		case ".press":
			tr.record(line, tr.group.Press(rest))
		case ".taps":
			tr.tap(tr.numbers(rest)[0])
		case ".sheet":
			report, _, err := tr.group.Service.Sheet(tr.t.Context(), tr.group.Place, rest)
			tr.must(err)
			fmt.Fprintf(&tr.text, "sheet%s\n", tr.fields(report, sheetFields))
		default:
			tr.record(line, tr.group.Accepted(line, tr.send(line)))
		}
	}
}

func (tr *transcript) numbers(list string) (numbers []int) {
	for field := range strings.FieldsSeq(list) {
		n, err := strconv.Atoi(field)
		tr.must(err)
		numbers = append(numbers, n)
	}
	return numbers
}

func (tr *transcript) send(line string) wire.Reply {
	request := tr.group.Request(line)
	if name := request.Options["file"]; name != "" {
		tr.group.Attach([]byte(tr.read(name)))
	}
	return tr.group.Send(request)
}

// tap presses the live card's first control, which plays the turn in the plainest way.
func (tr *transcript) tap(times int) {
	for range times {
		control := tr.group.Live().Controls()[0]
		if control.Label == "End fight" {
			return
		}
		tr.record(".press "+control.Label, tr.group.Accepted(control.Label, tr.group.Use(control.ID)))
	}
}

// record writes each new card after its audience, and then the events. A quiet
// answer only changed the live card, so the edits stand in for it.
func (tr *transcript) record(line string, reply wire.Reply) {
	fmt.Fprintf(&tr.text, "%s> %s\n", tr.group.User, line)
	shown := wire.Reply{Cards: slices.DeleteFunc(slices.Clone(reply.Cards), func(c card.Card) bool { return c.Quiet })}
	if len(shown.Cards) < len(reply.Cards) {
		shown.Edits = reply.Edits
	}
	for _, post := range tr.group.PostsOf(shown) {
		audience := "private"
		switch {
		case post.To.Public:
			audience = "all"
		case post.To.DM != "":
			audience = "dm " + string(post.To.DM)
		}
		words := post.Words()
		if tr.wordsOnly {
			words, _, _ = strings.Cut(words, "\nRound ")
		}
		lines := slices.DeleteFunc(strings.Split(words, "\n"), func(line string) bool { return line == "" })
		fmt.Fprintf(&tr.text, " %s: %s\n", audience, strings.Join(lines, "\n  "))
		var labels []string
		for _, control := range post.Controls() {
			labels = append(labels, control.Label)
		}
		if labels != nil && !tr.wordsOnly {
			fmt.Fprintf(&tr.text, "  [%s]\n", strings.Join(labels, " | "))
		}
	}
	for _, event := range reply.Events {
		if names := documented[event.Type()]; names != "" && !tr.wordsOnly {
			data, err := json.Marshal(event)
			tr.must(err)
			fmt.Fprintf(&tr.text, " = %s%s\n", event.Type(), tr.fields(data, names))
		}
	}
}

// fields lists those of the names that a JSON object has, with their values.
func (tr *transcript) fields(object []byte, names string) string {
	var values map[string]json.RawMessage
	tr.must(json.Unmarshal(object, &values))
	var list strings.Builder
	for name := range strings.FieldsSeq(names) {
		if value, ok := values[name]; ok {
			fmt.Fprintf(&list, " %s=%s", name, value)
		}
	}
	return list.String()
}
