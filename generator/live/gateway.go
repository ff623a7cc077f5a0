package live

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Gateway stands on loopback between a built provider and the real API. It adds the session's credentials,
// which the provider never sees, records each create, and refuses any write that is not for one of the
// run's objects (gateway_write.go).
type Gateway struct {
	session *Session
	opts    GatewayOptions
	// key is the provider's dummy credential. It keeps other programs on the machine from using the real one.
	key   string
	doors []*door
	// readers has a place for each read that may be under way.
	readers chan struct{}
	// expected has a Terraform type by label.
	expected sync.Map

	// writing is held for the whole of a write, as some servers fail writes that overlap. It also guards
	// the session's objects and the fields below.
	writing sync.Mutex
	closed  bool
	// unnamed has the answer to each create whose object has no address yet.
	unnamed map[*Object]*Exchange
	// deleted has the objects that were still shown after their delete.
	deleted []*Object

	mu sync.Mutex // guards the fields below
	// writes has the address and body of each write that was forwarded.
	writes []string
	// missed has the address of each read that found nothing.
	missed []string
}

// GatewayOptions say what a gateway lets through.
type GatewayOptions struct {
	// FixedNames allows an object that has no label, if a read shows that its name is free.
	FixedNames bool
}

// door is the gateway's server for one product. It has the API's own paths, so that links in answers work.
type door struct {
	*Gateway
	product *model.Product
	server  *http.Server
	// real and local are the origins. A placeholder in the real host is a segment at the end of the local one.
	real, local string
	// basePath follows both, and ends in a slash.
	basePath string
}

const readsAtOnce = 4

// StartGateway serves the session's products. The caller must close the gateway before the session.
func (s *Session) StartGateway(opts GatewayOptions) (*Gateway, error) {
	g := &Gateway{
		session: s, opts: opts, key: rand.Text(),
		readers: make(chan struct{}, readsAtOnce), unnamed: map[*Object]*Exchange{},
	}
	for _, p := range s.model.Products {
		socket, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			g.Close(context.Background())
			return nil, err
		}
		scheme, address, _ := strings.Cut(s.Provider.Endpoints[p.Table.Name], "://")
		host, path, _ := strings.Cut(address, "/")
		d := &door{Gateway: g, product: p, real: scheme + "://" + host, local: "http://" + socket.Addr().String(), basePath: "/" + path}
		for _, name := range mapping.Placeholders(host) {
			d.local += "/{{" + name + "}}"
		}
		d.server = &http.Server{Handler: d, ReadHeaderTimeout: time.Minute}
		go func() { _ = d.server.Serve(socket) }() // it ends with Close
		g.doors = append(g.doors, d)
	}
	return g, nil
}

// Close stops serving, and waits for the write that is under way. It leaves the session with each object
// that may exist.
func (g *Gateway) Close(ctx context.Context) {
	for _, d := range g.doors {
		_ = d.server.Close() // nothing is lost with a listener
	}
	g.writing.Lock()
	defer g.writing.Unlock()
	g.closed = true
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), removalTime)
	defer cancel()
	g.nameObjects(ctx)
	for _, o := range g.deleted {
		o.home = ""                             // its number may have gone to another object
		_ = o.removeIfOwn(ctx, func(string) {}) // the session tries again, and reports what is left
	}
}

// Env returns the variables, as NAME=VALUE, that point the provider at the gateway.
func (g *Gateway) Env() []string {
	d := g.session.opts.Downstream
	prefix := strings.ToUpper(d.Provider)
	var env []string
	switch d.Auth {
	case "google":
		prefix = "GOOGLE"
		env = []string{"GOOGLE_OAUTH_ACCESS_TOKEN=" + g.key}
	case "aws":
		env = []string{"AWS_ACCESS_KEY_ID=" + g.key, "AWS_SECRET_ACCESS_KEY=dummy-secret", "AWS_EC2_METADATA_DISABLED=true"}
		env = append(env, "AWS_REGION="+g.session.Provider.Settings.Values["region"])
	default:
		env = []string{prefix + "_TOKEN=" + g.key}
	}
	for name, value := range g.session.Provider.Settings.Values {
		env = append(env, prefix+"_"+strings.ToUpper(name)+"="+value)
	}
	for _, door := range g.doors {
		env = append(env, prefix+"_"+strings.ToUpper(door.product.Table.Name)+"_CUSTOM_ENDPOINT="+door.local+door.basePath)
	}
	if len(g.doors) > 0 {
		// A request for any other host comes here too, and is refused.
		proxy, _, _ := strings.Cut(g.doors[0].local, "/{{")
		env = append(env, "HTTPS_PROXY="+proxy, "HTTP_PROXY="+proxy)
	}
	return env
}

