package sdk

import (
	"context"
	"errors"
	"maps"
	"reflect"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// PlanResourceChange plans a resource with package plan.
func (s *Server) PlanResourceChange(
	ctx context.Context, req *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.PlanResourceChange(ctx, req)
	}
	resp := &tfprotov5.PlanResourceChangeResponse{
		PlannedIdentity: req.PriorIdentity,
		// An SDKv2 schema cannot mark a block, or an attribute with a default, as computed. Without the
		// flag, Terraform would refuse each plan that gives one of those a value.
		UnsafeToUseLegacyTypeSystem: true,
	}
	if isNull(req.ProposedNewState) {
		resp.PlannedState, resp.PlannedPrivate = req.ProposedNewState, req.PriorPrivate
		return resp, nil
	}
	if err := s.plan(ctx, r, req, resp); err != nil {
		resp.Diagnostics = append(failure(err), resp.Diagnostics...)
	}
	return resp, nil
}

// plan fills in the response for a create, an update or a replacement.
func (s *Server) plan(
	ctx context.Context, r *resource,
	req *tfprotov5.PlanResourceChangeRequest, resp *tfprotov5.PlanResourceChangeResponse,
) error {
	prior, errPrior := r.decode(req.PriorState)
	config, errConfig := r.decode(req.Config)
	if err := errors.Join(errPrior, errConfig); err != nil {
		return err
	}
	if resp.Diagnostics = s.checkSurplus(ctx, r, prior, req.Config); len(resp.Diagnostics) > 0 {
		return nil
	}
	for name := range mapping.AsObject(config[schema.TimeoutsConfigKey]) {
		if _, err := r.timeout(config, name); err != nil {
			return err
		}
	}
	var settings *mapping.Settings
	if provider := s.configured(); provider != nil {
		settings = provider.Settings
	}
	var known mapping.PrivateState
	if prior != nil {
		known = readPrivate(req.PriorPrivate).Object
	}

	var change *lifecycle.Change
	err := recovering(func() (err error) {
		change, err = r.table.Plan(settings, prior, config, &known)
		return err
	})
	if err != nil {
		return errors.New(rest.Redact(err.Error(), r.table.Mapping.Scope(settings, config).Secrets()))
	}
	for _, text := range change.Warnings {
		resp.Diagnostics = append(resp.Diagnostics, warning(text))
	}
	if !change.Changed && !known.Failed && sameTimeouts(prior, config) {
		resp.PlannedState, resp.PlannedPrivate = req.PriorState, req.PriorPrivate
		return nil
	}

	planned := maps.Clone(change.Planned)
	planned[schema.TimeoutsConfigKey] = config[schema.TimeoutsConfigKey]
	planned["id"] = prior["id"]
	if prior == nil || known.Failed || r.idChanges(settings, prior, planned) {
		planned["id"] = mapping.Unknown
	}
	if known.Failed {
		change.Replace = append(change.Replace, plan.Path{"id"})
	}
	for _, path := range change.Replace {
		resp.RequiresReplace = append(resp.RequiresReplace, attributePath(visibleChange(path, prior, planned)))
	}
	known.Writing = change.Writing
	next := private{Object: known}
	if prior != nil && r.updatable() {
		next.Undecided = markUndecided(r.fields(), prior, config, planned, "")
	}
	prepareForState(r.fields(), planned)
	resp.PlannedPrivate = next.encode()
	resp.PlannedState, err = r.encode(planned)
	return err
}

func sameTimeouts(prior, config mapping.Object) bool {
	have := mapping.AsObject(prior[schema.TimeoutsConfigKey])
	want := mapping.AsObject(config[schema.TimeoutsConfigKey])
	for _, name := range []string{schema.TimeoutCreate, schema.TimeoutUpdate, schema.TimeoutDelete} {
		if have[name] != want[name] {
			return false
		}
	}
	return true
}

func (r *resource) idChanges(settings *mapping.Settings, prior, planned mapping.Object) bool {
	table := r.table.Mapping
	return table.Scope(settings, prior).Render(table.ID) != table.Scope(settings, planned).Render(table.ID)
}

// visibleChange shortens a path until state and plan differ there. Terraform disregards a path at which
// they do not, and the change may lie in something that state leaves out.
func visibleChange(path plan.Path, prior, planned any) plan.Path {
	for i, step := range path {
		prior, planned = child(prior, step), child(planned, step)
		if i > 0 && reflect.DeepEqual(prior, planned) {
			return path[:i]
		}
	}
	return path
}

// child returns the item or attribute that one step of a path names, or nil.
func child(v, step any) any {
	if i, isIndex := step.(int); isIndex {
		if items := mapping.Items(v); i >= 0 && i < len(items) {
			return items[i]
		}
		return nil
	}
	return mapping.AsObject(v)[step.(string)]
}

func attributePath(path plan.Path) *tftypes.AttributePath {
	out := tftypes.NewAttributePath()
	for _, step := range path {
		if i, isIndex := step.(int); isIndex {
			out = out.WithElementKeyInt(i)
		} else {
			out = out.WithAttributeName(step.(string))
		}
	}
	return out
}
