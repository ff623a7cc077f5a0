package plan

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// routesReach reports whether a field's calls can take it to the planned value.
func (p *planner) routesReach(s *mapping.Scope, f *mapping.Field, planned any) bool {
	anySends, anyApplies := false, f.Call != ""
	for _, route := range f.Update {
		cannotClear := route.CannotClear && f.Unset(planned)
		lacksCompanion := len(route.OnlyWith) > 0 && !p.anyChanged(s, route.OnlyWith)
		if cannotClear || lacksCompanion {
			return false
		}
		anySends = anySends || route.Send != mapping.Nothing
		anyApplies = anyApplies || mayHold(s, route.If)
	}
	// Routes that send nothing only trigger a call, so the field can change without any of them.
	return anyApplies || !anySends
}

// mayHold gives a condition on an unknown value the benefit of the doubt, so that nothing is replaced on a guess.
func mayHold(s *mapping.Scope, c mapping.Condition) bool {
	isUnknown := func(path string) bool { return mapping.HasUnknown(s.Get(path)) }
	return s.Holds(c) || slices.ContainsFunc(c.Paths(), isUnknown)
}
