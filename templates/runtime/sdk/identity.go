package sdk

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Identity names the attributes that tell one object from all others. Unlike the SDK, Server accepts
// an identity that is not known yet, as after an interrupted create.
type Identity struct {
	Version int64
	// Required and Optional say what an import by identity must give.
	Required, Optional []string
	Upgrades           []Upgrade
}

var identityTypes = map[mapping.Kind]struct {
	state    cty.Type
	declared schema.ValueType
}{
	mapping.String: {cty.String, schema.TypeString},
	mapping.Bool:   {cty.Bool, schema.TypeBool},
	mapping.Int:    {cty.Number, schema.TypeInt},
	mapping.Float:  {cty.Number, schema.TypeFloat},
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

func (r *resource) identitySchema() map[string]*schema.Schema {
	attrs := map[string]*schema.Schema{}
	for _, name := range slices.Concat(r.identity.Required, r.identity.Optional) {
		required := slices.Contains(r.identity.Required, name)
		attrs[name] = &schema.Schema{
			Type:              identityTypes[r.identityKind(name)].declared,
			RequiredForImport: required,
			OptionalForImport: !required,
		}
	}
	return attrs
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
