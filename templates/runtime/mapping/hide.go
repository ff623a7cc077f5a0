package mapping

import (
	"maps"
	"slices"
	"strings"
)

// HideServerValues takes out of the scope's freshly read attributes what belongs to the server and not to
// the user, and notes it in private state. What prior state already had stays. A nil prior is an import.
func (s *Scope) HideServerValues(prior Object, private *PrivateState) {
	private.Hidden, private.Live = Object{}, Object{}
	hider{private, prior == nil}.block(s, prior)
}

type hider struct {
	private   *PrivateState
	importing bool
}

func (h hider) block(s *Scope, prior Object) {
	for _, f := range s.Fields {
		v, before := s.Attrs[f.Name], prior[f.Name]
		address := s.Address(f.Name)
		switch {
		case f.EntryOf != nil:
			h.entry(s, f, before)
		case f.OwnKeys:
			s.Attrs[f.Name] = h.ownKeys(s, f, AsObject(v), before)
		case len(f.ServerKeys) > 0:
			h.keys(s, f, AsObject(before))
		case len(f.JSONKeys) > 0:
			h.jsonKeys(s, f, before)
		case len(f.ServerItems) > 0:
			h.items(s, f, Items(before))
		case f.ServerDefault != nil && !f.Computed && f.Default == nil && f.Unset(before) && !f.Unset(v):
			h.serverDefault(s, f, before)
		case before != nil && s.IsServerOwned(f) && h.mayBeConfigured(address):
			h.private.Live[address], s.Attrs[f.Name] = v, before
		case f.Kind.Nested() && !f.Output:
			items, earlier := Items(v), Items(before)
			for i, j := range s.PairRead(f, items, earlier) {
				var attrs Object
				if j >= 0 {
					attrs = AsObject(earlier[j])
				}
				if item := AsObject(items[i]); item != nil {
					h.block(s.Enter(f, i, item), attrs)
				}
			}
		}
	}
}

// mayBeConfigured reports whether state's value may be the configuration's. Of another provider's state,
// that is not known.
func (h hider) mayBeConfigured(address string) bool {
	fromOtherProvider := !h.private.Applied && !h.private.Imported
	return fromOtherProvider || h.private.Wrote(address)
}

// serverDefault keeps state silent where it was, if the server holds the default. It does so too
// for any value of an immutable field: that cannot be drift, only a field newer than the state.
func (h hider) serverDefault(s *Scope, f *Field, before any) {
	v := s.Attrs[f.Name]
	isDefault := s.Same(f, v, f.ServerDefault)
	if !isDefault && (h.importing || !f.IsFixed()) {
		return
	}
	if !isDefault {
		h.private.Hidden[s.Address(f.Name)] = v
	}
	s.Attrs[f.Name] = unread(f, before)
}

func (h hider) items(s *Scope, f *Field, before []any) {
	var shown, hidden []any
	for _, item := range Items(s.Attrs[f.Name]) {
		declared := slices.ContainsFunc(before, func(earlier any) bool { return s.SameKey(f, item, earlier) })
		if !declared && s.IsServerItem(f, item) {
			hidden = append(hidden, item)
		} else {
			shown = append(shown, item)
		}
	}
	if hidden != nil {
		h.private.Hidden[s.Address(f.Name)], s.Attrs[f.Name] = hidden, append([]any{}, shown...)
	}
}

func (h hider) keys(s *Scope, f *Field, before Object) {
	entries, hidden := AsObject(s.Attrs[f.Name]), Object{}
	for k, v := range entries {
		if _, declared := before[k]; !declared && s.ServerKey(f, k, v) != nil {
			hidden[k] = v
			delete(entries, k)
		}
	}
	if len(hidden) == 0 {
		return
	}
	h.private.Hidden[s.Address(f.Name)] = hidden
	if len(entries) == 0 && before == nil && !f.Computed {
		s.Attrs[f.Name] = nil
	}
}

// entry moves a map's entry to the attribute that stands for it, if state had it there.
func (h hider) entry(s *Scope, alias *Field, before any) {
	entries := AsObject(s.Attrs[alias.EntryOf.Field])
	if IsEmpty(before) {
		return
	}
	s.Attrs[alias.Name] = entries[alias.EntryOf.Key]
	delete(entries, alias.EntryOf.Key)
}

// ownKeys keeps the labels that state had. An import takes those that a user may have written.
func (h hider) ownKeys(s *Scope, f *Field, entries Object, before any) any {
	own, settings := maps.Clone(entries), s.Settings
	maps.DeleteFunc(own, func(k string, v any) bool {
		if !h.importing {
			_, had := AsObject(before)[k]
			return !had
		}
		if _, attribution := settings.Attribution[k]; attribution {
			return !f.Output
		}
		text, isDefault := settings.DefaultLabels[k]
		return isDefault && text == v && !f.Output && f.Labels.Merged != "" ||
			settings.SystemLabelPrefix != "" && strings.HasPrefix(k, settings.SystemLabelPrefix)
	})
	if len(own) == 0 && before == nil && !f.Output {
		return nil
	}
	if own == nil {
		return Object{}
	}
	return own
}

// IsServerItem reports whether the server adds this item to the list by itself.
func (s *Scope) IsServerItem(f *Field, item any) bool {
	return slices.ContainsFunc(f.ServerItems, func(si ServerItem) bool { return s.SameItem(f, si.Value, item) && s.Holds(si.If) })
}

// ServerKey returns the rule by which the server adds this entry to the map, or nil.
func (s *Scope) ServerKey(f *Field, key string, value any) *ServerKey {
	return s.ruleFor(f.ServerKeys, key, value)
}

func (s *Scope) ruleFor(rules []ServerKey, key string, value any) *ServerKey {
	for i, sk := range rules {
		named := key == sk.Key || sk.Prefix != "" && strings.HasPrefix(key, sk.Prefix)
		if named && (sk.Value == "" || sk.Reserved || sk.Value == value) && s.Holds(sk.If) {
			return &rules[i]
		}
	}
	return nil
}

// IsServerOwned reports whether the server is now free to change the field's value.
func (s *Scope) IsServerOwned(f *Field) bool { return slices.ContainsFunc(f.ServerOwned, s.Holds) }
