package pinned

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestScriptsPlayAsPinned(t *testing.T) {
	files, err := os.ReadDir("testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".txt" {
			continue
		}
		name := strings.TrimSuffix(file.Name(), ".txt")
		t.Run(name, func(t *testing.T) {
			pin(t, name, func(tr *transcript) { tr.play(tr.read(file.Name())) })
		})
	}
}

// bestiary returns the names that /foe list gives for the built-in monsters.
func bestiary(t *testing.T) []string {
	g := playtest.New(t, "/game start system:oldschool")
	list := regexp.MustCompile(`(?m)^.*,.*,.*,.*$`).FindAllString(g.SeenBy("gm", g.Do("/foe list")), -1)
	names := strings.Split(strings.Join(list, ", "), ", ")
	if !slices.Contains(names, "Goblin") {
		t.Fatalf("/foe list gives %q", names)
	}
	return names
}

// trial has a monster strike, and then meet a plain weapon, a spell and fire.
const trial = `# MONSTER
~ /game start system:oldschool
~ /character add player:alice stats:Brom: Fighter 9, hp 90, sword, spells (hold monster)
~ /fight start foes:1 MONSTER
/character show who:MONSTER
/attack who:MONSTER target:Brom modifier:20
~ /undo
/attack who:Brom target:MONSTER modifier:20
~ /undo
/cast who:Brom spell:hold monster target:MONSTER
/damage target:MONSTER amount:200 kind:fire
`

func TestEveryBuiltInMonsterFightsAsPinned(t *testing.T) {
	pin(t, "bestiary", func(tr *transcript) {
		tr.wordsOnly = true
		for _, name := range bestiary(tr.t) {
			tr.play(strings.ReplaceAll(trial, "MONSTER", name))
		}
	})
}

// duel gives the monster the first blow, and is soon over, which keeps a forecast's 10,000 fights cheap.
const duel = `# MONSTER
~ /game start system:oldschool
~ /character add player:alice stats:Hild: Fighter 15, hp 5, AC 7, greatsword +3 (1d4+60)
~ /fight start foes:1 MONSTER surprised:party
/odds fight
`

func TestEveryBuiltInMonsterIsForecastAsPinned(t *testing.T) {
	pin(t, "bestiary-forecasts", func(tr *transcript) {
		for _, name := range bestiary(tr.t) {
			tr.play(strings.ReplaceAll(duel, "MONSTER", name))
		}
	})
}
