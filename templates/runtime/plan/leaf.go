package plan

import (
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// leaf plans a scalar, a map or a list of scalars.
func (p *planner) leaf(s *mapping.Scope, f *mapping.Field, at place, slot *Slot) (any, outcome) {
	old, want := at.before.Attrs[f.Name], p.clamped(s, f, s.Attrs[f.Name])
	have, target := p.revealed(s, f, at, want)
	if have == nil && f.Default != nil && (f.ForceNew || f.Frozen) && !f.Nullable && !at.fresh && !at.removed && !p.memo.Imported && want != nil {
		have, old = f.Default, f.Default // the state is older than the field
	}
	if f.Kind == mapping.Map {
		p.checkKeys(s, f, mapping.AsObject(old), mapping.AsObject(want))
	}
	if slot != nil {
		slot.Old, slot.New = have, target
	}

	// Computed fields that reach here with no value are being cleared.
	exact := *f
	exact.Computed = false
	same := s.Same(&exact, have, target) && !p.nullChanged(f, at, have, want)
	result := outcome{changed: !same, dirty: !same}
	switch {
	case f.EntryOf != nil:
		// The map carries the entry, and moving it between the two spellings changes only state.
		entries := s.Fields.Named(f.EntryOf.Field)
		result.dirty = false
		same = same || mapping.Text(entry(at.before, entries, f)) == mapping.Text(entry(s, entries, f)) && !mapping.IsUnknown(want)
	case f.Kind == mapping.Map:
		same = s.Same(&exact, at.before.WithEntries(f, have), s.WithEntries(f, target))
		result = outcome{changed: result.changed || !same, dirty: !same}
	}
	if !same && f.ForceNew {
		p.replace(at, f)
	}
	if p.recalling {
		// A request that holds the whole block must leave what is the server's as it is.
		if live := p.memo.LiveValue(at.before, f); live != nil && same && s.IsServerOwned(f) {
			live = p.clamped(s, f, live)
			if slot != nil {
				slot.New = live
			}
			return live, result
		}
		if len(f.ServerKeys) > 0 && (want != nil || !mapping.IsEmpty(target)) {
			return target, result
		}
	}
	if result.changed || at.fresh || mapping.IsEmpty(old) && mapping.IsEmpty(want) {
		return want, result
	}
	return old, result
}

func entry(s *mapping.Scope, entries, alias *mapping.Field) any {
	return mapping.AsObject(s.WithEntries(entries, s.Attrs[entries.Name]))[alias.EntryOf.Key]
}

// nullChanged finds a change between unset and zero. State from SDKv2 holds a zero for an unset
// value, so a zero counts as written only if the memo says so.
func (p *planner) nullChanged(f *mapping.Field, at place, have, want any) bool {
	if !f.Nullable || f.ServerDefault != nil || (have == nil) == (want == nil) {
		return false
	}
	if have == nil {
		return !f.ForceNew || !p.memo.Imported
	}
	return p.memo.Wrote(at.before.Address(f.Name))
}

// clamped returns a value, moved within its field's bounds for an update.
func (p *planner) clamped(s *mapping.Scope, f *mapping.Field, v any) any {
	n, isInt := v.(int64)
	if !isInt || p.creating {
		return v
	}
	if !p.recalling && (mapping.IsUnknown(s.Attrs[f.AtLeast]) || mapping.IsUnknown(s.Attrs[f.AtMost])) {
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

func (p *planner) checkKeys(s *mapping.Scope, f *mapping.Field, old, entries mapping.Object) {
	for _, k := range slices.Sorted(maps.Keys(entries)) {
		// ignore_changes copies state into the configuration, and another provider's state has these keys.
		if rule := s.ServerKey(f, k, entries[k]); rule != nil && rule.Reserved && old[k] != entries[k] {
			p.errorf("%s: the key %q is reserved; the server adds it by itself", s.Address(f.Name), k)
		}
	}
	for _, alias := range s.Fields {
		if alias.EntryOf != nil && alias.EntryOf.Field == f.Name && entries[alias.EntryOf.Key] != nil && !mapping.IsEmpty(s.Attrs[alias.Name]) {
			p.errorf("%s and the key %q of %s are the same thing; set only one", s.Address(alias.Name), alias.EntryOf.Key, f.Name)
		}
	}
}
