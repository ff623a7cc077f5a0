package sdk

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file serves plan -generate-config-out. Terraform 1.14 and later ask the provider for the
// configuration. OpenTofu and older versions copy it from state, which can break the schema's rules;
// see surplus. Validation therefore lets surplus values pass, and the plan, which has state to compare
// with, refuses those that do more than repeat it.

// GenerateResourceConfig gives the configuration that describes an object which was imported or listed.
func (s *Server) GenerateResourceConfig(
	ctx context.Context, req *tfprotov5.GenerateResourceConfigRequest,
) (*tfprotov5.GenerateResourceConfigResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.GenerateResourceConfig(ctx, req)
	}
	if isNull(req.State) {
		return s.validator.GenerateResourceConfig(ctx, req)
	}
	resp := &tfprotov5.GenerateResourceConfigResponse{}
	config, err := r.decode(req.State)
	if err == nil {
		if r.schema.SchemaMap()["id"] == nil {
			config["id"] = nil
		}
		config[schema.TimeoutsConfigKey] = nil
		keepWritable(r.fields(), r.schema.SchemaMap(), config)
		r.dropSurplus(config, everySurplus)
		resp.Config, err = r.encode(config)
	}
	resp.Diagnostics = failure(err)
	return resp, nil
}

// keepWritable takes out of a block of state the values that nobody would write.
func keepWritable(fields mapping.Fields, attrs map[string]*schema.Schema, block mapping.Object) {
	for _, f := range fields {
		attr := attrs[f.Name]
		if inner, nested := attr.Elem.(*schema.Resource); nested {
			for _, item := range blocksOf(f, block) {
				keepWritable(f.Fields, inner.SchemaMap(), item)
			}
		}
		if !worthWriting(f, attr, block[f.Name]) {
			block[f.Name] = unset(attr)
		}
	}
}

func worthWriting(f *mapping.Field, attr *schema.Schema, v any) bool {
	switch {
	case attr.Required:
		return true
	case !attr.Optional:
		return false // it is an output
	case f.Unset(v) && f.Default == nil && !f.Nullable:
		return false
	case canOmit(f, v):
		// Writing the server's own choice must not bring a warning or an error.
		return attr.Deprecated == "" && isValid(attr, v)
	}
	return true
}

// ValidateResourceTypeConfig validates a configuration, but lets its surplus values pass.
func (s *Server) ValidateResourceTypeConfig(
	ctx context.Context, req *tfprotov5.ValidateResourceTypeConfigRequest,
) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.ValidateResourceTypeConfig(ctx, req)
	}
	strict, err := s.validator.ValidateResourceTypeConfig(ctx, req)
	if err != nil || !hasError(strict.Diagnostics) {
		return strict, err
	}
	config, err := r.decode(req.Config)
	if err != nil {
		return nil, err
	}
	if !r.dropSurplus(config, everySurplus) {
		return strict, nil
	}
	withoutSurplus := *req
	if withoutSurplus.Config, err = r.encode(config); err != nil {
		return nil, err
	}
	lenient, err := s.validator.ValidateResourceTypeConfig(ctx, &withoutSurplus)
	if err != nil || hasError(lenient.Diagnostics) {
		return strict, err // validation fails either way, so the user sees every mistake at once
	}
	return lenient, nil
}

// checkSurplus gives the errors that validation has put off, unless the surplus values only repeat state.
func (s *Server) checkSurplus(
	ctx context.Context, r *resource, prior mapping.Object, written *tfprotov5.DynamicValue,
) []*tfprotov5.Diagnostic {
	config, err := r.decode(written) // a copy of its own, since dropSurplus edits it
	if err != nil {
		return failure(err)
	}
	scope := r.table.Mapping.Scope(nil, config)
	isNew := func(path string) bool {
		before, after := mapping.Dig(prior, path), mapping.Dig(config, path)
		return prior == nil || !scope.Same(fieldAt(r.fields(), path), before, after)
	}
	anyNew := false
	r.dropSurplus(config, func(found surplus) bool {
		repeatsState := !isNew(found.path) && !slices.ContainsFunc(found.rivals, isNew)
		anyNew = anyNew || !repeatsState
		return repeatsState
	})
	if !anyNew {
		return nil
	}
	encoded, err := r.encode(config)
	if err != nil {
		return failure(err)
	}
	resp, err := s.validator.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{
		TypeName: r.typeName(), Config: encoded,
		ClientCapabilities: &tfprotov5.ValidateResourceTypeConfigClientCapabilities{WriteOnlyAttributesAllowed: true},
	})
	if err != nil {
		return failure(err)
	}
	// Validation has shown the warnings already.
	return slices.DeleteFunc(resp.Diagnostics, func(d *tfprotov5.Diagnostic) bool { return !isError(d) })
}
