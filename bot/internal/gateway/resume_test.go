package gateway

import (
	"net/http"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

// established starts a gateway, and returns once it has a session to resume.
func established(t *testing.T, discord *testdiscord.Server, changes ...func(*Gateway)) {
	up := make(chan struct{}, 1)
	start(t, discord, testdiscord.Token, append(changes, func(g *Gateway) {
		g.Connected = func(_ int, connected bool) {
			if connected {
				signal(up)
			}
		}
	})...)
	discord.Await("READY", func() bool { return len(up) > 0 })
}

func TestAResumeGoesToItsOwnAddressOrElseTheFirst(t *testing.T) {
	t.Parallel()
	for _, broken := range []bool{false, true} {
		discord := testdiscord.New(t)
		if broken {
			discord.SetResumeURL("ws" + strings.TrimPrefix(discord.URL, "http") + "/attachments")
			discord.Intercept(func(r *http.Request) testdiscord.Fault {
				if strings.HasPrefix(r.URL.Path, "/attachments") {
					return testdiscord.Fault{Status: http.StatusBadGateway}
				}
				return testdiscord.Fault{}
			})
		}
		established(t, discord)
		discord.Drop()
		discord.AwaitOnline()
		if identifies, resumes := discord.Logins(); identifies != 1 || resumes != 1 || discord.Sockets()[0].AtResumeURL == broken {
			t.Errorf("broken %t: %d logins and %d resumes, or the wrong address", broken, identifies, resumes)
		}
	}
}

func TestARefusedResumeGivesWayToANewLogin(t *testing.T) {
	t.Parallel()
	for code, tries := range map[int]int{4003: 1, 4000: 2 * resumeTries} {
		discord := testdiscord.New(t)
		established(t, discord)
		for range tries {
			discord.Greet(closing(code))
		}
		discord.Drop()
		discord.AwaitOnline()
		if identifies, resumes := discord.Logins(); identifies != 2 || resumes != tries {
			t.Errorf("close code %d: %d logins and %d resumes, want 2 and %d", code, identifies, resumes, tries)
		}
	}
}

func TestTheReconnectLogNamesNoOtherHost(t *testing.T) {
	t.Parallel()
	discord := testdiscord.New(t)
	discord.Intercept(func(*http.Request) testdiscord.Fault { panic(http.ErrAbortHandler) })
	log := discord.NewLog()
	start(t, discord, testdiscord.Token, func(g *Gateway) { g.Log = log.Logger() })
	discord.Await("a warning", func() bool { return strings.Contains(log.String(), "reconnecting") })
	if strings.Contains(log.String(), "discord.com") {
		t.Error("the log names a host that was never called")
	}
}

func TestOnlyARemovalTakesAServerOffTheList(t *testing.T) {
	const ours, others = "4194304", "1" // of shards 1 and 0
	servers := NewServers(2)
	for _, step := range []struct {
		event, data string
		in, known   bool
	}{
		{"READY", `{}`, false, false},
		{"READY", `{"guilds":[{"id":"4194304","unavailable":true}]}`, true, true},
		{"GUILD_DELETE", `{"id":"4194304","unavailable":true}`, true, true},
		{"GUILD_DELETE", `{"id":"4194304"}`, false, true},
		{"GUILD_CREATE", `{"id":"4194304"}`, true, true},
		{"a drop", "", false, false},
		{"RESUMED", `{}`, true, true},
		{"READY", `{"guilds":[]}`, false, true},
	} {
		if step.data == "" {
			servers.lose(1)
		} else {
			servers.hear(1, step.event, []byte(step.data))
		}
		if in, known := servers.Now(); in[ours] != step.in || known(ours) != step.known || known(others) {
			t.Errorf("after %s %s: in %t, known %t", step.event, step.data, in[ours], known(ours))
		}
	}
}
