package sdk

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// Inner is the server that a Server wraps, such as the one that schema.NewGRPCProviderServer returns.
type Inner interface {
	tfprotov5.ProviderServer
	tfprotov5.ListResourceServer
	tfprotov5.ActionServer
}

// Server serves the generated resources and data sources, and hands every other call to Inner.
type Server struct {
	Inner
	// Provider declares the schemas. Hand-written resources and data sources may be added to its maps.
	Provider *schema.Provider

	// configured returns the client and settings, or nil until Terraform has configured the provider.
	configured  func() *lifecycle.Provider
	resources   map[string]*resource
	dataSources map[string]*resource
	// validator is the SDK's server for the generated schemas alone. It checks configurations
	// against them, and opens state in the format of Terraform 0.11.
	validator *schema.GRPCProviderServer
}

// ReadResource refreshes a resource.
func (s *Server) ReadResource(
	ctx context.Context, req *tfprotov5.ReadResourceRequest,
) (*tfprotov5.ReadResourceResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.ReadResource(ctx, req)
	}
	out := outcome{state: req.CurrentState, private: req.Private, identity: req.CurrentIdentity}
	if a, err := s.newAction(r, inputs{state: req.CurrentState, private: req.Private}); err != nil {
		out.diags = failure(err)
	} else if a.run.Prior != nil {
		out = a.read(s.withModule(ctx, req.ProviderMeta))
	}
	return &tfprotov5.ReadResourceResponse{
		NewState: out.state, Private: out.private, NewIdentity: out.identity, Diagnostics: out.diags,
	}, nil
}

// ApplyResourceChange creates, updates or deletes a resource.
func (s *Server) ApplyResourceChange(
	ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest,
) (*tfprotov5.ApplyResourceChangeResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.ApplyResourceChange(ctx, req)
	}
	out := s.apply(s.withModule(ctx, req.ProviderMeta), r, req)
	return &tfprotov5.ApplyResourceChangeResponse{
		NewState: out.state, Private: out.private, NewIdentity: out.identity, Diagnostics: out.diags,
		// Without the flag, Terraform would fail an apply in which the server has changed an output
		// that the plan showed as unchanged, such as a fingerprint.
		UnsafeToUseLegacyTypeSystem: true,
	}, nil
}

func (s *Server) apply(ctx context.Context, r *resource, req *tfprotov5.ApplyResourceChangeRequest) outcome {
	in := inputs{state: req.PriorState, plan: req.PlannedState, config: req.Config, private: req.PlannedPrivate}
	a, err := s.newAction(r, in)
	switch {
	case err != nil:
		return outcome{state: req.PriorState, private: req.PlannedPrivate, diags: failure(err)}
	case isNull(req.PlannedState):
		return a.delete(ctx)
	case isNull(req.PriorState):
		return a.create(ctx)
	case r.updatable():
		return a.update(ctx)
	}
	// The resource has no update request, so the change is to state alone.
	a.run.Private.Commit()
	return outcome{state: req.PlannedState, private: a.newPrivate(), identity: req.PlannedIdentity}
}

// ReadDataSource reads a data source.
func (s *Server) ReadDataSource(
	ctx context.Context, req *tfprotov5.ReadDataSourceRequest,
) (*tfprotov5.ReadDataSourceResponse, error) {
	r := s.dataSources[req.TypeName]
	if r == nil {
		return s.Inner.ReadDataSource(ctx, req)
	}
	a, err := s.newAction(r, inputs{config: req.Config})
	if err != nil {
		return &tfprotov5.ReadDataSourceResponse{Diagnostics: failure(err)}, nil
	}
	out := a.lookUp(s.withModule(ctx, req.ProviderMeta))
	return &tfprotov5.ReadDataSourceResponse{State: out.state, Diagnostics: out.diags}, nil
}

// ImportResourceState imports a resource by its id or its identity.
func (s *Server) ImportResourceState(
	ctx context.Context, req *tfprotov5.ImportResourceStateRequest,
) (*tfprotov5.ImportResourceStateResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.ImportResourceState(ctx, req)
	}
	out := s.importObject(ctx, r, req)
	resp := &tfprotov5.ImportResourceStateResponse{Diagnostics: out.diags}
	if !hasError(out.diags) {
		resp.ImportedResources = []*tfprotov5.ImportedResource{
			{TypeName: req.TypeName, State: out.state, Private: out.private, Identity: out.identity},
		}
	}
	return resp, nil
}

func (s *Server) importObject(ctx context.Context, r *resource, req *tfprotov5.ImportResourceStateRequest) outcome {
	a, err := s.newAction(r, inputs{})
	switch {
	case err != nil:
		return outcome{diags: failure(err)}
	case !r.importable():
		return outcome{diags: failure(fmt.Errorf("resource %s doesn't support import", req.TypeName))}
	case req.ID != "" || req.Identity == nil:
		return a.importObject(ctx, func(ctx context.Context) error { return a.run.Import(ctx, req.ID) })
	case r.identity == nil:
		return outcome{diags: failure(fmt.Errorf("resource %s has no identity, so import it by id", req.TypeName))}
	}
	identity, err := decode(req.Identity.IdentityData, r.identityType())
	if err != nil {
		return outcome{diags: failure(err)}
	}
	return a.importObject(ctx, func(ctx context.Context) error { return importIdentity(ctx, a.run, identity) })
}

// inputs are what Terraform gives for one object. Any of them may be nil.
type inputs struct {
	state, plan, config *tfprotov5.DynamicValue
	private             []byte
}

// newAction decodes the inputs into a run of the lifecycle.
func (s *Server) newAction(r *resource, in inputs) (*action, error) {
	provider := s.configured()
	if provider == nil {
		return nil, errors.New("the provider is not configured")
	}
	prior, errPrior := r.decode(in.state)
	planned, errPlanned := r.decode(in.plan)
	config, errConfig := r.decode(in.config)
	if err := errors.Join(errPrior, errPlanned, errConfig); err != nil {
		return nil, err
	}
	stored := readPrivate(in.private)
	restoreUndecided(planned, stored.Undecided)
	run := &lifecycle.Run{
		Provider: provider, Resource: r.table, Prior: prior, Attrs: planned, Config: config, Private: &stored.Object,
	}
	return &action{resource: r, in: in, run: run}, nil
}
