package session

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

func TestWhatIsInHandIsBounded(t *testing.T) {
	var h inHand
	nth := func(n int) id.Interaction { return id.Interaction(fmt.Sprint(n)) }
	for n := 1; n <= fullAt+1; n++ {
		if taken, busy := h.add(nth(n)); taken != (n <= fullAt) || taken && busy != (n > busyAt) {
			t.Fatalf("interaction %d: taken %t, busy %t", n, taken, busy)
		}
	}
	for n := 1; n <= fullAt; n++ {
		h.remove(nth(n))
	}
	if len(h.ids) != remembered {
		t.Errorf("%d are remembered, want %d", len(h.ids), remembered)
	}
	if taken, _ := h.add(nth(fullAt - remembered + 1)); taken {
		t.Error("a finished interaction was taken again")
	}
	if taken, busy := h.add("new"); !taken || busy {
		t.Errorf("with nothing in hand: taken %t, busy %t", taken, busy)
	}
}

func TestAttachmentsInMemoryAreBounded(t *testing.T) {
	f := start(t, Timing{}, func(r wire.Request) wire.Reply { return replying(private("read " + string(r.File))) })
	release := make(chan struct{})
	f.Intercept(func(r *http.Request) testdiscord.Fault {
		if strings.HasPrefix(r.URL.Path, "/attachments/") {
			<-release
		}
		return testdiscord.Fault{}
	})
	ann := f.User("ann")
	attach := func() *testdiscord.Interaction {
		return ann.Send("/game gm add ann file:a", testdiscord.File{Name: "a", Data: []byte("Brom")})
	}
	var last *testdiscord.Interaction
	for range fileLimit / 4 {
		last = attach()
	}
	if got := attach().Wait().Text(); !strings.Contains(got, "too many files") {
		t.Errorf("one too many got %q", got)
	}
	other := f.User("bob").Send("/game gm add ann file:a", testdiscord.File{Name: "a", Data: []byte("Ulf")})
	close(release)
	if got := other.Wait().Text(); !strings.Contains(got, "read Ulf") {
		t.Errorf("another person's file got %q", got)
	}
	last.Wait()
	if got := attach().Wait().Text(); !strings.Contains(got, "read Brom") {
		t.Errorf("once there was room, a file got %q", got)
	}
}
