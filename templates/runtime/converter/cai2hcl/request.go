package cai2hcl

import (
	"maps"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// asResponse copies the values of a request to where a response has them, unless something is there.
func asResponse(fields mapping.Fields, data mapping.Object) {
	for _, f := range fields {
		if f.API == "" || f.NoWrite {
			continue
		}
		sent := valueAt(data, f.API)
		moves := f.API != mapping.Inline && f.ReadFrom != "" && f.ReadFrom != mapping.Inline
		if moves && sent != nil && mapping.Dig(data, f.ReadFrom) == nil {
			mapping.Put(data, f.ReadFrom, sent)
		}
		for _, block := range blocksIn(f, sent) {
			asResponse(f.Fields, block)
		}
	}
}

// dropInvented takes out the attributes that a decoder has made up. It is written for responses,
// where an absent key means a zero; in a request it means that the server is to choose.
func (r *resource) dropInvented(s *mapping.Scope, data mapping.Object) {
	expand := func(attrs mapping.Object) mapping.Object {
		body, _ := r.Mapping.Scope(s.Settings, attrs).CreateBody() // with no body, nothing is dropped
		return body
	}
	body := expand(s.Attrs)
	for _, f := range r.Mapping.Fields {
		if f.Required || f.Output || f.API == "" || f.Unset(s.Attrs[f.Name]) || beyond(mapping.Dig(body, f.API), mapping.Dig(data, f.API)) == 0 {
			continue
		}
		without := maps.Clone(s.Attrs)
		delete(without, f.Name)
		if less := expand(without); beyond(less, data) < beyond(body, data) && beyond(data, less) <= beyond(data, body) {
			s.Attrs, body = without, less
		}
	}
}

// beyond counts the values of a that b does not have in the same place.
func beyond(a, b any) (n int) {
	switch a := a.(type) {
	case nil:
	case mapping.Object:
		for k, v := range a {
			n += beyond(v, mapping.AsObject(b)[k])
		}
	case []any:
		for i, v := range a {
			var other any
			if items := mapping.Items(b); i < len(items) {
				other = items[i]
			}
			n += beyond(v, other)
		}
	default:
		if b == nil || mapping.Text(a) != mapping.Text(b) {
			n++
		}
	}
	return n
}
