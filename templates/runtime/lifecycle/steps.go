package lifecycle

import (
	"cmp"
	"maps"
	"net/url"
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
	key   string
	slots []*plan.Slot
	parts []part
	// item is the list item that the request is for, if it is for one.
	item any
}

// part is a value and its place in a request.
type part struct {
	place string
	value any
}

func (r *Run) bareStep(call string) *step { return &step{call: r.Resource.call(call)} }

// paused reports whether the resource must be stopped for the request.
func (st *step) paused() bool {
	return st.call.Paused || slices.ContainsFunc(st.slots, func(slot *plan.Slot) bool {
		return slot.Dirty && slices.ContainsFunc(slot.Field.Update, func(route mapping.Route) bool {
			return route.Paused && route.Call == st.call.Name && slot.Scope.Holds(route.If)
		})
	})
}

// adds reports whether the request adds items to a list.
func (st *step) adds() bool {
	return slices.ContainsFunc(st.slots, func(slot *plan.Slot) bool {
		return slot.Field.Kind != mapping.Map && slices.ContainsFunc(slot.Field.Update, func(route mapping.Route) bool {
			return route.Call == st.call.Name && route.Send == mapping.Added
		})
	})
}

// shows reports whether a read can tell that the request has had its effect.
func (st *step) shows() bool {
	return slices.ContainsFunc(st.slots, func(slot *plan.Slot) bool { return slot.Dirty && slot.Field.ReadPath() != "" })
}

// namesNothing reports whether a request was made only for a hook to add to its mask, and none has.
// With no mask, a server may overwrite every field.
func (st *step) namesNothing(req *rest.Request) bool {
	if !st.call.Mask || slices.ContainsFunc(st.slots, func(slot *plan.Slot) bool { return slot.Dirty }) {
		return false
	}
	address, err := url.Parse(req.URL)
	if err != nil {
		return false // sending it reports that
	}
	inBody := mapping.Text(mapping.AsObject(req.Body)["updateMask"])
	return inBody+strings.Join(slices.Concat(address.Query()["updateMask"], address.Query()["update_mask"]), "") == ""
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
	for _, slot := range st.slots {
		if slot.Dirty {
			names = append(names, slot.Scope.Address(slot.Field.Name))
		}
	}
	if len(names) == 0 {
		return st.call.Name
	}
	return "changing " + strings.Join(slices.Compact(names), ", ")
}

// steps turns changed fields into requests, in the order of the resource's calls.
func (r *Run) steps(slots []*plan.Slot) ([]*step, error) {
	var steps []*step
	for _, call := range r.Resource.Calls {
		members := slices.DeleteFunc(slices.Clone(slots), func(slot *plan.Slot) bool { return slot.Field.Call != call.Name })
		if slices.ContainsFunc(members, func(slot *plan.Slot) bool { return slot.Dirty }) || call.Always && r.changedAtAll() {
			steps = append(steps, &step{call: call, slots: members})
		}
		routed, err := routedSteps(call, slots)
		if err != nil {
			return nil, err
		}
		steps = append(steps, routed...)
	}
	return steps, nil
}

// changedAtAll reports whether an update changes anything that a hook or the path could use.
func (r *Run) changedAtAll() bool {
	return r.Prior != nil && slices.ContainsFunc(r.Resource.Mapping.Fields, func(f *mapping.Field) bool {
		return f.Name != r.Resource.DeletionPolicy && !f.Output && f.Labels == nil && len(f.Update) == 0 && f.Call == "" &&
			!r.Scope().Same(f, r.Prior[f.Name], r.Attrs[f.Name])
	})
}

