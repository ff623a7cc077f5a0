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

// storedPath is where the object at parentKey has the list.
func storedPath(r *model.Resource) string { return cmp.Or(r.Table.Nested.Path, "items") }

// parentWrapper returns the path under which a response holds a nested resource's parent.
func (x *exchange) parentWrapper(r *model.Resource) string {
	if observed, given := x.behaviour(r).Wrapper(); given {
		return observed
	}
	return r.Table.ResponseWrapper
}

// listPath returns the path of a nested resource's list, from around the response.
func (x *exchange) listPath(r *model.Resource) string {
	if _, observed := x.behaviour(r).Wrapper(); !observed && x.answersWithArray() {
		return top
	}
	return under(x.parentWrapper(r), r.Table.Nested.Path)
}

// addItems adds a nested resource's items to its parent's response. A parent always exists.
func (x *exchange) addItems(around fake.Object, h hit) {
	r, items := h.resource, x.items(h)
	parentPath, path := under(x.parentWrapper(r)), x.listPath(r)
	if len(items) == 0 && x.holdsOne(r) {
		delete(around, top)
		return
	}
	if path != top && path != parentPath && fake.Child(around, parentPath) == nil {
		fake.Set(around, parentPath, x.givenParent(h))
	}
	switch {
	case x.holdsOne(r):
		fake.Set(around, path, items[0])
	case len(items) > 0 || !x.isGoogle() || r.Table.Nested.Path == "":
		fake.Set(around, path, append(append([]any{}, fake.Items(around, path)...), items...))
	}
}

// items returns a nested resource's list as a read shows it.
func (x *exchange) items(h hit) (items []any) {
	r, nested := h.resource, h.resource.Table.Nested
	for _, item := range fake.Items(x.store[x.parentKey(h)], storedPath(r)) {
		if object := fake.AsObject(item); object != nil {
			item = x.present(r, object)
		}
		items = append(items, item)
	}
	for _, found := range x.shown(h) {
		var item any = found.object
		for _, name := range nested.Identity {
			f := model.Named(r.Fields, name)
			if nested.BareIDs {
				item = x.fromAddress(f, found.values[name])
				break
			}
			if f.API == "" {
				found.object[name] = x.fromAddress(f, found.values[name])
			}
		}
		items = append(items, item)
	}
	return items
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
		r, nested := h.resource, h.resource.Table.Nested
		if nested == nil || !nested.Patch || h.action == read {
			continue
		}
		sent := fake.At(x.JSON(), cmp.Or(nested.Path, "."))
		if sent == nil || nested.Path == "" && x.List == nil {
			continue
		}
		parent := fake.Clone(wrap(storedPath(r), sent))
		for i, item := range objectsIn(fake.At(parent, storedPath(r))) {
			x.complete(r, item, i)
		}
		x.store[x.parentKey(h)] = parent
		return x.finish(h, fake.Clone(parent))
	}
	return nil
}
