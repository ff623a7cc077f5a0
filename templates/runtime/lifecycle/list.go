package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Listing says how to find every object of a resource's kind.
type Listing struct {
	// Path is the collection, and Key the path of the items in a response.
	Path, Key string
	Filter    string
}

// List yields each object in the collection that the run's attributes address, as an import would
// leave it. An error is the last thing yielded.
func (r *Run) List(ctx context.Context, listing *Listing) iter.Seq2[*Run, error] {
	return func(yield func(*Run, error) bool) {
		for _, name := range mapping.Placeholders(listing.Path) {
			if f := r.Resource.Mapping.Fields.Named(name); f != nil && r.Attrs[name] == nil {
				r.Attrs[name] = r.Scope().Fallback(f)
			}
			if setting := r.Scope().Setting(name); r.Attrs[name] == nil && setting != "" {
				r.Attrs[name] = setting
			}
		}
		req, err := r.listRequest(ctx, listing)
		if err != nil {
			yield(nil, err)
			return
		}
		read := r.listPage(func(p *page) []any { return r.pageItems(listing, p) })
		for p, err := range r.walk(ctx, req, read) {
			if errors.Is(err, rest.ErrEmpty) && r.meansGone(err) {
				return // this API says so when it has nothing
			} else if err != nil {
				yield(nil, err)
				return
			}
			for _, item := range p.items {
				found, err := r.listed(ctx, item)
				if err != nil {
					yield(nil, err)
					return
				}
				if found != nil && !yield(found, nil) {
					return
				}
			}
		}
	}
}

func (r *Run) listRequest(ctx context.Context, listing *Listing) (*rest.Request, error) {
	if res := r.Resource; res.Nested != nil && res.Read.Method == http.MethodPost {
		return r.readRequest(ctx) // no GET gives this list
	}
	req, err := r.request(r.Scope(), Endpoint{http.MethodGet, listing.Path}, nil)
	if err == nil && listing.Filter != "" {
		req.AddQuery("filter", listing.Filter)
	}
	return req, err
}

func (r *Run) pageItems(listing *Listing, p *page) []any {
	if r.Resource.Nested != nil {
		return r.nestedItems(p)
	}
	for _, key := range []string{listing.Key, arrayKey, r.Resource.ResponseWrapper} {
		if items := mapping.Dig(p.body, key); items != nil {
			return mapping.Items(items)
		}
	}
	return nil
}

// listed reads one item. It gives nil for one that the decoder says is gone.
func (r *Run) listed(ctx context.Context, item any) (found *Run, err error) {
	res, object := r.Resource, mapping.AsObject(item)
	if res.Nested != nil {
		object = r.nestedObject(item)
	}
	found = &Run{Provider: r.Provider, Resource: res, Attrs: mapping.Copy(r.Attrs), Private: &mapping.PrivateState{}}
	found.addressFrom(object)
	if res.Mapping.Decoder != nil && object != nil {
		object, err = res.Mapping.Decoder(found.Scope(), object)
	}
	if err != nil || object == nil {
		return nil, err
	}
	found.Scope().FillParameters()
	if err := found.Absorb(ctx, object, nil); err != nil {
		return nil, err
	}
	found.setID()
	return found, nil
}

// addressFrom sets the attributes of the object's path that the collection's path left open, from the
// long name in the object.
func (r *Run) addressFrom(object mapping.Object) {
	path, _, _ := strings.Cut(r.Resource.Read.Path, "?")
	name := cmp.Or(mapping.Text(object["selfLink"]), mapping.Text(object["name"]))
	parts, ok := mapping.Parse("{{%base}}/"+path, "./"+name)
	names := mapping.Placeholders(path)
	if !ok && len(names) > 0 {
		parts = map[string]string{names[len(names)-1]: mapping.LastSegment(name)}
	}
	for attr, text := range parts {
		// A hyphen stands for every parent.
		if f := r.Resource.Mapping.Fields.Named(attr); f != nil && (mapping.IsEmpty(r.Attrs[attr]) || r.Attrs[attr] == "-") {
			if v, err := mapping.Scalar(f.Kind, text); err == nil {
				r.Attrs[attr] = v
			}
		}
	}
}
