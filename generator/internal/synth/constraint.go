package synth

import (
	"slices"

	"github.com/tfloom/tfloom/generator/model"
)

// solver edits one configuration until it meets the constraints between fields. A field that it has
// removed never comes back, so it always ends.
type solver struct {
	Maker
	config Config
	keep   *model.Field
	banned map[*model.Field]bool
	stuck  bool
}

// settle makes a configuration valid, with keep still set and drop unset. Either may be nil.
func (m Maker) settle(config Config, keep, drop *model.Field) bool {
	s := &solver{Maker: m, config: config, keep: keep, banned: map[*model.Field]bool{drop: drop != nil}}
	for edited := true; edited && !s.stuck; {
		edited = false
		for f := range model.Walk(m.Resource.Fields) {
			// The SDK checks a field's constraints only if its block is there.
			if len(f.Conflicts)+len(f.ExactlyOneOf)+len(f.AtLeastOneOf)+len(f.RequiredWith) > 0 && holder(config, f) != nil && s.fix(f) {
				edited = true
			}
		}
	}
	return !s.stuck
}

// fix mends one broken constraint of the field, and reports whether there was one.
func (s *solver) fix(f *model.Field) bool {
	if s.isSet(f) {
		if rivals := s.setAmong(s.fields(f.Conflicts)); len(rivals) > 0 {
			return s.removeOne(rivals[0], f)
		}
		for _, partner := range s.fields(f.RequiredWith) {
			if !s.isSet(partner) {
				return s.addOne(partner) || s.removeOne(f)
			}
		}
	}
	for i, paths := range [][]string{f.ExactlyOneOf, f.AtLeastOneOf} {
		if len(paths) == 0 {
			continue
		}
		group := s.fields(paths)
		if !slices.Contains(group, f) {
			group = append(group, f)
		}
		switch set := s.setAmong(group); {
		case len(set) == 0:
			return s.addOne(group...) || s.removeOne(f.Parent)
		case len(set) > 1 && i == 0:
			slices.Reverse(set)
			return s.removeOne(set...)
		}
	}
	return false
}

func (s *solver) isSet(f *model.Field) bool { return Get(s.config, f) != nil }

func (s *solver) setAmong(fields []*model.Field) []*model.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !s.isSet(f) })
}

// fields finds the SDK's paths, as in a.0.b.
func (s *solver) fields(paths []string) []*model.Field {
	var found []*model.Field
	for _, path := range model.Dotted(paths...) {
		if f := model.At(s.Resource.Fields, path); f != nil {
			found = append(found, f)
		}
	}
	return found
}

// addOne sets the first candidate that may be set, and prefers one that the maker wants.
func (s *solver) addOne(candidates ...*model.Field) bool {
	usable := slices.DeleteFunc(slices.Clone(candidates), func(f *model.Field) bool {
		for at := f; at != nil; at = at.Parent {
			if s.banned[at] || at.Output {
				return true
			}
		}
		return false
	})
	if len(usable) > 0 {
		s.set(s.config, usable[max(slices.IndexFunc(usable, s.wanted), 0)])
	}
	return len(usable) > 0
}

// removeOne unsets the first candidate that may go. A needed field goes with the block around it.
func (s *solver) removeOne(candidates ...*model.Field) bool {
	for _, f := range candidates {
		for f != nil && s.needed(f) {
			f = f.Parent
		}
		if f != nil && !Within(s.keep, f) {
			remove(s.config, f)
			s.banned[f] = true
			return true
		}
	}
	s.stuck = true
	return false
}

// Within reports whether f is the outer field or lies inside it.
func Within(f, outer *model.Field) bool {
	return f != nil && (f == outer || Within(f.Parent, outer))
}
