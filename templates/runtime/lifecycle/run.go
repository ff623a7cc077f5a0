package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/google/uuid"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Provider is a configured provider.
type Provider struct {
	Client   *rest.Client
	Settings *mapping.Settings
	// Endpoints has the base address of each product, by name.
	Endpoints map[string]string

	locks       locks
	collections sync.Map // address to *collection
	made        sync.Map // the key of each object that this process has created
}

// Run is one action on one object. Hooks receive it.
type Run struct {
	Provider *Provider
	Resource *Resource
	// Prior is the state before the action. It is nil for a create or an import.
	Prior mapping.Object
	// Attrs starts as the plan, or as the state for a read or delete, and ends as the new state.
	// The object exists while Attrs has an id.
	Attrs mapping.Object
	// Config is the configuration of a create or an update.
	Config  mapping.Object
	Private *mapping.PrivateState
	// Request is the request about to be sent, for the hooks that run before one.
	Request *rest.Request
	// Response is the resource as last read, or the response to the last write.
	Response mapping.Object
	// Reply is the last response to any of the run's requests, with its status, headers and raw body.
	Reply    rest.Response
	Warnings []string
	// Refreshing is true for a read that follows no write or wait, so that a shared listing will do.
	Refreshing bool
	// KeepAdditions takes what a create's read finds in unset fields for drift, which replaces nothing.
	KeepAdditions bool
	// NewStatus, if set, is the only status with which a create's answer is about a new object.
	NewStatus int

	// oldAddress has the prior values of the address fields whose change has yet to be sent.
	oldAddress mapping.Object
	// answers are what the writes have answered with, the newest first.
	answers []answer
	// anyName lets a read find an object under another name, as a data source may ask by an alias.
	anyName bool
}

// ID returns the Terraform id, or "" if the object does not exist.
func (r *Run) ID() string { return mapping.Text(r.Attrs["id"]) }

// Scope returns the scope of the run's attributes.
func (r *Run) Scope() *mapping.Scope { return r.Resource.Mapping.Scope(r.Provider.Settings, r.Attrs) }

// Secrets lists the sensitive values that the run knows of, for keeping them out of messages.
func (r *Run) Secrets() []string {
	table := r.Resource.Mapping
	secrets := slices.Concat(r.Scope().Secrets(), table.Scope(nil, r.Prior).Secrets())
	for _, answer := range r.answers {
		secrets = append(secrets, table.Scope(nil, answer.attrs).Secrets()...)
	}
	return secrets
}

// Warnf adds a warning for the user.
func (r *Run) Warnf(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// URL fills a path template and puts the product's address before it.
func (r *Run) URL(s *mapping.Scope, path string) (string, error) {
	product := r.Resource.Product
	template := cmp.Or(r.Provider.Endpoints[product.Name], product.BaseURL) + path
	if len(r.oldAddress) > 0 {
		return r.formerURL(s, template)
	}
	return s.URL(template)
}

// NewRequest returns a request with the resource's retry rules.
func (r *Run) NewRequest(method, url string, body mapping.Object) *rest.Request {
	res, s := r.Resource, r.Scope()
	req := &rest.Request{
		Method: method, URL: url, Service: res.Product.Name, Settings: map[string]string{},
		Retry: slices.Clone(res.Hooks.Retry), Abort: res.Hooks.Abort,
		Header: r.headers(), OnReply: func(reply *rest.Response) { r.Reply = *reply },
	}
	if body != nil {
		req.Body = body
	}
	for name := range s.Settings.Values {
		req.Settings[name] = s.Placeholder(name)
	}
	for _, rule := range res.RetryRules {
		req.Retry = append(req.Retry, rule.Matches)
	}
	if res.Hooks.NewRequest != nil {
		res.Hooks.NewRequest(req)
	}
	return req
}

// headers fills the product's and the resource's headers.
func (r *Run) headers() http.Header {
	header := http.Header{}
	for _, h := range r.Resource.allHeaders() {
		if value := r.presentScope().Render(h.Template); value != "" {
			header.Set(h.Name, value)
		} else {
			header.Del(h.Name)
		}
	}
	return header
}

func (res *Resource) allHeaders() []Header { return slices.Concat(res.Product.Headers, res.Headers) }

// Send calls a path template under the product's address.
func (r *Run) Send(ctx context.Context, method, path string, body mapping.Object) (mapping.Object, error) {
	req, err := r.request(r.Scope(), Endpoint{method, path}, body)
	if err != nil {
		return nil, err
	}
	return r.Provider.Client.Do(ctx, req)
}

// Write sends a hook's own write, with an idempotency token, and waits for its operation.
func (r *Run) Write(ctx context.Context, req *rest.Request) error {
	r.addToken(req)
	req.AnyJSON = true
	response, err := r.Provider.Client.Do(ctx, req)
	if err == nil {
		_, err = r.Await(ctx, response)
	}
	return err
}

func (r *Run) request(s *mapping.Scope, to Endpoint, body mapping.Object) (*rest.Request, error) {
	url, err := r.URL(s, to.Path)
	if err != nil {
		return nil, err
	}
	return r.NewRequest(to.Method, url, body), nil
}

// runHook runs a hook that may be nil.
func (r *Run) runHook(ctx context.Context, hook StepHook) error {
	if hook == nil {
		return nil
	}
	return hook(ctx, r)
}

// addToken lets the server recognise a retry of this write.
func (r *Run) addToken(req *rest.Request) {
	place := r.Resource.IdempotencyToken
	if body := mapping.AsObject(req.Body); place != "" && (place[0] == '?' || body != nil) {
		put(req, body, place, uuid.NewString())
	}
}

// put places a value at a dotted path of the body, over the whole body ("."), or in the query ("?name").
func put(req *rest.Request, body mapping.Object, place string, v any) {
	switch {
	case place[0] == '?':
		mapping.Leaves(v, func(leaf any) { req.AddQuery(place[1:], mapping.Text(leaf)) })
	case place == ".":
		mapping.Merge(body, mapping.AsObject(v))
	case mapping.AsObject(v) != nil && mapping.AsObject(mapping.Dig(body, place)) != nil:
		mapping.Merge(mapping.AsObject(mapping.Dig(body, place)), mapping.AsObject(v))
	default:
		mapping.Put(body, place, v)
	}
}

// wrap puts a body under a key, or with the key [] in a list of one.
func wrap(key string, body mapping.Object) any {
	switch key {
	case "":
		return body
	case "[]":
		return []any{body}
	}
	wrapped := mapping.Object{}
	mapping.Put(wrapped, key, body)
	return wrapped
}
