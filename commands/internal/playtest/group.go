// Package playtest lets a test play through a whole service, as people would.
package playtest

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/systems"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
	"fleshwound/rules/dice"
)

// A Group plays through a service, as people in one server would.
type Group struct {
	T       testing.TB
	Store   storage.Store
	Service *commands.Service
	User    id.User
	Place   wire.Place
	specs   map[string]wire.Spec
	faces   []int
	file    []byte
	sent    int
	// Posts is the cards as they now stand, trackers included, oldest first.
	Posts []Post
}

// New starts as the user gm in the channel table, and plays some lines.
func New(t testing.TB, lines ...string) *Group {
	t.Helper()
	g := &Group{T: t, Store: storage.NewMemory(), User: "gm", Place: wire.Place{Guild: "server", Channel: "table"}}
	g.specs = map[string]wire.Spec{}
	for _, spec := range commands.Specs() {
		g.specs[spec.Name] = spec
	}
	g.Restart(1)
	for _, line := range lines {
		g.Do(line)
	}
	return g
}

// Restart replaces the service with one that has only the store to go by.
func (g *Group) Restart(seed byte) { g.start(dice.NewRandom([32]byte{seed})) }

func (g *Group) start(source dice.Source) {
	noon := time.Date(2026, time.March, 14, 12, 0, 0, 0, time.UTC)
	now := func() time.Time { return noon.Add(time.Duration(g.sent) * time.Second) }
	g.Service = commands.New(g.Store, commands.Options{Dice: source, Now: now})
}

// As changes who plays.
func (g *Group) As(user id.User) *Group { g.User = user; return g }

// In moves to a channel, or to a thread such as table/cave.
func (g *Group) In(channel id.Channel) *Group {
	g.Place.Channel, g.Place.Parent = channel, ""
	if parent, _, isThread := strings.Cut(string(channel), "/"); isThread {
		g.Place.Parent = id.Channel(parent)
	}
	return g
}

// Dice loads the faces that the next command must roll, and no others.
func (g *Group) Dice(faces ...int) *Group { g.faces = faces; return g }

// Attach gives the next command a file.
func (g *Group) Attach(file []byte) *Group { g.file = file; return g }

var optionStart = regexp.MustCompile(` ([a-z-]+):`)

// Request reads a line such as "/attack who:Goblin 2 target:Brom".
func (g *Group) Request(line string) wire.Request {
	r := wire.Request{Options: map[string]string{}}
	line = strings.TrimPrefix(line, "/")
	end := len(line)
	starts := optionStart.FindAllStringSubmatchIndex(line, -1)
	if r.Command = line; starts != nil {
		r.Command = line[:starts[0][0]]
	}
	for _, at := range slices.Backward(starts) {
		name := line[at[2]:at[3]]
		if at[0] == starts[0][0] || slices.ContainsFunc(g.specs[r.Command].Options, func(o wire.Option) bool { return o.Name == name }) {
			r.Options[name], end = line[at[1]:end], at[0]
		}
	}
	return g.Signed(r)
}

// Signed makes a request the present user's, in the present channel.
func (g *Group) Signed(r wire.Request) wire.Request {
	r.Caller = wire.Caller{ID: g.User, ManagesServer: g.User == "admin", ManagesChannels: g.User != "bob", ManagesThreads: g.User != "bob"}
	r.Place = g.Place
	return r
}

// Send plays a request, which must meet no fault.
func (g *Group) Send(r wire.Request) wire.Reply {
	g.T.Helper()
	r.Faces, r.File, g.faces, g.file = g.faces, g.file, nil, nil
	reply := g.Service.HandOver(g.T.Context(), g.Service.Run(g.T.Context(), r))
	if reply.Fault != nil {
		g.T.Fatalf("/%s%s %v: %v", r.Command, r.Control, r.Options, reply.Fault)
	}
	if reply.Refusal == "" && r.Faces != nil && reply.DiceUsed != len(r.Faces) {
		g.T.Fatalf("/%s%s %v rolled %d dice, want %d", r.Command, r.Control, r.Options, reply.DiceUsed, len(r.Faces))
	}
	g.show(r, reply)
	return reply
}

