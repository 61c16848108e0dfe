package commands

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAPranksterChangesNothing(t *testing.T) {
	g := goblinFight(t).as("mallory")
	for line, words := range map[string]string{
		"/attack who:Brom target:Goblin 1":          "not yours",
		"/attack who:party target:Goblin 1":         "not yours",
		"/attack target:Goblin 1":                   "no character",
		"/character edit who:Brom stats:hp 1":       "not yours",
		"/character edit who:Goblin stats:hp 1":     "not yours",
		"/character remove who:Brom":                "not yours",
		"/character add player:bob stats:X: hp 1":   "only a GM",
		"/character add stats:X: hidden, hp 1":      "only a GM",
		"/character show who:Goblin 1":              "only a GM",
		"/effect add target:Brom name:Hex":          "not yours",
		"/effect remove target:Goblin name:Hex":     "not yours",
		"/dismember who:Brom":                       "not yours",
		"/check who:Brom what:death":                "not yours",
		"/heal target:Goblin 1 amount:3":            "only a GM",
		"/heal target:Brom spell:wish":              "only a GM",
		"/next":                                     "whoever is up",
		"/undo":                                     "only a GM",
		"/time pass:1 week":                         "only a GM",
		"/game start system:tribe8":                 "only a GM",
		"/rules set setting:foe-numbers value:show": "only a GM",
	} {
		g.refused(line, words)
	}
	for _, cmd := range table() {
		if cmd.GM && !cmd.Unlisted {
			g.refused(cmd.Example, "only a GM")
		}
	}
}

func TestAForgedControlGetsTheSameChecks(t *testing.T) {
	g := goblinFight(t).as("bob")
	before := g.records()
	for _, control := range []string{
		"damage|target=Brom|amount=99", "next|to=round", "strike|who=#1|target=#3", "fight end|sure=true",
		"undo|sure=true", "nonsense", "next|@t", "aim|who=#999", "strike|target=%zz",
	} {
		if g.use(control).Refusal == "" {
			t.Errorf("%s was carried out", control)
		}
	}
	if diff := cmp.Diff(before, g.records()); diff != "" {
		t.Errorf("a forged control changed the game:\n%s", diff)
	}
}

func TestNoControlNamesAGMOrAChannel(t *testing.T) {
	g := goblinFight(t)
	for _, control := range []string{"game gm add|user=robot", "game link add|channel=vault"} {
		if g.use(control).Refusal == "" {
			t.Errorf("%s was carried out", control)
		}
	}
}

func TestWhatAPlayerMayDoWithTheirOwn(t *testing.T) {
	g := goblinFight(t).as("alice")
	g.wantSeen("bob", g.do("/character edit who:Brom stats:hp 9/14, no helm"), "Before: hp 14, helm", "After: hp 9/14")
	g.do("/effect add target:Brom name:Blessed attack:1")
	g.do("/heal target:Ysolde amount:1")
	g.refused("/attack target:Ysolde", "own side")
	g.refused("/attack target:Goblin 1 chart-modifier:-3", "only a GM")
	g.dice(2).do("/attack target:Goblin 1")
	g.refused("/attack target:Goblin 1", "attack")
	g.refused("/undo", "roll")

	g.as("gm").dice(1).do("/damage target:Brom amount:20")
	g.as("alice").refused("/heal target:Brom spell:wish", "GM")
	g.refused("/character edit who:Brom stats:ally, hidden", "only a GM")
}

func TestWhoBecomesGM(t *testing.T) {
	g := newGroup(t).as("alice")
	g.do("/character add stats:" + bromLine)
	g.as("bob").do("/heal target:Brom amount:1")
	g.wantSeen("bob", g.do("/game show"), "None yet")
	g.as("bob").refused("/fight start foes:Ogre: AC 13, HD 4", "ascending")
	g.wantSeen("alice", g.as("gm").do("/fight start foes:"+goblinLine), "@gm is now the GM")
	g.as("bob").refused("/fight end", "only a GM")

	g.as("gm").do("/undo")
	g.as("bob").refused("/redo", "only a GM")
	g.as("admin").do("/game gm add user:bob")
	g.as("bob").do("/game gm remove user:gm")
	g.as("gm").refused("/fight start", "only a GM")
}

func TestJoiningCanBeLeftToTheGM(t *testing.T) {
	g := newGroup(t, "/game start system:oldschool", "/rules set setting:joining value:gm")
	g.as("alice").refused("/character add stats:"+bromLine, "only a GM")
	g.as("gm").do("/character add player:alice stats:" + bromLine)
}
