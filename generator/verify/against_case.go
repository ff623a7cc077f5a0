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
func (s *comparedSubject) prepare(c *against.Comparison, quick bool, types map[string]bool) {
	r := s.Resource
	s.inSchema = c.CompareSchemas(r)
	for _, name := range c.OwnIdentities(r) {
		s.note("only ours stores an identity for %s, which must leave the state before the other provider can read it", name)
	}
	for _, l := range slices.Concat(s.exampleLanes(types), s.policyLanes()) {
		s.add(l, nil)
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
		if !outwards(f, untried) {
			fields = append(fields, f)
		}
	}
	s.add(s.wholeLane("minimal", s.least), nil)
	full := s.wholeLane("full", synth.Maker.Full)
	full.changeAll(slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !s.changeable(f) || s.advice[f].OneWay }))
	s.add(full, nil)
	if !quick {
		for _, f := range fields {
			s.add(s.editLane(f), f)
		}
	}
}

// editLane sets one field, changes it, removes it and adds it again, whether or not that replaces the object.
func (s *subject) editLane(f *model.Field) *lane {
	l, m := s.newLane(f)
	with, ok := m.With(l.setApart(m, s.least(m)), f)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", f.Path())
		return l
	}
	add := func(check string, config synth.Config) {
		if config = s.advised(m, config, f); len(l.steps) == 0 || !reflect.DeepEqual(config, l.last().config) {
			l.steps = append(l.steps, &step{check: check, config: config})
		}
	}
	without, removable := m.Without(with, f)
	removable = removable && !s.asksFor(s.advised(m, without, f), f)
	changed, changes := m.Changed(with, f)
	oneWay := s.advice[f].OneWay
	switch blank, valid := blankBlock(m, with, f); {
	case oneWay && removable:
		add("create", without)
		add("addition", with)
	case valid && !oneWay:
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
	return l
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
		if config, removed = m.Without(config, f); !removed {
			return nil, false
		}
	}
	return config, len(mapping.First(synth.Get(config, block))) == 0
}

// add makes a case of a lane.
func (s *comparedSubject) add(l *lane, f *model.Field) {
	if len(l.steps) == 0 {
		return
	}
	c := &against.Case{Resource: s.Resource, Field: f}
	for _, st := range l.steps {
		hcl := st.hcl
		if st.config != nil {
			hcl = synth.HCL(s.Resource, l.label, st.config)
		}
		// Each case has a server to itself, so all can use one label, and equal differences read alike.
		hcl = strings.ReplaceAll(hcl, l.label, labelPrefix)
		c.Steps = append(c.Steps, against.Step{Check: strings.Replace(st.check, "drift", "change back", 1), HCL: hcl})
	}
	if table := s.Resource.Table; f == nil && len(table.ImportFormats) > 0 && !table.ExcludeRead {
		c.ImportID = func(attrs mapping.Object) string { return importID(s.Resource, attrs) }
	}
	if f != nil && len(c.Steps) > 1 {
		s.touched[f] = true
	}
	s.cases = append(s.cases, c)
}
