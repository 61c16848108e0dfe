package commands

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/rules/dice"
)

// A group plays through a service, as people in one server would.
type group struct {
	t       testing.TB
	store   storage.Store
	service *Service
	user    id.User
	place   Place
	faces   []int
	file    []byte
	// posts is every card so far, trackers included, oldest first.
	posts []post
}

type post struct {
	card.Card
	caller id.User
}

func (p post) readBy(user id.User) bool {
	return p.To.Public || p.To.DM == user || p.To == card.ToCaller() && p.caller == user
}

// newGroup starts as the user gm in the channel table, and plays some lines.
func newGroup(t testing.TB, lines ...string) *group {
	t.Helper()
	g := &group{t: t, store: storage.NewMemory(), user: "gm", place: Place{Guild: "server", Channel: "table"}}
	g.restart(1)
	for _, line := range lines {
		g.do(line)
	}
	return g
}

// restart replaces the service with one that has only the store to go by.
func (g *group) restart(seed byte) {
	noon := time.Date(2026, time.March, 14, 12, 0, 0, 0, time.UTC)
	now := func() time.Time { return noon.Add(time.Duration(len(g.posts)) * time.Second) }
	g.service = New(g.store, Options{Dice: dice.NewRandom([32]byte{seed}), Now: now})
}

func (g *group) as(user id.User) *group { g.user = user; return g }

// in moves to a channel, or to a thread such as table/cave.
func (g *group) in(channel id.Channel) *group {
	g.place.Channel, g.place.Parent = channel, ""
	if parent, _, isThread := strings.Cut(string(channel), "/"); isThread {
		g.place.Parent = id.Channel(parent)
	}
	return g
}

// dice loads the faces that the next command must roll, and no others.
func (g *group) dice(faces ...int) *group { g.faces = faces; return g }

// attach gives the next command a file.
func (g *group) attach(file []byte) *group { g.file = file; return g }

var optionStart = regexp.MustCompile(` ([a-z-]+):`)

// request reads a line such as "/attack who:Goblin 2 target:Brom".
func (g *group) request(line string) Request {
	r := Request{Options: map[string]string{}}
	line = strings.TrimPrefix(line, "/")
	end := len(line)
	starts := optionStart.FindAllStringSubmatchIndex(line, -1)
	if r.Command = line; starts != nil {
		r.Command = line[:starts[0][0]]
	}
	for _, at := range slices.Backward(starts) {
		name := line[at[2]:at[3]]
		if cmd := g.service.env.Table.Find(r.Command); cmd != nil {
			if _, ok := cmd.Option(name); ok || at[0] == starts[0][0] {
				r.Options[name], end = line[at[1]:end], at[0]
			}
		}
	}
	return g.signed(r)
}

func (g *group) signed(r Request) Request {
	r.Caller = Caller{ID: g.user, ManagesServer: g.user == "admin", ManagesChannels: g.user != "bob"}
	r.Place = g.place
	return r
}

func (g *group) send(r Request) Reply {
	g.t.Helper()
	r.Faces, r.File, g.faces, g.file = g.faces, g.file, nil, nil
	reply := g.service.Run(g.t.Context(), r)
	if reply.Fault != nil {
		g.t.Fatalf("/%s%s %v: %v", r.Command, r.Control, r.Options, reply.Fault)
	}
	if reply.Refusal == "" && r.Faces != nil && reply.DiceUsed != len(r.Faces) {
		g.t.Fatalf("/%s%s %v rolled %d dice, want %d", r.Command, r.Control, r.Options, reply.DiceUsed, len(r.Faces))
	}
	g.posts = append(g.posts, g.postsOf(reply)...)
	return reply
}

func (g *group) postsOf(reply Reply) (posts []post) {
	for _, c := range reply.Cards {
		posts = append(posts, post{c, g.user})
	}
	for _, tracker := range reply.Trackers {
		posts = append(posts, post{tracker.Card, g.user})
	}
	return posts
}

// try plays a line that may be refused.
func (g *group) try(line string) Reply { g.t.Helper(); return g.send(g.request(line)) }

// do plays a line that must not be refused.
func (g *group) do(line string) Reply { g.t.Helper(); return g.accepted(line, g.try(line)) }

func (g *group) accepted(what string, reply Reply) Reply {
	g.t.Helper()
	if reply.Refusal != "" {
		g.t.Fatalf("%s, as %s: %s", what, g.user, reply.Refusal)
	}
	return reply
}

// refused plays a line that must be refused with some words, privately, and
// change nothing.
func (g *group) refused(line, words string) Reply {
	g.t.Helper()
	before := g.records()
	reply := g.try(line)
	if !strings.Contains(strings.ToLower(reply.Refusal), strings.ToLower(words)) || reply.Refusal == "" {
		g.t.Fatalf("%s, as %s: refusal = %q, want one with %q", line, g.user, reply.Refusal, words)
	}
	if len(reply.Trackers) > 0 || slices.ContainsFunc(reply.Cards, func(c card.Card) bool { return c.To != card.ToCaller() }) {
		g.t.Fatalf("%s: the refusal is not private", line)
	}
	if diff := cmp.Diff(before, g.records()); diff != "" {
		g.t.Fatalf("%s: the refusal changed the game:\n%s", line, diff)
	}
	return reply
}

