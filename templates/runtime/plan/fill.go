package plan

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// fillParameters fills the top-level attributes that come from links and provider settings.
func (p *planner) fillParameters(s *mapping.Scope, prior mapping.Object) {
	for _, f := range s.Fields {
		if f.Link != "" && f.API == "" {
			p.fillFromLink(s, f, prior)
		}
	}
	for _, f := range s.Fields {
		if len(f.Settings) > 0 && f.Unset(s.Attrs[f.Name]) {
			s.Attrs[f.Name] = nil
			s.Attrs[f.Name] = p.fromSettings(s, f, prior[f.Name])
		}
	}
}

// fromSettings returns the value of an unset field that has a provider_default.
func (p *planner) fromSettings(s *mapping.Scope, f *mapping.Field, old any) any {
	var fallback any
	if !f.Unstored() {
		fallback = s.Fallback(f)
	}
	// State stays as it is unless the provider has something new to say.
	nothingNew := fallback == nil
	if f.Unset(old) {
		nothingNew = fallback == f.Default
	}
	// A new default in the provider must not move an object that exists.
	if !p.creating && (f.IsFixed() || nothingNew) {
		return old
	}
	return fallback
}

// fillFromLink lets a parent's path supply the attributes that it spells out, and refuses one that says otherwise.
func (p *planner) fillFromLink(s *mapping.Scope, link *mapping.Field, prior mapping.Object) {
	parts := s.LinkParts(link)
	for _, name := range mapping.Placeholders(link.Link) {
		written := s.Attrs[name]
		if s.Fields.Named(name) == nil || mapping.IsUnknown(written) {
			continue
		}
		unset := written == nil || written == ""
		part, inLink := parts[name]
		switch {
		case unset && prior == nil && mapping.IsUnknown(s.Attrs[link.Name]):
			s.Attrs[name] = mapping.Unknown
		case unset && inLink:
			s.Attrs[name] = part
		case inLink && mapping.LastSegment(mapping.Text(written)) != part:
			p.errorf("%s is %q, but %s is in %q", name, written, link.Name, part)
		}
	}
}

// fill gives unset attributes their default or prior value. It returns the fields whose value the server
// chooses, and those that the configuration sets.
func (p *planner) fill(s *mapping.Scope, at place) (leftToServer, configured []*mapping.Field) {
	for _, f := range s.Fields {
		old, want := at.before.Attrs[f.Name], s.Attrs[f.Name]
		// Empty text leaves a computed field to the server, unless a create is meant to send it.
		emptyComputed := f.Computed && want == ""
		unset := want == nil || f.Kind.Nested() && mapping.IsEmpty(want)
		if !unset && !emptyComputed {
			configured = append(configured, f)
		}
		unset = unset || emptyComputed && (!p.creating || !f.SendEmpty)

		switch {
		case f.Output || unset && f.Computed && !p.cleared(f, at):
			leftToServer = append(leftToServer, f)
			s.Attrs[f.Name] = p.serversValue(f, at)
		case unset && f.Computed && clearedValue(f) != nil:
			s.Attrs[f.Name] = clearedValue(f)
		case want == nil && f.Default != nil && len(f.Settings) == 0:
			// A field that is in no body, and is newer than the state, is not worth a plan.
			if old != nil || f.API != "" || at.added {
				s.Attrs[f.Name] = f.Default
			}
		}
	}
	for _, f := range s.Fields {
		if f.Labels != nil {
			p.labels(s, f, at)
			leftToServer = slices.DeleteFunc(leftToServer, func(other *mapping.Field) bool {
				return other.Name == f.Labels.Merged || other.Name == f.Labels.Effective
			})
		}
	}
	return leftToServer, configured
}

// serversValue is what to plan for a field that the server chooses: what state has, if it has the block.
func (p *planner) serversValue(f *mapping.Field, at place) any {
	old := at.before.Attrs[f.Name]
	switch {
	case at.added:
		return mapping.Unknown
	case p.isSDKZero(f, old):
		return nil
	}
	return old
}

// clearedValue is what to plan for a computed field that is being cleared, or nil for no value.
func clearedValue(f *mapping.Field) any {
	switch {
	case f.Kind == mapping.Block && f.ServerDefault == nil && !f.Present():
		return []any{mapping.Object{}}
	case f.Kind < mapping.Map:
		return f.ServerDefault
	}
	return nil
}

// noteWritten remembers a field that the configuration sets, if its removal would be a change.
// Terraform passes state's value as the configuration of a field in ignore_changes, so a value that
// merely equals state proves nothing: only one that an apply has set counts.
func (p *planner) noteWritten(s *mapping.Scope, f *mapping.Field, at place, changed bool) {
	applied := at.added || changed || p.private.Wrote(at.before.Address(f.Name))
	if len(f.ServerOwned) > 0 || applied && (f.Nullable || f.ClearOnRemoval) {
		p.Writing = append(p.Writing, s.Address(f.Name))
	}
}

// isSDKZero reports whether a nullable number is 0 only because SDKv2 wrote the state. An update
// that repeated it would set what was never set.
func (p *planner) isSDKZero(f *mapping.Field, old any) bool {
	number := f.Kind == mapping.Int || f.Kind == mapping.Float
	fromOtherProvider := !p.private.Applied && !p.private.Imported
	return number && f.Nullable && mapping.IsEmpty(old) && fromOtherProvider
}

// cleared reports whether a computed field has been taken out of the configuration.
func (p *planner) cleared(f *mapping.Field, at place) bool {
	return f.ClearOnRemoval && !at.added && p.private.Wrote(at.before.Address(f.Name))
}
