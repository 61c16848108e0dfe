package fallen_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/playtest"
)

func ambush(t *testing.T) *playtest.Group {
	return playtest.New(t,
		"/character add player:alice stats:Brom: Fighter 2, hp 2, helm",
		"/time pass:2 days",
		"/fight start foes:Gnoll: HD 2, hp 9, Att 1 x flail (1d6) | Lurker: hidden, HD 2, hp 9, Att 1 x garrote (1d6) | "+
			"Asp: HD 1, hp 2, Att 1 x bite (1 + poison) | Shade: HD 3, hp 9, Att 1 x touch (energy drain 2)")
}

func memorial(g *playtest.Group) string {
	g.T.Helper()
	return strings.ReplaceAll(g.SeenBy("bob", g.Do("/character fallen")), "*", "")
}

// strike loads the first dice of an attack on Brom, and leaves the rest to chance.
func strike(g *playtest.Group, options string, faces ...int) {
	g.T.Helper()
	r := g.Request("/attack target:Brom " + options)
	r.Faces = faces
	g.Accepted(options, g.Service.Run(g.T.Context(), r))
}

func TestEveryWayOfDyingIsRemembered(t *testing.T) {
	for want, die := range map[string]func(*playtest.Group){
		"by Gnoll's flail: Just Plain Dead": func(g *playtest.Group) { strike(g, "who:Gnoll", 19, 4, 1) },
		"by Asp's poison":                   func(g *playtest.Group) { strike(g, "who:Asp", 19, 1) },
		"by Shade's energy drain":           func(g *playtest.Group) { strike(g, "who:Shade", 19) },
		"Died on day 3.":                    func(g *playtest.Group) { g.Do("/character edit who:Brom stats:dead") },
		"by Gnoll's flail: Fatal Wound": func(g *playtest.Group) {
			strike(g, "who:Gnoll", 19, 4, 4)
			playtest.WantWords(t, memorial(g), "Nobody has died")
			g.Do("/fight end")
			g.WantSeen("alice", g.Do("/time pass:3 hours"), "Here lies Brom", "New character")
		},
		"day 3, by Gnoll's flail": func(g *playtest.Group) {
			g.Do("/rules set setting:chart value:ask")
			strike(g, "who:Gnoll", 19, 4)
			g.Dice(1).Do("/dismember who:Brom")
		},
	} {
		g := ambush(t)
		die(g)
		playtest.WantWords(t, memorial(g), "Brom, ", "alice", "day 3", want)
	}

	g := playtest.New(t, "/character add stats:Mana: Melee 1, club", "/damage target:Mana amount:200")
	playtest.WantWords(t, memorial(g), "Mana", "Instant Death")
}

func TestASecretDeathIsMournedOnceItsVeilLifts(t *testing.T) {
	for _, lift := range []string{"/reveal", "/fight end", "/next to:round", "/fight remove who:Brom", "/character remove who:Brom", "/effect add target:Brom name:Cold"} {
		g := ambush(t)
		g.Do("/character add player:bob stats:Cy: Fighter 1, hp 5")
		g.Do("/fight join who:Cy")
		g.WantUnseen("gm", g.Dice(19, 4, 1).Do("/attack who:Gnoll target:Brom secret:gm"), "Here lies")
		g.WantUnseen("alice", g.Do("/damage target:Asp amount:1"), "Here lies")
		playtest.WantWords(t, memorial(g), "Nobody has died")

		g.WantSeen("alice", g.Do(lift), "Here lies Brom", "by Gnoll's flail: Just Plain Dead", "New character")
		playtest.WantWords(t, memorial(g), "by Gnoll's flail: Just Plain Dead")
		g.Do("/undo")
		playtest.WantWords(t, memorial(g), "Nobody has died")
		g.Do("/redo")
		g.WantUnseen("alice", g.Do("/time pass:1 round"), "Just Plain Dead")
	}
}

