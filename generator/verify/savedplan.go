package verify

import (
	"cmp"
	"context"

	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// savedPlan is the workspace's saved plan. Each form of it takes a run of Terraform to read and only a
// failure needs it, so it is read when it is first asked for.
type savedPlan struct {
	ctx context.Context
	tf  *terraform.Workspace

	json  *tfjson.Plan
	shown string
	// err is the first error in reading the plan. After one, the methods return empty results.
	err error
}

func (b *batch) savedPlan(ctx context.Context) *savedPlan { return &savedPlan{ctx: ctx, tf: b.tf} }

// text returns what a user would see of the plan for an address.
func (p *savedPlan) text(address string) string {
	if p.shown == "" && p.err == nil {
		p.shown, p.err = p.tf.Run(p.ctx, "show", terraform.PlanFile)
	}
	return terraform.Excerpt(p.shown, address)
}

// change returns what is planned for an address. It is never nil.
func (p *savedPlan) change(address string) *tfjson.Change {
	if p.json == nil && p.err == nil {
		p.json, p.err = p.tf.ShowJSON(p.ctx)
	}
	plan := terraform.Plan{JSON: p.json}
	return cmp.Or(plan.Change(address), &tfjson.Change{})
}

// changedFields lists the outermost fields that a plan changes, leaving out outputs and what is not known yet.
func (p *savedPlan) changedFields(r *model.Resource, address string) (fields []*model.Field) {
	change := p.change(address)
	isUnknown := func(f *model.Field) bool { return synth.Get(mapping.AsObject(change.AfterUnknown), f) == true }
	for _, d := range differences(r.Fields, mapping.AsObject(change.Before), mapping.AsObject(change.After)) {
		f := d.field
		if !f.Settable() || selfOrParent(f, isUnknown) || withinAny(f, fields) {
			continue
		}
		// Null and zero are the same value, except to a nullable field.
		bothEmpty := mapping.IsEmpty(d.before) && mapping.IsEmpty(d.after)
		if !bothEmpty || f.Nullable {
			fields = append(fields, f)
		}
	}
	return fields
}
