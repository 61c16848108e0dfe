package bot

import (
	"strings"
	"testing"
)

func TestBadInputIsExplainedInPrivate(t *testing.T) {
	v := openVenue(t)
	v.refused(v.alice, "/roll 3d", "sides")
	v.refused(v.alice, "/attack target:Troll", "/fight start")
	v.refused(v.alice, "/character add stats:Hild: Fighter 3, hp 5, bronze brestplate", "bronze breastplate")
	if reply := v.alice.Raw(3, `{"component_type": 2, "custom_id": "from a later release"}`).Wait(); !isRefusal(reply) || !reply.Private() {
		t.Errorf("an unknown button got %q", reply.Text())
	}
	v.stop()
	v.neverSaw(v.bob, ".")
}

func TestAPanicInAHandlerLosesNothing(t *testing.T) {
	v := openVenue(t)
	v.do(v.alice, "/character add stats:Hild: Fighter 3, hp 5, rapier")
	v.do(v.gm, "/fight start foes:Troll: AC 4, HD 6, hp 30, D 1d10", 6, 1)
	before := v.do(v.gm, "/fight status").Text()

	v.dice.load(19, brokenDie) // a hit, and a panic at its damage
	v.refused(v.alice, "/attack target:Troll", "went wrong.*nothing changed")
	if after := v.do(v.gm, "/fight status").Text(); after != before {
		t.Errorf("the fight went from\n%s\nto\n%s", before, after)
	}
	if !strings.Contains(v.log.String(), "loadedDice") {
		t.Error("the log does not say where the panic was")
	}
	v.do(v.alice, "/attack target:Troll", 19, 3) // she still has her attack
	v.bob.AwaitSeeing("Hild hits Troll")
}

func TestACommandDeliveredTwiceAppliesOnce(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/fight start foes:Troll: AC 4, HD 6, hp 30, D 1d10")
	sent := v.gm.Send("/damage target:Troll amount:7")
	sent.Wait()
	v.stop()
	v.start()
	sent.Resend()
	if status := v.do(v.gm, "/fight status").Text(); !strings.Contains(status, "23/30") {
		t.Errorf("the troll should have 23/30:\n%s", status)
	}
}
