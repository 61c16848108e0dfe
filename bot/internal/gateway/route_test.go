package gateway

import (
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

// newProxy starts a proxy that wants a password, and leads to one address only.
func newProxy(t *testing.T, serve func(http.Handler) *httptest.Server, to string) (*url.URL, *atomic.Int32) {
	tunnels := new(atomic.Int32)
	server := serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodConnect || r.Host != to || r.Header.Get("Proxy-Authorization") != "Basic Ym90Omh1bnRlcjI=" {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := net.Dial("tcp", to)
		if err != nil {
			return
		}
		defer far.Close()
		near, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		tunnels.Add(1)
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(near, far); near.Close() }()
		_, _ = io.Copy(far, near)
	}))
	t.Cleanup(server.Close)
	address, _ := url.Parse(server.URL)
	address.User = url.UserPassword("bot", "hunter2")
	return address, tunnels
}

func by(proxy *url.URL, roots *x509.CertPool) func(*Gateway) {
	return func(g *Gateway) { g.route = route{proxy: http.ProxyURL(proxy), roots: roots} }
}

func TestOp9IsCaughtUnderTLS(t *testing.T) {
	t.Parallel()
	for name, serve := range map[string]func(http.Handler) *httptest.Server{
		"no proxy": nil, "an http proxy": httptest.NewServer, "an https proxy": httptest.NewTLSServer,
	} {
		discord := testdiscord.New(t)
		address, roots := discord.SecureGateway()
		var proxy *url.URL
		var tunnels *atomic.Int32
		if serve != nil {
			proxy, tunnels = newProxy(t, serve, address)
		}
		// discordgo by itself would identify again on the same socket.
		sockets := make(chan *testdiscord.Socket, 1)
		discord.Greet(func(s *testdiscord.Socket) { sockets <- s; s.Send(invalid) })
		received, _ := start(t, discord, testdiscord.Token, by(proxy, roots))
		discord.AwaitOnline()
		refused := <-sockets
		discord.Await("a new socket with "+name, func() bool { open := discord.Sockets(); return len(open) == 1 && open[0] != refused })
		discord.User("ann").Raw(2, "{}")
		discord.Await("an interaction with "+name, func() bool { return received.Load() == 1 })
		if tunnels != nil && tunnels.Load() != 2 {
			t.Errorf("%s made %d tunnels, want 2", name, tunnels.Load())
		}
	}
}

func TestABadRouteIsExplainedAndGetsNoToken(t *testing.T) {
	t.Parallel()
	discord := testdiscord.New(t)
	address, roots := discord.SecureGateway()
	proxy, _ := newProxy(t, httptest.NewServer, address)
	wrong, socks := *proxy, *proxy
	wrong.User, socks.Scheme = url.UserPassword("bot", "hunter3"), "socks5"

	for _, c := range []struct {
		way  func(*Gateway)
		want string
	}{
		{by(nil, x509.NewCertPool()), "certificate"},
		{by(proxy, x509.NewCertPool()), "certificate"},
		{by(&wrong, roots), "407"},
	} {
		log := discord.NewLog()
		start(t, discord, testdiscord.Token, c.way, func(g *Gateway) { g.Log = log.Logger() })
		discord.Await("a word of "+c.want, func() bool { return strings.Contains(log.String(), c.want) })
		if strings.Contains(log.String(), "hunter") {
			t.Error("the proxy's password reached the log")
		}
	}
	if _, ended := start(t, discord, testdiscord.Token, by(&socks, roots)); !errors.Is(<-ended, errProxyKind) {
		t.Error("a SOCKS proxy is not refused")
	}
	if identifies, _ := discord.Logins(); identifies != 0 {
		t.Errorf("%d IDENTIFYs got through", identifies)
	}
}
