package lifecycle

import (
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// This file works out what a route sends of a changed field: all of it, or what it has gained or lost.

// payloads gives the JSON of each request that a route needs for a field, and with Each the item
// that the request is for. A nil payload adds nothing to its request.
func payloads(change *plan.FieldChange, route mapping.Route) (values, items []any, err error) {
	s, f := change.Scope, change.Field
	if route.Send == mapping.Nothing {
		return []any{nil}, []any{mapping.Object{}}, nil
	}
	if route.Send == mapping.Whole && !route.Each {
		value, err := wholePayload(change)
		if route.AsText && value != nil {
			value = mapping.Text(value)
		}
		return []any{value}, nil, err
	}
	if f.Kind == mapping.Map {
		return entryPayloads(change, route.Send), []any{mapping.Object{}}, nil
	}
	items, needed := delta(change, route.Send)
	if !needed {
		return nil, nil, nil
	}
	if !route.Each {
		value, err := s.Expand(f, items, mapping.ForCall)
		return []any{value}, nil, err
	}
	for i, item := range items {
		value, err := s.ExpandItem(f, i, item, mapping.ForCall)
		if err != nil {
			return nil, nil, err
		}
		values = append(values, value)
	}
	return values, items, nil
}

// wholePayload gives a field's new value. One that was removed is sent as the server's default, or
// else as empty, which is how these APIs clear a field.
func wholePayload(change *plan.FieldChange) (any, error) {
	f, v := change.Field, change.New
	if mapping.IsUnknown(v) || !change.Pending && f.Unset(v) {
		return nil, nil
	}
	value, err := change.Scope.Expand(f, f.OrServerDefault(v), mapping.ForCall)
	switch {
	case value != nil || err != nil || f.Nullable:
		return value, err
	case f.Kind == mapping.Block || f.Kind == mapping.NamedBlocks:
		return mapping.Object{}, nil
	}
	return mapping.Zero(f.Kind), nil
}

// entryPayloads gives the entries that a map has gained or changed, or the keys that it has lost.
func entryPayloads(change *plan.FieldChange, send mapping.Part) []any {
	old, target := mapping.AsObject(change.Old), mapping.AsObject(change.New)
	added, removed := mapping.Object{}, []any{}
	for k, v := range target {
		if have, ok := old[k]; v != nil && (!ok || !reflect.DeepEqual(have, v)) {
			added[k] = v
		}
	}
	for _, k := range slices.Sorted(maps.Keys(old)) {
		if target[k] == nil {
			removed = append(removed, k)
		}
	}
	switch {
	case send == mapping.Added && len(added) > 0:
		return []any{added}
	case send == mapping.Removed && len(removed) > 0:
		return []any{removed}
	}
	return nil
}

// delta picks a list's added, removed or kept items. With one request for each item, a changed
// item is removed and then added; otherwise it is only added.
func delta(change *plan.FieldChange, send mapping.Part) (items []any, needed bool) {
	s, f := change.Scope, change.Field
	old, target := mapping.Items(change.Old), mapping.Items(change.New)
	readded := slices.ContainsFunc(f.Update, func(r mapping.Route) bool { return r.Each || r.Send == mapping.Kept })
	// Old is as state holds it, so items are compared without what is the server's.
	planned := mapping.Items(change.Planned)
	if len(planned) != len(target) {
		planned = target
	}
	gone := slices.Clone(old)
	var added, kept []any
	unordered := *f
	unordered.Unordered = true
	for i, j := range s.Pair(&unordered, old, planned) {
		same := j >= 0 && s.SameItem(withoutOwnCalls(f), old[j], planned[i])
		if same {
			kept = append(kept, target[i])
		} else {
			added = append(added, target[i])
		}
		if same || j >= 0 && !readded {
			gone[j] = nil
		}
	}
	gone = slices.DeleteFunc(gone, func(item any) bool { return item == nil })
	switch send {
	case mapping.Added:
		return added, len(added) > 0
	case mapping.Removed:
		return gone, len(gone) > 0
	case mapping.Union:
		return slices.Concat(gone, target), len(gone) > 0 && len(added) > 0
	case mapping.Kept:
		return append([]any{}, kept...), len(gone) > 0 && len(added) > 0
	}
	return target, len(target) > 0
}

// withoutOwnCalls returns a field without those inside it, at any depth, that have calls of their own.
func withoutOwnCalls(f *mapping.Field) *mapping.Field {
	rest := *f
	rest.Fields = nil
	for _, child := range f.Fields {
		if len(child.Update) == 0 {
			rest.Fields = append(rest.Fields, withoutOwnCalls(child))
		}
	}
	return &rest
}

// sendsNull reports whether a route must say null for a field that has no value, as a PATCH keeps what it leaves out.
func sendsNull(call *Call, change *plan.FieldChange, route mapping.Route) bool {
	isMergePatch := call.Clears && call.Method == http.MethodPatch && !call.Mask
	inBody := route.Send == mapping.Whole && route.As != mapping.Inline && !strings.HasPrefix(route.As, "?")
	removed := change.New == nil || change.Field.Kind == mapping.Block && len(mapping.Items(change.New)) == 0
	return isMergePatch && inBody && change.Pending && change.Field.Nullable && removed
}
