package plan

import (
	"maps"
	"reflect"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Terraform plans again at apply, and fails if a value that was known has changed. An unknown that
// turns out as before leaves state's own order, spellings and zeros in place, where a change would
// take the configuration's. So both outcomes are planned, and what differs between them is unknown.

// asBefore returns a block's configuration with state's value in place of each unknown.
func asBefore(state *mapping.Scope, config mapping.Object) mapping.Object {
	out := maps.Clone(config)
	for _, f := range state.Fields {
		old, want := state.Attrs[f.Name], config[f.Name]
		switch {
		case !mapping.HasUnknown(want):
		case mapping.IsUnknown(want) || f.Kind == mapping.Map:
			out[f.Name] = leafAsBefore(old, want)
		default:
			out[f.Name] = itemsAsBefore(state, f, mapping.Items(old), mapping.Items(want))
		}
	}
	return out
}

// leafAsBefore is asBefore for a scalar or a map.
func leafAsBefore(old, want any) any {
	if mapping.IsUnknown(want) {
		return old
	}
	entries := maps.Clone(mapping.AsObject(want))
	for k, v := range entries {
		entries[k] = leafAsBefore(mapping.AsObject(old)[k], v)
	}
	if entries == nil {
		return want
	}
	return entries
}

// itemsAsBefore is asBefore for a list. An item that its unknowns keep from pairing takes the first free
// item of state that it could turn out to be.
func itemsAsBefore(state *mapping.Scope, f *mapping.Field, have, want []any) []any {
	guess := func(i, j int) any {
		if f.Kind.Nested() && !mapping.IsUnknown(want[i]) {
			return asBefore(state.Enter(f, j, mapping.AsObject(have[j])), mapping.AsObject(want[i]))
		}
		return leafAsBefore(have[j], want[i])
	}
	out, pairs := slices.Clone(want), state.Pair(f, have, want)
	for i := range want {
		for j := 0; j < len(have) && pairs[i] < 0; j++ {
			if !slices.Contains(pairs, j) && state.SameKey(f, have[j], guess(i, j)) {
				pairs[i] = j
			}
		}
		if pairs[i] >= 0 {
			out[i] = guess(i, pairs[i])
		}
	}
	return out
}

// markUncertain returns a planned block with unknown in place of each value that another outcome lacks.
func markUncertain(fields mapping.Fields, planned, other mapping.Object) mapping.Object {
	out := maps.Clone(planned)
	for _, f := range fields {
		if v := planned[f.Name]; !mapping.IsUnknown(v) && !reflect.DeepEqual(v, other[f.Name]) {
			out[f.Name] = markUncertainField(f, v, other[f.Name])
		}
	}
	return out
}

func markUncertainField(f *mapping.Field, planned, other any) any {
	items, others := mapping.Items(planned), mapping.Items(other)
	sameCount := len(items) > 0 && len(items) == len(others)
	itemsLineUp := f.Kind.Nested() && !f.Set && sameCount && blocksKnown(planned)
	switch {
	case fits(f, planned, other):
		return planned
	case !itemsLineUp:
		return mapping.Unknown
	}
	out := make([]any, len(items))
	for i := range items {
		out[i] = markUncertain(f.Fields, mapping.AsObject(items[i]), mapping.AsObject(others[i]))
	}
	return out
}

// fits reports whether other has every known value of planned.
func fits(f *mapping.Field, planned, other any) bool {
	switch {
	case mapping.IsUnknown(planned):
		return true
	case mapping.IsUnknown(other), !f.Kind.Nested() && (planned == nil) != (other == nil):
		return false
	case f.Kind < mapping.Map:
		return mapping.Text(planned) == mapping.Text(other)
	case f.Kind == mapping.Map:
		entryFits := func(v, w any) bool { return mapping.IsUnknown(v) || v == w }
		return maps.EqualFunc(mapping.AsObject(planned), mapping.AsObject(other), entryFits)
	}
	itemFits := func(item, other any) bool {
		if mapping.IsUnknown(item) || !f.Kind.Nested() {
			return fits(&mapping.Field{Kind: f.Elem}, item, other)
		}
		return !slices.ContainsFunc(f.Fields, func(child *mapping.Field) bool {
			return !fits(child, mapping.AsObject(item)[child.Name], mapping.AsObject(other)[child.Name])
		})
	}
	items, others := mapping.Items(planned), mapping.Items(other)
	if !f.Set {
		return slices.EqualFunc(items, others, itemFits)
	}
	return len(items) == len(others) && !slices.ContainsFunc(items, func(item any) bool {
		return !slices.ContainsFunc(others, func(other any) bool { return itemFits(item, other) })
	})
}
