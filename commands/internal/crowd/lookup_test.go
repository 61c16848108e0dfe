package crowd_test

import (
	"encoding/json"
	"strings"
	"testing"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/playtest"
)

func TestNamesAsPeopleTypeThem(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/fight add foes:Mek's Hound: AC 7, HD 1, hp 9 | 12 Rat: AC 9, HD 1, hp 9 | Ogre: AC 5, HD 4, hp 20 | Zoë: AC 9, HD 1, hp 9")
	g.Do("/fight add foes:Ogre: AC 5, HD 4, hp 20 | Goblin")
	for typed, want := range map[string]string{
		"MEK’S  hound":       "Mek's Hound",
		"hound":              "Mek's Hound",
		"zoe":                "Zoë",
		"rat 1":              "Rat 1",
		"Ogre":               "Ogre",
		"ogre 2":             "Ogre 2",
		"Goblin":             "Goblin 1-7",
		"gob":                "Goblin 1-7",
		"Rat 9–11":           "Rat 9-11",
		"Ogre, Goblin 1-2":   "Goblin 1-2 and Ogre",
		"Goblin 1, 3, 5-6":   "Goblin 1, 3, 5-6",
		"party":              "Brom and Ysolde",
		"Brom, party, brom,": "Brom and Ysolde",
	} {
		if got := g.Do("/effect add target:" + typed + " name:Marked").Cards[0].Title.Bare(); got != want+": Marked" {
			t.Errorf("%q picks %q, want %q", typed, got, want)
		}
	}
	g.Refused("/attack who:Brom target:rat", "could be Rat 1, Rat 2")
	g.Refused("/attack who:Brom target:Orge", "did you mean Ogre")
	g.Refused("/damage target:Rat 20-30 amount:1", "no Rat has a number")
	g.Refused("/character add stats:party: Fighter 1", "another name")
	g.Refused("/character add stats:ogre: Fighter 1", "already")
}

func TestAGroupIsItsStandingMembers(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/damage target:Goblin 1 amount:9")
	g.Do("/effect add target:Goblin 2-3 name:Asleep status:helpless")
	g.Do("/effect add target:Goblin 4 name:Routed status:fled")
	if got := playtest.CountEvents(g.Dice(2, 2).Do("/attack who:Goblin target:Brom"), "attack"); got != 2 {
		t.Errorf("%d goblins attack, want 2", got)
	}

	g.Dice(1, 2).Do("/damage target:Goblin amount:2d6")
	g.WantSheet("Goblin 2", "hp=1")
	g.WantSheet("Goblin 4", "hp=4")
	g.WantSheet("Goblin 6", "hp=1")
	g.Do("/effect remove target:Goblin name:asleep")
	g.WantSheet("Goblin 3", "status=up")
}

func TestAGroupStopsWhenItsTargetFalls(t *testing.T) {
	g := playtest.GoblinFight(t)
	reply := g.Dice(20, 6, 9, 1, 1).Do("/attack who:Goblin target:Ysolde")
	if got := playtest.CountEvents(reply, "attack"); got != 1 {
		t.Errorf("%d goblins attack, want 1", got)
	}
	for _, event := range g.Do("/attack who:Goblin 2-3 target:party").Events {
		if data, _ := json.Marshal(event); event.Type() == "attack" && !playtest.HasFields(data, "target=Brom") {
			t.Errorf("an attack at random fell on the fallen: %s", data)
		}
	}
}

func TestTheDefaultTarget(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Refused("/attack who:Brom", "name a target for Brom: Goblin 1")
	g.Dice(2).Do("/attack who:Brom target:Goblin 3")
	g.WantEvents(g.Dice(2).Do("/attack who:Brom"), "attack target=Goblin_3")
	g.Do("/damage target:Goblin 1-5 amount:9")
	g.WantEvents(g.Dice(2).Do("/attack who:Brom"), "attack target=Goblin_6")
	g.WantEvents(g.Dice(2).Do("/attack who:Brom target:goblin"), "attack target=Goblin_6")
}

func TestSuggestions(t *testing.T) {
	g := playtest.GoblinFight(t)
	for _, test := range []struct{ user, line, want string }{
		{"alice", "/attack who:", "Brom"},
		{"alice", "/attack target:2", "Goblin 2"},
		{"alice", "/attack weapon:di", "dirk"},
		{"alice", "/fight start foes:Gob", ""},
		{"alice", "/foe remove name:", ""},
		{"gm", "/fight add foes:Ogre: AC 5 | 3 gob", "Ogre: AC 5 | 3 Goblin;Ogre: AC 5 | 3 Hobgoblin"},
		{"gm", "/damage target:Brom, ys", "Brom, Ysolde"},
		{"gm", "/time pass:3 w", "3 weeks"},
		{"gm", "/rules set setting:tables value:b", "bx"},
	} {
		g.As(id.User(test.user))
		if got := strings.Join(g.Suggestions(test.line), ";"); got != test.want {
			t.Errorf("%s as %s suggests %q, want %q", test.line, test.user, got, test.want)
		}
	}
}
