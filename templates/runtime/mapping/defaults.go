package mapping

import "slices"

// Fallback returns the value of a field that is left unset: a provider setting, or else its default.
func (s *Scope) Fallback(f *Field) any {
	for _, name := range f.Settings {
		text := s.Settings.Values[name]
		if name == f.Name && s.Attrs[name] == nil && text == "" {
			text = s.Placeholder(name)
		}
		if text != "" {
			return text
		}
	}
	return f.Default
}

// FillParameters sets the unset top-level attributes that need no server: from a long-form link,
// the provider's settings or a default.
func (s *Scope) FillParameters() {
	for _, f := range s.Fields {
		for name, text := range s.LinkParts(f) {
			if s.Fields.Named(name) != nil && IsEmpty(s.Attrs[name]) {
				s.Attrs[name] = text
			}
		}
	}
	for _, f := range s.Fields {
		v, hasSetting := s.Attrs[f.Name], len(f.Settings) > 0
		if (v == nil || v == "" && hasSetting) && (f.API == "" || hasSetting) && !f.Unstored() {
			s.Attrs[f.Name] = nil
			s.Attrs[f.Name] = s.Fallback(f)
		}
	}
}

// OrServerDefault returns v, or the field's server default if v is absent.
func (f *Field) OrServerDefault(v any) any {
	if f.ServerDefault != nil && f.Unset(v) {
		return f.ServerDefault
	}
	return v
}

// Meant returns v without the items that stand for nothing.
func (f *Field) Meant(v any) any {
	if f.OmitIfZero == "" || len(Items(v)) == 0 {
		return v
	}
	return slices.DeleteFunc(slices.Clone(Items(v)), func(item any) bool { return Text(AsObject(item)[f.OmitIfZero]) == "0" })
}

// Unset reports whether v is what leaving the field out gives. False and 0 are values.
func (f *Field) Unset(v any) bool { return v == nil || v == "" || f.Kind >= Map && IsEmpty(v) }
