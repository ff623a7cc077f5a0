// Package compute is a stand-in for Compute Engine, v1 and beta: instances, their disks and
// reservations. It follows the discovery documents and recorded traffic, and knows nothing of the
// definitions. Zones, networks, images and disks that a request names exist already.
//
// Objects are stored under compute/projects/..., and any object stored there is served by GET.
package compute

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// Name is what the API is mounted under, and the start of its keys in the store.
const Name = "compute"

// API is the fake. Its zero value is ready; change the switches inside fake.Server.Edit.
type API struct {
	// ShowDefaultAffinity returns ANY_RESERVATION for an instance that was made without an affinity.
	ShowDefaultAffinity bool
	// HideDefaultAffinity leaves ANY_RESERVATION out even when it was sent.
	HideDefaultAffinity bool
	// NumberProjects turns the project ids that a reservation is shared with into numbers.
	NumberProjects bool
	// ShowDiskParams returns initializeParams with a boot disk that exists.
	ShowDiskParams bool
	// Polls is how many times an operation is still running when it is polled.
	Polls int
	// FailWith, when set, is the message that operations fail with. They then change nothing.
	FailWith string

	serial   int
	pending  map[string]int    // polls left, by operation
	accepted map[string]string // operation, by requestId
}

// New returns a fake with every switch off.
func New() *API { return &API{} }

// call is one request to one object. It works on a copy of the store, which is kept only on success.
type call struct {
	*API
	*fake.Request
	store         fake.Store
	project, zone string
	path          string // the object's, from projects/
}

// handler changes an object.
type handler func(c *call, object fake.Object) *fake.Response

// collection is what can be done to one kind of object.
type collection struct {
	insert handler
	// methods are keyed by the verb and, for most, the last part of the path.
	methods map[string]handler
}

var collections = map[string]collection{
	"instances":    {insertInstance, instanceMethods},
	"reservations": {insertReservation, reservationMethods},
	"disks":        {nil, diskMethods},
}

var (
	zonalPath = regexp.MustCompile(`^(projects/([^/]+)/zones/([^/]+)/([^/]+))(?:/([^/]+)(?:/([^/]+))?)?$`)
	validName = regexp.MustCompile(`^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$`)
)

// Serve implements fake.API.
func (a *API) Serve(store fake.Store, req *fake.Request) *fake.Response {
	version, escaped, _ := strings.Cut(req.Path, "/")
	path, err := url.PathUnescape(escaped)
	if err != nil || version != "v1" && version != "beta" {
		return notFound(req.Path)
	}
	resp := a.route(store, req, path)
	if version == "beta" {
		resp.Body = betaLinks(resp.Body)
	}
	return resp
}

func (a *API) route(store fake.Store, req *fake.Request, path string) *fake.Response {
	parts := zonalPath.FindStringSubmatch(path)
	switch {
	case parts != nil && parts[4] == "operations" && (req.Method == http.MethodGet || parts[6] == "wait"):
		return a.poll(store, parts[1]+"/"+parts[5])
	case req.Method == http.MethodGet && parts != nil && parts[5] == "":
		return list(store, path)
	case req.Method == http.MethodGet:
		return a.get(store, path, req.Query.Get("view"))
	case parts == nil:
		return notFound(path)
	}
	if operation, seen := a.accepted[req.Query.Get("requestId")]; seen {
		return fake.OK(fake.Clone(store[key(operation)]))
	}
	if id := req.Query.Get("requestId"); req.Query.Has("requestId") && (!uuid.MatchString(id) || strings.Trim(id, "0-") == "") {
		return invalid("requestId", id, "It must be a UUID other than zero.")
	}
	if req.Body == nil {
		req.Body = fake.Object{}
	}
	c := &call{API: a, Request: req, store: maps.Clone(store), project: parts[2], zone: parts[3], path: parts[1] + "/" + parts[5]}
	kind, refusal := c.write(collections[parts[4]], parts[5], parts[6])
	if refusal != nil {
		return refusal
	}
	if a.FailWith == "" {
		clear(store)
		maps.Copy(store, c.store)
	}
	return c.begin(store, kind)
}

// write carries out a request, and returns the type of its operation.
func (c *call) write(in collection, name, method string) (kind string, refusal *fake.Response) {
	if name == "" && c.Method == http.MethodPost && in.insert != nil {
		name = fake.Text(c.Body, "name")
		c.path += name
		switch {
		case !validName.MatchString(name):
			return "", invalid("resource.name", name, "It must match "+validName.String())
		case c.store[key(c.path)] != nil:
			return "", exists(c.path)
		}
		maps.Copy(c.Body, fake.Object{
			"id": c.newID(), "creationTimestamp": timestamp, "selfLink": linkBase + c.path, "zone": c.zoneLink(),
		})
		c.store[key(c.path)] = c.Body
		return "insert", in.insert(c, c.Body)
	}
	handle, object := in.methods[strings.TrimSpace(c.Method+" "+method)], fake.Clone(lookup(c.store, c.path))
	if handle == nil || object == nil {
		return "", notFound(strings.TrimSuffix(c.path+"/"+method, "/"))
	}
	c.store[key(c.path)] = object
	if kind = method; c.Method == http.MethodDelete {
		kind = "delete"
		delete(c.store, key(c.path))
	} else if method == "" {
		kind = "update"
	}
	return kind, handle(c, object)
}

func (a *API) get(store fake.Store, path, view string) *fake.Response {
	object := fake.Clone(lookup(store, path))
	if object == nil {
		return notFound(path)
	}
	if object["kind"] == instanceKind {
		a.present(object)
	}
	if view != "FULL" {
		delete(object, "partnerMetadata") // the beta description of instances.get
	}
	return fake.OK(object)
}

func list(store fake.Store, path string) *fake.Response {
	var items []any
	for _, k := range slices.Sorted(maps.Keys(store)) {
		if name, ok := strings.CutPrefix(k, key(path)+"/"); ok && !strings.Contains(name, "/") {
			items = append(items, fake.Clone(store[k]))
		}
	}
	body := fake.Object{"selfLink": linkBase + path}
	put(body, "items", items)
	return fake.OK(body)
}

func key(path string) string { return Name + "/" + path }

func notFound(path string) *fake.Response {
	return fake.Error(http.StatusNotFound, "notFound", fmt.Sprintf("The resource '%s' was not found", path))
}

func exists(path string) *fake.Response {
	return fake.Error(http.StatusConflict, "alreadyExists", fmt.Sprintf("The resource '%s' already exists", path))
}

func invalid(field string, value any, why string) *fake.Response {
	return fake.Error(http.StatusBadRequest, "invalid", fmt.Sprintf("Invalid value for field '%s': '%v'. %s", field, value, why))
}
