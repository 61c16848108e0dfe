package commands

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func example(t *testing.T, name string) []byte {
	file, err := os.ReadFile("../docs/examples/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func (g *group) importRules(file string) Reply {
	g.t.Helper()
	return g.attach([]byte(file)).do("/rules import file:house-rules.toml")
}

func TestAnExportImportedUnchangedChangesNothing(t *testing.T) {
	for name, g := range map[string]*group{"lunge.toml": raiderFight(t), "gentle-chart.toml": goblinFight(t)} {
		for range 2 {
			before, exported := g.records(), string(fileOf(g.do("/rules export")))
			windows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(exported, "\n", "\r\n"))
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range []string{exported, "\ufeff" + exported, windows} {
				g.wantSeen("gm", g.importRules(file), "Nothing changed")
			}
			if diff := cmp.Diff(before, g.records()); diff != "" {
				t.Errorf("%s:\n%s", name, diff)
			}
			g.importRules(string(example(t, name)))
		}
	}
}

func TestACustomManeuverIsEverywhereABuiltInOneIs(t *testing.T) {
	g := raiderFight(t)
	g.do("/character edit who:Mana stats:no sword, spear")
	g.wantSeen("alice", g.importRules(string(example(t, "lunge.toml"))), "lunge")
	g.do("/next to:actions")
	g.do("/next")

	g.as("alice").control("Lunge: spear")
	if got := g.suggestions("/attack maneuver:lu"); !slices.Equal(got, []string{"lunge"}) {
		t.Errorf("suggestions = %q", got)
	}
	g.wantSeen("alice", g.do("/odds attack"), "Lunge: spear")
	g.wantSeen("bob", g.do("/rules show topic:lunge"), "whole weight", "this game's GM")
	g.as("gm").refused("/attack who:Juniper target:Raider maneuver:lunge", "piercing")
	g.wantEvents(g.dice(2, 2, 2, 4, 6, 6).do("/attack who:Mana maneuver:lunge defense:dodge"), "attack attack=5 defense=4 damage=19")

	g.in("other").do("/game start system:tribe8")
	g.refused("/rules show topic:lunge", "no such topic")
}

func TestCustomGearChangesOddsAndForecasts(t *testing.T) {
	g := goblinFight(t)
	before := g.forecast(500).wins["party"]
	g.importRules("[weapons.rapier]\ndamage = \"3d6\"\n[armor.chain]\nac = -5\n[weapons.sap]\ndamage = \"1d2\"\n")
	if after := g.forecast(500).wins["party"]; after < before+50 {
		t.Errorf("the party won %d fights, and with far better gear %d", before, after)
	}
	g.do("/character edit who:Brom stats:sap")
	wantWords(t, g.figures("/odds attack who:Brom target:Goblin 1 weapon:sap"), "mean 1.9")
	g.wantSeen("alice", g.do("/rules show topic:rapier"), "3d6", "this game's GM")
}

func TestAReplacedChartIsRolledAndCanBeUndone(t *testing.T) {
	g := goblinFight(t)
	g.importRules(string(example(t, "gentle-chart.toml")))
	g.restart(2)
	g.wantSeen("alice", g.dice(2, 1, 3, 3, 2).do("/damage target:Brom amount:14"), "Bleeding Out")
	g.wantSheet("Brom", "status=dying dies_in_turns=6 recovery_days=14 cha=10")
	g.do("/undo")
	g.do("/undo")
	g.wantEvents(g.dice(2).do("/damage target:Brom amount:14"), "chart result=dead")
}

func TestRemovingWhatSomeoneCarriesLeavesTheirSheetWhole(t *testing.T) {
	g := goblinFight(t)
	g.importRules("[weapons.rapier]\nremove = true\n[armor.chain]\nremove = true\n[shields.\"large shield\"]\nremove = true\n")
	g.wantSheet("Brom", "ac=4")
	g.wantEvents(g.dice(19, 3).do("/attack who:Brom target:Goblin 1"), "attack damage=6")
	g.attach(fileOf(g.do("/game export"))).in("other").do("/game import file:game.json")

	g = raiderFight(t)
	g.importRules("[weapons.sword]\nremove = true\n")
	g.wantEvents(g.dice(3, 2, 2, 4, 6, 6).do("/attack who:Mana target:Raider defense:dodge"), "attack damage=18")
}

func TestABadRulesFileIsRefusedWithItsLine(t *testing.T) {
	chart := string(example(t, "gentle-chart.toml"))
	for file, words := range map[string][2]string{
		strings.Replace(chart, "from = 5", "from = 6", 1):  {"line 22", "gap"},
		strings.Replace(chart, "from = 5", "from = 4", 1):  {"line 22", "overlap"},
		strings.Replace(chart, "dying 2d6", "dying 2d", 1): {"line 19", "dice"},
		"\n[weapons.sap]\ndamge = \"1d2\"\n":               {"line 3", "damage"},
		"[weapons.sap]\ndamage = “1d2”\n":                  {"line 2", "quot"},
		"[settings]\ntables = \"5e\"\n":                    {"line 2", "bx"},
		string(example(t, "lunge.toml")):                   {"line 2", "tribe8"},
	} {
		g := goblinFight(t)
		for _, want := range words {
			g.attach([]byte(file)).refused("/rules import file:house-rules.toml", want)
		}
	}
}

func TestRulesCanBeLookedUpWithNoGame(t *testing.T) {
	g := newGroup(t)
	g.wantSeen("gm", g.do("/rules show topic:sword"), "AD+11", "the post", "1d8", "the base game")
	for _, topic := range topicNames(topics(g.call("/rules show"))) {
		if reply := g.do("/rules show topic:" + topic); reply.Cards[0].Files != nil {
			t.Errorf("%s overflows its card", topic)
		}
	}
	g.wantSeen("gm", g.do("/rules show"), "field plate", "shield-bash")
}
