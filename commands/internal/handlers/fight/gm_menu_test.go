package fight_test

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/wire"
)

// submit answers a form.
func submit(g *playtest.Group, opened wire.Reply, text string) wire.Reply {
	g.T.Helper()
	r := wire.Request{Control: opened.Form.ID, Options: map[string]string{opened.Form.Inputs[0].Option: text}}
	return g.Accepted("the form", g.Send(g.Signed(r)))
}

// taps presses each label in turn, from the GM's menu on.
func taps(g *playtest.Group, labels ...string) (last wire.Reply) {
	g.T.Helper()
	faces := g.TakeDice()
	g.Press("GM menu")
	for _, label := range labels[:len(labels)-1] {
		g.Press(label)
	}
	return g.Dice(faces...).Press(labels[len(labels)-1])
}

func TestTheGMsMenuIsTheGMsAlone(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Do("/fight add foes:Lurker: hidden, HD 1, hp 7")
	menu := g.Press("GM menu")
	g.WantSeen("gm", menu, "Lurker · hp 7/7", "Morale", "Undo", "End fight")
	g.WantUnseen("alice", menu)
	for _, control := range g.PostsOf(menu)[0].Controls() {
		if reply := g.As("alice").Use(control.ID); reply.Refusal == "" || strings.Contains(reply.Refusal, "Lurker") {
			t.Errorf("a player's %s: %q", control.Label, reply.Refusal)
		}
	}
}

func TestTheGMRunsAnOldSchoolEveningByTaps(t *testing.T) {
	g := playtest.GoblinFight(t)
	taps(g.Dice(3, 4), "Damage", "Brom", "2d6")
	g.WantSheet("Brom", "hp=7")
	taps(g.Dice(2), "Heal", "Brom", "Cure light")
	g.WantSheet("Brom", "hp=10")
	taps(g, "Undo")
	g.WantSheet("Brom", "hp=7")
	if !submit(g, taps(g, "Damage", "All the foes", "Another amount"), "3").Spent {
		t.Error("the form left its picker behind")
	}
	g.WantSheet("Goblin 6", "hp=1")
	g.WantUnseen("alice", taps(g.Dice(6, 6), "Morale"))
	g.WantSeen("alice", taps(g, "Add foes", "Goblin", "2"), "Goblin 7-8 join")
	g.WantUnseen("alice", submit(g, taps(g, "Add foes", "Type them in"), "Ogre: AC 5, HD 4, hp 731"), "731")
	g.WantSheet("Ogre", "hp=731")
	g.WantSeen("alice", taps(g, "End fight"), "The fight ends")
}

func TestTheGMWoundsAndHealsByTapsInTribe8(t *testing.T) {
	g := playtest.RaiderFight(t)
	taps(g.Dice(6, 6), "Damage", "Mana", "20")
	g.WantSheet("Mana", "flesh=1")
	taps(g, "Heal", "Mana", "A Flesh Wound")
	g.WantSheet("Mana", "flesh=0")
}

func TestShowWorkingHasTheDiceOfTheFoesLastRoll(t *testing.T) {
	g := playtest.GoblinFight(t)
	g.Press("GM menu")
	g.WantRefusal(g.Use(g.Control("Show working")), "No foe has rolled")
	g.WantUnseen("gm", g.Dice(12, 3).Do("/attack who:Goblin 1 target:Brom modifier:7"), "12")
	g.Dice(2).Do("/attack who:Brom target:Goblin 1")
	g.Dice(2).Do("/attack who:Ysolde target:Goblin 1")
	working := taps(g, "Show working")
	g.WantSeen("gm", working, "Goblin 1 hits Brom", "12", "Ysolde misses")
	g.WantUnseen("alice", working)
}
