package testdiscord

import (
	"crypto/x509"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
)

// A SecureAPI is the server's REST routes as Discord serves them: over TLS and
// HTTP/2, where all of a bot's calls share one connection.
type SecureAPI struct {
	URL string
	// Trust has the certificate.
	Trust *x509.CertPool

	// accepted counts the connections, and the first silenced of them carry nothing.
	accepted, silenced atomic.Int32
}

// Secure starts a [SecureAPI], which refuses any older HTTP.
func (s *Server) Secure() *SecureAPI {
	api, routes := &SecureAPI{Trust: x509.NewCertPool()}, s.routes()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ProtoMajor != 2 {
			http.Error(w, "HTTP/2 only", http.StatusUpgradeRequired)
			return
		}
		routes.ServeHTTP(w, r)
	}))
	server.Listener, server.EnableHTTP2 = silencer{server.Listener, api}, true
	server.StartTLS()
	s.t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	api.URL = server.URL
	api.Trust.AddCert(server.Certificate())
	return api
}

// Silence has the open connections lose all that is sent either way, without
// closing, as when a router restarts. New ones work.
func (a *SecureAPI) Silence() { a.silenced.Store(a.accepted.Load()) }

// Connections counts those made so far.
func (a *SecureAPI) Connections() int { return int(a.accepted.Load()) }

type silencer struct {
	net.Listener
	api *SecureAPI
}

func (l silencer) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return silenceable{conn, l.api, l.api.accepted.Add(1)}, nil
}

type silenceable struct {
	net.Conn
	api    *SecureAPI
	number int32
}

func (c silenceable) silent() bool { return c.number <= c.api.silenced.Load() }

func (c silenceable) Read(p []byte) (int, error) {
	for {
		n, err := c.Conn.Read(p)
		if !c.silent() {
			return n, err
		}
		if err != nil {
			return 0, err
		}
	}
}

func (c silenceable) Write(p []byte) (int, error) {
	if c.silent() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}
