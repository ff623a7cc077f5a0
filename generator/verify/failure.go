package verify

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// fail reports a failure and ends the test case.
func (b *batch) fail(tc *testCase, f *model.Field, message, plan string) {
	tc.failed = true
	b.report(tc, f, message, plan)
}

// report adds a failure. The field may be nil. Without a plan, the failure shows the configuration.
func (b *batch) report(tc *testCase, f *model.Field, message, plan string) {
	failure := &Failure{Pos: cmp.Or(tc.current.pos, tc.pos), Check: tc.current.check, Message: message, Plan: cmp.Or(plan, tc.current.hcl)}
	if f != nil {
		failure.Field, failure.Pos = f.Path(), f.Pos
	}
	b.progress("%s: %s failed for %s: %.160s", b.name, failure.Check, strings.TrimSuffix(tc.Resource.Type+"."+failure.Field, "."), strings.Join(strings.Fields(message), " "))
	b.mu.Lock()
	defer b.mu.Unlock()
	tc.Failures = append(tc.Failures, failure)
}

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
	if strings.HasPrefix(address, tc.Resource.Type+".") {
		fields = saved.changed(tc.Resource, address)
	}
	switch {
	case change.Actions.Replace():
		complaint += ": the field forces replacement"
		if causes := replacing(tc.Resource, change); len(causes) > 0 && fields != nil {
			fields = narrowed(causes, fields)
		}
	case change.Actions.Create():
		complaint, fields = complaint+": a refresh does not find the object", nil
	default:
		complaint += ": the field changes"
	}
	b.failFields(tc, fields, complaint, saved.text(address))
}

// narrowed puts in place of each block the changed fields inside it, if there are any.
func narrowed(causes, changed []*model.Field) (fields []*model.Field) {
	for _, cause := range causes {
		inside := slices.DeleteFunc(slices.Clone(changed), func(f *model.Field) bool { return !synth.Within(f, cause) || !f.Replaces() })
		if len(inside) == 0 {
			inside = []*model.Field{cause}
		}
		fields = append(fields, inside...)
	}
	return fields
}

func replacing(r *model.Resource, change *tfjson.Change) (fields []*model.Field) {
	for _, path := range change.ReplacePaths {
		var names []string
		for _, step := range mapping.Items(path) {
			// Indexes and a map's keys name no field.
			if name, ok := step.(string); ok && model.At(r.Fields, strings.Join(append(names, name), ".")) != nil {
				names = append(names, name)
			}
		}
		if f := model.At(r.Fields, strings.Join(names, ".")); f != nil {
			fields = append(fields, f)
		}
	}
	// A block that comes or goes stands for the fields in it.
	return slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool {
		return slices.ContainsFunc(fields, func(outer *model.Field) bool { return synth.Within(f.Parent, outer) })
	})
}

var (
	refusedPath = regexp.MustCompile(regexp.QuoteMeta(cloud.Refusal) + `([\w.]+): `)
	namedPath   = regexp.MustCompile(`(?:changing|reading|Invalid value for|has left) ([a-z0-9_.]+)(?:[:,]| as it was)`)
	itemIndex   = regexp.MustCompile(`\.\d+\b`)
)

// fieldIn returns the field that an error names, by its attribute or its JSON path, or else the test case's.
func (tc *testCase) fieldIn(message string) *model.Field {
	r := tc.Resource
	if match := refusedPath.FindStringSubmatch(message); match != nil {
		if f := model.AtJSON(r.Fields, strings.TrimPrefix(match[1], r.Table.RequestWrapper+".")); f != nil {
			return f
		}
	}
	// A block that is sent whole is named for a change anywhere in it.
	if match := namedPath.FindStringSubmatch(message); match != nil {
		if f := model.At(r.Fields, itemIndex.ReplaceAllString(match[1], "")); f != nil && !synth.Within(tc.field, f) {
			return f
		}
	}
	return tc.field
}

// savedPlan reads the workspace's saved plan when it is first asked for.
type savedPlan struct {
	load, show func()
	json       *tfjson.Plan
	shown      string
	err        error
}

func (b *batch) savedPlan(ctx context.Context) *savedPlan {
	p := &savedPlan{}
	p.load = func() {
		if p.json == nil && p.err == nil {
			p.json, p.err = b.tf.ShowJSON(ctx)
		}
	}
	p.show = func() {
		if p.shown == "" && p.err == nil {
			p.shown, p.err = b.tf.Run(ctx, "show", terraform.PlanFile)
		}
	}
	return p
}

func (p *savedPlan) text(address string) string {
	p.show()
	return terraform.Excerpt(p.shown, address)
}

// change is empty if the plan cannot be read.
func (p *savedPlan) change(address string) *tfjson.Change {
	p.load()
	return cmp.Or((&terraform.Plan{JSON: p.json}).Change(address), &tfjson.Change{})
}

// changed lists the outermost fields that a plan changes, leaving out outputs and what is not known yet.
func (p *savedPlan) changed(r *model.Resource, address string) (fields []*model.Field) {
	change := p.change(address)
	for _, d := range differences(r.Fields, mapping.AsObject(change.Before), mapping.AsObject(change.After)) {
		f := d.field
		unknown := selfOrParent(f, func(at *model.Field) bool { return synth.Get(mapping.AsObject(change.AfterUnknown), at) == true })
		repeated := slices.ContainsFunc(fields, func(outer *model.Field) bool { return synth.Within(f, outer) })
		if f.Settable() && !unknown && !repeated && (!mapping.IsEmpty(d.before) || !mapping.IsEmpty(d.after) || f.Nullable) {
			fields = append(fields, f)
		}
	}
	return fields
}
