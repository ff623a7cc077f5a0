package verify

import (
	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/fake/contract"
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
	s := &suite{Result: Result{Resource: r}, described: &contract.Review{}}
	if s.advice, err = loadAdvice(project, r, false); err != nil {
		return nil, err
	}
	if c := blueprint.Contract(r); c != nil {
		s.described = c.Review(r)
	}
	untried := func(at *model.Field) bool { return s.advice[at].Skip != "" || !synth.Ordinary(r, at) }
	for f := range model.Walk(r.Fields) {
		if selfOrParent(f, untried) || synth.Addresses(r, f) {
			continue
		}
		tc, m := s.newCase(f)
		with, ok := m.With(tc.isolate(m, s.minimalConfig(m)), f)
		if !ok {
			continue
		}
		e := &Edit{Resource: r, Field: f, With: s.withAdvice(m, with, f)}
		if without, ok := m.Without(with, f); ok && !s.adviceRequires(s.withAdvice(m, without, f), f) {
			e.Without = s.withAdvice(m, without, f)
		}
		if changed, ok := m.Changed(with, f); ok && !s.advice[f].Fixed {
			e.Changed = s.withAdvice(m, changed, f)
		}
		edits = append(edits, e)
	}
	return edits, nil
}
