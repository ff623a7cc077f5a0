package mapping

import "slices"

// Same reports whether a configured value asks for nothing but what state already has. Null equals
// empty, an unset computed field equals anything, and an unknown value equals nothing.
func (s *Scope) Same(f *Field, state, config any) bool {
	switch {
	case f.IsReadOnly(), f.WriteOnly:
		return true
	case IsUnknown(config):
		return false
	case config == nil && f.Computed, f.Kind.Nested() && f.Computed && IsEmpty(config):
		return true
	}
	state, config = f.OrServerDefault(state), f.OrServerDefault(config)
	switch f.Kind {
	case Map:
		return s.sameEntries(f, AsObject(state), AsObject(config))
	case Block:
		have, want := First(state), First(config)
		if (have == nil) != (want == nil) && f.Present() {
			return false
		}
		return s.SameItem(f, have, want)
	case List, Blocks, NamedBlocks:
		have, want := f.Filled(Items(state)), f.Filled(Items(config))
		if len(have) != len(want) {
			return false
		}
		for i, j := range s.Pair(f, have, want) {
			if j < 0 || !s.SameItem(f, have[j], want[i]) {
				return false
			}
		}
		return true
	}
	return s.sameScalar(f, state, config)
}

// Present reports whether a block means something by being there, even with nothing set in it.
func (f *Field) Present() bool { return f.KeepEmpty || f.Select != nil }

// SameItem is Same for one item of a list, or for one block.
func (s *Scope) SameItem(f *Field, state, config any) bool {
	switch {
	case f.Kind.Nested():
		return s.sameFields(f, AsObject(state), AsObject(config), func(*Field) bool { return true })
	case f.Elem == Map:
		return s.sameEntries(f, AsObject(state), AsObject(config))
	}
	return s.sameScalar(f, state, config) || f.Hash != nil && !IsUnknown(config) && f.Hash(state) == f.Hash(config)
}

func (s *Scope) sameFields(f *Field, state, config Object, counts func(*Field) bool) bool {
	inner := s.Enter(f, 0, config)
	for _, child := range f.Fields {
		want := config[child.Name]
		if want == nil && config != nil {
			want = child.Default
		}
		if counts(child) && !inner.Same(child, state[child.Name], want) {
			return false
		}
	}
	return true
}

func (s *Scope) sameEntries(f *Field, state, config Object) bool {
	for _, entries := range []Object{state, config} {
		for k := range entries {
			have, inState := state[k]
			want, inConfig := config[k]
			at := s
			if f.Equal != nil {
				at = s.With(Object{"key": k})
			}
			var same bool
			if inState && inConfig {
				same = at.sameScalar(f, have, want)
			} else {
				// Only a hook can excuse an entry that one side lacks.
				same = f.Equal != nil && !IsUnknown(want) && f.Equal(at.For(f), have, want)
			}
			if !same {
				return false
			}
		}
	}
	return true
}

func (s *Scope) sameScalar(f *Field, state, config any) bool {
	if IsUnknown(config) {
		return false
	}
	if len(f.JSONKeys) > 0 {
		state, config = s.comparableJSON(f, state, config)
	}
	have, want := Text(state), Text(config)
	return have == want || IsEmpty(state) && IsEmpty(config) ||
		f.Normalize != nil && f.Normalize(have) == f.Normalize(want) ||
		f.Link != "" && s.sameLink(f.Link, have, want) ||
		f.Equal != nil && !f.Kind.Nested() && f.Equal(s.For(f), state, config)
}

// Pair gives, for each configured item, the index of the item in state that it stands for, or -1.
// Items pair by position unless order means nothing.
func (s *Scope) Pair(f *Field, state, config []any) []int {
	return pair(f, len(state), len(config), func(j, i int) bool { return s.SameKey(f, state[j], config[i]) })
}

// SameKey reports whether two items are one item, perhaps changed.
func (s *Scope) SameKey(f *Field, state, config any) bool {
	switch {
	case len(f.KeyedBy) > 0:
		return s.sameFields(f, AsObject(state), AsObject(config), func(child *Field) bool { return slices.Contains(f.KeyedBy, child.Name) })
	case f.Hash != nil && !HasUnknown(config):
		return f.Hash(state) == f.Hash(config)
	}
	return s.SameItem(f, state, config)
}

// pair gives each of n items the first free one of m that matches. The search starts after the last
// match, so lists in the same order take linear time. An item that leaves a computed field unset can
// match several, and gives way to one that has no other match.
func pair(f *Field, m, n int, matches func(j, i int) bool) []int {
	pairs, owners, next := slices.Repeat([]int{-1}, n), slices.Repeat([]int{-1}, m), 0
	takeFree := func(i int) bool {
		for k := range m {
			if j := (next + k) % m; owners[j] < 0 && matches(j, i) {
				pairs[i], owners[j], next = j, i, j+1
				return true
			}
		}
		return false
	}
	for i := range pairs {
		switch {
		case !f.Orderless() && i < m:
			pairs[i] = i
		case f.Orderless() && !takeFree(i):
			for j, owner := range owners {
				if owner >= 0 && matches(j, i) && takeFree(owner) {
					pairs[i], owners[j] = j, i
					break
				}
			}
		}
	}
	return pairs
}