// control finds the newest control that the user can see with a label.
func (g *group) control(label string) string {
	g.t.Helper()
	for _, p := range slices.Backward(g.posts) {
		for _, row := range p.Rows {
			if at := slices.IndexFunc(row.Controls, func(c card.Control) bool { return c.Label == label }); at >= 0 && p.readBy(g.user) {
				return row.Controls[at].ID
			}
		}
	}
	g.t.Fatalf("%s can see no control labeled %q", g.user, label)
	return ""
}

// use sends a control, which may be refused.
func (g *group) use(control string) Reply {
	g.t.Helper()
	return g.send(g.signed(Request{Control: control}))
}

// press uses a control that must not be refused.
func (g *group) press(label string) Reply {
	g.t.Helper()
	return g.accepted(label, g.use(g.control(label)))
}

// suggestions returns the values that complete a line's last option.
func (g *group) suggestions(line string) (found []string) {
	starts := optionStart.FindAllStringSubmatch(line, -1)
	for _, suggestion := range g.service.Complete(g.t.Context(), g.request(line), starts[len(starts)-1][1]) {
		found = append(found, suggestion.Value)
	}
	return found
}

// seenBy returns all that a user can read of the caller's reply: words,
// controls and files.
func (g *group) seenBy(user id.User, reply Reply) string {
	var seen []string
	for _, p := range g.postsOf(reply) {
		if !p.readBy(user) {
			continue
		}
		seen = append(seen, p.Words())
		for _, row := range p.Rows {
			for _, control := range row.Controls {
				seen = append(seen, control.Label, control.Hint)
			}
		}
		for _, file := range p.Files {
			if !strings.HasSuffix(file.Name, ".png") {
				seen = append(seen, string(file.Data))
			}
		}
	}
	return strings.Join(seen, "\n")
}

func (g *group) wantSeen(user id.User, reply Reply, words ...string) {
	g.t.Helper()
	for _, want := range words {
		if seen := g.seenBy(user, reply); !strings.Contains(seen, want) {
			g.t.Fatalf("%s does not see %q in:\n%s", user, want, seen)
		}
	}
}

// wantUnseen with no words wants the user to see nothing at all.
func (g *group) wantUnseen(user id.User, reply Reply, words ...string) {
	g.t.Helper()
	seen := g.seenBy(user, reply)
	if words == nil && seen != "" || slices.ContainsFunc(words, func(w string) bool { return strings.Contains(seen, w) }) {
		g.t.Fatalf("%s should not see %q in:\n%s", user, words, seen)
	}
}

// wantSheet checks fields of the operator's view, given as "hp=4 status=up".
func (g *group) wantSheet(name, fields string) {
	g.t.Helper()
	report, _, err := g.service.Sheet(g.t.Context(), g.place, name)
	if err != nil {
		g.t.Fatalf("sheet of %s: %v", name, err)
	}
	if !hasFields(report, fields) {
		g.t.Fatalf("sheet of %s = %s, want %s", name, report, fields)
	}
}

// wantEvents checks that such events happened in this order, each given as
// "attack hit=true damage=4". An underscore stands for a space.
func (g *group) wantEvents(reply Reply, wanted ...string) {
	g.t.Helper()
	var happened []string
	for _, event := range reply.Events {
		data, err := json.Marshal(event)
		if err != nil {
			g.t.Fatal(err)
		}
		happened = append(happened, fmt.Sprintf("%s %s", event.Type(), data))
		if len(wanted) > 0 {
			if kind, fields, _ := strings.Cut(wanted[0], " "); kind == event.Type() && hasFields(data, fields) {
				wanted = wanted[1:]
			}
		}
	}
	if len(wanted) > 0 {
		g.t.Fatalf("no event %q among:\n%s", wanted[0], strings.Join(happened, "\n"))
	}
}

func countEvents(reply Reply, kind string) (count int) {
	for _, event := range reply.Events {
		if event.Type() == kind {
			count++
		}
	}
	return count
}

func hasFields(object []byte, fields string) bool {
	var got map[string]json.RawMessage
	if json.Unmarshal(object, &got) != nil {
		return false
	}
	for field := range strings.FieldsSeq(fields) {
		name, want, _ := strings.Cut(field, "=")
		if strings.ReplaceAll(strings.Trim(string(got[name]), `"`), " ", "_") != want {
			return false
		}
	}
	return true
}

// records returns the stored records of this channel's game that undo covers.
func (g *group) records() map[string]string {
	g.t.Helper()
	gameID, err := g.service.env.Games.Find(g.t.Context(), g.place.Channel, g.place.Parent)
	if err != nil {
		g.t.Fatal(err)
	}
	snapshot, err := g.store.Load(g.t.Context(), gameID)
	if err != nil {
		g.t.Fatal(err)
	}
	records := map[string]string{}
	for _, record := range snapshot.Records {
		if record.Key != "ledger" && !strings.HasPrefix(record.Key, "tracker/") {
			records[record.Key] = string(record.Data)
		}
	}
	return records
}
