package commands_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestADeadlineThatIsTooMuchWorkPausesTheFight(t *testing.T) {
	g := partyOf(t, "oldschool", storm+"missiles = [20]\n", 1, giantLine)
	witches := strings.Fields(numbered(5, "Witch#", " "))
	for _, name := range witches {
		g.Do("/character add player:alice stats:" + name + ": Magic-User 36, hp 9, spells (storm)")
	}
	versus(g, "9 Ogre: HD 1, hp 1000000", "party")
	for _, name := range witches {
		g.As("alice").Do("/orders set who:" + name + " target:Ogre 1 spell:storm")
	}
	s := slow(g, "skip-after value:2 hours")
	before := g.Records()

	reply := s.wait(3)
	if len(reply.Cards) != 1 || !strings.Contains(reply.Cards[0].Words(), "nothing was played") {
		t.Fatalf("the deadline's cards are %v", reply.Cards)
	}
	s.wantPings(reply, "gm")
	if diff := cmp.Diff(before, g.Records()); diff != "" {
		t.Errorf("the game changed:\n%s", diff)
	}
	if again := s.wait(100); len(again.Cards) > 0 {
		t.Errorf("it was tried again: %v", again.Cards)
	}

	g.As("alice").Do("/orders clear")
	if reply := s.wait(3); len(reply.Cards) == 0 || !strings.Contains(reply.Cards[0].Words(), "Witch1 passes") {
		t.Errorf("a move did not start the clock again: %v", reply.Cards)
	}
}