func TestASecretRollOutsideAFightWaitsToBeRevealed(t *testing.T) {
	for _, lift := range []string{"/reveal", "/time pass:1 round", "/character edit who:Brom stats:STR 9", "/fight start foes:Orc"} {
		g := ambush(t)
		g.Do("/fight end")
		g.Dice(1).Do("/dismember who:Brom secret:gm")
		g.WantUnseen("alice", g.Do("/roll dice:1d6"), "Here lies")
		playtest.WantWords(t, memorial(g), "Nobody has died")
		g.WantSeen("alice", g.Do(lift), "Here lies Brom", "New character")
		playtest.WantWords(t, memorial(g), "Just Plain Dead")
	}
}

func TestTheMemorialKeepsSecrets(t *testing.T) {
	g := ambush(t)
	strike(g, "who:Gnoll", 19, 1)
	strike(g, "who:Lurker secret:me", 19, 4, 1)
	g.Do("/fight end")
	if got := memorial(g); !strings.Contains(got, "Brom") || strings.Contains(got, "Lurker") || strings.Contains(got, "garrote") || strings.Contains(got, "Gnoll") {
		t.Errorf("after a hidden killer: %s", got)
	}

	g.Do("/character add stats:Spy: hidden, Thief 1, hp 1")
	g.WantUnseen("bob", g.Do("/character edit who:Spy stats:dead"))
	g.WantUnseen("bob", g.Do("/character fallen"), "Spy")
}

func TestTheMemorialFollowsUndoRaisingRemovalAndExport(t *testing.T) {
	g := ambush(t)
	strike(g, "who:Gnoll", 19, 4, 1)
	for _, back := range []string{"/undo", "/heal target:Brom spell:raise-dead"} {
		g.Do(back)
		playtest.WantWords(t, memorial(g), "Nobody has died")
		g.Do(map[bool]string{true: "/redo", false: "/undo"}[back == "/undo"])
		playtest.WantWords(t, memorial(g), "Gnoll's flail")
	}
	g.Do("/character remove who:Brom")
	file := playtest.FileOf(g.Do("/game export"))
	g.In("other").Attach(bytes.Replace(file, []byte(`"died"`), []byte(`"slept"`), 1))
	g.WantRefusal(g.Try("/game import file:game.json"), "fallen")
	g.Attach(file).Do("/game import file:game.json")
	playtest.WantWords(t, memorial(g), "Brom, Fighter 2", "Gnoll's flail")

	g.As("alice").Do("/privacy delete")
	g.Press("Delete")
	if got := memorial(g); strings.Contains(got, "alice") || !strings.Contains(got, "Brom") {
		t.Errorf("once alice is forgotten: %s", got)
	}
}

func TestTheMaimedAreListedUntilMended(t *testing.T) {
	g := ambush(t)
	strike(g, "who:Gnoll", 19, 4, 5)
	playtest.WantWords(t, memorial(g), "The maimed", "Lost the", "on day 3, by Gnoll's flail: ")
	g.Do("/heal target:Brom spell:regenerate")
	g.WantUnseen("bob", g.Do("/character fallen"), "Brom")
}

func TestTheOldestMakeWay(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool")
	for i := range game.MaxFallen/50 + 1 {
		g.Do(fmt.Sprintf("/character add stats:50 Levy%c: Fighter 1, hp 1", 'A'+i))
		g.Do(fmt.Sprintf("/character edit who:Levy%c stats:dead", 'A'+i))
		g.Do(fmt.Sprintf("/character remove who:Levy%c", 'A'+i))
	}
	if got := g.Records()["fallen"]; strings.Count(got, `"died"`) != game.MaxFallen || strings.Contains(got, "LevyA") {
		t.Errorf("the memorial has %d entries", strings.Count(got, `"died"`))
	}
}

func TestWhoeverJoinedDeadIsRememberedAfterRemoval(t *testing.T) {
	g := playtest.New(t, "/character add stats:Old: Fighter 1, hp 3, dead", "/character remove who:Old")
	g.WantSeen("gm", g.Do("/character fallen"), "Old")
	file := playtest.FileOf(g.Do("/game export"))
	g.In("other").Attach(file).Do("/game import file:game.json")
	g.WantSeen("gm", g.Do("/character fallen"), "Old")
}
