package verify

import (
	"reflect"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/against"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// prepare compares the schemas, and makes the cases from what both providers let a user write.
func (s *comparedSuite) prepare(c *against.Comparison, quick bool, types map[string]bool) {
	r := s.Resource
	s.inSchema = c.CompareSchemas(r)
	for _, name := range c.OwnIdentities(r) {
		s.note("only ours stores an identity for %s, which must leave the state before the other provider can read it", name)
	}
	for _, tc := range slices.Concat(s.exampleCases(types), s.iamCases()) {
		s.add(tc, nil)
	}
	if r.IAMOnly {
		return
	}
	var fields []*model.Field
	for f := range model.Walk(r.Fields) {
		a := s.advice[f]
		if a.Skip != "" {
			s.note("%s is not tried: %s", f.Path(), a.Skip)
		} else if f.Settable() && !c.CanSet(r, f) {
			a.Skip = "the other provider cannot set it"
			s.advice[f] = a
		}
		untried := func(at *model.Field) bool { return s.advice[at].Skip != "" || !synth.Ordinary(r, at) }
		if !selfOrParent(f, untried) {
			fields = append(fields, f)
		}
	}
	s.add(s.lifecycleCase("minimal", s.guide().Minimal), nil)
	full := s.lifecycleCase("full", synth.Maker.Full)
	full.changeAll(slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !s.updatable(f) || s.advice[f].OneWay }))
	s.add(full, nil)
	if !quick {
		for _, f := range fields {
			s.add(s.editCase(f), f)
		}
	}
}

// editCase sets one field, changes it, removes it and adds it again, whether or not that replaces the object.
func (s *suite) editCase(f *model.Field) *testCase {
	tc, m := s.newCase(f)
	with, ok := m.With(tc.isolate(m, s.guide().Minimal(m)), f)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", f.Path())
		return tc
	}
	add := func(check string, config synth.Config) {
		config = s.guide().Apply(m, config, f)
		if len(tc.steps) == 0 || !reflect.DeepEqual(config, tc.last().config) {
			tc.steps = append(tc.steps, &step{check: check, config: config})
		}
	}
	without, removable := m.Without(with, f)
	removable = removable && !s.guide().Requires(s.guide().Apply(m, without, f), f)
	changed, changes := m.Changed(with, f)
	oneWay := s.advice[f].OneWay
	blank, blankIsValid := blankBlock(m, with, f)
	switch {
	case oneWay && removable:
		add("create", without)
		add("addition", with)
	case blankIsValid && !oneWay:
		add("create", blank)
		add("change", with)
	default:
		add("create", with)
	}
	if changes && !s.advice[f].Fixed {
		add("change", changed)
	}
	if removable && !oneWay {
		add("removal", without)
		add("addition", with)
	}
	return tc
}

// blankBlock returns a configuration with nothing set in a single block, if that is valid. Whether such
// a block is sent is easy to get wrong.
func blankBlock(m synth.Maker, config synth.Config, block *model.Field) (synth.Config, bool) {
	if block.Kind != mapping.Block {
		return nil, false
	}
	for _, f := range block.Children {
		if synth.Get(config, f) == nil {
			continue
		}
		var removed bool
		config, removed = m.Without(config, f)
		if !removed {
			return nil, false
		}
	}
	return config, len(mapping.First(synth.Get(config, block))) == 0
}

// add turns a test case into a case for package against.
func (s *comparedSuite) add(tc *testCase, f *model.Field) {
	if len(tc.steps) == 0 {
		return
	}
	c := &against.Case{Resource: s.Resource, Field: f}
	for _, st := range tc.steps {
		hcl := st.hcl
		if st.config != nil {
			hcl = synth.HCL(s.Resource, tc.label, st.config)
		}
		// Each case has a server to itself, so all can use one label, and equal differences read alike.
		hcl = strings.ReplaceAll(hcl, tc.label, labelPrefix)
		c.Steps = append(c.Steps, against.Step{Check: strings.Replace(st.check, "drift", "change back", 1), HCL: hcl})
	}
	if table := s.Resource.Table; f == nil && len(table.ImportFormats) > 0 && !table.ExcludeRead {
		c.ImportID = func(attrs mapping.Object) string { return importID(s.Resource, attrs) }
	}
	if f != nil && len(c.Steps) > 1 {
		s.changedFields[f] = true
	}
	s.cases = append(s.cases, c)
}
