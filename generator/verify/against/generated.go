package against

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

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
		requests[i] = &request{
			method: r.method, address: t.steady(s, r.address).(string),
			query: mapping.AsObject(t.steady(s, r.query)), body: t.steady(s, r.body),
		}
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

// withOwnNames replaces in an import id each name that either provider has made up with the side's own.
func (t *trial) withOwnNames(s *side, id string) string {
	own := t.madeUpNames(s)
	for _, maker := range []*side{t.ours, t.theirs} {
		if names := t.madeUpNames(maker); len(names) == len(own) {
			for i, name := range names {
				id = strings.ReplaceAll(id, name, own[i])
			}
		}
	}
	return id
}
