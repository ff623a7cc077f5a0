package generic

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// applyRoutes carries a named call's values to the fields that are updated through it.
func (x *exchange) applyRoutes(h hit, rev *revision) {
	body := x.bodyUnder(h.call.Wrapper)
	known, inBody := maps.Clone(h.values), fake.Object{}
	if !fitTemplate(h.call.Body, body, inBody) {
		return
	}
	for name, v := range inBody {
		if text := fake.AsText(v); text != "" {
			known[name] = text
		}
	}
	for f := range model.Walk(h.resource.Fields) {
		for _, route := range f.Update {
			if route.Call != h.call.Name || f.API == "" {
				continue
			}
			v := x.carried(route, body)
			if v == nil && f.Parent == nil && route.Send != mapping.Removed {
				v = h.given[f.Name]
			}
			if route.Send == mapping.Whole && !route.Each && route.As != "" && !inList(f) {
				rev.note(h.resource, f, route, body, v)
			}
			if v == nil && (route.As != "" || route.Send != mapping.Removed) {
				continue
			}
			if around := holder(f, rev.changed, known); around != nil {
				applyRoute(f, route, around, v, known)
			}
		}
	}
}

// note records that a call is for a field, and what its body has for it.
func (rev *revision) note(r *model.Resource, f *model.Field, route mapping.Route, body fake.Object, v any) {
	rev.carry(r, f)
	if _, inBody := lookUp(body, route.As); inBody || v != nil {
		put(rev.sent, JSONPath(f), fake.Clone(fake.Object{"value": v})["value"])
	}
}

// inList reports whether a field is in a list, or has only some of one.
func inList(f *model.Field) bool {
	if f.Select != nil || f.Elem == mapping.Block {
		return true
	}
	return f.Parent != nil && (f.Parent.Kind != mapping.Block || inList(f.Parent))
}

func (x *exchange) carried(route mapping.Route, body fake.Object) any {
	name, inQuery := strings.CutPrefix(route.As, "?")
	switch {
	case route.As == ".":
		return fake.Clone(body)
	case inQuery && len(x.Query[name]) == 1:
		return x.Query.Get(name)
	case inQuery && len(x.Query[name]) > 1:
		var items []any
		for _, v := range x.Query[name] {
			items = append(items, v)
		}
		return items
	}
	return fake.At(body, route.As)
}

// holder returns the object that holds a field, and makes the single blocks on the way. In a list, it
// is the item that the request's {{parent.NAME}} values point to.
func holder(f *model.Field, object fake.Object, known values) fake.Object {
	parent := f.Parent
	if parent == nil {
		return object
	}
	around := holder(parent, object, known)
	if around == nil {
		return nil
	}
	if parent.Kind == mapping.Block && parent.Select == nil && fake.At(around, parent.API) == nil {
		fake.Set(around, parent.API, fake.Object{})
	}
	for _, block := range blocksOf(parent, around) {
		if pointsTo(known, "parent.", parent, block) {
			return block
		}
	}
	return nil
}

// pointsTo reports whether the placeholders with a prefix agree with an item of a field.
func pointsTo(known values, prefix string, f *model.Field, item any) bool {
	for name, want := range known {
		attr, ok := strings.CutPrefix(name, prefix)
		if child := model.Named(f.Children, attr); ok && child != nil && !sameName(fake.Text(item, child.API), want) {
			return false
		}
		if name+"." == prefix && !f.Kind.Nested() && !sameName(fake.AsText(item), want) {
			return false
		}
	}
	return true
}

func applyRoute(f *model.Field, route mapping.Route, around fake.Object, v any, known values) {
	have, sent := fake.At(around, f.API), fake.AsList(v)
	if sent == nil && v != nil {
		sent = []any{v}
	}
	isList := f.Kind == mapping.List || f.Kind == mapping.Blocks || f.Elem == mapping.Block
	items := slices.Clone(fake.AsList(have))
	switch {
	case f.Kind == mapping.Map && route.Send == mapping.Added:
		v = fake.Object{}
		fake.Merge(fake.AsObject(v), fake.AsObject(have))
		fake.Merge(fake.AsObject(v), fake.AsObject(sent[0]))
	case f.Kind == mapping.Map && route.Send == mapping.Removed:
		for _, key := range sent {
			delete(fake.AsObject(have), fake.AsText(key))
		}
		return
	case !isList:
	case route.Send == mapping.Removed && route.As == "":
		v = slices.DeleteFunc(items, func(item any) bool { return selects(f, fake.AsObject(item)) && pointsTo(known, "item.", f, item) })
	case route.Send == mapping.Removed:
		v = without(f, items, sent)
	case route.Send == mapping.Added || route.Each:
		v = append(without(f, items, sent), sent...)
	default:
		// Other fields may share the list.
		v = append(slices.DeleteFunc(items, func(item any) bool { return selects(f, fake.AsObject(item)) }), sent...)
	}
	fake.Set(around, f.API, v)
}

// without drops the items that have the same keys as others, or that equal them if there are no keys.
func without(f *model.Field, items, others []any) []any {
	return slices.DeleteFunc(items, func(item any) bool {
		return slices.ContainsFunc(others, func(other any) bool {
			if len(f.KeyedBy) == 0 {
				return reflect.DeepEqual(item, other)
			}
			return !slices.ContainsFunc(f.KeyedBy, func(name string) bool {
				path := model.Named(f.Children, name).API
				return fake.Text(item, path) != fake.Text(other, path)
			})
		})
	})
}
