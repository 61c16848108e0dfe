package rest

import (
	"crypto/tls"
	"errors"
	"net/http"
	"testing"
	"time"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/id"
)

func TestASilentConnectionIsReplaced(t *testing.T) {
	discord := testdiscord.New(t)
	api, table := discord.Secure(), discord.Channel("table")
	client, err := New(testdiscord.Token, api.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	const haste = 20
	client.transport.TLSClientConfig = &tls.Config{RootCAs: api.Trust}
	client.transport.HTTP2.SendPingTimeout /= haste
	client.transport.HTTP2.PingTimeout /= haste
	client.session.Client.Timeout /= haste / 4

	for _, words := range []string{"before", "after"} {
		if _, err := client.Post(t.Context(), id.Channel(table.ID), Message{Content: words}); err != nil {
			t.Fatalf("%s the silence: %v", words, err)
		}
		api.Silence()
	}
	if got := testdiscord.Text(table.Messages()); got != "before\n\nafter" || api.Connections() < 2 {
		t.Errorf("%d connections posted %q", api.Connections(), got)
	}
}

func TestAPersistentClientOutlastsPassingFailuresAlone(t *testing.T) {
	discord, client := connect(t)
	waits := 0
	client = client.Persistent(func(why error, _ time.Duration) {
		if waits++; !Temporary(why) {
			t.Errorf("it waits for %v", why)
		}
	})
	spoil(discord, 2*attempts, testdiscord.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Millisecond})
	if _, err := client.Application(t.Context()); err != nil || waits != 2*attempts {
		t.Errorf("after %d waits: %v", waits, err)
	}
	spoil(discord, 1, testdiscord.Fault{Status: http.StatusUnauthorized})
	if _, err := client.Application(t.Context()); !errors.Is(err, ErrBadToken) {
		t.Errorf("a refused token gave %v", err)
	}
}

func TestWhichFailuresPass(t *testing.T) {
	for failure, want := range map[Error]bool{
		{}: true, {Status: 408}: true, {Status: 429}: true, {Status: 500}: true, {Status: 503}: true,
		{Status: 400, Code: OpeningDMsTooFast}: true, {Status: 400, Code: 50035}: false, {Status: 403, Code: 50007}: false,
	} {
		if Temporary(&failure) != want {
			t.Errorf("%v: want temporary to be %t", &failure, want)
		}
	}
}

func TestOnlyAChangeIsRegistered(t *testing.T) {
	for _, guild := range []id.Guild{"", testdiscord.Guild} {
		discord, client := connect(t)
		for step, c := range []struct{ most, registrations int }{{5, 1}, {5, 1}, {0, 2}, {0, 2}} {
			ids, err := client.Register(t.Context(), Application{ID: testdiscord.Application}, guild, []*Command{{
				Name: "roll", Description: "Roll", IntegrationTypes: []int{0}, Contexts: []int{InServer, InDMWithBot},
				Options: []*Option{{Type: 4, Name: "times", Description: "How often", MaxValue: &c.most}},
			}})
			if err != nil || discord.Registrations() != c.registrations || ids["roll"] != discord.Commands()[0].ID {
				t.Errorf("guild %q, step %d: %d registrations, IDs %v, error %v", guild, step, discord.Registrations(), ids, err)
			}
		}
	}
}
