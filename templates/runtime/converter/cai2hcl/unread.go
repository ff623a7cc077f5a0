package cai2hcl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// place leads to a value in JSON, by keys and indexes.
type place []any

func (p place) to(step any) place { return append(slices.Clip(p), step) }

// String leaves out the indexes on the way, so that a key which every item has is named once.
func (p place) String() string {
	var text strings.Builder
	for i, step := range p {
		if key, isKey := step.(string); isKey {
			text.WriteString("." + key)
		} else if i == len(p)-1 {
			fmt.Fprintf(&text, "[%d]", step)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

func (p place) in(v any) any {
	for _, step := range p {
		if i, isIndex := step.(int); isIndex && i < len(mapping.Items(v)) {
			v = mapping.Items(v)[i]
		} else if key, isKey := step.(string); isKey {
			v = mapping.AsObject(v)[key]
		} else {
			return nil
		}
	}
	return v
}

func (p place) erase(data mapping.Object) {
	switch holder := p[:len(p)-1].in(data).(type) {
	case mapping.Object:
		delete(holder, p[len(p)-1].(string))
	case []any:
		holder[p[len(p)-1].(int)] = nil
	}
}

// unreadKeys lists the keys of an asset's data that do not reach the configuration. The table says
// which keys no field reads. A hook may still read such a key, or send it again by itself.
func (r *resource) unreadKeys(data mapping.Object, s *mapping.Scope, config mapping.Object, fromServer bool) (paths []string) {
	decoded, _ := r.decode(s, data, fromServer) // it has been read once already
	places := removedKeys(data, decoded, nil)
	places = append(places, unclaimed(decoded, claimsOf(s.Fields), nil)...)
	places = slices.DeleteFunc(places, func(p place) bool {
		return saysNothing(p.in(data)) || r.repeatsName(p, data) || slices.Contains(r.childLists, p[0])
	})
	if len(places) == 0 {
		return nil
	}
	request, _ := r.Mapping.Scope(s.Settings, mapping.AsObject(asPlanned(config))).CreateBody() // with no body, nothing is sent
	places = slices.DeleteFunc(places, func(p place) bool { return p.isSent(data, request) })
	for _, p := range r.withoutEffect(places, data, s.Resource, fromServer) {
		paths = append(paths, p.String())
	}
	return paths
}

func saysNothing(v any) bool {
	items, isList := v.([]any)
	return v == nil || v == "" || isList && len(items) == 0
}

// removedKeys finds what a decoder has taken out.
func removedKeys(data, decoded mapping.Object, at place) (places []place) {
	for key, v := range data {
		if _, kept := decoded[key]; !kept {
			places = append(places, at.to(key))
		} else if inner, other := mapping.AsObject(v), mapping.AsObject(decoded[key]); inner != nil && other != nil {
			places = append(places, removedKeys(inner, other, at.to(key))...)
		}
	}
	return places
}

// repeatsName reports whether a top-level key holds a part of the asset's name, such as its zone.
func (r *resource) repeatsName(p place, data mapping.Object) bool {
	text, _ := p.in(data).(string)
	return len(p) == 1 && r.named[p.String()] == mapping.LastSegment(text)
}

// isSent reports whether a request has what the data has at this place. An item of a list stands
// for the request's item that is most like it, as their orders may differ.
func (p place) isSent(data, request any) bool {
	for _, step := range p {
		data = place{step}.in(data)
		if _, isKey := step.(string); isKey {
			request = place{step}.in(request)
		} else if items := mapping.Items(request); len(items) > 0 {
			distance := func(item any) int { return beyond(data, item) + beyond(item, data) }
			request = slices.MinFunc(items, func(a, b any) int { return distance(a) - distance(b) })
		} else {
			return false
		}
	}
	return request != nil && beyond(data, request) == 0
}

// asPlanned copies a configuration, with an unknown value for each variable.
func asPlanned(v any) any {
	switch v := v.(type) {
	case input:
		return mapping.Unknown
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = asPlanned(item)
		}
		return items
	case mapping.Object:
		attrs := make(mapping.Object, len(v))
		for name, member := range v {
			attrs[name] = asPlanned(member)
		}
		return attrs
	}
	return v
}

// withoutEffect returns the places that can be erased with no change to what is read.
func (r *resource) withoutEffect(places []place, data mapping.Object, table *mapping.Resource, fromServer bool) []place {
	readWithout := func(places []place) mapping.Object {
		less := mapping.AsObject(mapping.Known(data))
		for _, p := range places {
			p.erase(less)
		}
		s, err := r.flatten(table, less, fromServer)
		if err != nil {
			return nil
		}
		return s.Attrs
	}
	if len(places) == 0 {
		return nil
	}
	whole := readWithout(nil)
	var search func(places []place) []place
	search = func(places []place) []place {
		if reflect.DeepEqual(whole, readWithout(places)) {
			return places
		}
		if half := len(places) / 2; half > 0 {
			return slices.Concat(search(places[:half]), search(places[half:]))
		}
		return nil
	}
	return search(places)
}
