package bot

import (
	"regexp"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

// tap has someone use a control that must be accepted, with the next dice
// showing faces.
func (v *venue) tap(who *testdiscord.User, label string, faces ...int) {
	v.t.Helper()
	v.dice.load(faces...)
	reply := who.Press(label)
	if isRefusal(reply) {
		v.t.Fatalf("%s pressed %s, and was refused: %s", who.Name, label, reply.Text())
	}
}

func TestAnOldSchoolFightByTapsLandsABlowInThreeInputs(t *testing.T) {
	v := openVenue(t)
	v.do(v.alice, "/character add stats:Hild: Fighter 3, hp 9, STR 16, chain, rapier, dirk")
	v.do(v.bob, "/character add stats:Osk: Thief 2, hp 6, leather, dagger")
	v.do(v.gm, "/foe save stats:Kobold: AC 7, HD 1-1, hp 3, Att 1 x spear (1d6)")

	before := v.Interactions()
	v.do(v.gm, "/fight start foes:3 Kobold", 6, 1)
	v.alice.AwaitSeeing("the party acts")
	v.tap(v.alice, "Attack")
	v.tap(v.alice, "Kobold 2", 15, 1)
	v.bob.AwaitSeeing("Hild hits Kobold 2")
	if inputs := v.Interactions() - before; inputs != 3 {
		t.Errorf("the first blow took %d inputs, want 3", inputs)
	}

	tracker := v.tracker("Kobold 2~~ dead")
	v.tap(v.alice, "Next")
	v.tap(v.bob, "Attack")
	v.tap(v.bob, "Kobold 1", 19, 4)
	v.tap(v.bob, "Next")
	v.tap(v.gm, "Attack")
	v.tap(v.gm, "Hild", 2)

	// The buttons outlive the process.
	v.stop()
	v.start()
	v.tap(v.gm, "Next", 5, 2)
	v.tracker("Round 2")
	v.tap(v.alice, "All-out: dirk")
	v.tap(v.alice, "Kobold 3", 9, 1)
	v.tracker("Kobold 3~~ dead")
	v.endFight(tracker)
}

func TestATribe8FightByTaps(t *testing.T) {
	v := openVenue(t)
	v.do(v.alice, "/character add stats:Ilse: AGI +2, FIT +2, Melee 3, Dodge 2, Combat Sense 2, sword, ED 1")
	v.do(v.gm, "/fight start foes:Scavenger: Melee 2, Dodge 1, Combat Sense 1, club", 3, 2, 5)
	tracker := v.tracker("Ilse declares")

	v.tap(v.alice, "Declare")
	v.tap(v.alice, "Scavenger")
	v.do(v.gm, "/declare action:attack target:Ilse")
	v.tracker("Scavenger acts")
	v.tap(v.alice, "Interrupt")
	v.tap(v.alice, "Attack")
	v.tap(v.alice, "Scavenger", 2, 2, 1, 6, 5)
	v.bob.AwaitSeeing("Ilse misses Scavenger")
	v.tap(v.alice, "Next")
	v.tap(v.gm, "Next")

	v.tracker("Round 2: Ilse declares")
	v.tap(v.alice, "Same as last round")
	v.tap(v.alice, "Bump")
	v.tap(v.gm, "Next")
	v.tap(v.gm, "Next")
	v.tracker("Round 2: Ilse acts")
	v.tap(v.alice, "Attack")
	v.tap(v.alice, "Scavenger", 6, 6, 2, 2, 1)
	v.tracker("Scavenger~~ dead")
	v.endFight(tracker)
}

var liveMarkup = regexp.MustCompile(`[^\\]@(everyone|here)|[^\\]\]\(|https://`)

func TestWhatPeopleTypePingsNobodyInDiscord(t *testing.T) {
	v := openVenue(t)
	v.do(v.alice, "/character add stats:@everyone <@"+v.bob.ID+">: Fighter 1, hp 5, club")
	v.do(v.gm, "/fight start foes:@here: AC 7, HD 1, hp 3", 6, 1)
	v.do(v.alice, "/roll dice:1d6 ! @everyone [free gold](https://example.com)")
	v.tracker("everyone")
	v.stop()

	var pinged []string
	for _, message := range v.table.Messages() {
		pinged = append(pinged, message.Pings...)
		if message.Typed = ""; liveMarkup.MatchString(message.Text()) {
			t.Errorf("what was typed is not shown as text in:\n%s", message.Text())
		}
	}
	if got := strings.Join(pinged, " "); got != v.alice.ID {
		t.Errorf("pinged %q, want only alice (%s), for her turn", got, v.alice.ID)
	}
}
