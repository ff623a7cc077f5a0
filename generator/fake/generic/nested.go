package generic

import (
	"cmp"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
)

// parentKey is where the list of a nested resource is kept while no definition has made its parent.
func (x *exchange) parentKey(h hit) string {
	return x.Request.API + "/" + h.values.render(pathOf(h.resource.SelfLink)) + "#" + h.resource.Table.Nested.Path
}

// withItems adds a nested resource's items to its parent's response. A parent always exists.
func (x *exchange) withItems(body fake.Object, h hit) fake.Object {
	r := h.resource
	nested := r.Table.Nested
	wrapper, observed := x.behaviour(r).Wrapper()
	if !observed {
		wrapper = r.Table.ResponseWrapper
	}
	parent := fake.Child(body, cmp.Or(wrapper, "."))
	if parent == nil {
		parent = x.givenParent(h)
		body = wrap(wrapper, parent)
	}
	var items []any
	for _, item := range fake.Items(x.store[x.parentKey(h)], nested.Path) {
		if object := fake.AsObject(item); object != nil {
			item = x.present(r, object)
		}
		items = append(items, item)
	}
	for _, in := range x.shown(h) {
		object := in.object
		for _, name := range nested.Identity {
			if model.Named(r.Fields, name).API == "" {
				object[name] = in.values[name]
			}
		}
		if nested.BareIDs {
			items = append(items, in.values[nested.Identity[0]])
		} else {
			items = append(items, object)
		}
	}
	switch {
	case len(items) > 0 && x.holdsOne(r):
		fake.Set(parent, nested.Path, items[0])
	case x.holdsOne(r):
		return nil
	case len(items) > 0 || !x.isGoogle():
		fake.Set(parent, nested.Path, append(fake.Items(parent, nested.Path), items...))
	}
	return body
}

// givenParent returns a parent that no definition has made. At Google, one that is no collection says who it is.
func (x *exchange) givenParent(h hit) fake.Object {
	if h.endsInText || !x.isGoogle() {
		return fake.Object{}
	}
	path := unescape(strings.TrimPrefix(x.Path, x.prefix))
	return fake.Object{"name": path, "id": fake.LastSegment(path)}
}

// patchParent takes the whole list that a nested resource sends to its parent.
func (x *exchange) patchParent(hits []hit) *fake.Response {
	for _, h := range hits {
		nested := h.resource.Table.Nested
		if nested == nil || !nested.Patch || h.action == read || fake.At(x.Body, nested.Path) == nil {
			continue
		}
		parent := fake.Clone(wrap(nested.Path, fake.At(x.Body, nested.Path)))
		for i, item := range objectsIn(fake.At(parent, nested.Path)) {
			x.complete(h.resource, item, i)
		}
		x.store[x.parentKey(h)] = parent
		return x.finish(h, fake.Clone(parent))
	}
	return nil
}
