package sdk

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Identity names the attributes that tell one object from all others. Server declares it itself,
// because the SDK refuses an identity that is not known yet, as after an interrupted create.
type Identity struct {
	Version int64
	// Required and Optional say what an import by identity must give.
	Required, Optional []string
	Upgrades           []Upgrade
}

var identityTypes = map[mapping.Kind]struct {
	state    cty.Type
	protocol tftypes.Type
}{
	mapping.String: {cty.String, tftypes.String}, mapping.Bool: {cty.Bool, tftypes.Bool},
	mapping.Int: {cty.Number, tftypes.Number}, mapping.Float: {cty.Number, tftypes.Number},
}

// identityKind gives the kind of an identity's attribute, which need not be one of the resource's.
func (r *resource) identityKind(name string) mapping.Kind {
	if f := r.fields().Named(name); f != nil && f.Kind < mapping.Map {
		return f.Kind
	}
	return mapping.String
}

func (r *resource) identityType() cty.Type {
	types := map[string]cty.Type{}
	for _, name := range slices.Concat(r.identity.Required, r.identity.Optional) {
		types[name] = identityTypes[r.identityKind(name)].state
	}
	return cty.Object(types)
}

// identityOf picks the identity out of some attributes. It gives nil if there is none.
func (r *resource) identityOf(attrs mapping.Object) (*tfprotov5.ResourceIdentityData, error) {
	if r.identity == nil || attrs == nil {
		return nil, nil
	}
	value, err := encode(attrs, r.identityType())
	if err != nil {
		return nil, fmt.Errorf("the identity of %s: %w", r.typeName(), err)
	}
	return &tfprotov5.ResourceIdentityData{IdentityData: value}, nil
}

// GetResourceIdentitySchemas adds the generated resources' identities.
func (s *Server) GetResourceIdentitySchemas(
	ctx context.Context, req *tfprotov5.GetResourceIdentitySchemasRequest,
) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	resp, err := s.Inner.GetResourceIdentitySchemas(ctx, req)
	if err != nil || hasError(resp.Diagnostics) {
		return resp, err
	}
	if resp.IdentitySchemas == nil {
		resp.IdentitySchemas = map[string]*tfprotov5.ResourceIdentitySchema{}
	}
	for name, r := range s.resources {
		if r.identity != nil {
			resp.IdentitySchemas[name] = r.identitySchema()
		}
	}
	return resp, nil
}

func (r *resource) identitySchema() *tfprotov5.ResourceIdentitySchema {
	declared := &tfprotov5.ResourceIdentitySchema{Version: r.identity.Version}
	for _, name := range slices.Concat(r.identity.Required, r.identity.Optional) {
		required := slices.Contains(r.identity.Required, name)
		declared.IdentityAttributes = append(declared.IdentityAttributes, &tfprotov5.ResourceIdentitySchemaAttribute{
			Name:              name,
			Type:              identityTypes[r.identityKind(name)].protocol,
			RequiredForImport: required,
			OptionalForImport: !required,
		})
	}
	return declared
}

// importIdentity adopts the object that an identity names. An import hook gets the id that the
// identity spells, so that it can work out the attributes that the identity lacks.
func importIdentity(ctx context.Context, run *lifecycle.Run, identity mapping.Object) error {
	res := run.Resource
	run.Attrs = identity
	if hook := res.Hooks.CustomImport; hook != nil {
		run.Scope().FillParameters()
		format := res.Mapping.ID
		missing := func(name string) bool { return run.Scope().Placeholder(name) == "" }
		if slices.ContainsFunc(mapping.Placeholders(format), missing) {
			format = res.ImportFormats[0]
		}
		run.Attrs["id"] = run.Scope().Render(format)
		if err := hook(ctx, run); err != nil {
			return err
		}
	}
	return run.Adopt(ctx)
}
