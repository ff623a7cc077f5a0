package sdk

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file serves plan -generate-config-out. Terraform 1.14 and later ask the provider for the
// configuration. OpenTofu and older versions copy it from state, surplus values and all, so validation
// leaves those values to the plan, which can see whether they only repeat state.

// GenerateResourceConfig gives the configuration that describes an object which was imported or listed.
func (s *Server) GenerateResourceConfig(ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest) (*tfprotov5.GenerateResourceConfigResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil || isNull(req.State) {
		return s.GRPCProviderServer.GenerateResourceConfig(ctx, req)
	}
	resp := &tfprotov5.GenerateResourceConfigResponse{}
	config, err := r.decode(req.State)
	if err == nil {
		if r.schema.SchemaMap()["id"] == nil {
			config["id"] = nil
		}
		config[schema.TimeoutsConfigKey] = nil
		keepWritable(r.table.Mapping.Fields, r.schema.SchemaMap(), config)
		r.dropSurplus(config, func(surplus) bool { return true })
		resp.Config, err = r.encode(config)
	}
	resp.Diagnostics = failure(err)
	return resp, nil
}

// keepWritable takes out of state what nobody would write: outputs, empty values, and the values that
// the server has chosen if they are deprecated or would not pass validation.
func keepWritable(fields mapping.Fields, attrs map[string]*schema.Schema, block mapping.Object) {
	for _, f := range fields {
		attr, v := attrs[f.Name], block[f.Name]
		if inner, nested := attr.Elem.(*schema.Resource); nested {
			for _, item := range mapping.Items(v) {
				keepWritable(f.Fields, inner.SchemaMap(), mapping.AsObject(item))
			}
		}
		output := !attr.Optional && !attr.Required
		empty := f.Unset(v) && f.Default == nil && !f.Nullable
		if output || !attr.Required && (empty || dispensable(f, v) && (attr.Deprecated != "" || !passes(attr, v))) {
			block[f.Name] = unset(attr)
		}
	}
}

// ValidateResourceTypeConfig validates a configuration, but for its surplus values.
func (s *Server) ValidateResourceTypeConfig(ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	resp, err := s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, req)
	r := s.resources[req.TypeName]
	if err != nil || r == nil || !slices.ContainsFunc(resp.Diagnostics, isError) {
		return resp, err
	}
	config, err := r.decode(req.Config)
	if err != nil {
		return nil, err
	}
	if !r.dropSurplus(config, func(surplus) bool { return true }) {
		return resp, nil
	}
	lenient := *req
	if lenient.Config, err = r.encode(config); err != nil {
		return nil, err
	}
	second, err := s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, &lenient)
	if err != nil || slices.ContainsFunc(second.Diagnostics, isError) {
		return resp, err // the user sees every mistake at once
	}
	return second, nil
}

// checkSurplus gives the errors that validation has put off, unless the surplus values only repeat state.
func (s *Server) checkSurplus(ctx context.Context, r *resource, req *tfprotov5.PlanResourceChangeRequest) []*tfprotov5.Diagnostic {
	config, err := r.decode(req.Config)
	if err != nil {
		return failure(err)
	}
	// Few configurations have a surplus value. The plan reports state that does not decode.
	state := sync.OnceValue(func() mapping.Object {
		prior, _ := r.decode(req.PriorState)
		return prior
	})
	scope := r.table.Mapping.Scope(nil, config)
	isNew := func(path string) bool {
		return state() == nil || !scope.Same(fieldAt(scope.Fields, path), mapping.Dig(state(), path), mapping.Dig(config, path))
	}
	remaining := false
	r.dropSurplus(config, func(found surplus) bool {
		repeats := !isNew(found.path) && !slices.ContainsFunc(found.rivals, isNew)
		remaining = remaining || !repeats
		return repeats
	})
	if !remaining {
		return nil
	}
	encoded, err := r.encode(config)
	if err != nil {
		return failure(err)
	}
	resp, err := s.GRPCProviderServer.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{
		TypeName: req.TypeName, Config: encoded,
		ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	if err != nil {
		return failure(err)
	}
	return slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool { return !isError(d) })
}

func isError(d *tfprotov5.Diagnostic) bool { return d.Severity == tfprotov5.DiagnosticSeverityError }
