package bot

import (
	"regexp"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

// A secret is a face of a d100000 that no ID or time is likely to contain,
// and secretShown matches it as a card writes it.
const (
	secret      = 86421
	secretShown = `\b86,?421\b`
)

func TestAHiddenRollReachesDMsAndNoChannel(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/game start system:oldschool")
	before := len(v.table.Messages())
	v.do(v.alice, "/gmroll 1d100000", secret)
	v.stop()

	for _, reader := range []*testdiscord.User{v.gm, v.alice} {
		if dms := testdiscord.Text(reader.DMs().Messages()); !regexp.MustCompile(secretShown).MatchString(dms) || !strings.Contains(dms, v.table.ID) {
			t.Errorf("%s's DMs lack the roll or its channel: %q", reader.Name, dms)
		}
	}
	if public := v.table.Messages()[before:]; len(public) > 0 || regexp.MustCompile(secretShown).MatchString(v.log.String()) {
		t.Errorf("the roll left a trace in the log or the channel: %q", testdiscord.Text(public))
	}

	v.start()
	v.alice.Press("Reveal")
	v.bob.AwaitSeeing(secretShown)
}

func TestAHiddenRollSurvivesClosedDMs(t *testing.T) {
	v := openVenue(t)
	v.gm.CloseDMs()
	v.do(v.gm, "/game start system:oldschool")
	v.do(v.alice, "/roll dice:1d100000 secret:blind", secret)
	if notice := v.alice.AwaitSeeing("could not DM <@" + v.gm.ID + ">"); !notice.Private() {
		t.Error("the notice to the roller is public")
	}
	v.stop()
	v.neverSaw(v.gm, secretShown)

	v.start()
	v.do(v.gm, "/roll 1d6") // a public reply, which the held roll must not join
	v.gm.AwaitSeeing(secretShown)
	v.stop()
	v.neverSaw(v.alice, secretShown)
	v.neverSaw(v.bob, secretShown)
}

func TestAFoesStatLineIsNeverPublic(t *testing.T) {
	for name, restriction := range map[string]testdiscord.Restriction{"with posts": testdiscord.Open, "with follow-ups": testdiscord.NoPosting} {
		t.Run(name, func(t *testing.T) {
			v := openVenue(t)
			v.table.Restrict(restriction)
			v.do(v.alice, "/character add stats:Hild: Fighter 3, hp 5, rapier")
			v.do(v.gm, "/fight start foes:Troll: AC 4, HD 6, hp 6421, D 1d10")
			v.do(v.gm, "/fight add foes:Ghast: AC 3, HD 4, hp 6421, D 1d8")
			v.do(v.gm, "/fight add foes:Lurker: AC 3, HD 4, hp 6421, D 1d8, hidden")
			v.do(v.gm, "/character edit who:Troll stats:hp 6421/7000")
			v.do(v.gm, "/character show who:Troll")
			v.do(v.gm, "/fight status")
			v.refused(v.gm, "/fight add foes:Vole: AC 13, HD 1, hp 6421, D 1", "AC")
			v.stop()
			v.bob.AwaitSeeing("Troll")
			v.bob.AwaitSeeing("Ghast")
			v.neverSaw(v.bob, `\b6,?421\b|Lurker|HD \d`)
		})
	}
}
