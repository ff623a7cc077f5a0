package verify

import (
	"maps"
	"slices"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// maker returns a maker of configurations for the object with a label.
func (s *suite) maker(label string) synth.Maker {
	return synth.Maker{
		Resource: s.Resource, Label: label,
		Hint: func(f *model.Field, n int) any { return s.hint(f, n, label) },
		Omit: func(f *model.Field) bool { return s.advice[f].Alone || s.advice[f].Skip != "" },
	}
}

// minimalConfig is the smallest configuration that the server takes.
func (s *suite) minimalConfig(m synth.Maker) synth.Config {
	config := m.Minimal()
	for f := range model.Walk(s.Resource.Fields) {
		if s.advice[f].Always {
			config, _ = m.With(config, f) // a field that cannot be set is noted by its own test case
		}
	}
	return config
}

// configWithField returns the smallest configuration that sets the test case's field. If there is none,
// it leaves a note and reports false.
func (tc *testCase) configWithField(m synth.Maker) (synth.Config, bool) {
	config, ok := m.With(tc.isolate(m, tc.minimalConfig(m)), tc.field)
	if !ok {
		tc.note("%s is not tried: no configuration that sets it meets the constraints", tc.field.Path())
		return nil, false
	}
	return tc.withAdvice(m, config, tc.field), true
}

// isolate keeps an object out of the way of other test cases' objects, and lets updates stop it.
func (tc *testCase) isolate(m synth.Maker, config synth.Config) synth.Config {
	config = tc.inOwnProject(m, config)
	if pause := tc.Resource.Table.Pause; pause != nil && pause.AllowedBy != "" {
		config = m.WithValue(config, model.At(tc.Resource.Fields, pause.AllowedBy), true)
	}
	return config
}

// withAdvice applies the with and without advice of each field that a configuration sets. The field
// under test, which may be nil, keeps its value.
func (s *suite) withAdvice(m synth.Maker, config synth.Config, underTest *model.Field) synth.Config {
	for f := range model.Walk(s.Resource.Fields) {
		a, given := s.advice[f]
		if !given || synth.Get(config, f) == nil {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(a.With)) {
			if other := model.At(s.Resource.Fields, path); other != nil && other != underTest {
				value, _ := scalarOf(other, a.With[path]) // checked when loading
				config = m.WithValue(config, other, value)
			}
		}
		for _, path := range a.Without {
			other := model.At(s.Resource.Fields, path)
			if other == nil || synth.Within(underTest, other) {
				continue
			}
			if smaller, ok := m.Without(config, other); ok {
				config = smaller
			}
		}
	}
	return config
}

// adviceRequires reports whether advice asks for a field beside one that the configuration sets.
func (s *suite) adviceRequires(config synth.Config, required *model.Field) bool {
	for f, a := range s.advice {
		if _, asks := a.With[required.Path()]; asks && synth.Get(config, f) != nil {
			return true
		}
	}
	return false
}