func routedSteps(call *Call, slots []*plan.Slot) ([]*step, error) {
	var steps []*step
	for _, slot := range slots {
		for _, route := range slot.Field.Update {
			if route.Call != call.Name || !slot.Scope.Holds(route.If) || !slot.Dirty && !groupChanged(slots, slot, route) {
				continue
			}
			values, items, err := payloads(slot, route)
			if err != nil {
				return nil, err
			}
			key := slot.ParentAPI
			if call.Separate {
				key += cmp.Or(route.Group, slot.Scope.Address(slot.Field.Name))
			}
			for i, value := range values {
				// A request takes all that it can hold. What would overwrite a part of it starts the next.
				at := lastStep(steps, key)
				if route.Each {
					at, steps = len(steps), append(steps, &step{call: call, item: items[i]})
				} else if at < 0 || steps[at].overwrites(route.As, value) {
					at, steps = len(steps), append(steps, &step{call: call, key: key})
				}
				steps[at].slots = append(steps[at].slots, slot)
				if value != nil && route.As != "" {
					steps[at].parts = append(steps[at].parts, part{route.As, value})
				}
			}
		}
	}
	return steps, nil
}

// lastStep returns the index of the latest request with a key that is not for one item, or -1.
func lastStep(steps []*step, key string) int {
	for i, st := range slices.Backward(steps) {
		if st.key == key && st.item == nil {
			return i
		}
	}
	return -1
}

func groupChanged(slots []*plan.Slot, member *plan.Slot, route mapping.Route) bool {
	return route.Group != "" && slices.ContainsFunc(slots, func(slot *plan.Slot) bool {
		return slot.Dirty && slot.ParentAPI == member.ParentAPI && slices.ContainsFunc(slot.Field.Update, func(other mapping.Route) bool {
			return other.Call == route.Call && other.Group == route.Group && slot.Scope.Holds(other.If)
		})
	})
}

// payloads gives the JSON of each request that a route needs for a field, and with Each the item
// that the request is for. A nil payload adds nothing to its request.
func payloads(slot *plan.Slot, route mapping.Route) (values, items []any, err error) {
	s, f := slot.Scope, slot.Field
	if route.Send == mapping.Nothing {
		return []any{nil}, []any{mapping.Object{}}, nil
	}
	if route.Send == mapping.Whole && !route.Each {
		value, err := wholePayload(slot)
		if route.AsText && value != nil {
			value = mapping.Text(value)
		}
		return []any{value}, nil, err
	}
	if f.Kind == mapping.Map {
		return entryPayloads(slot, route.Send), []any{mapping.Object{}}, nil
	}
	items, needed := delta(slot, route.Send)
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
func wholePayload(slot *plan.Slot) (any, error) {
	f, v := slot.Field, slot.New
	if mapping.IsUnknown(v) || !slot.Dirty && f.Unset(v) {
		return nil, nil
	}
	value, err := slot.Scope.Expand(f, f.OrServerDefault(v), mapping.ForCall)
	switch {
	case value != nil || err != nil || f.Nullable:
		return value, err
	case f.Kind == mapping.Block || f.Kind == mapping.NamedBlocks:
		return mapping.Object{}, nil
	}
	return mapping.Zero(f.Kind), nil
}

func entryPayloads(slot *plan.Slot, send mapping.Part) []any {
	old, target := mapping.AsObject(slot.Old), mapping.AsObject(slot.New)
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
func delta(slot *plan.Slot, send mapping.Part) (items []any, needed bool) {
	s, f := slot.Scope, slot.Field
	old, target := mapping.Items(slot.Old), mapping.Items(slot.New)
	readded := slices.ContainsFunc(f.Update, func(r mapping.Route) bool { return r.Each || r.Send == mapping.Kept })
	// Old is as state holds it, so items are compared without what is the server's.
	planned := mapping.Items(slot.Planned)
	if len(planned) != len(target) {
		planned = target
	}
	gone := slices.Clone(old)
	var added, kept []any
	unordered := *f
	unordered.Unordered = true
	for i, j := range s.Pair(&unordered, old, planned) {
		same := j >= 0 && s.SameItem(carried(f), old[j], planned[i])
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

// carried returns a field without those inside it, at any depth, that have calls of their own.
func carried(f *mapping.Field) *mapping.Field {
	rest := *f
	rest.Fields = nil
	for _, child := range f.Fields {
		if len(child.Update) == 0 {
			rest.Fields = append(rest.Fields, carried(child))
		}
	}
	return &rest
}
