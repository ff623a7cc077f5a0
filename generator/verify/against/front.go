package against

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"io"
	"log"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
)

// front is the one loopback address that a worker's providers talk to. It records each request and
// hands it to the fake whose turn it is. It never opens a connection of its own.
//
// A provider that follows its endpoint setting asks for /HOST/PATH. One that does not uses the front
// as its proxy, and is answered in the real host's name. Any host that is no product's is refused.
type front struct {
	// host is 127.0.0.1:PORT.
	host      string
	blueprint *cloud.Blueprint
	authority *authority
	server    *http.Server
	tunnels   *tunnels

	mu   sync.Mutex
	turn turn
	log  []*request
}

// turn says who answers requests for now.
type turn struct {
	server *fake.Server
	// product is the folder of the product that is being worked on.
	product string
	// standIn may give a request whose query and body are served in place of the one that came.
	standIn func(*request) *request
}

func newFront(blueprint *cloud.Blueprint, a *authority) (*front, error) {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	f := &front{host: socket.Addr().String(), blueprint: blueprint, authority: a, turn: turn{server: blueprint.NewServer()}}
	f.tunnels = &tunnels{address: socket.Addr(), opened: make(chan net.Conn), closed: make(chan struct{})}
	f.server = &http.Server{Handler: f, ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	for _, listener := range []net.Listener{socket, f.tunnels} {
		go func() { _ = f.server.Serve(listener) }() // it ends with close
	}
	return f, nil
}

func (f *front) close() { _ = f.server.Close() }

// endpoint gives the address that stands for a real one.
func (f *front) endpoint(realAddress string) string {
	_, rest, _ := strings.Cut(realAddress, "://")
	return "http://" + f.host + "/" + strings.TrimSuffix(rest, "/") + "/"
}

// record serves a fake while a function runs, and returns the requests that were made.
func (f *front) record(now turn, run func()) []*request {
	f.mu.Lock()
	f.turn, f.log = now, nil
	f.mu.Unlock()
	run()
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.log
}

func (f *front) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodConnect {
		f.tunnel(w, r.URL.Hostname())
		return
	}
	host, path := r.Host, r.URL.EscapedPath()
	if host == f.host {
		host, path, _ = strings.Cut(strings.TrimPrefix(path, "/"), "/")
		path = "/" + path
	}
	const largestBody = 32 << 20
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestBody))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	made := newRequest(r.Method, host+path, r.URL.RawQuery, body)
	f.mu.Lock()
	f.log = append(f.log, made)
	now := f.turn
	f.mu.Unlock()
	if now.standIn != nil {
		made = cmp.Or(now.standIn(made), made)
	}

	inFake, served := f.blueprint.Locate(host, path, now.product)
	if !served {
		http.Error(w, "tfloom verify serves no API at "+host, http.StatusForbidden)
		return
	}
	if r.URL, err = url.ParseRequestURI(inFake + "?" + made.rawQuery); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	// Links in the answer must not depend on how the request came.
	r.Host, r.Body = f.host, io.NopCloser(bytes.NewReader(made.rawBody))
	now.server.ServeHTTP(w, r)
}

// tunnel takes the place of the host that a client wants to reach, and serves what it then sends.
func (f *front) tunnel(w http.ResponseWriter, host string) {
	settings, err := f.authority.serving(host)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // the handshake fails if the client has gone
	select {
	case f.tunnels.opened <- tls.Server(conn, settings):
	case <-f.tunnels.closed:
		_ = conn.Close()
	}
}

// tunnels is a listener for connections that came through the proxy.
type tunnels struct {
	address net.Addr
	opened  chan net.Conn
	closed  chan struct{}
}

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-t.opened:
		return conn, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

func (t *tunnels) Close() error {
	close(t.closed) // the server closes a listener once
	return nil
}

func (t *tunnels) Addr() net.Addr { return t.address }
