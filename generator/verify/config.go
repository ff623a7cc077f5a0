package verify

import (
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// configWithField returns the smallest configuration that sets the test case's field. If there is none,
// it leaves a note and reports false.
func (tc *testCase) configWithField(m synth.Maker) (synth.Config, bool) {
	config, ok := m.With(tc.isolate(m, tc.guide().Minimal(m)), tc.field)
	if !ok {
		tc.note("%s is not tried: no configuration that sets it meets the constraints", tc.field.Path())
		return nil, false
	}
	return tc.guide().Apply(m, config, tc.field), true
}

// isolate keeps an object out of the way of other test cases' objects, and lets updates stop it.
func (tc *testCase) isolate(m synth.Maker, config synth.Config) synth.Config {
	config = tc.inOwnProject(m, config)
	if pause := tc.Resource.Table.Pause; pause != nil && pause.AllowedBy != "" {
		config = m.WithValue(config, model.At(tc.Resource.Fields, pause.AllowedBy), true)
	}
	return config
}
