package sdk

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// listArguments returns the fields that say which collection to list.
func (r *resource) listArguments() (arguments mapping.Fields) {
	names := mapping.Placeholders(r.listing.Path)
	for _, f := range r.fields() {
		if slices.Contains(names, f.Name) {
			arguments = append(arguments, f)
		}
	}
	return arguments
}

// GetMetadata adds the list resources, which SDKv2 does not have.
func (s *Server) GetMetadata(
	ctx context.Context, req *tfprotov5.GetMetadataRequest,
) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.Inner.GetMetadata(ctx, req)
	if err != nil {
		return resp, err
	}
	for name, r := range s.resources {
		if r.listing != nil {
			resp.ListResources = append(resp.ListResources, tfprotov5.ListResourceMetadata{TypeName: name})
		}
	}
	return resp, nil
}

// GetProviderSchema adds the list resources' arguments.
func (s *Server) GetProviderSchema(
	ctx context.Context, req *tfprotov5.GetProviderSchemaRequest,
) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.Inner.GetProviderSchema(ctx, req)
	if err != nil {
		return resp, err
	}
	if resp.ListResourceSchemas == nil {
		resp.ListResourceSchemas = map[string]*tfprotov5.Schema{}
	}
	for name, r := range s.resources {
		if r.listing != nil {
			resp.ListResourceSchemas[name] = r.listSchema()
		}
	}
	return resp, nil
}

func (r *resource) listSchema() *tfprotov5.Schema {
	block := &tfprotov5.SchemaBlock{}
	for _, f := range r.listArguments() {
		required := f.Required && len(f.Settings) == 0
		block.Attributes = append(block.Attributes, &tfprotov5.SchemaAttribute{
			Name:        f.Name,
			Type:        tftypes.String,
			Required:    required,
			Optional:    !required,
			Description: r.schema.SchemaMap()[f.Name].Description,
		})
	}
	return &tfprotov5.Schema{Block: block}
}

// ValidateListResourceConfig accepts whatever fits the schema.
func (s *Server) ValidateListResourceConfig(
	ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest,
) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	if r := s.resources[req.TypeName]; r == nil || r.listing == nil {
		return s.Inner.ValidateListResourceConfig(ctx, req)
	}
	return &tfprotov5.ValidateListResourceConfigResponse{}, nil
}

// ListResource answers terraform query. It fetches no page beyond the limit.
func (s *Server) ListResource(
	ctx context.Context, req *tfprotov5.ListResourceRequest,
) (*tfprotov5.ListResourceServerStream, error) {
	r := s.resources[req.TypeName]
	if r == nil || r.listing == nil {
		return s.Inner.ListResource(ctx, req)
	}
	results := func(yield func(tfprotov5.ListResourceResult) bool) {
		ctx, cancel := context.WithTimeout(ctx, defaultTimeout)
		defer cancel()
		a, err := s.newAction(r, inputs{})
		if err == nil {
			err = recovering(func() error { return a.list(ctx, req, yield) })
		}
		if err != nil {
			err = fmt.Errorf("listing %s: %s", req.TypeName, rest.Shorten(err.Error()))
			yield(tfprotov5.ListResourceResult{Diagnostics: failure(err)})
		}
	}
	return &tfprotov5.ListResourceServerStream{Results: results}, nil
}

func (a *action) list(
	ctx context.Context, req *tfprotov5.ListResourceRequest, yield func(tfprotov5.ListResourceResult) bool,
) error {
	types := map[string]cty.Type{}
	for _, f := range a.listArguments() {
		types[f.Name] = cty.String
	}
	arguments, err := decode(req.Config, cty.Object(types))
	if err != nil {
		return err
	}
	a.run.Attrs = mapping.Object{}
	mapping.Merge(a.run.Attrs, arguments)

	var count int64
	for found, err := range a.run.List(ctx, a.listing) {
		if err != nil {
			return err
		}
		result, err := a.listResult(found, req.IncludeResource)
		if err != nil {
			return err
		}
		count++
		if !yield(result) || count == req.Limit {
			break
		}
	}
	return nil
}

func (r *resource) listResult(found *lifecycle.Run, withState bool) (result tfprotov5.ListResourceResult, err error) {
	result.DisplayName = r.displayName(found)
	result.Identity, err = r.identityOf(found.Attrs)
	if err == nil && withState {
		prepareForState(r.fields(), found.Attrs)
		result.Resource, err = r.encode(found.Attrs)
	}
	return result, err
}

func (r *resource) displayName(run *lifecycle.Run) string {
	shown := func(name string) string {
		if f := r.fields().Named(name); f == nil || f.Sensitive {
			return ""
		}
		return mapping.Text(run.Attrs[name])
	}
	return cmp.Or(shown("display_name"), shown("name"), run.ID())
}
