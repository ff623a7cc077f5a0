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

// PlanResourceChange plans a generated resource with package plan, and any other with the SDK.
func (s *Server) PlanResourceChange(ctx context.Context, req *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil || isNull(req.ProposedNewState) {
		return s.GRPCProviderServer.PlanResourceChange(ctx, req)
	}
	var settings *mapping.Settings
	if provider, configured := s.Provider.Meta().(*lifecycle.Provider); configured {
		settings = provider.Settings
	}
	// As with every SDKv2 plan, an attribute may keep its prior value where the configuration
	// spells the same thing differently.
	resp := &tfprotov5.PlanResourceChangeResponse{UnsafeToUseLegacyTypeSystem: true, PlannedIdentity: req.PriorIdentity}
	if mistakes := s.checkSurplus(ctx, r, req); len(mistakes) > 0 {
		resp.Diagnostics = mistakes
		return resp, nil
	}
	resp.Diagnostics = append(failure(r.plan(settings, req, resp)), resp.Diagnostics...)
	return resp, nil
}

func (r *resource) plan(settings *mapping.Settings, req *tfprotov5.PlanResourceChangeRequest, resp *tfprotov5.PlanResourceChangeResponse) error {
	prior, err := r.decode(req.PriorState)
	if err != nil {
		return err
	}
	config, err := r.decode(req.Config)
	if err != nil {
		return err
	}
	for action := range mapping.AsObject(config[schema.TimeoutsConfigKey]) {
		if _, err := r.timeout(config, action); err != nil {
			return err
		}
	}
	memo := readMemo(req.PriorPrivate)
	if prior == nil {
		memo = mapping.Memo{}
	}
	change, err := r.table.Plan(settings, prior, config, &memo)
	if err != nil {
		return errors.New(rest.Redact(err.Error(), r.table.Mapping.Scope(settings, config).Secrets()))
	}
	for _, warning := range change.Warnings {
		resp.Diagnostics = append(resp.Diagnostics, &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: warning})
	}
	if !change.Changed && !memo.Failed && sameTimeouts(prior, config) {
		resp.PlannedState, resp.PlannedPrivate = req.PriorState, req.PriorPrivate
		return nil
	}

	planned := maps.Clone(change.Planned)
	planned[schema.TimeoutsConfigKey], planned["id"] = config[schema.TimeoutsConfigKey], prior["id"]
	if prior == nil || memo.Failed || r.idChanges(settings, prior, planned) {
		planned["id"] = mapping.Unknown
	}
	if memo.Failed {
		change.Replace = append(change.Replace, plan.Path{"id"})
	}
	for _, path := range change.Replace {
		resp.RequiresReplace = append(resp.RequiresReplace, attributePath(visible(path, prior, planned)))
	}
	memo.Writing = change.Writing
	resp.PlannedPrivate = writeMemo(memo)
	resp.PlannedState, err = r.encode(planned)
	return err
}

func sameTimeouts(prior, config mapping.Object) bool {
	have, want := mapping.AsObject(prior[schema.TimeoutsConfigKey]), mapping.AsObject(config[schema.TimeoutsConfigKey])
	for _, action := range []string{schema.TimeoutCreate, schema.TimeoutUpdate, schema.TimeoutDelete} {
		if have[action] != want[action] {
			return false
		}
	}
	return true
}

func (r *resource) idChanges(settings *mapping.Settings, prior, planned mapping.Object) bool {
	table := r.table.Mapping
	return table.Scope(settings, prior).Render(table.ID) != table.Scope(settings, planned).Render(table.ID)
}

// visible shortens a path until state and plan differ there. Terraform disregards a path at which
// they do not, and the change may lie in something that state leaves out.
func visible(path plan.Path, prior, planned any) plan.Path {
	for i, step := range path {
		prior, planned = child(prior, step), child(planned, step)
		if i > 0 && reflect.DeepEqual(prior, planned) {
			return path[:i]
		}
	}
	return path
}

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
