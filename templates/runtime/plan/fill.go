package plan

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// parameters fills the top-level attributes that come from links and provider settings.
func (p *planner) parameters(s *mapping.Scope, prior mapping.Object) {
	for _, f := range s.Fields {
		if f.Link != "" && f.API == "" {
			p.linkParts(s, f, prior)
		}
	}
	for _, f := range s.Fields {
		old := prior[f.Name]
		if len(f.Settings) == 0 || !f.Unset(s.Attrs[f.Name]) {
			continue
		}
		s.Attrs[f.Name] = nil
		var v any
		if !f.Unstored() {
			v = s.Fallback(f)
		}
		switch {
		// A new default in the provider must not move what exists.
		case !f.Unset(old) && (f.ForceNew || f.Frozen || v == nil):
			v = old
		case !p.creating && f.Unset(old) && (f.ForceNew || f.Frozen || v == f.Default):
			v = old
		}
		s.Attrs[f.Name] = v
	}
}

// linkParts lets a parent's path supply the attributes that it spells out.
func (p *planner) linkParts(s *mapping.Scope, f *mapping.Field, prior mapping.Object) {
	parts := s.LinkParts(f)
	for _, name := range mapping.Placeholders(f.Link) {
		written := s.Attrs[name]
		if written == "" {
			written = nil
		}
		text, spelt := parts[name]
		switch {
		case s.Fields.Named(name) == nil || mapping.IsUnknown(written):
		case written == nil && mapping.IsUnknown(s.Attrs[f.Name]) && prior == nil:
			s.Attrs[name] = mapping.Unknown
		case written == nil && spelt:
			s.Attrs[name] = text
		case spelt && mapping.LastSegment(mapping.Text(written)) != text:
			p.errorf("%s is %q, but %s is in %q", name, written, f.Name, text)
		}
	}
}

// fill gives unset attributes their default or prior value. It returns the fields that are left to
// the server, and those that the configuration sets.
func (p *planner) fill(s *mapping.Scope, at place) (silent, set []*mapping.Field) {
	for _, f := range s.Fields {
		old, want := at.before.Attrs[f.Name], s.Attrs[f.Name]
		unset := want == nil || f.Kind.Nested() && mapping.IsEmpty(want) || f.Computed && want == "" && (!p.creating || !f.SendEmpty)
		if !unset && (want != "" || !f.Computed) {
			set = append(set, f)
		}
		switch {
		case f.Output, unset && f.Computed && !p.cleared(f, at):
			silent = append(silent, f)
			s.Attrs[f.Name] = old
			if at.fresh {
				s.Attrs[f.Name] = mapping.Unknown
			} else if p.foreignZero(f, old) {
				s.Attrs[f.Name] = nil
			}
		case unset && f.Computed && f.Kind == mapping.Block && f.ServerDefault == nil && !f.Present():
			s.Attrs[f.Name] = []any{mapping.Object{}}
		case unset && f.Computed && f.Kind < mapping.Map && f.ServerDefault != nil:
			s.Attrs[f.Name] = f.ServerDefault
		case want == nil && f.Default != nil && len(f.Settings) == 0 && (old != nil || f.API != "" || at.fresh):
			s.Attrs[f.Name] = f.Default
		}
	}
	for _, f := range s.Fields {
		if f.Labels != nil {
			p.labels(s, f, at)
			silent = slices.DeleteFunc(silent, func(other *mapping.Field) bool {
				return other.Name == f.Labels.Merged || other.Name == f.Labels.Effective
			})
		}
	}
	return silent, set
}

// noteWritten remembers a field that the configuration sets, if its removal would be a change.
// Terraform passes state's value as the configuration of a field in ignore_changes, so a value that
// merely equals state proves nothing: only one that an apply has set counts.
func (p *planner) noteWritten(s *mapping.Scope, f *mapping.Field, at place, changed bool) {
	applied := at.fresh || changed || p.memo.Wrote(at.before.Address(f.Name))
	if len(f.ServerOwned) > 0 || applied && (f.Nullable || f.ClearOnRemoval) {
		p.Writing = append(p.Writing, s.Address(f.Name))
	}
}

// foreignZero reports whether a nullable number is 0 only because SDKv2 wrote the state. An update
// that repeated it would set what was never set.
func (p *planner) foreignZero(f *mapping.Field, old any) bool {
	number := f.Kind == mapping.Int || f.Kind == mapping.Float
	return number && f.Nullable && mapping.IsEmpty(old) && !p.memo.Applied && !p.memo.Imported
}

// cleared reports whether a computed field has been taken out of the configuration.
func (p *planner) cleared(f *mapping.Field, at place) bool {
	return f.ClearOnRemoval && !at.fresh && p.memo.Wrote(at.before.Address(f.Name))
}
