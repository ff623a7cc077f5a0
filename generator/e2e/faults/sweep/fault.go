package sweep

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing/iotest"
)

// Fault is one way for a request to go wrong.
type Fault struct {
	Name string
	// status and body are the answer, if there is one. In the body, @ stands for the request's own.
	status int
	body   string
	// own gives the status in the API's own form of error.
	own bool
}

// Faults lists every fault that the sweep injects.
var Faults = func() []Fault {
	faults := []Fault{
		{Name: "reset"}, {Name: "timeout"}, {Name: "interrupt"}, {Name: "200 broken off"},
		{Name: "200 empty", status: 200}, {Name: "200 null", status: 200, body: "null"}, {Name: "200 {}", status: 200, body: "{}"},
		{Name: "200 cut off", status: 200, body: `{"name": "a", "si`},
		{Name: "200 HTML", status: 200, body: "<html><title>Sign in</title></html>"},
		{Name: "200 array", status: 200, body: `["a"]`}, {Name: "200 []", status: 200, body: "[]"},
		{Name: "200 text", status: 200, body: "Please sign in"},
		{Name: "200 error", status: 200, body: `{"error": {"message": "try later"}}`},
		{Name: "200 other keys", status: 200, body: `{"status": "maintenance", "message": "back soon"}`},
	}
	for _, status := range []int{400, 403, 404, 409, 429, 500, 502, 503, 504} {
		faults = append(faults,
			Fault{Name: fmt.Sprint(status, " JSON"), status: status, body: "cannot take @", own: true},
			Fault{Name: fmt.Sprint(status, " HTML"), status: status, body: "<html><title>Cannot take @</title></html>"})
	}
	return faults
}()

// FaultNamed returns the fault of that name.
func FaultNamed(name string) Fault {
	return Faults[slices.IndexFunc(Faults, func(f Fault) bool { return f.Name == name })]
}

// Injection says which requests get a fault.
type Injection struct {
	Fault Fault
	// At is the first such request, counted from 0.
	At int
	// Landed lets the server act on the request first.
	Landed bool
	// Lasting gives the fault to every later request too.
	Lasting bool
}

func (in Injection) String() string {
	when := map[bool]string{false: "before it lands", true: "after it lands"}[in.Landed]
	return fmt.Sprintf("%s at request %d, %s%s", in.Fault.Name, in.At, when, map[bool]string{true: ", and from then on"}[in.Lasting])
}

// Network carries requests to an API, and injects a fault on the way.
type Network struct {
	API *API

	mu        sync.Mutex
	injection *Injection
	interrupt func()
	requests  []string
}

// Inject returns the requests so far, and starts to count anew. A nil injection heals the network.
func (n *Network) Inject(injection *Injection, interrupt func()) (requests []string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	requests = n.requests
	n.injection, n.interrupt, n.requests = injection, interrupt, nil
	return requests
}

// exchange gives the answer to a request, or else the name of the fault that keeps it from having one.
func (n *Network) exchange(req *http.Request) (_ answer, fault string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	var body []byte
	if req.Body != nil {
		body, _ = io.ReadAll(req.Body) // the sender is in this process or beside it
	}
	index, in := len(n.requests), n.injection
	n.requests = append(n.requests, req.Method+" "+req.URL.Path)
	if in == nil || index < in.At || index > in.At && !in.Lasting {
		return n.API.serve(req, body), ""
	}
	if in.Landed {
		n.API.serve(req, body)
	}
	text := strings.ReplaceAll(in.Fault.body, "@", string(body))
	switch {
	case in.Fault.own:
		return n.API.refuse(in.Fault.status, text), ""
	case in.Fault.status != 0:
		return answer{status: in.Fault.status, body: text}, ""
	case in.Fault.Name == "interrupt":
		n.interrupt()
	}
	return answer{}, in.Fault.Name
}

type networkKey struct{}

// Transport sends each request to the Network in its context, with no socket between.
type Transport struct{}

// RoundTrip implements http.RoundTripper.
func (Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx := req.Context()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	got, fault := ctx.Value(networkKey{}).(*Network).exchange(req)
	var body io.Reader = strings.NewReader(got.body)
	switch fault {
	case "reset":
		return nil, &net.OpError{Op: "read", Net: "tcp", Err: syscall.ECONNRESET}
	case "timeout", "interrupt":
		<-ctx.Done()
		return nil, context.Cause(ctx)
	case "200 broken off":
		got.status, body = http.StatusOK, io.MultiReader(strings.NewReader(`{"na`), iotest.ErrReader(io.ErrUnexpectedEOF))
	}
	return &http.Response{StatusCode: got.status, Header: got.header, Body: io.NopCloser(body), Request: req}, nil
}

// ServeHTTP serves the network on a real socket, for a provider under Terraform.
func (n *Network) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	got, fault := n.exchange(req)
	switch fault {
	case "timeout", "interrupt":
		<-req.Context().Done()
		panic(http.ErrAbortHandler)
	case "200 broken off":
		_, _ = io.WriteString(w, `{"na`)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	case "reset":
		panic(http.ErrAbortHandler)
	}
	for name, values := range got.header {
		w.Header()[name] = values
	}
	w.WriteHeader(got.status)
	_, _ = io.WriteString(w, got.body) // the client may have gone
}
