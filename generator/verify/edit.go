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
	s := &subject{Result: Result{Resource: r}, described: &contract.Review{}}
	if s.advice, err = loadAdvice(project, r, false); err != nil {
		return nil, err
	}
	if c := blueprint.Contract(r); c != nil {
		s.described = c.Review(r)
	}
	untried := func(at *model.Field) bool { return s.advice[at].Skip != "" || !synth.Ordinary(r, at) }
	for f := range model.Walk(r.Fields) {
		if outwards(f, untried) || synth.Addresses(r, f) {
			continue
		}
		l, m := s.newLane(f)
		with, ok := m.With(l.setApart(m, s.least(m)), f)
		if !ok {
			continue
		}
		e := &Edit{Resource: r, Field: f, With: s.advised(m, with, f)}
		if without, ok := m.Without(with, f); ok && !s.asksFor(s.advised(m, without, f), f) {
			e.Without = s.advised(m, without, f)
		}
		if changed, ok := m.Changed(with, f); ok && !s.advice[f].Fixed {
			e.Changed = s.advised(m, changed, f)
		}
		edits = append(edits, e)
	}
	return edits, nil
}
