package mapping

import "slices"

// NoteDrift compares the scope's freshly read attributes with prior state, and notes in private state
// what each field held before the server changed it. A plan can then tell drift from an edit.
func (s *Scope) NoteDrift(prior Object, private *PrivateState) {
	s.noteDrift(prior, private, func(*Field, any) bool { return true })
}

// NoteAdditions is NoteDrift for only the fields that prior leaves unset.
func (s *Scope) NoteAdditions(prior Object, private *PrivateState) {
	s.noteDrift(prior, private, (*Field).Unset)
}

func (s *Scope) noteDrift(prior Object, private *PrivateState, counts func(f *Field, before any) bool) {
	drifted := Object{}
	var walk func(now, earlier *Scope)
	walk = func(now, earlier *Scope) {
		for _, f := range now.Fields {
			if f.IsReadOnly() {
				continue
			}
			held, stored := now.Attrs[f.Name], earlier.Attrs[f.Name]
			before, noted := private.Before(earlier, f)
			if !noted {
				before = stored
			}
			serverChooses := f.Computed && f.Unset(before)
			if !serverChooses && counts(f, before) && now.differs(f, held, before) {
				drifted[now.Address(f.Name)] = Known(before)
			}
			items, others := Items(held), Items(stored)
			switch f.Kind {
			case Block:
				if len(items)+len(others) > 0 {
					walk(now.Enter(f, 0, First(items)), earlier.Enter(f, 0, First(others)))
				}
			case Blocks, NamedBlocks:
				for i, j := range now.PairRead(f, items, others) {
					if j >= 0 {
						walk(now.Enter(f, i, AsObject(items[i])), earlier.Enter(f, j, AsObject(others[j])))
					}
				}
			}
		}
	}
	walk(s, s.Resource.Scope(s.Settings, prior))
	private.Drifted = drifted
}

// differs compares two values that the server has held. Blocks differ only by coming or going.
func (s *Scope) differs(f *Field, held, before any) bool {
	if f.Kind.Nested() {
		return !s.SameBlocks(f, held, before)
	}
	plain := *f
	plain.Computed, plain.Equal = false, nil
	return !s.Same(&plain, held, before)
}

// SameBlocks reports whether two values of a nested field have the same blocks, whatever is in them.
func (s *Scope) SameBlocks(f *Field, state, config any) bool {
	have, want := Items(state), Items(config)
	return len(have) == len(want) && !slices.Contains(s.Pair(f, have, want), -1)
}

// Before returns what a field of prior state held before it drifted, if it has.
func (p *PrivateState) Before(state *Scope, f *Field) (v any, drifted bool) {
	v, drifted = p.Drifted[state.Address(f.Name)]
	return withIntegers(f, Known(v)), drifted
}

// withIntegers mends a value that has been through JSON, in place.
func withIntegers(f *Field, v any) any {
	if n, isNumber := v.(float64); isNumber && (f.Kind == Int || f.Elem == Int) {
		return int64(n)
	}
	items := Items(v)
	for i, item := range items {
		items[i] = withIntegers(f, item)
		for _, child := range f.Fields {
			if block := AsObject(item); block != nil {
				block[child.Name] = withIntegers(child, block[child.Name])
			}
		}
	}
	return v
}

// NoteLive notes in private state what a response holds for each create-only field, since the scope's
// freshly read attributes keep the value from creation.
func (s *Scope) NoteLive(response Object, private *PrivateState) error {
	bare, found := Copy(s.Attrs), false
	s.Resource.Scope(s.Settings, bare).eachCreateOnly(func(at *Scope, f *Field) { at.Attrs[f.Name], found = nil, true })
	if !found {
		return nil
	}
	live, err := s.Resource.Scope(s.Settings, bare).Flatten(response)
	if err != nil {
		return err
	}
	s.Resource.Scope(s.Settings, live).eachCreateOnly(func(at *Scope, f *Field) {
		if v := at.Attrs[f.Name]; !f.Unset(v) {
			private.Live[at.Address(f.Name)] = v
		}
	})
	return nil
}

func (s *Scope) eachCreateOnly(visit func(at *Scope, f *Field)) {
	for _, f := range s.Fields {
		if f.CreateOnly {
			visit(s, f)
		} else if f.Kind.Nested() {
			for i, item := range Items(s.Attrs[f.Name]) {
				if block := AsObject(item); block != nil {
					s.Enter(f, i, block).eachCreateOnly(visit)
				}
			}
		}
	}
}

// LiveValue returns what the server holds for a field whose state keeps the written value, or nil.
func (p *PrivateState) LiveValue(state *Scope, f *Field) any {
	return withIntegers(f, Known(p.Live[state.Address(f.Name)]))
}
