package plan

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// routed reports whether a field's routes can take it to the planned value v. Routes that all send
// nothing are triggers, and need not fire.
func (p *planner) routed(s *mapping.Scope, f *mapping.Field, v any) bool {
	sends, holds := false, f.Call != ""
	for _, route := range f.Update {
		if route.CannotClear && f.Unset(v) || len(route.OnlyWith) > 0 && !p.anyChanged(s, route.OnlyWith) {
			return false
		}
		sends, holds = sends || route.Send != mapping.Nothing, holds || mayHold(s, route.If)
	}
	return holds || !sends
}

// mayHold gives a condition on an unknown value the benefit of the doubt, so that nothing is replaced on a guess.
func mayHold(s *mapping.Scope, c mapping.Condition) bool {
	return s.Holds(c) || slices.ContainsFunc(c.Paths(), func(path string) bool { return mapping.HasUnknown(s.Get(path)) })
}
