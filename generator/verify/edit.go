package verify

import (
	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/internal/advice"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// Edit has the smallest configurations of one object that differ in one field, with verify's values.
type Edit struct {
	Resource *model.Resource
	Field    *model.Field
	// With sets the field. Without leaves it out, and Changed gives it another value. Those two may be nil.
	With, Without, Changed synth.Config
}

// Edits returns an edit of each field that verify can try, but for those in the resource's address.
// Each is of an object of its own.
func Edits(project *api.Project, blueprint *cloud.Blueprint, r *model.Resource) (edits []*Edit, err error) {
	s := newSuite(r)
	if s.advice, err = advice.Load(project, r, false); err != nil {
		return nil, err
	}
	if description := blueprint.Contract(r); description != nil {
		s.described = description.Review(r)
	}
	for f := range model.Walk(r.Fields) {
		if !s.canVary(f) {
			continue
		}
		if edit := s.edit(f); edit != nil {
			edits = append(edits, edit)
		}
	}
	return edits, nil
}

// edit returns nil if no valid configuration sets the field.
func (s *suite) edit(f *model.Field) *Edit {
	tc, m := s.newCase(f)
	with, ok := m.With(tc.isolate(m, s.guide().Minimal(m)), f)
	if !ok {
		return nil
	}
	edit := &Edit{Resource: s.Resource, Field: f, With: s.guide().Apply(m, with, f)}
	if without, ok := m.Without(with, f); ok {
		without = s.guide().Apply(m, without, f)
		if !s.guide().Requires(without, f) {
			edit.Without = without
		}
	}
	if changed, ok := m.Changed(with, f); ok && !s.advice[f].Fixed {
		edit.Changed = s.guide().Apply(m, changed, f)
	}
	return edit
}
