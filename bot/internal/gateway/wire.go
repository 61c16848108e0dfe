package gateway

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/url"
	"sync/atomic"

	"github.com/gorilla/websocket"
)

var (
	errReconnect      = errors.New("asked to reconnect")
	errInvalidSession = errors.New("the session is no longer valid")
	errOutOfTurn      = errors.New("a heartbeat was acknowledged before any was sent")
)

// A wire is one connection, watched from underneath discordgo. discordgo
// tells nobody of the opcodes that it mishandles: it answers op 9 with an
// IDENTIFY at once, without end, and deadlocks on op 7 or 11 during Open. So
// the wire breaks before any of those gets through, and keeps the reason.
type wire struct {
	net.Conn
	// life ends when the wire is cut; dialing also ends when the bot stops.
	life, dialing context.Context
	cut           func()
	// opened is set once Open is past the point where it can deadlock.
	opened  atomic.Bool
	verdict atomic.Pointer[error]
	// goodbye is signaled when a close frame has gone out.
	goodbye chan struct{}
	// seam is the end of the last read, in case an opcode spans two.
	seam []byte
}

func newWire(ctx context.Context) *wire {
	life, endLife := context.WithCancel(context.WithoutCancel(ctx))
	dialing, endDialing := context.WithCancel(ctx)
	return &wire{life: life, dialing: dialing, goodbye: make(chan struct{}, 1), cut: func() { endLife(); endDialing() }}
}

type contextDialer interface {
	DialContext(ctx context.Context, network, address string) (net.Conn, error)
}

// newDialer returns a dialer that connects through the current wire.
func newDialer(current func() *wire) *websocket.Dialer {
	through := func(dialer contextDialer) func(context.Context, string, string) (net.Conn, error) {
		return func(_ context.Context, network, address string) (net.Conn, error) {
			w := current()
			conn, err := dialer.DialContext(w.dialing, network, address)
			if err != nil {
				return nil, err
			}
			w.Conn = conn
			context.AfterFunc(w.life, func() { conn.Close() })
			return w, nil
		}
	}
	dialer := &websocket.Dialer{NetDialContext: through(&net.Dialer{}), Proxy: http.ProxyFromEnvironment}
	// Through a proxy, TLS runs on top of the wire, which then reads no opcodes.
	if proxy, _ := http.ProxyFromEnvironment(&http.Request{URL: &url.URL{Scheme: "https", Host: "gateway.discord.gg"}}); proxy == nil {
		dialer.NetDialTLSContext = through(&tls.Dialer{})
	}
	return dialer
}

const seamLength = len(`"op": 11,`)

func (w *wire) Read(p []byte) (int, error) {
	n, err := w.Conn.Read(p)
	read := p[:n]
	w.seam = append(w.seam, read[:min(n, seamLength)]...)
	if verdict := cmp.Or(w.judge(w.seam), w.judge(read)); verdict != nil {
		w.verdict.Store(new(verdict))
		n, err = 0, verdict // a resumed session replays any event lost with it
	}
	if n > seamLength {
		w.seam = append(w.seam[:0], read[n-seamLength:]...)
	} else {
		w.seam = append(w.seam[:0], w.seam[max(0, len(w.seam)-seamLength):]...)
	}
	if err != nil {
		w.Close() // or discordgo's close frame would end a session that can be resumed
	}
	return n, err
}

// judge looks for an opcode that discordgo must not see. Nothing a user types
// can pass for one, since JSON escapes the quotes in a string.
func (w *wire) judge(data []byte) error {
	for {
		_, after, found := bytes.Cut(data, []byte(`"op":`))
		end := bytes.IndexAny(after, ",}")
		if !found || end < 0 {
			return nil
		}
		switch string(bytes.TrimSpace(after[:end])) {
		case "7":
			return errReconnect
		case "9":
			return errInvalidSession
		case "11":
			if !w.opened.Load() {
				return errOutOfTurn
			}
		}
		data = after
	}
}

func (w *wire) Write(p []byte) (int, error) {
	const closeFrame = 0x80 | websocket.CloseMessage
	n, err := w.Conn.Write(p)
	if len(p) > 0 && p[0] == closeFrame {
		signal(w.goodbye)
	}
	return n, err
}
