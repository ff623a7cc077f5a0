package sdk

import (
	"context"
	"errors"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/terraform"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Server is the SDK's server, with exact plans and state for the generated resources.
type Server struct {
	*schema.GRPCProviderServer
	Provider    *schema.Provider
	resources   map[string]*resource
	dataSources map[string]*resource
}

// ReadResource refreshes a resource.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil || isNull(req.CurrentState) {
		return s.GRPCProviderServer.ReadResource(ctx, req)
	}
	ctx = s.withModule(ctx, req.ProviderMeta)
	out := s.call(ctx, r, r.schema.ReadWithoutTimeout, inputs{state: req.CurrentState, private: req.Private})
	return &tfprotov5.ReadResourceResponse{NewState: out.state, Private: out.private, NewIdentity: out.identity, Diagnostics: out.diags}, nil
}

// ApplyResourceChange creates, updates or deletes a resource.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	}
	ctx = s.withModule(ctx, req.ProviderMeta)
	var out outcome
	switch in := (inputs{req.PriorState, req.PlannedState, req.Config, req.PlannedPrivate}); {
	case isNull(req.PlannedState):
		out = s.call(ctx, r, r.schema.DeleteWithoutTimeout, in)
	case isNull(req.PriorState):
		out = s.call(ctx, r, r.schema.CreateWithoutTimeout, in)
	case r.schema.UpdateWithoutTimeout != nil:
		out = s.call(ctx, r, r.schema.UpdateWithoutTimeout, in)
	default: // nothing but state can change
		memo := readMemo(req.PlannedPrivate)
		memo.Commit()
		out = outcome{state: req.PlannedState, private: writeMemo(memo), identity: req.PlannedIdentity}
	}
	return &tfprotov5.ApplyResourceChangeResponse{
		NewState: out.state, Private: out.private, NewIdentity: out.identity, Diagnostics: out.diags, UnsafeToUseLegacyTypeSystem: true,
	}, nil
}

// ReadDataSource reads a data source.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	r := s.dataSources[req.TypeName]
	if r == nil {
		return s.GRPCProviderServer.ReadDataSource(ctx, req)
	}
	ctx = s.withModule(ctx, req.ProviderMeta)
	out := s.call(ctx, r, r.schema.ReadWithoutTimeout, inputs{config: req.Config})
	return &tfprotov5.ReadDataSourceResponse{State: out.state, Diagnostics: out.diags}, nil
}

// ImportResourceState imports a resource.
func (s *Server) ImportResourceState(ctx context.Context, req *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	ctx, x := begin(ctx, nil)
	r := s.resources[req.TypeName]
	if r != nil && r.identity != nil && req.Identity != nil && req.ID == "" {
		var err error
		if x.identity, err = r.decodeIdentity(req.Identity); err != nil {
			return &tfprotov5.ImportResourceStateResponse{Diagnostics: failure(err)}, nil
		}
		req.Identity = nil
	}
	resp, err := s.GRPCProviderServer.ImportResourceState(ctx, req)
	if r != nil && err == nil && len(resp.ImportedResources) == 1 {
		imported, out := resp.ImportedResources[0], r.outcomeOf(x)
		imported.State, imported.Private, imported.Identity = out.state, out.private, out.identity
		resp.Diagnostics = append(resp.Diagnostics, out.diags...)
	}
	return resp, err
}

// inputs are what Terraform gives for one object. Any may be nil.
type inputs struct {
	state, plan, config *tfprotov5.DynamicValue
	private             []byte
}

// outcome is what Terraform gets back.
type outcome struct {
	state    *tfprotov5.DynamicValue
	private  []byte
	identity *tfprotov5.ResourceIdentityData
	diags    []*tfprotov5.Diagnostic
}

var severities = map[diag.Severity]tfprotov5.DiagnosticSeverity{
	diag.Error: tfprotov5.DiagnosticSeverityError, diag.Warning: tfprotov5.DiagnosticSeverityWarning,
}

// call runs one of a schema's functions, which read only raw values. The SDK's own dispatch would
// spend most of its time on flattened keys, for a state that could not be kept.
func (s *Server) call(ctx context.Context, r *resource, function func(context.Context, *schema.ResourceData, any) diag.Diagnostics, in inputs) outcome {
	var err error
	raw := func(value *tfprotov5.DynamicValue) cty.Value {
		if value == nil {
			return cty.NullVal(r.stateType())
		}
		v, failed := msgpack.Unmarshal(value.MsgPack, r.stateType())
		err = errors.Join(err, failed)
		return v
	}
	given := &terraform.InstanceState{RawState: raw(in.state), RawPlan: raw(in.plan), RawConfig: raw(in.config)}
	if err != nil {
		return outcome{state: in.state, private: in.private, diags: failure(err)}
	}
	ctx, x := begin(ctx, in.private)
	diags := function(ctx, r.schema.Data(given), s.Provider.Meta())
	out := r.outcomeOf(x)
	if out.state == nil {
		// A hook has left a value of the wrong shape. The object must stay in state all the same.
		kept := plainObject(given.RawState)
		if kept == nil {
			kept = mapping.Object{}
			mapping.Merge(kept, mapping.AsObject(mapping.Known(plain(given.RawPlan))))
		}
		for name, t := range r.stateType().AttributeTypes() {
			if _, err := typed(x.state[name], t); err == nil {
				kept[name] = x.state[name]
			}
		}
		out.state, _ = r.encode(kept) // each value fits the schema
	}
	for _, d := range diags {
		out.diags = append(out.diags, &tfprotov5.Diagnostic{Severity: severities[d.Severity], Summary: d.Summary, Detail: d.Detail})
	}
	return out
}

// outcomeOf encodes what a function has left. The state is nil if that does not fit the schema.
func (r *resource) outcomeOf(x *exchange) (out outcome) {
	if x.state == nil {
		out.state, _ = encode(nil, r.stateType()) // null fits any type
		return out
	}
	storable(r.table.Mapping.Fields, x.state)
	dropHollow(r.table.Mapping.Fields, x.state)
	state, errState := r.encode(x.state)
	identity, errIdentity := r.identityOf(x.state)
	return outcome{state, writeMemo(x.memo), identity, failure(errors.Join(errState, errIdentity))}
}

// failure gives the diagnostics for an error, or none.
func failure(err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}}
}
