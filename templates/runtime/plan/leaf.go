package plan

import (
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// leaf plans a scalar, a map or a list of scalars.
func (p *planner) leaf(s *mapping.Scope, f *mapping.Field, at place, change *FieldChange) (any, outcome) {
	old, want := at.before.Attrs[f.Name], p.clamped(s, f, s.Attrs[f.Name])
	have, target := p.withServerValues(s, f, at, want)
	if have == nil && want != nil && p.stateMayPredate(f, at) {
		have, old = f.Default, f.Default
	}
	if f.Kind == mapping.Map {
		p.checkKeys(s, f, mapping.AsObject(old), mapping.AsObject(want))
	}

	// A computed field that comes this far with no value is being cleared, so it must not equal everything.
	same := s.Same(f.Exact(), have, target) && !p.nullChanged(f, at, have, want)
	result := outcome{changed: !same, needsRequest: !same}
	// An entry of a map can be written in the map or as an attribute of its own. Moving it from one to the
	// other changes only state, and it is the map that a request carries.
	switch {
	case f.EntryOf != nil:
		result.needsRequest = false
		same = same || !mapping.IsUnknown(want) && entryText(at.before, f) == entryText(s, f)
	case f.Kind == mapping.Map:
		same = s.Same(f.Exact(), at.before.WithEntries(f, have), s.WithEntries(f, target))
		result = outcome{changed: result.changed || !same, needsRequest: !same}
	}
	if !same && f.ForceNew {
		p.replace(at, f)
	}
	if change != nil {
		change.Old, change.New = have, target
	}

	// At apply, the values are for requests. One that holds the whole block must not undo what the server did.
	if p.atApply && same && s.IsServerOwned(f) {
		if live := p.clamped(s, f, p.private.LiveValue(at.before, f)); live != nil {
			if change != nil {
				change.New = live
			}
			return live, result
		}
	}
	if p.atApply && len(f.ServerKeys) > 0 && (want != nil || !mapping.IsEmpty(target)) {
		return target, result
	}

	bothEmpty := mapping.IsEmpty(old) && mapping.IsEmpty(want)
	if result.changed || at.added || bothEmpty {
		return want, result
	}
	return old, result // state keeps its own spelling
}

// stateMayPredate reports whether state may lack a fixed field only because the field is newer than the
// state. The object is then taken to have the default, which must not replace it.
func (p *planner) stateMayPredate(f *mapping.Field, at place) bool {
	blockStays := !at.added && !at.removed
	return f.Default != nil && f.IsFixed() && !f.Nullable && blockStays && !p.private.Imported
}

// entryText returns the map's entry that an attribute stands for, whichever way it is written.
func entryText(s *mapping.Scope, attribute *mapping.Field) string {
	holder := s.Fields.Named(attribute.EntryOf.Field)
	entries := mapping.AsObject(s.WithEntries(holder, s.Attrs[holder.Name]))
	return mapping.Text(entries[attribute.EntryOf.Key])
}

// nullChanged finds a change between unset and zero. State from SDKv2 holds a zero for an unset
// value, so a zero counts as written only if private state says so.
func (p *planner) nullChanged(f *mapping.Field, at place, have, want any) bool {
	if !f.Nullable || f.ServerDefault != nil || (have == nil) == (want == nil) {
		return false
	}
	if have == nil {
		return !f.ForceNew || !p.private.Imported
	}
	return p.private.Wrote(at.before.Address(f.Name))
}

// clamped returns a value, moved within its field's bounds for an update.
func (p *planner) clamped(s *mapping.Scope, f *mapping.Field, v any) any {
	n, isInt := v.(int64)
	if !isInt || p.creating {
		return v
	}
	boundUnknown := mapping.IsUnknown(s.Attrs[f.AtLeast]) || mapping.IsUnknown(s.Attrs[f.AtMost])
	if boundUnknown && !p.atApply {
		return mapping.Unknown
	}
	if low, ok := s.Attrs[f.AtLeast].(int64); ok {
		n = max(n, low)
	}
	if high, ok := s.Attrs[f.AtMost].(int64); ok {
		n = min(n, high)
	}
	return n
}

// checkKeys refuses a key that is the server's, and one that is also written as an attribute of its own.
func (p *planner) checkKeys(s *mapping.Scope, f *mapping.Field, old, entries mapping.Object) {
	for _, k := range slices.Sorted(maps.Keys(entries)) {
		// ignore_changes copies state into the configuration, and another provider's state has these keys.
		if rule := s.ServerKey(f, k, entries[k]); rule != nil && rule.Reserved && old[k] != entries[k] {
			p.errorf("%s: the key %q is reserved; the server adds it by itself", s.Address(f.Name), k)
		}
	}
	for _, alias := range s.Fields {
		if alias.EntryOf == nil || alias.EntryOf.Field != f.Name {
			continue
		}
		if key := alias.EntryOf.Key; entries[key] != nil && !mapping.IsEmpty(s.Attrs[alias.Name]) {
			p.errorf("%s and the key %q of %s are the same thing; set only one", s.Address(alias.Name), key, f.Name)
		}
	}
}
