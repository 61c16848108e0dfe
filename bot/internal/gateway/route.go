package gateway

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"

	"github.com/gorilla/websocket"
)

var errProxyKind = errors.New("the proxy in HTTPS_PROXY is of a kind that the bot cannot use: give an http:// or https:// one")

// A route is the way to the gateway. It does its own proxying and TLS, since
// the websocket package would put TLS above the wire, which could then read
// nothing. The zero value follows the environment and the system's roots.
type route struct {
	proxy func(*http.Request) (*url.URL, error)
	roots *x509.CertPool
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// dialer returns a dialer that connects through the current wire.
func (r route) dialer(current func() *wire) *websocket.Dialer {
	wired := func(dial dialFunc) dialFunc {
		return func(_ context.Context, network, address string) (net.Conn, error) {
			w := current()
			conn, err := dial(w.dialing, network, address)
			if err != nil {
				return nil, err
			}
			w.Conn = conn
			context.AfterFunc(w.life, func() { conn.Close() })
			return w, nil
		}
	}
	return &websocket.Dialer{NetDialContext: wired(new(net.Dialer).DialContext), NetDialTLSContext: wired(r.dialTLS)}
}

func (r route) dialTLS(ctx context.Context, network, address string) (net.Conn, error) {
	if r.proxy == nil {
		r.proxy = http.ProxyFromEnvironment
	}
	target := &url.URL{Scheme: "https", Host: address}
	proxy, err := r.proxy(&http.Request{URL: target})
	if err != nil {
		return nil, errProxyKind // err quotes the address, which may hold a password
	}
	direct := &tls.Dialer{Config: &tls.Config{RootCAs: r.roots}}

	var conn net.Conn
	switch {
	case proxy == nil:
		return direct.DialContext(ctx, network, address)
	case proxy.Scheme == "http":
		conn, err = new(net.Dialer).DialContext(ctx, network, net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), "80")))
	case proxy.Scheme == "https":
		conn, err = direct.DialContext(ctx, network, net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), "443")))
	default:
		return nil, errProxyKind
	}
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { conn.Close() })()

	secure := tls.Client(conn, &tls.Config{RootCAs: r.roots, ServerName: target.Hostname()})
	if err = tunnel(conn, proxy.User, address); err == nil {
		err = secure.HandshakeContext(ctx)
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return secure, nil
}

// tunnel asks the proxy at the other end of conn to connect it to address.
func tunnel(conn net.Conn, login *url.Userinfo, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if login != nil {
		password, _ := login.Password()
		request.Header.Set("Proxy-Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(login.Username()+":"+password)))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The buffer can take nothing of the tunnel's, since a TLS server speaks second.
	response, err := http.ReadResponse(bufio.NewReader(conn), request) //nolint:bodyclose // its body is the tunnel
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the proxy answered %s", response.Status)
	}
	return nil
}
