package gateway

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"testing/iotest"
	"time"

	"fleshwound/bot/internal/rest"
	"fleshwound/bot/internal/testdiscord"
)

// start runs a gateway. It returns the count of interactions, and Run's result.
func start(t *testing.T, discord *testdiscord.Server, token string) (*atomic.Int32, <-chan error) {
	client, err := rest.New(token, discord.URL)
	if err != nil {
		t.Fatal(err)
	}
	received, ended := new(atomic.Int32), make(chan error, 1)
	g := Gateway{
		NewSession: client.NewSession, Interaction: func([]byte) { received.Add(1) },
		ShardCount: 1, Shards: []int{0}, Log: discord.NewLog().Logger(),
		Timing: Timing{Ready: 2 * time.Second, Identify: time.Millisecond, Backoff: time.Millisecond},
	}
	go func() { ended <- g.Run(t.Context()) }()
	return received, ended
}

func sending(frame string) func(*testdiscord.Socket) {
	return func(s *testdiscord.Socket) { s.Send(frame) }
}

func closing(code int) func(*testdiscord.Socket) {
	return func(s *testdiscord.Socket) { s.Close(code) }
}

// The cases mostly wait on discordgo, so they all run at once.
func TestRecovers(t *testing.T) {
	const reconnect, invalid, ack = `{"op":7,"d":null}`, `{"op":9,"d":false}`, `{"op":11}`
	var checks []func()
	for name, c := range map[string]struct {
		greeting, later     func(*testdiscord.Socket)
		identifies, resumes int
	}{
		"a close":              {later: closing(4000), identifies: 2, resumes: 1},
		"op 7":                 {later: sending(reconnect), identifies: 1, resumes: 1},
		"op 9":                 {later: sending(invalid), identifies: 2},
		"a close before READY": {greeting: closing(4000), identifies: 2},
		"op 7 before READY":    {greeting: sending(reconnect), identifies: 2},
		"op 9 before READY":    {greeting: sending(invalid), identifies: 2},
		"op 11 before READY":   {greeting: sending(ack), identifies: 2},
		"silence":              {greeting: func(*testdiscord.Socket) {}, identifies: 2},
	} {
		discord := testdiscord.New(t)
		if c.greeting != nil {
			discord.Greet(c.greeting)
		}
		received, _ := start(t, discord, testdiscord.Token)
		use := func() {
			want := received.Load() + 1
			discord.AwaitOnline()
			discord.User("ann").Raw(2, "{}")
			discord.Await("an interaction after "+name, func() bool { return received.Load() == want })
		}
		if c.later != nil {
			use()
			c.later(discord.Sockets()[0])
		}
		checks = append(checks, func() {
			discord.Await("the logins after "+name, func() bool {
				identifies, resumes := discord.Logins()
				return identifies == c.identifies && resumes == c.resumes
			})
			use()
		})
	}
	for _, check := range checks {
		check()
	}
}

func TestResumeBringsWhatWasMissed(t *testing.T) {
	t.Parallel()
	discord := testdiscord.New(t)
	received, _ := start(t, discord, testdiscord.Token)
	discord.AwaitOnline()
	discord.User("ann").Raw(2, "{}")
	discord.Await("the first interaction", func() bool { return received.Load() == 1 })
	discord.Drop()
	discord.User("ann").Raw(2, "{}")
	discord.Await("the missed interaction", func() bool { return received.Load() == 2 })
}

func TestFatalClosesSayWhatToFix(t *testing.T) {
	t.Parallel()
	for code, want := range map[int]string{4004: "DISCORD_TOKEN", 4010: "SHARD_IDS", 4011: "SHARD_COUNT", 4012: "newer", 4013: "newer", 4014: "newer"} {
		discord := testdiscord.New(t)
		discord.Greet(closing(code))
		_, ended := start(t, discord, testdiscord.Token)
		if err := <-ended; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("close code %d: %v, want a word of %s", code, err, want)
		}
	}
	if _, ended := start(t, testdiscord.New(t), "wrong"); !errors.Is(<-ended, rest.ErrBadToken) {
		t.Error("a wrong token is not reported as one")
	}
}

type readerConn struct {
	net.Conn
	from io.Reader
}

func (c readerConn) Read(p []byte) (int, error) { return c.from.Read(p) }
func (readerConn) Close() error                 { return nil }

func TestWireFindsOpcodesAcrossReads(t *testing.T) {
	for stream, want := range map[string]error{
		`{"t":null,"op":9,"d":false}`:           errInvalidSession,
		`{"op":0,"d":{}}{"d":null, "op": 7}`:    errReconnect,
		`{"op":0,"d":{"value":"{\"op\":9,7}"}}`: nil,
	} {
		for _, from := range []io.Reader{strings.NewReader(stream), iotest.OneByteReader(strings.NewReader(stream))} {
			w := newWire(context.Background())
			w.Conn = readerConn{from: from}
			if _, err := io.ReadAll(w); !errors.Is(err, want) {
				t.Errorf("%s: %v, want %v", stream, err, want)
			}
			w.cut()
		}
	}
}