// Try plays a line that may be refused.
func (g *Group) Try(line string) wire.Reply { g.T.Helper(); return g.Send(g.Request(line)) }

// Do plays a line that must not be refused.
func (g *Group) Do(line string) wire.Reply { g.T.Helper(); return g.Accepted(line, g.Try(line)) }

// Accepted fails the test if a reply is a refusal.
func (g *Group) Accepted(what string, reply wire.Reply) wire.Reply {
	g.T.Helper()
	if reply.Refusal != "" {
		g.T.Fatalf("%s, as %s: %s", what, g.User, reply.Refusal)
	}
	return reply
}

// Refused plays a line that must be refused with some words, privately, and
// change nothing.
func (g *Group) Refused(line, words string) wire.Reply {
	g.T.Helper()
	before := g.Records()
	reply := g.Try(line)
	if !strings.Contains(strings.ToLower(reply.Refusal), strings.ToLower(words)) || reply.Refusal == "" {
		g.T.Fatalf("%s, as %s: refusal = %q, want one with %q", line, g.User, reply.Refusal, words)
	}
	if len(reply.Trackers)+len(reply.Edits) > 0 || slices.ContainsFunc(reply.Cards, func(c card.Card) bool { return c.To != card.ToCaller() }) {
		g.T.Fatalf("%s: the refusal is not private", line)
	}
	if diff := cmp.Diff(before, g.Records()); diff != "" {
		g.T.Fatalf("%s: the refusal changed the game:\n%s", line, diff)
	}
	return reply
}

// Use sends a control, which may be refused.
func (g *Group) Use(control string) wire.Reply {
	g.T.Helper()
	return g.Send(g.Signed(wire.Request{Control: control}))
}

// Press uses a control that must not be refused.
func (g *Group) Press(label string) wire.Reply {
	g.T.Helper()
	return g.Accepted(label, g.Use(g.Control(label)))
}

// Suggestions returns the values that complete a line's last option.
func (g *Group) Suggestions(line string) (found []string) {
	starts := optionStart.FindAllStringSubmatch(line, -1)
	for _, suggestion := range g.Service.Complete(g.T.Context(), g.Request(line), starts[len(starts)-1][1]) {
		found = append(found, suggestion.Value)
	}
	return found
}

// Records returns the stored records of this channel's game that undo covers.
func (g *Group) Records() map[string]string {
	g.T.Helper()
	gameID, err := game.NewCache(g.Store, nil).Find(g.T.Context(), g.Place.Channel, g.Place.Parent)
	if err != nil {
		g.T.Fatal(err)
	}
	snapshot, err := g.Store.Load(g.T.Context(), gameID)
	if err != nil {
		g.T.Fatal(err)
	}
	records := map[string]string{}
	for _, record := range snapshot.Records {
		if record.Key != "ledger" && !strings.HasPrefix(record.Key, "tracker/") && !strings.HasPrefix(record.Key, "live/") && !strings.HasPrefix(record.Key, "pace/") {
			records[record.Key] = string(record.Data)
		}
	}
	return records
}

// FileOf returns the file that answered a command.
func FileOf(reply wire.Reply) []byte { return reply.Cards[0].Files[0].Data }

// Fight returns a copy of this channel's fight, as last stored.
func (g *Group) Fight() *game.Fight { g.T.Helper(); return g.stored().Fight(g.Place.Channel) }

// Changes counts the changes to this channel's game.
func (g *Group) Changes() int64 { g.T.Helper(); return g.stored().Changes() }

func (g *Group) stored() *game.Tx {
	g.T.Helper()
	games := game.NewCache(g.Store, systems.Plain())
	gameID, err := games.Find(g.T.Context(), g.Place.Channel, g.Place.Parent)
	if err != nil {
		g.T.Fatal(err)
	}
	tx, err := games.Inspect(g.T.Context(), gameID)
	if err != nil {
		g.T.Fatal(err)
	}
	return tx
}

// TakeDice unloads the faces that were loaded, and returns them.
func (g *Group) TakeDice() (faces []int) {
	faces, g.faces = g.faces, nil
	return faces
}
