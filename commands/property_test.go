package commands

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
)

// A monkey types commands from the table itself, so that none is left out.
type monkey struct {
	*rand.Rand
	words map[string][]string
	specs []Spec
}

func newMonkey(seed int, names ...string) monkey {
	names = append(names, "party", "foes", "z", "zor", "Zealot", "#3", "#9", "#10", "nobody")
	return monkey{rand.New(rand.NewPCG(uint64(seed), 0)), map[string][]string{
		"who": names, "target": names, "until": names,
		"weapon":   {"sword", "rapier", "dirk", "club", "unarmed", "x"},
		"maneuver": {"attack", "all-out", "defensive", "pummel", "stab", "stun", "set"},
		"action":   {"attack", "fend", "stun", "run away"},
		"what":     {"death", "STR", "AGI", "Melee", "3/+2", "morale", "surprise", "reaction"},
		"amount":   {"1", "3", "1d6", "2d8"},
		"spell":    {"cure-light", "cure-serious", "raise-dead"},
		"save":     {"spells"},
		"dice":     {"1d6", "2d"},
		"name":     {"Blessed", "Hexed", "Goblin"},
		"foes":     {"2 Goblin", "Raider", "Goblin 1", "Wat: ally, HD 1, club", "Wat: ally, Melee 1, club"},
		"stats":    {"helm", "no helm", "hp 6", "ED 3", "flesh 0", "Eda: Fighter 1, club", "Eda: Melee 1, club"},
		"pass":     {"1 round", "2 turns", "3 days"},
		"setting":  {"tables", "initiative", "chart", "declarations", "bump", "initiative-every"},
		"value":    {"bx", "individual", "side", "ask", "off", "on", "place", "1"},
		"rolled":   {"5", "6 2 2"},
		"which":    {"1", "2"},
		"topic":    {"attack", "chart"},
	}, Specs()}
}

func oneOf[T any](m monkey, choices ...T) T { return choices[m.IntN(len(choices))] }

// request makes up a command, or picks a control that the user can see.
func (m monkey) request(g *group) Request {
	if recent := g.posts[max(0, len(g.posts)-4):]; m.IntN(3) == 0 {
		if p := oneOf(m, recent...); p.readBy(g.user) && p.Rows != nil {
			return g.signed(Request{Control: oneOf(m, oneOf(m, p.Rows...).Controls...).ID})
		}
	}
	spec := oneOf(m, m.specs...)
	if m.IntN(2) == 0 {
		name := oneOf(m, "attack", "attack", "next", "declare", "damage")
		spec = m.specs[slices.IndexFunc(m.specs, func(s Spec) bool { return s.Name == name })]
	}
	r := Request{Command: spec.Name, Options: map[string]string{}}
	for _, o := range spec.Options {
		if o.Required || m.IntN(len(spec.Options)+1) == 0 || o.Name == "target" || o.Name == "stats" {
			r.Options[o.Name] = m.value(o)
		}
	}
	return g.signed(r)
}

func (m monkey) value(o Option) string {
	switch {
	case o.Choices != nil:
		return oneOf(m, o.Choices...)
	case o.Kind == IntegerOption:
		return fmt.Sprint(m.IntN(5) - 1)
	case o.Kind == BooleanOption:
		return oneOf(m, "true", "false")
	case o.Kind == TextOption && m.words[o.Name] != nil:
		return oneOf(m, m.words[o.Name]...)
	}
	return "carol"
}

// eachSeed runs a property from a fight of each system.
func eachSeed(t *testing.T, seeds int, property func(*testing.T, *group, monkey)) {
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			if seed%2 == 0 {
				property(t, goblinFight(t), newMonkey(seed, "Brom", "Ysolde", "Goblin", "Goblin 1", "Goblin 2-4", "Zorlurker"))
			} else {
				property(t, raiderFight(t), newMonkey(seed, "Mana", "Juniper", "Raider", "Zorlurker"))
			}
		})
	}
}

// expanded fills in the command that a request's control stands for.
func expanded(r Request) Request {
	if r.Control != "" {
		r.Command, r.Options, _ = call.Expand(r.Control, r.Options)
	}
	return r
}

// keepsTheTable reports whether a request leaves the game in place, with the
// same GMs and the same undo steps behind it.
func keepsTheTable(r Request) bool {
	r = expanded(r)
	return !strings.HasPrefix(r.Command, "game ") && r.Command != "undo" && r.Command != "redo"
}

func wantWithinLimits(t *testing.T, g *group, reply Reply) {
	t.Helper()
	if reply.Form == nil && (len(reply.Cards) == 0 || reply.Cards[0].To.DM != "") {
		t.Fatalf("nothing answers the request: %+v", reply)
	}
	for _, p := range g.postsOf(reply) {
		if p.Words() == "" || p.To.DM != "" && p.Rows != nil || p.Body().Len() > card.MaxBody {
			t.Fatalf("Discord would not take %+v", p.Card)
		}
		for _, row := range p.Rows {
			for _, control := range row.Controls {
				if len(control.ID) > 100 || control.Label == "" {
					t.Fatalf("Discord would not take %+v", control)
				}
			}
		}
	}
}

