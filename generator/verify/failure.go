package verify

import (
	"cmp"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// fail reports a failure and ends the test case.
func (b *batch) fail(tc *testCase, f *model.Field, message, plan string) {
	tc.failed = true
	b.report(tc, f, message, plan)
}

// report adds a failure, and lets the test case go on. The field may be nil. Without a plan, the failure
// shows the configuration.
func (b *batch) report(tc *testCase, f *model.Field, message, plan string) {
	if b.real != nil {
		message = b.real.gateway.RealAddresses(message)
	}
	failure := &Failure{
		Pos:     cmp.Or(tc.current.pos, tc.pos),
		Check:   tc.current.check,
		Message: message,
		Plan:    cmp.Or(plan, tc.current.hcl),
	}
	name := tc.Resource.Type
	if f != nil {
		failure.Field, failure.Pos = f.Path(), f.Pos
		name += "." + f.Path()
	}
	oneLine := strings.Join(strings.Fields(message), " ")
	b.progress("%s: %s failed for %s: %.160s", b.name, failure.Check, name, oneLine)
	b.mu.Lock()
	defer b.mu.Unlock()
	tc.Failures = append(tc.Failures, failure)
}

// failFields reports a failure at each field, or at the test case's own if there are none.
func (b *batch) failFields(tc *testCase, fields []*model.Field, message, plan string) {
	for _, f := range fields {
		b.fail(tc, f, message, plan)
	}
	if len(fields) == 0 {
		b.fail(tc, tc.field, message, plan)
	}
}

// failPlan fails a test case for what is planned at an address, at each field that causes it.
func (b *batch) failPlan(tc *testCase, saved *savedPlan, address, complaint string) {
	change := saved.change(address)
	var fields []*model.Field
	// An example has objects of other types too, whose fields are not the suite's.
	if strings.HasPrefix(address, tc.Resource.Type+".") {
		fields = saved.changedFields(tc.Resource, address)
	}
	switch {
	case change.Actions.Replace():
		complaint += ": the field forces replacement"
		if causes := forcingReplacement(tc.Resource, change); len(causes) > 0 && fields != nil {
			fields = narrowCauses(causes, fields)
		}
	case change.Actions.Create():
		complaint += ": a refresh does not find the object"
		fields = nil
	default:
		complaint += ": the field changes"
	}
	b.failFields(tc, fields, complaint, saved.text(address))
}

// narrowCauses replaces each block that forces replacement with the changed fields inside it that do,
// if there are any.
func narrowCauses(causes, changed []*model.Field) (fields []*model.Field) {
	for _, cause := range causes {
		inside := filter(changed, func(f *model.Field) bool { return synth.Within(f, cause) && f.Replaces() })
		if len(inside) == 0 {
			inside = []*model.Field{cause}
		}
		fields = append(fields, inside...)
	}
	return fields
}

// forcingReplacement lists the outermost fields that a plan gives as its reasons for a replacement.
func forcingReplacement(r *model.Resource, change *tfjson.Change) []*model.Field {
	var fields []*model.Field
	for _, path := range change.ReplacePaths {
		if f := fieldAtSteps(r, mapping.Items(path)); f != nil {
			fields = append(fields, f)
		}
	}
	return filter(fields, func(f *model.Field) bool { return !withinAny(f.Parent, fields) })
}

// fieldAtSteps follows a path in a plan to its field. Indexes and a map's keys name no field, and are passed over.
func fieldAtSteps(r *model.Resource, steps []any) *model.Field {
	var found *model.Field
	fields := r.Fields
	for _, step := range steps {
		name, _ := step.(string)
		if f := model.Named(fields, name); f != nil {
			found, fields = f, f.Children
		}
	}
	return found
}
