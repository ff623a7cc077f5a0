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
	// keep must stay set. It may be nil.
	keep    *model.Field
	removed map[*model.Field]bool
	// stuck is true once a constraint cannot be met.
	stuck bool
}

// settle makes a configuration valid, with keep still set and drop unset, and reports whether it could.
// Either field may be nil.
func (m Maker) settle(config Config, keep, drop *model.Field) bool {
	s := &solver{Maker: m, config: config, keep: keep, removed: map[*model.Field]bool{}}
	if drop != nil {
		s.removed[drop] = true
	}
	for !s.stuck {
		if edited := s.fixAll(); !edited {
			break
		}
	}
	return !s.stuck
}

// fixAll goes through the fields once, and reports whether it has edited the configuration.
func (s *solver) fixAll() (edited bool) {
	for f := range model.Walk(s.Resource.Fields) {
		constraints := len(f.Conflicts) + len(f.ExactlyOneOf) + len(f.AtLeastOneOf) + len(f.RequiredWith)
		// The SDK checks a field's constraints only if its block is there.
		if constraints == 0 || holder(s.config, f) == nil {
			continue
		}
		if s.fix(f) {
			edited = true
		}
	}
	return edited
}

// fix mends the first broken constraint of a field, and reports whether it has edited the configuration.
func (s *solver) fix(f *model.Field) bool {
	if s.isSet(f) {
		if conflicting := s.setAmong(s.fields(f.Conflicts)); len(conflicting) > 0 {
			return s.removeOne(conflicting[0], f)
		}
		for _, partner := range s.fields(f.RequiredWith) {
			if !s.isSet(partner) {
				return s.addOne(partner) || s.removeOne(f)
			}
		}
	}
	exactlyOne := s.group(f, f.ExactlyOneOf)
	if set := s.setAmong(exactlyOne); len(set) > 1 {
		slices.Reverse(set) // the first is the one to stay
		return s.removeOne(set...)
	}
	for _, group := range [][]*model.Field{exactlyOne, s.group(f, f.AtLeastOneOf)} {
		if len(group) > 0 && len(s.setAmong(group)) == 0 {
			return s.addOne(group...) || s.removeOne(f.Parent)
		}
	}
	return false
}

// group returns the fields of a constraint such as exactly_one_of, which includes the field that states it.
func (s *solver) group(f *model.Field, paths []string) []*model.Field {
	if len(paths) == 0 {
		return nil
	}
	group := s.fields(paths)
	if !slices.Contains(group, f) {
		group = append(group, f)
	}
	return group
}

func (s *solver) isSet(f *model.Field) bool { return Get(s.config, f) != nil }

func (s *solver) setAmong(fields []*model.Field) []*model.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !s.isSet(f) })
}

// fields finds the fields at paths that are written as the SDK has them, as in a.0.b.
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
	usable := slices.DeleteFunc(slices.Clone(candidates), s.cannotSet)
	if len(usable) == 0 {
		return false
	}
	chosen := usable[0]
	if i := slices.IndexFunc(usable, s.wanted); i >= 0 {
		chosen = usable[i]
	}
	s.set(s.config, chosen)
	return true
}

// cannotSet reports whether a field, or a block around it, is an output or has been removed.
func (s *solver) cannotSet(f *model.Field) bool {
	for ; f != nil; f = f.Parent {
		if s.removed[f] || f.Output {
			return true
		}
	}
	return false
}

// removeOne unsets the first candidate that may go. A needed field goes with the block around it.
func (s *solver) removeOne(candidates ...*model.Field) bool {
	for _, f := range candidates {
		for f != nil && s.needed(f) {
			f = f.Parent
		}
		if f != nil && !Within(s.keep, f) {
			remove(s.config, f)
			s.removed[f] = true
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