// Expect says what the object with a label will be, in case two resources are made at one address.
func (g *Gateway) Expect(label, terraformType string) { g.expected.Store(label, terraformType) }

// Writes returns the address and body of each write that has been forwarded, the oldest first.
func (g *Gateway) Writes() []string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.writes)
}

// RealAddresses puts the API's addresses in place of the gateway's in a message.
func (g *Gateway) RealAddresses(message string) string {
	for _, d := range g.doors {
		message = strings.ReplaceAll(message, d.local+"/", rest.Redact(d.real, nil)+"/")
	}
	return message
}

// call is one request from the provider.
type call struct {
	*rest.Request
	// origin is the real one, with its placeholders filled.
	origin string
	// address follows the origin, and json is the body.
	address string
	json    any
	// inHost has the values of the placeholders in the real host.
	inHost map[string]string
}

func (d *door) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c, err := d.receive(w, r)
	var response *rest.Response
	switch {
	case err != nil:
	case d.onlyReads(c):
		response, err = d.read(r.Context(), c)
	default:
		response, err = d.write(r.Context(), c)
	}
	if response == nil {
		answerWithError(w, err)
		return
	}
	for name, values := range response.Header {
		if slices.Contains(ownHeaders, name) {
			continue
		}
		for _, value := range values {
			// Location and Link must lead back here.
			w.Header().Add(name, strings.ReplaceAll(value, rest.Redact(c.origin, nil)+"/", mapping.Rewrite(d.local, c.fillHost)+"/"))
		}
	}
	w.WriteHeader(response.Status)
	_, _ = w.Write(response.Body) // the provider may have gone
}

func (c *call) fillHost(p mapping.Piece) string { return c.inHost[p.Name] }

// ownHeaders are about one connection or its credentials, and are not passed on.
var ownHeaders = []string{
	"Accept-Encoding", "Authorization", "Connection", "Content-Encoding", "Content-Length", "Set-Cookie", "X-Amz-Date",
}

// receive makes the request for the real API. The provider does its own retries, so it is sent once.
func (d *door) receive(w http.ResponseWriter, r *http.Request) (*call, error) {
	if r.URL.Host != "" || !strings.Contains(r.Header.Get("Authorization"), d.key) {
		return nil, errors.New("tfloom's gateway serves only its own provider, and only the products' endpoints")
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, rest.LargestResponse))
	if err != nil {
		return nil, fmt.Errorf("reading the provider's request: %s", err.Error())
	}
	c := &call{address: r.URL.RequestURI(), json: decodeJSON(body), inHost: map[string]string{}}
	for _, name := range mapping.Placeholders(d.local) {
		value, after, _ := strings.Cut(c.address[1:], "/")
		c.inHost[name], c.address = url.QueryEscape(value), "/"+after
	}
	c.origin = mapping.Rewrite(d.real, c.fillHost)
	c.Request = &rest.Request{
		Method: r.Method, URL: c.origin + c.address, Header: r.Header.Clone(),
		Service: d.product.Table.Name, Settings: d.session.Provider.Settings.Values,
		Once: true, Abort: []rest.RetryHook{func(*rest.Error) bool { return true }},
	}
	for _, name := range ownHeaders {
		c.Header.Del(name)
	}
	if len(body) > 0 {
		c.Body = json.RawMessage(body)
	}
	return c, nil
}

func (d *door) read(ctx context.Context, c *call) (*rest.Response, error) {
	d.readers <- struct{}{}
	defer func() { <-d.readers }()
	response, err := d.session.Provider.Client.Exchange(ctx, c.Request)
	if rest.IsRefusal(err) {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.missed = append(d.missed, c.address)
	}
	return response, err
}

// answerWithError answers a request that the API has not. A connection that broke on the way breaks here too.
func answerWithError(w http.ResponseWriter, err error) {
	if rest.IsNetwork(err) && rest.MayHaveLanded(err) {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(http.StatusBadRequest)
	// Each vendor finds the message in one of these places.
	inner := mapping.Object{"code": http.StatusBadRequest, "message": err.Error()}
	_, _ = io.WriteString(w, JSON(mapping.Object{"message": err.Error(), "error": inner})) // the provider may have gone
}