func TestAnyRunOfCommandsUndoesAndRedoesExactly(t *testing.T) {
	eachSeed(t, 16, func(t *testing.T, g *group, m monkey) {
		states := []map[string]string{g.records()}
		for tries := 0; len(states) <= 50 && tries < 1000; tries++ {
			r := m.request(g.as(oneOf[id.User](m, "gm", "gm", "alice", "bob")))
			if !keepsTheTable(r) {
				continue
			}
			reply := g.send(r)
			wantWithinLimits(t, g, reply)
			if now := g.records(); !cmp.Equal(now, states[len(states)-1]) {
				if reply.Refusal != "" {
					t.Fatalf("%+v was refused, and changed the game", r)
				}
				states = append(states, now)
			}
		}
		g.as("gm").restart(2)
		for i := len(states) - 2; i >= 0; i-- {
			g.do("/undo")
			if diff := cmp.Diff(states[i], g.records()); diff != "" {
				t.Fatalf("undoing to state %d:\n%s", i, diff)
			}
		}
		for i, want := range states[1:] {
			g.do("/redo")
			if diff := cmp.Diff(want, g.records()); diff != "" {
				t.Fatalf("redoing to state %d:\n%s", i+1, diff)
			}
		}
	})
}

// The markers are a hidden name, a saved one, foes' numbers and secret rolls.
var marker = regexp.MustCompile(`(?i)zorl|quux|\b(8,?[23]\d\d|73,?9\d\d|[89][12]\d)\b`)

// plant adds a hidden foe and a visible one, both with marked numbers.
func plant(g *group) {
	g.do("/foe save stats:Quuxling: " + g.anyStats())
	stats := "AC 4, HD 3, hp 8317, D 1d8, ML 7, fears 8321"
	if strings.Contains(g.records()["game"], "tribe8") {
		stats = "Melee 2, Combat Sense 2, club, thresholds 811/821/911, fears 8321"
	}
	g.wantUnseen("alice", g.do("/fight add foes:Zorlurker: hidden, "+stats))
	g.do("/fight add foes:Zealot: " + stats)
	g.dice(73911).do("/gmroll dice:1d100000")
	g.as("bob").dice(73922).do("/roll dice:1d100000 secret:blind")
}

// gmKeepsSecrets reports whether a GM's request is one that gives none away.
func gmKeepsSecrets(r Request) bool {
	r = expanded(r)
	reveals := r.Command == "reveal" || r.Command == "attack" && r.Options["secret"] == "" || r.Command == "strike"
	return !reveals && !strings.HasPrefix(r.Command, "game ")
}

func TestNoPlayerEverSeesAMarker(t *testing.T) {
	eachSeed(t, 16, func(t *testing.T, g *group, m monkey) {
		plant(g)
		for range 300 {
			r := m.request(g.as(oneOf[id.User](m, "gm", "alice", "bob")))
			if g.user == "gm" && !gmKeepsSecrets(r) {
				continue
			}
			reply := g.send(r)
			seen := g.seenBy("alice", reply) + g.seenBy("bob", reply)
			if g.user == "gm" && reply.Form == nil && reply.Cards[0].To.Public {
				seen += fmt.Sprint(r.Options) // anyone can click to see them
			}
			for option := range r.Options {
				if g.user != "gm" {
					r.Options[option] = ""
					seen += fmt.Sprint(g.service.Complete(t.Context(), r, option))
				}
			}
			if found := marker.FindString(seen); found != "" {
				t.Fatalf("%+v shows %q:\n%s", r, found, seen)
			}
		}
	})
}

func TestAnImportedGamePlaysOnIdentically(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, g *group, m monkey) {
		play := func(groups ...*group) {
			user := oneOf[id.User](m, "gm", "gm", "alice", "bob")
			r := m.request(g.as(user))
			if !keepsTheTable(r) || r.Control != "" || r.Command == "reveal" {
				return
			}
			var first string
			for _, each := range groups {
				reply := each.as(user).send(each.signed(r))
				events, _ := json.Marshal(reply.Events)
				if got := reply.Refusal + string(events); first == "" {
					first = got
				} else if got != first {
					t.Fatalf("%+v gives\n%s\nin the original, and\n%s\nin the copy", r, first, got)
				}
			}
		}
		for range 60 {
			play(g)
		}
		twin := newGroup(t).in("elsewhere")
		twin.attach(fileOf(g.as("gm").do("/game export"))).do("/game import file:game.json")
		g.restart(7)
		twin.restart(7)
		for range 200 {
			play(g, twin)
		}
	})
}
