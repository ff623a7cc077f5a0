package advice

import (
	"maps"
	"slices"

	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// Guide makes one resource's configurations.
type Guide struct {
	Resource *model.Resource
	Entries  map[*model.Field]Entry
	// Described is what the API's description says of the resource. It must not be nil.
	Described *contract.Review
}

// Maker returns a maker of configurations for the object with a label.
func (g Guide) Maker(label string) synth.Maker {
	return synth.Maker{
		Resource: g.Resource, Label: label,
		Hint: func(f *model.Field, n int) any { return g.hint(f, n, label) },
		Omit: func(f *model.Field) bool { return g.Entries[f].Alone || g.Entries[f].Skip != "" },
	}
}

// Minimal is the smallest configuration that the server takes.
func (g Guide) Minimal(m synth.Maker) synth.Config {
	config := m.Minimal()
	for f := range model.Walk(g.Resource.Fields) {
		if g.Entries[f].Always {
			config, _ = m.With(config, f) // a field that cannot be set is noted by its own test case
		}
	}
	return config
}

// Apply applies the with and without advice of each field that a configuration sets. The field
// under test, which may be nil, keeps its value.
func (g Guide) Apply(m synth.Maker, config synth.Config, underTest *model.Field) synth.Config {
	for f := range model.Walk(g.Resource.Fields) {
		a, given := g.Entries[f]
		if !given || synth.Get(config, f) == nil {
			continue
		}
		for _, path := range slices.Sorted(maps.Keys(a.With)) {
			if other := model.At(g.Resource.Fields, path); other != nil && other != underTest {
				value, _ := scalarOf(other, a.With[path]) // checked when loading
				config = m.WithValue(config, other, value)
			}
		}
		for _, path := range a.Without {
			other := model.At(g.Resource.Fields, path)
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

// Requires reports whether advice asks for a field beside one that the configuration sets.
func (g Guide) Requires(config synth.Config, required *model.Field) bool {
	for f, a := range g.Entries {
		if _, asks := a.With[required.Path()]; asks && synth.Get(config, f) != nil {
			return true
		}
	}
	return false
}
