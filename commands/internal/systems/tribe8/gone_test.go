package tribe8_test

import (
	"testing"

	"fleshwound/commands/internal/playtest"
)

// ratFight has Mana, who acts first, and Rat 1 declare against each other.
func ratFight(t *testing.T) *playtest.Group {
	t.Helper()
	g := faceOff(t, "sword", "foes:2 Rat: Melee 1, club"+tough)
	g.Press("Declare for foes")
	g.As("alice").Press("Rat 1")
	return g.As("gm")
}

func TestAnotherTargetIsFreeWhenTheDeclaredOneIsGone(t *testing.T) {
	for _, how := range []string{"ally", "hidden", "dead"} {
		t.Run(how, func(t *testing.T) {
			g := ratFight(t)
			g.Do("/character edit who:Rat 1 stats:" + how)
			g.WantSeen("alice", g.As("alice").Press("As declared"), "any is free")
			blow := g.Press("Rat 2")
			wantEvents(g, blow, "attack")
			g.WantUnseen("alice", blow, "changed action")
		})
	}
	g := ratFight(t)
	g.WantSeen("alice", g.As("alice").Do("/attack target:Rat 2"), "changed action")
}

func TestATurncoatDoesNotAttackNewFriendsUnasked(t *testing.T) {
	g := ratFight(t)
	g.Do("/attack who:Rat 1 target:Mana")
	g.Do("/next to:round")
	g.Do("/declare who:Rat 1 action:attack target:Mana")
	g.Do("/character edit who:Rat 1 stats:ally")
	g.Do("/fight initiative who:Rat 1 value:9")
	g.Do("/next to:actions")
	asked := g.Press("As declared")
	wantEvents(g, asked, "no attack")
	g.WantSeen("gm", asked, "Rat 1 attacks", "any is free")
	blow := g.Do("/attack who:Rat 1")
	wantEvents(g, blow, "attack target=Rat_2")
	g.WantUnseen("gm", blow, "changed action")
}

func TestADeclarationAgainstAFriendAllAlongStands(t *testing.T) {
	g := ratFight(t)
	g.Do("/declare who:Rat 1 action:attack target:Rat 2")
	wantEvents(g, g.Do("/attack who:Rat 1"), "attack target=Rat_2")
}
