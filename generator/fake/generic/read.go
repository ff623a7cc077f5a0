package generic

import (
	"cmp"
	"slices"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
)

// top is the key under which a response is built, so that a path can lead to the response itself.
const top = "response"

// under returns the path, from around a response, of a place in it. Any part may be empty.
func under(parts ...string) string {
	path := top
	for _, part := range parts {
		if part != "" {
			path += "." + part
		}
	}
	return path
}

func (x *exchange) read(hits []hit) *fake.Response {
	hits = only(hits, read)
	around := fake.Object{}
	for _, h := range hits {
		if h.resource.Table.Nested != nil {
			continue
		}
		if found := x.shown(h); len(found) > 0 {
			around[top] = wrap(x.wrapper(h.resource), x.recognisable(h.resource, found[0]))
			break
		}
	}
	isObject := around[top] != nil
	if !isObject && x.deleted[unescape(x.Path)] {
		return nil
	}
	hits = slices.DeleteFunc(hits, func(h hit) bool { return h.resource.Table.Nested == nil })
	for _, h := range hits {
		x.addItems(around, h)
	}
	if around[top] == nil {
		return nil
	}
	// A list that is written whole has one page, and so has one in an object that is read for its own sake.
	if len(hits) > 0 && !isObject && !hits[0].resource.Table.Nested.Patch {
		x.page(around, hits[0].resource, x.listPath(hits[0].resource))
	}
	return fake.OK(around[top])
}

// recognisable returns an object to answer a read with. No server answers with nothing at all, so an object
// that has none of its fields shows the parameters of its address.
func (x *exchange) recognisable(r *model.Resource, found view) fake.Object {
	isThere := func(f *model.Field) bool { return f.ReadPath() != "" && fake.At(found.object, f.ReadPath()) != nil }
	if x.isGoogle() || slices.ContainsFunc(r.Fields, isThere) {
		return found.object
	}
	for name, text := range found.values {
		if f := model.Named(r.Fields, name); f != nil && f.API == "" {
			found.object[name] = x.fromAddress(f, text)
		}
	}
	return found.object
}

func (x *exchange) list(hits []hit) *fake.Response {
	hits = only(hits, list)
	if len(hits) == 0 || !hits[0].endsInText {
		return nil
	}
	r, items := hits[0].resource, []any{}
	for _, found := range x.shown(hits[0]) {
		items = append(items, found.object)
	}
	around, path := fake.Object{}, under(cmp.Or(r.Def.CollectionURLKey, api.Camel(r.Name)+"s"))
	if x.answersWithArray() {
		path = top
	}
	fake.Set(around, path, items)
	x.page(around, r, path)
	return fake.OK(around[top])
}
