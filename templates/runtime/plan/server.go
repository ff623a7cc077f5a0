package plan

import (
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// withServerValues returns what the server has and what it should have, in a form that can be compared.
// What the server added counts only where the configuration mentions it.
func (p *planner) withServerValues(s *mapping.Scope, f *mapping.Field, at place, want any) (have, target any) {
	old := at.before.Attrs[f.Name]
	hidden := p.private.Hidden[at.before.Address(f.Name)]
	switch {
	case mapping.IsUnknown(want) || at.added:
		return old, want
	case len(f.ServerItems) > 0:
		all := slices.Concat(mapping.Items(old), mapping.Items(hidden))
		return slices.DeleteFunc(all, func(item any) bool {
			declared := slices.ContainsFunc(mapping.Items(want), func(wanted any) bool { return s.SameKey(f, item, wanted) })
			return !declared && at.before.IsServerItem(f, item)
		}), want
	case len(f.ServerKeys) > 0:
		return withServerKeys(at.before, f, mapping.AsObject(old), mapping.AsObject(hidden), mapping.AsObject(want))
	case hidden != nil && !f.Unset(want):
		return hidden, want
	}
	return old, want
}

// withServerKeys carries the server's own entries over to the target, so that an update does not wipe
// them. Reserved keys are left out of both sides, as the API refuses them.
func withServerKeys(s *mapping.Scope, f *mapping.Field, old, hidden, want mapping.Object) (have, target mapping.Object) {
	have, target = mapping.Object{}, mapping.Object{}
	maps.Copy(have, hidden)
	maps.Copy(have, old)
	maps.Copy(target, want)
	for k, v := range have {
		rule := s.ServerKey(f, k, v)
		if rule == nil {
			continue
		}
		_, declared := want[k]
		switch {
		case rule.Reserved:
			delete(have, k)
			delete(target, k)
		case !declared:
			target[k] = v
		}
	}
	return have, target
}
