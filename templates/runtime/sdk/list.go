package sdk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// listArguments returns the fields that say which collection to list.
func (r *resource) listArguments() mapping.Fields {
	names := mapping.Placeholders(r.listing.Path)
	return slices.DeleteFunc(slices.Clone(r.table.Mapping.Fields), func(f *mapping.Field) bool { return !slices.Contains(names, f.Name) })
}

// GetMetadata adds the list resources, which SDKv2 does not have.
func (s *Server) GetMetadata(ctx context.Context, req *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	resp, err := s.GRPCProviderServer.GetMetadata(ctx, req)
	for name, r := range s.resources {
		if r.listing != nil && err == nil {
			resp.ListResources = append(resp.ListResources, tfprotov5.ListResourceMetadata{TypeName: name})
		}
	}
	return resp, err
}

// GetProviderSchema adds the list resources' arguments.
func (s *Server) GetProviderSchema(ctx context.Context, req *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	resp, err := s.GRPCProviderServer.GetProviderSchema(ctx, req)
	if err != nil {
		return resp, err
	}
	resp.ListResourceSchemas = map[string]*tfprotov5.Schema{}
	for name, r := range s.resources {
		if r.listing == nil {
			continue
		}
		block := &tfprotov5.SchemaBlock{}
		for _, f := range r.listArguments() {
			required := f.Required && len(f.Settings) == 0
			block.Attributes = append(block.Attributes, &tfprotov5.SchemaAttribute{
				Name: f.Name, Type: tftypes.String, Required: required, Optional: !required, Description: r.schema.SchemaMap()[f.Name].Description,
			})
		}
		resp.ListResourceSchemas[name] = &tfprotov5.Schema{Block: block}
	}
	return resp, nil
}

// ValidateListResourceConfig accepts whatever fits the schema.
func (s *Server) ValidateListResourceConfig(ctx context.Context, req *tfprotov5.ValidateListResourceConfigRequest) (*tfprotov5.ValidateListResourceConfigResponse, error) {
	if r := s.resources[req.TypeName]; r == nil || r.listing == nil {
		return s.GRPCProviderServer.ValidateListResourceConfig(ctx, req)
	}
	return &tfprotov5.ValidateListResourceConfigResponse{}, nil
}

// ListResource answers terraform query. It fetches no page beyond the limit.
func (s *Server) ListResource(ctx context.Context, req *tfprotov5.ListResourceRequest) (*tfprotov5.ListResourceServerStream, error) {
	r := s.resources[req.TypeName]
	if r == nil || r.listing == nil {
		return s.GRPCProviderServer.ListResource(ctx, req)
	}
	return &tfprotov5.ListResourceServerStream{Results: func(yield func(tfprotov5.ListResourceResult) bool) {
		ctx, cancel := context.WithTimeout(s.StopContext(ctx), defaultTimeout)
		defer cancel()
		if err := r.list(ctx, s.Provider.Meta(), req, yield); err != nil {
			yield(tfprotov5.ListResourceResult{Diagnostics: failure(fmt.Errorf("listing %s: %s", req.TypeName, rest.Shorten(err.Error())))})
		}
	}}, nil
}

func (r *resource) list(ctx context.Context, meta any, req *tfprotov5.ListResourceRequest, yield func(tfprotov5.ListResourceResult) bool) error {
	provider, configured := meta.(*lifecycle.Provider)
	if !configured {
		return errors.New("the provider is not configured")
	}
	types := map[string]cty.Type{}
	for _, f := range r.listArguments() {
		types[f.Name] = cty.String
	}
	run := &lifecycle.Run{Provider: provider, Resource: r.table, Attrs: mapping.Object{}, Memo: &mapping.Memo{}}
	if req.Config != nil {
		config, err := msgpack.Unmarshal(req.Config.MsgPack, cty.Object(types))
		if err != nil {
			return err
		}
		mapping.Merge(run.Attrs, plainObject(config))
	}
	var count int64
	for found, err := range run.List(ctx, r.listing) {
		if err != nil {
			return err
		}
		result := tfprotov5.ListResourceResult{DisplayName: r.displayName(found)}
		result.Identity, err = r.identityOf(found.Attrs)
		if err == nil && req.IncludeResource {
			storable(r.table.Mapping.Fields, found.Attrs)
			result.Resource, err = r.encode(found.Attrs)
		}
		if count++; err != nil || !yield(result) || count == req.Limit {
			return err
		}
	}
	return nil
}

func (r *resource) displayName(run *lifecycle.Run) string {
	shown := func(name string) string {
		if f := r.table.Mapping.Fields.Named(name); f == nil || f.Sensitive {
			return ""
		}
		return mapping.Text(run.Attrs[name])
	}
	return cmp.Or(shown("display_name"), shown("name"), run.ID())
}
