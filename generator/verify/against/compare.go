package against

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// differ records a difference. With no field, one that shows after the create is put down to the case's.
func (t *trial) differ(kind string, f *model.Field, subject, detail string) {
	t.diverged = true
	if !t.isSubject() {
		return
	}
	if f == nil && t.edits {
		f = t.Field
	}
	if t.item.Name != t.Resource.Type || t.item.Data {
		subject = fmt.Sprintf("%s: %s", t.item.Type, subject)
	}
	t.Differences = append(t.Differences, &Difference{
		Kind: kind, Field: f, Check: t.check, Subject: subject, Detail: t.withoutPort(detail), HCL: t.step.HCL,
	})
}

// withoutPort takes the front's address out of a message, which leaves the real one.
func (t *trial) withoutPort(text string) string {
	return strings.ReplaceAll(text, "http://"+t.worker.front.host+"/", "")
}

// blamed returns the field that an error names, or nil.
func (t *trial) blamed(err error) *model.Field {
	if reported, ok := errors.AsType[*plugin.Error](err); ok {
		return t.kind.fieldAt(strings.Split(reported.Attribute, "."))
	}
	return nil
}

func (t *trial) compareErrors() {
	ours, theirs := t.ours.err, t.theirs.err
	failure := cmp.Or(ours, theirs)
	if failure == nil {
		return
	}
	message := t.withoutPort(strings.Join(strings.Fields(failure.Error()), " "))
	switch {
	case !t.isSubject():
		t.leaveOut(t.item.address + " fails: " + message)
	case ours == nil:
		t.differ(InError, t.blamed(failure), "only theirs fails", message)
	case theirs == nil:
		t.differ(InError, t.blamed(failure), "only ours fails", message)
	default:
		t.leaveOut("both fail: " + message)
	}
}

// comparePlans reports whether the two plans agree.
func (t *trial) comparePlans(subject string) bool {
	ours, theirs := t.ours.plan, t.theirs.plan
	if ours.Action == theirs.Action || t.sparesObject(ours, theirs) {
		return true
	}
	for _, f := range t.causes(ours, theirs) {
		t.differ(InPlan, f, subject, fmt.Sprintf("ours plans %s, theirs %s", ours.Action, theirs.Action))
	}
	return false
}

// compareHanded has each provider plan from the other's state. It must plan what it has just planned
// from its own.
func (t *trial) compareHanded(ctx context.Context, what string) {
	for _, s := range t.sides() {
		if s.handed[t.item.address] == nil {
			continue
		}
		reader := t.other(s)
		var plan *plugin.Plan
		var err error
		t.record(s, func() { plan, err = s.planHanded(ctx, reader.provider, t.item) })
		t.count()
		if err != nil {
			t.differ(InError, t.blamed(err), handedTo(s)+" cannot be planned", err.Error())
			continue
		}
		// To do what the state's owner would is no surprise to the user who switches.
		if plan.Action == reader.plan.Action || plan.Action == s.plan.Action {
			continue
		}
		for _, f := range t.causes(plan, reader.plan) {
			t.differ(InPlan, f, handedTo(s)+" with "+what, fmt.Sprintf("it plans %s, and from its own state %s", plan.Action, reader.plan.Action))
		}
	}
}

// causes lists the fields that explain why two plans have different actions: those that force the
// replacement, or else those that the update changes. It gives one nil if there are none.
func (t *trial) causes(plans ...*plugin.Plan) (fields []*model.Field) {
	var paths [][]string
	for _, plan := range plans {
		for _, path := range plan.Replacing {
			paths = append(paths, strings.Split(path, "."))
		}
	}
	for _, plan := range plans {
		if len(paths) > 0 || plan.Action == plugin.Nothing {
			continue
		}
		for _, m := range mismatches(nil, plain(plan.Before), plain(plan.After), t.sameAttribute) {
			if f := t.kind.fieldAt(m.path); f != nil && f.Settable() && !mapping.IsUnknown(m.theirs) {
				paths = append(paths, m.path)
			}
		}
	}
	for _, path := range paths {
		f := t.kind.fieldAt(path)
		// A block, or a field inside one, may be named for the field that was edited.
		if t.Field != nil && t.edits && f != nil && (synth.Within(t.Field, f) || synth.Within(f, t.Field)) {
			f = t.Field
		}
		if !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	if len(fields) == 0 {
		return []*model.Field{nil}
	}
	return fields
}

// compareStates compares the attributes that both providers have.
func (t *trial) compareStates(ours, theirs *plugin.Object) {
	if ours == nil || theirs == nil {
		if ours != theirs {
			t.differ(InState, nil, "state", fmt.Sprintf("ours has the object: %t, theirs has it: %t", ours != nil, theirs != nil))
		}
		return
	}
	ourState := t.steady(t.ours, plainShared(ours.Value, theirs.Value.Type()))
	theirState := t.steady(t.theirs, plainShared(theirs.Value, ours.Value.Type()))
	for _, m := range mismatches(nil, ourState, theirState, t.sameAttribute) {
		t.differ(InState, t.kind.fieldAt(m.path), "state of "+strings.Join(m.path, "."), m.detail())
	}
}
