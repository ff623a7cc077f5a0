// Package generic is a stand-in for any API, made from a product's model: its addresses, masks,
// named calls, operations and outputs. It takes no server behaviour from the definitions, since it
// would then agree with their mistakes; that comes from Quirks. With an API's description, its
// responses and operations follow that and not the definitions. It uses the runtime's table types
// and none of its logic.
package generic

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// API serves one product.
type API struct {
	// Policies are the definitions whose IAM policies are served. They start as the product's.
	Policies []*model.Resource
	// Contract is the API's description, or nil.
	Contract *contract.Contract
	// Unshaped leaves objects as the definitions have them. The description still gives the operations.
	Unshaped bool
	// PlainErrors gives errors as a code and a message, and not in Google's form.
	PlainErrors bool

	product *model.Product
	// prefix is what comes before the definitions' paths, such as v1/.
	prefix string
	quirks Quirks
	routes []*route

	// serial counts the ids and fingerprints that have been given out, and made the objects.
	serial, made int
	instances    map[*model.Resource][]*instance
	deleted      map[string]bool // read addresses
	// remains are the deleted objects that the server still shows.
	remains    map[*model.Resource][]view
	operations map[string]*operation
	reads      map[*model.Resource]*discovery.Method
}

// instance is one object, with the values that address it.
type instance struct {
	key    string
	values values
	// serial is the number that the object's chosen values are made from.
	serial int
}

type action int

const (
	update action = iota
	remove
	read
	list
	create // last, as some APIs create an object with the request that updates it
)

// route is one request that a definition makes.
type route struct {
	*address
	verb     string
	action   action
	resource *model.Resource
	call     *lifecycle.Call
	// template is the JSON that a with_body hook gives the request, or nil.
	template any
}

// hit is a route that a request fits.
type hit struct {
	*route
	values values
	// given has the values of the template's placeholders.
	given fake.Object
}

// at returns the same request for other values.
func (h hit) at(other values) hit { return hit{route: h.route, values: other} }

// exchange is one request being answered.
type exchange struct {
	*API
	*fake.Request
	store fake.Store
	// method is the description's for the request, or nil.
	method *discovery.Method
}

// New returns a fake of a product's resources under a prefix.
func New(product *model.Product, prefix string, quirks Quirks) *API {
	a := &API{
		Policies: product.Resources, product: product, prefix: prefix, quirks: quirks,
		instances: map[*model.Resource][]*instance{}, deleted: map[string]bool{}, operations: map[string]*operation{},
		reads: map[*model.Resource]*discovery.Method{}, remains: map[*model.Resource][]view{},
	}
	for _, r := range product.Resources {
		add := func(action action, verb, path string, call *lifecycle.Call, before *lifecycle.StepHook) {
			if verb != "" && !r.IAMOnly {
				a.routes = append(a.routes, &route{parseAddress(prefix + path), verb, action, r, call, bodyTemplate(r, before)})
			}
		}
		t := r.Table
		add(create, t.Create.Method, t.Create.Path, nil, &t.Hooks.PreCreate)
		add(read, t.Read.Method, t.Read.Path, nil, &t.Hooks.PreRead)
		add(remove, t.Delete.Method, t.Delete.Path, nil, &t.Hooks.PreDelete)
		if t.Nested == nil && r.BaseURL != r.SelfLink {
			add(list, http.MethodGet, r.BaseURL, nil, nil)
		}
		for _, call := range t.Calls {
			before := &call.PreRequest
			if call.Main && r.HookIn(before) == nil {
				before = &t.Hooks.PreUpdate
			}
			add(update, call.Method, call.Path, call, before)
		}
	}
	slices.SortStableFunc(a.routes, func(x, y *route) int { return cmp.Or(y.literal-x.literal, int(x.action-y.action)) })
	return a
}

// Serve implements fake.API.
func (a *API) Serve(store fake.Store, req *fake.Request) *fake.Response {
	x := &exchange{API: a, Request: req, store: store}
	if path, own := strings.CutPrefix(req.Path, a.prefix); own && a.Contract != nil {
		x.method = a.Contract.Method(req.Method, path)
	}
	return x.shaped(x.answer())
}

func (x *exchange) answer() *fake.Response {
	req := x.Request
	if resp := cmp.Or(x.pollOperation(), x.policy()); resp != nil {
		return resp
	}
	var hits []hit
	for _, r := range x.routes {
		if r.verb != req.Method {
			continue
		}
		values, ok := r.match(req)
		if !ok {
			continue
		}
		if h, fits := x.withBody(hit{route: r, values: values}); fits {
			hits = append(hits, h)
		}
	}
	hits = x.byBody(hits)
	for _, answer := range []func([]hit) *fake.Response{x.read, x.change, x.patchParent, x.create, x.list} {
		if resp := answer(hits); resp != nil {
			return resp
		}
	}
	return x.missing(hits)
}

// Error answers in the form that the provider takes for the API's own. The reason may be empty.
func (a *API) Error(status int, reason, message string) *fake.Response {
	reason = cmp.Or(reason, strings.ReplaceAll(http.StatusText(status), " ", ""), "error")
	if a.PlainErrors {
		return &fake.Response{Status: status, Body: fake.Object{"code": reason, "message": message}}
	}
	return fake.Error(status, reason, message)
}

func (a *API) isGoogle() bool { return a.product.Def.Provider == api.DefaultProvider }

// Knows reports whether a request reads an object of the kind that this fake keeps.
func (a *API) Knows(req *fake.Request) bool {
	return slices.ContainsFunc(a.routes, func(r *route) bool {
		_, fits := r.match(req)
		return fits && r.action == read && r.verb == req.Method
	})
}

func only(hits []hit, wanted action) []hit {
	return slices.DeleteFunc(slices.Clone(hits), func(h hit) bool { return h.action != wanted })
}

// change updates or deletes an object that exists.
func (x *exchange) change(hits []hit) *fake.Response {
	for _, h := range hits {
		if h.action > remove {
			continue
		}
		// Some APIs delete with the address of an update, or of the create, and no body.
		shared := slices.ContainsFunc(hits, h.sharesAddress)
		if shared && h.template == nil && (h.action == remove) != (x.JSON() == nil) {
			continue
		}
		found := x.target(h, shared)
		switch {
		case found == nil:
		case h.action == remove:
			return x.remove(h, found)
		default:
			return x.update(h, hits, found)
		}
	}
	return nil
}

// target returns the object that an update or a delete is for, or nil. What the address leaves open, the
// body may say.
func (x *exchange) target(h hit, shared bool) *instance {
	r := h.resource
	bodyMayName := shared || r.Table.Nested != nil || !x.isGoogle()
	if bodyMayName && !x.pins(r, h.values) {
		h.values = identity(r, x.payload(h)).with(h.values)
	}
	// At the create's own address, a request that names no object makes a new one.
	if shared && h.action == update && !x.isGoogle() && !x.pins(r, h.values) {
		return nil
	}
	if found := x.find(h); len(found) > 0 {
		return found[0]
	}
	return nil
}

func (x *exchange) next() int {
	x.serial++
	return x.serial
}
