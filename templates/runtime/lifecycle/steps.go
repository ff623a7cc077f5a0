package lifecycle

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// step is one request of an update.
type step struct {
	call *Call
	// key tells apart the requests of one call.
	key          string
	fieldChanges []*plan.FieldChange
	parts        []part
	// item is the list item that the request is for, if it is for one.
	item any
}

// part is a value and its place in a request.
type part struct {
	place string
	value any
}

func (r *Run) bareStep(call string) *step { return &step{call: r.Resource.call(call)} }

func anyPending(fieldChanges []*plan.FieldChange) bool {
	return slices.ContainsFunc(fieldChanges, func(change *plan.FieldChange) bool { return change.Pending })
}

// paused reports whether the resource must be stopped for the request.
func (st *step) paused() bool {
	isPaused := func(route mapping.Route) bool { return route.Paused }
	return st.call.Paused || slices.ContainsFunc(st.fieldChanges, func(change *plan.FieldChange) bool {
		return change.Pending && slices.ContainsFunc(routesTo(st.call.Name, change), isPaused)
	})
}

// adds reports whether the request adds items to a list.
func (st *step) adds() bool {
	return slices.ContainsFunc(st.fieldChanges, func(change *plan.FieldChange) bool {
		return change.Field.Kind != mapping.Map && slices.ContainsFunc(change.Field.Update, func(route mapping.Route) bool {
			return route.Call == st.call.Name && route.Send == mapping.Added
		})
	})
}

// isReadable reports whether a read can tell that the request has had its effect.
func (st *step) isReadable() bool {
	return slices.ContainsFunc(st.fieldChanges, func(change *plan.FieldChange) bool { return change.Pending && change.Field.ReadPath() != "" })
}

// hasEmptyMask reports whether a request was made only for a hook to add to its mask, and none has.
// With no mask, a server may overwrite every field.
func (st *step) hasEmptyMask(req *rest.Request) bool {
	return st.call.Mask && !anyPending(st.fieldChanges) && len(req.Mask()) == 0
}

// overwrites reports whether adding a value would undo one that the request has already.
func (st *step) overwrites(place string, value any) bool {
	if value == nil || place == "" || place[0] == '?' {
		return false
	}
	added := mapping.Object{}
	put(nil, added, place, mapping.Known(value))
	return slices.ContainsFunc(st.parts, func(p part) bool {
		held := mapping.Object{}
		if p.place[0] != '?' {
			put(nil, held, p.place, mapping.Known(p.value))
		}
		return clash(held, added)
	})
}

// clash reports whether two values cannot both be had by merging one into the other.
func clash(a, b any) bool {
	first, second := mapping.AsObject(a), mapping.AsObject(b)
	if first == nil || second == nil {
		return !reflect.DeepEqual(a, b)
	}
	for key, v := range first {
		if other, both := second[key]; both && clash(v, other) {
			return true
		}
	}
	return false
}

func (st *step) describe() string {
	var names []string
	for _, change := range st.fieldChanges {
		if change.Pending {
			names = append(names, change.Scope.Address(change.Field.Name))
		}
	}
	if len(names) == 0 {
		return st.call.Name
	}
	return "changing " + strings.Join(slices.Compact(names), ", ")
}

// steps turns changed fields into requests, in the order of the resource's calls.
func (r *Run) steps(fieldChanges []*plan.FieldChange) ([]*step, error) {
	for _, change := range fieldChanges {
		if anyField(mapping.Fields{change.Field}, hasJSONKeys) {
			change.Old, change.New = change.Scope.CarryJSONKeys(change.Field, change.Old, change.New, r.Private)
		}
	}
	var steps []*step
	for _, call := range r.Resource.Calls {
		// These fields are sent together, as in a create.
		members := slices.DeleteFunc(slices.Clone(fieldChanges), func(change *plan.FieldChange) bool { return change.Field.Call != call.Name })
		if anyPending(members) || call.Always && r.changesOutsideCalls() {
			steps = append(steps, &step{call: call, fieldChanges: members})
		}
		if call.Main {
			continue // a route to it only limits what the plan allows
		}
		routed, err := routedSteps(call, fieldChanges)
		if err != nil {
			return nil, err
		}
		steps = append(steps, routed...)
	}
	return steps, nil
}

// changesOutsideCalls reports whether an update changes a field that no call carries, and that a hook or
// the path could use.
func (r *Run) changesOutsideCalls() bool {
	if r.Prior == nil {
		return false
	}
	return slices.ContainsFunc(r.Resource.Mapping.Fields, func(f *mapping.Field) bool {
		if f.HasCall() || f.Output || f.Labels != nil || f.Name == r.Resource.DeletionPolicy {
			return false
		}
		return !r.Scope().Same(f, r.Prior[f.Name], r.Attrs[f.Name])
	})
}

// routedSteps makes the requests of one call for the fields whose update key names it.
func routedSteps(call *Call, fieldChanges []*plan.FieldChange) ([]*step, error) {
	var steps []*step
	for _, change := range fieldChanges {
		for _, route := range routesTo(call.Name, change) {
			if !change.Pending && !groupChanged(fieldChanges, change, route) {
				continue
			}
			values, items, err := payloads(change, route)
			if err != nil {
				return nil, err
			}
			// Fields share a request if they are in the same list item, unless the call takes one at a time.
			key := change.ParentAPI
			if call.Separate {
				key += cmp.Or(route.Group, change.Scope.Address(change.Field.Name))
			}
			for i, value := range values {
				// A request takes all that it can hold. What would overwrite a part of it starts the next.
				st := lastStep(steps, key)
				if route.Each {
					st = &step{call: call, item: items[i]}
					steps = append(steps, st)
				} else if st == nil || st.overwrites(route.As, value) {
					st = &step{call: call, key: key}
					steps = append(steps, st)
				}
				st.fieldChanges = append(st.fieldChanges, change)
				if (value != nil || sendsNull(call, change, route)) && route.As != "" {
					st.parts = append(st.parts, part{route.As, value})
				}
			}
		}
	}
	return steps, nil
}

// routesTo lists a field's routes to a call whose conditions hold.
func routesTo(call string, change *plan.FieldChange) []mapping.Route {
	return slices.DeleteFunc(slices.Clone(change.Field.Update), func(route mapping.Route) bool {
		return route.Call != call || !change.Scope.Holds(route.If)
	})
}

// lastStep returns the latest request with a key that is not for one item, or nil.
func lastStep(steps []*step, key string) *step {
	for _, st := range slices.Backward(steps) {
		if st.key == key && st.item == nil {
			return st
		}
	}
	return nil
}

// groupChanged reports whether a field must be sent because another of its group has changed.
func groupChanged(fieldChanges []*plan.FieldChange, member *plan.FieldChange, route mapping.Route) bool {
	if route.Group == "" {
		return false
	}
	inGroup := func(other mapping.Route) bool { return other.Group == route.Group }
	return slices.ContainsFunc(fieldChanges, func(change *plan.FieldChange) bool {
		changedBeside := change.Pending && change.ParentAPI == member.ParentAPI
		return changedBeside && slices.ContainsFunc(routesTo(route.Call, change), inGroup)
	})
}
