package sdk

import (
	"context"
	"encoding/json"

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

// private is a resource's private state. The SDK's own keys in it are not needed.
type private struct {
	Memo mapping.Memo `json:"memo"`
}

func readMemo(data []byte) mapping.Memo {
	var p private
	_ = json.Unmarshal(data, &p) // what another provider wrote gives the zero memo
	return p.Memo
}

func writeMemo(memo mapping.Memo) []byte {
	data, _ := json.Marshal(private{memo}) // plain values always encode
	return data
}

func begin(ctx context.Context, private []byte) (context.Context, *exchange) {
	x := &exchange{memo: readMemo(private)}
	return context.WithValue(ctx, exchangeKey{}, x), x
}

// deliver replaces the state that the SDK made with the one that the resource's function left.
func (r *resource) deliver(x *exchange, state **tfprotov5.DynamicValue, private *[]byte, identity **tfprotov5.ResourceIdentityData) error {
	if x.state == nil {
		return nil
	}
	storable(r.table.Mapping.Fields, x.state)
	encoded, err := r.encode(x.state)
	if err == nil {
		*state, *private = encoded, writeMemo(x.memo)
		*identity, err = r.identityOf(x.state)
	}
	return err
}

func (r *resource) encode(attrs mapping.Object) (*tfprotov5.DynamicValue, error) {
	return encode(attrs, r.stateType())
}

func encode(attrs any, t cty.Type) (*tfprotov5.DynamicValue, error) {
	v, err := typed(attrs, t)
	if err != nil {
		return nil, err
	}
	data, err := msgpack.Marshal(v, t)
	return &tfprotov5.DynamicValue{MsgPack: data}, err
}

func (r *resource) decode(value *tfprotov5.DynamicValue) (mapping.Object, error) {
	v, err := msgpack.Unmarshal(value.MsgPack, r.stateType())
	if err != nil {
		return nil, err
	}
	return plainObject(v), nil
}

// failure gives the diagnostics for an error, or none.
func failure(err error) []*tfprotov5.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov5.Diagnostic{{Severity: tfprotov5.DiagnosticSeverityError, Summary: err.Error()}}
}

// ReadResource refreshes a resource. It calls a generated one's read function itself: the SDK would
// spend most of a plan's time on flattening state that deliver then replaces.
func (s *Server) ReadResource(ctx context.Context, req *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.GRPCProviderServer.ReadResource(ctx, req)
	}
	resp := &tfprotov5.ReadResourceResponse{}
	state, err := msgpack.Unmarshal(req.CurrentState.MsgPack, r.stateType())
	if err == nil {
		resp.NewState, err = encode(nil, r.stateType())
	}
	if err == nil && !state.IsNull() {
		ctx, x := begin(ctx, req.Private)
		for _, d := range r.schema.ReadWithoutTimeout(ctx, r.schema.Data(&terraform.InstanceState{RawState: state}), s.Provider.Meta()) {
			resp.Diagnostics = append(resp.Diagnostics, &tfprotov5.Diagnostic{Severity: severities[d.Severity], Summary: d.Summary, Detail: d.Detail})
		}
		err = r.deliver(x, &resp.NewState, &resp.Private, &resp.NewIdentity)
	}
	resp.Diagnostics = append(resp.Diagnostics, failure(err)...)
	return resp, nil
}

var severities = map[diag.Severity]tfprotov5.DiagnosticSeverity{
	diag.Error: tfprotov5.DiagnosticSeverityError, diag.Warning: tfprotov5.DiagnosticSeverityWarning,
}

// ApplyResourceChange creates, updates or deletes a resource.
func (s *Server) ApplyResourceChange(ctx context.Context, req *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	r := s.resources[req.TypeName]
	if r != nil && r.schema.UpdateWithoutTimeout == nil && !isNull(req.PriorState) && !isNull(req.PlannedState) {
		// Nothing but state can change here, and the SDK has no function to call for that.
		memo := readMemo(req.PlannedPrivate)
		memo.Commit()
		return &tfprotov5.ApplyResourceChangeResponse{
			NewState: req.PlannedState, NewIdentity: req.PlannedIdentity, Private: writeMemo(memo), UnsafeToUseLegacyTypeSystem: true,
		}, nil
	}
	if r != nil {
		req.PlannedIdentity = nil
	}
	ctx, x := begin(ctx, req.PlannedPrivate)
	resp, err := s.GRPCProviderServer.ApplyResourceChange(ctx, req)
	if r != nil && err == nil {
		resp.Diagnostics = append(resp.Diagnostics, failure(r.deliver(x, &resp.NewState, &resp.Private, &resp.NewIdentity))...)
	}
	return resp, err
}

func isNull(value *tfprotov5.DynamicValue) bool {
	null, err := value.IsNull()
	return null && err == nil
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
		imported := resp.ImportedResources[0]
		resp.Diagnostics = append(resp.Diagnostics, failure(r.deliver(x, &imported.State, &imported.Private, &imported.Identity))...)
	}
	return resp, err
}

// ReadDataSource reads a data source.
func (s *Server) ReadDataSource(ctx context.Context, req *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	ctx, x := begin(ctx, nil)
	resp, err := s.GRPCProviderServer.ReadDataSource(ctx, req)
	if r := s.dataSources[req.TypeName]; r != nil && err == nil {
		resp.Diagnostics = append(resp.Diagnostics, failure(r.deliver(x, &resp.State, new([]byte), new(*tfprotov5.ResourceIdentityData)))...)
	}
	return resp, err
}
