package against

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the general rules: what is not a difference for any resource. The manual lists each.

// isFormatParameter reports whether a query parameter only asks for the JSON that comes anyway.
func isFormatParameter(name, value string) bool {
	return name == "alt" && value == "json" || name == "prettyPrint"
}

// sameAttribute holds the rules for state.
func (t *trial) sameAttribute(path []string, ours, theirs any) bool {
	f := model.At(t.kind.fields, strings.Join(path, "."))
	// The SDK stores a zero for an attribute that is unset.
	if isZero(ours) && isZero(theirs) && (ours == nil || theirs == nil) {
		return true
	}
	return f != nil && f.Set && sameItems(path, ours, theirs, t.sameAttribute)
}

func isZero(v any) bool {
	switch v := v.(type) {
	case []any:
		return len(v) == 0
	case mapping.Object:
		return len(v) == 0
	}
	return v == nil || v == "" || v == false || v == json.Number("0")
}

// sameJSON holds the rules for queries and bodies.
func (t *trial) sameJSON(path []string, ours, theirs any) bool {
	if len(path) == 0 {
		return false
	}
	// An idempotency token is random, and only makes a retry safer.
	if r := t.kind.resource; r != nil && strings.Join(path, ".") == strings.TrimPrefix(r.Table.IdempotencyToken, "?") {
		return ours != missing{}
	}
	f := t.kind.fieldInJSON(path)
	orderless := f != nil && f.Set || t.isDelta(strings.Join(path, "."))
	return orderless && sameItems(path, ours, theirs, t.sameJSON)
}

// isDelta reports whether a place in a request lists what a map or a set has gained or lost.
func (t *trial) isDelta(place string) bool {
	return slices.ContainsFunc(t.kind.fields, func(f *model.Field) bool {
		return (f.Set || f.Kind == mapping.Map) && slices.ContainsFunc(f.Update, func(route mapping.Route) bool {
			return route.Send != mapping.Whole && strings.TrimPrefix(route.As, "?") == place
		})
	})
}

// steady replaces in a value each name that the side's provider has made up.
func (t *trial) steady(s *side, v any) any {
	for _, name := range t.madeUpNames(s) {
		v = replaced(v, name, "(generated)")
	}
	return v
}

func (t *trial) steadyRequests(s *side, requests []*request) []*request {
	requests = slices.Clone(requests)
	for i, r := range requests {
		requests[i] = &request{r.method, t.steady(s, r.address).(string), mapping.AsObject(t.steady(s, r.query)), t.steady(s, r.body)}
	}
	return requests
}

// madeUpNames lists the values of the side's unique_from fields, where the configuration leaves them out.
func (t *trial) madeUpNames(s *side) (names []string) {
	for _, f := range t.kind.fields {
		if f.UniqueFrom == "" || mapping.Dig(plain(s.config.Value), f.Name) != nil {
			continue
		}
		if state, exists := s.values[t.item.address]; exists {
			names = append(names, mapping.Text(mapping.Dig(plain(state), f.Name)))
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

func replaced(v any, old, replacement string) any {
	switch v := v.(type) {
	case string:
		return strings.ReplaceAll(v, old, replacement)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = replaced(item, old, replacement)
		}
		return items
	case mapping.Object:
		object := make(mapping.Object, len(v))
		for key, item := range v {
			object[key] = replaced(item, old, replacement)
		}
		return object
	}
	return v
}
