package bot

import (
	"net/http"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

func (v *venue) timesSeen(who *testdiscord.User, words string) int {
	return strings.Count(testdiscord.Text(who.Sees()), words)
}

func TestAFightEndedInAnOutageIsUnpinnedAfterARestart(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/fight start foes:Ogre: AC 5, HD 4, D 1d10")
	v.tracker("Ogre")
	v.spoil("/channels/", 999, testdiscord.Fault{Status: http.StatusServiceUnavailable})
	v.do(v.gm, "/fight end")
	v.stop()
	if len(v.table.Pins()) != 1 {
		t.Fatal("the outage did not keep the tracker pinned")
	}

	v.Intercept(nil)
	v.start()
	v.Await("the tracker to be unpinned", func() bool { return len(v.table.Pins()) == 0 })
	v.gm.AwaitSeeing("This fight is over")
}

func TestAStaleTrackerIsRewrittenAfterARestart(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/fight start foes:Ogre: AC 5, HD 4, D 1d10")
	v.tracker("Ogre")
	v.spoil("/channels/", 999, testdiscord.Fault{Status: http.StatusServiceUnavailable})
	v.do(v.gm, "/fight add foes:Troll: AC 4, HD 6, D 1d10")
	v.stop()

	v.Intercept(nil)
	v.start()
	v.tracker("Troll")
}

func TestAnUndeliveredCardOutlivesAFailedFollowUpWithOneFooter(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/game start system:oldschool")
	v.gm.CloseDMs()
	v.do(v.alice, "/roll dice:1d1000 secret:blind", 731)
	v.alice.AwaitSeeing("could not DM")

	v.spoil("/webhooks/", 1, testdiscord.Fault{Status: http.StatusNotFound})
	v.do(v.gm, "/roll dice:1d6", 1)
	v.awaitLog("could not deliver a card")
	for range 2 {
		v.stop()
		v.start()
		v.do(v.gm, "/roll dice:1d6", 1)
	}
	v.stop()
	if cards, footers := v.timesSeen(v.gm, "A secret roll by"), v.timesSeen(v.gm, "could not reach you"); cards != 1 || footers != 1 {
		t.Errorf("the GM has the roll %d times, with %d footers", cards, footers)
	}
}
