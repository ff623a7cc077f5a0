// Package plan compares a configuration with state, on whole values.
//
// SDKv2 compares flattened keys one at a time, and so cannot tell an item that the server added
// from one that the user removed, null from zero, or a reordered list from a changed one.
//
// The planner walks the resource's table once, block by block. In each block it fills what the
// configuration leaves unset (fill.go), and then compares each field with state (leaf.go, nested.go).
// A change travels outwards until it reaches a field that an update call carries. If it reaches a
// field that cannot change instead, the object must be replaced.
package plan

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Path leads to an attribute by names and list indexes.
type Path []any

func (p Path) to(step any) Path { return append(slices.Clip(p), step) }

// Result is a plan for one resource.
type Result struct {
	// Planned is the state to expect. Where nothing changes it holds the prior values.
	Planned mapping.Object
	Changed bool
	// Replace has the attributes whose change forces replacement.
	Replace []Path
	// FieldChanges has every field that some call carries, changed or not, in table order.
	FieldChanges []*FieldChange
	// Writing becomes the private state's Written once the plan is applied.
	Writing []string
	// Drift has the fields that differ from the configuration although they have not been edited.
	Drift []Drift
	// Drifted becomes the private state's Drifted once the plan is applied.
	Drifted  mapping.Object
	Warnings []string
}

// FieldChange is what the plan holds for a field that an update call carries, at one place in the resource.
// Unchanged fields have one too, since a call may send them along with the changed ones.
type FieldChange struct {
	Field *mapping.Field
	// Scope holds the planned attributes of the field's block.
	Scope *mapping.Scope
	// Old is what the server has, and New is what it should have.
	Old, New any
	// Planned is the value for state. Unlike New, it lacks what the server has added by itself.
	Planned any
	// Pending is true if a request must carry the change.
	Pending bool
	// StatePath is the field's place in prior state.
	StatePath Path
	// Parent is the prior value of the list item that holds the field, and ParentAPI its path in a
	// response. Both are empty outside lists.
	Parent    mapping.Object
	ParentAPI string
}

// Make plans a change, or a create if prior is nil. The fields at the kept addresses stay as they are.
func Make(r *mapping.Resource, settings *mapping.Settings, prior, config mapping.Object, private *mapping.PrivateState, kept ...string) (*Result, error) {
	creating := prior == nil
	if creating {
		private = &mapping.PrivateState{}
	}
	walk := func(config mapping.Object) (*Result, error) {
		p := &planner{private: private, kept: kept, creating: creating}
		return p.run(r.Scope(settings, nil), prior, config)
	}
	result, err := walk(config)
	if err != nil || creating || len(result.Replace) > 0 || !mapping.HasUnknown(config) {
		return result, err
	}
	// If the unknowns turn out unchanged and that is an error, the plan at apply reports it.
	ifUnchanged, _ := walk(asBefore(r.Scope(settings, prior), config))
	result.Planned = markUncertain(r.Fields, result.Planned, ifUnchanged.Planned)
	return result, nil
}

// AtApply works out which changes a planned state holds. Terraform hands that state to the apply, and
// nothing else of what Make found.
func AtApply(r *mapping.Resource, settings *mapping.Settings, prior, planned mapping.Object, private *mapping.PrivateState) (*Result, error) {
	p := &planner{private: private, atApply: true}
	return p.run(r.Scope(settings, nil), prior, planned)
}
