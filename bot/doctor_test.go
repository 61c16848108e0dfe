package bot

import (
	"regexp"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

func TestDoctor(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*venue)
		want    string
	}{
		"beside a running bot": {func(v *venue) {
			v.config.GuildID = testdiscord.Guild
			v.start()
			v.newBrawl("cave")
		}, `has 1 game\n.*"Fleshwound"\nok +settings.*\nok +server.*\n\nInvite link: .*client_id=` + testdiscord.Application},
		"a wrong token":  {func(v *venue) { v.config.Token = "d3Jvbmc.not-the.right-token" }, "FAIL +token .*Reset Token"},
		"an endpoint":    {func(v *venue) { v.SetEndpoint("https://example.com") }, "FAIL +settings .*Endpoint URL"},
		"a code grant":   {func(v *venue) { v.RequireCodeGrant() }, "FAIL +settings .*Code Grant"},
		"another server": {func(v *venue) { v.config.GuildID = "1" }, "FAIL +server .*not in the server"},
		"no such folder": {func(v *venue) { v.config.DatabaseURL += "/games.db" }, "FAIL +database .*folder.*\nok +token"},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVenue(t)
			test.arrange(v)
			before, _ := v.Logins()
			var out strings.Builder
			err := Doctor(t.Context(), v.config, &out)
			said := out.String()
			if (err != nil) != strings.HasPrefix(test.want, "FAIL") || !regexp.MustCompile(test.want).MatchString(said) ||
				strings.Contains(said, string(v.config.Token)) {
				t.Errorf("it ended with %v, saying:\n%s", err, said)
			}
			if after, _ := v.Logins(); after != before {
				t.Error("the doctor logged in to the gateway")
			}
		})
	}
}
