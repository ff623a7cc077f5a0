package lifecycle

import (
	"cmp"
	"context"
	"iter"
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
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
		req, err := r.request(r.Scope(), Endpoint{http.MethodGet, listing.Path}, nil)
		if err != nil {
			yield(nil, err)
			return
		}
		if listing.Filter != "" {
			req.AddQuery("filter", listing.Filter)
		}
		for page, err := range r.Pages(ctx, req) {
			if err != nil {
				yield(nil, err)
				return
			}
			for _, item := range r.pageItems(listing, page) {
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

func (r *Run) pageItems(listing *Listing, page mapping.Object) []any {
	if r.Resource.Nested != nil {
		return r.nestedItems(page)
	} else if items := mapping.Dig(page, listing.Key); items != nil {
		return mapping.Items(items)
	}
	return mapping.Items(page["items"])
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
