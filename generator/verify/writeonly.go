package verify

import (
	"context"

	"github.com/hashicorp/go-version"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// A secret field x may have a write-only twin, x_wo, whose value must reach the server and be kept nowhere.
// A change to x_wo_version says to send it again.

// firstWithWriteOnly is the first Terraform, and the first OpenTofu, that has write-only attributes.
var firstWithWriteOnly = version.Must(version.NewVersion("1.11"))

func (tc *testCase) isWriteOnly() bool { return tc.field != nil && tc.field.WriteOnly }

// writeOnlyCases has a test case for each write-only attribute. It leaves a note in place of each if
// Terraform is too old for them.
func (r *run) writeOnlyCases(ctx context.Context, s *suite) ([]*testCase, error) {
	fields := s.writeOnlyFields()
	if len(fields) == 0 || !s.runnable() || s.Resource.IAMOnly {
		return nil, nil
	}
	have, err := terraform.Version(ctx, r.binary)
	if err != nil {
		return nil, err
	}
	var cases []*testCase
	for _, f := range fields {
		if have.Core().LessThan(firstWithWriteOnly) {
			s.note("%s is not tried: write-only attributes need Terraform or OpenTofu %s or later, and this is %s",
				f.Path(), firstWithWriteOnly.Original(), have)
		} else if tc := s.writeOnlyCase(f); tc != nil {
			cases = append(cases, tc)
		}
	}
	return cases, nil
}

// writeOnlyFields chooses the write-only attributes to try. Advice to skip x holds for x_wo too.
func (s *suite) writeOnlyFields() (fields []*model.Field) {
	for f := range model.Walk(s.Resource.Fields) {
		if !f.WriteOnly || !f.Settable() {
			continue
		}
		if !s.skips(f) && !s.skips(s.Resource.OrdinaryTwin(f)) {
			fields = append(fields, f)
		}
	}
	return fields
}

// writeOnlyCase creates and imports an object with a write-only value, and then sends a new value with
// a new version.
func (s *suite) writeOnlyCase(f *model.Field) *testCase {
	tc, m := s.newCase(f)
	first, ok := tc.configWithField(m)
	if !ok {
		return nil
	}
	tc.create("create write-only", first)
	tc.last().sends = true
	tc.imports = s.Resource.Importable()
	s.changedFields[f] = true

	next, hasNewVersion := m.Changed(first, model.At(s.Resource.Fields, f.Path()+"_version"))
	next, hasNewValue := m.Changed(next, f)
	if !hasNewVersion || !hasNewValue {
		s.note("%s is not changed: it has only one valid value", f.Path())
		return tc
	}
	action := "replace"
	if inPlace(s.Resource, first, next) {
		action = "update"
	}
	change := tc.newStep("change write-only", next, action)
	change.sends = true
	tc.steps = append(tc.steps, change)
	return tc
}
