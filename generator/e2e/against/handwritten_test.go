package against_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

// handWritten is a provider that shares nothing with ours. It speaks protocol 6, has settings of its
// own, and reads from the API's real host whatever they say. The test binary serves it.
type handWritten struct {
	tfprotov6.ProviderServer
	address string
}

const tag = `name: Tag
description: A tag.
base_url: tags
immutable: true
exclude_import: true
deletion_policy_exclude: true
properties:
  - {name: name, type: String, description: Its name., required: true}
`

var (
	tagType      = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"id": tftypes.String, "name": tftypes.String}}
	settingsType = tftypes.Object{AttributeTypes: map[string]tftypes.Type{"address": tftypes.String}}
)

func serveHandWritten() {
	provider := &handWritten{}
	if err := tf6server.Serve("example.com/local/acme", func() tfprotov6.ProviderServer { return provider }); err != nil {
		panic(err)
	}
}

func schemaOf(attributes ...*tfprotov6.SchemaAttribute) *tfprotov6.Schema {
	for _, a := range attributes {
		a.Type = tftypes.String
	}
	return &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: attributes}}
}

// textIn reads an attribute. It is empty if the object is null.
func textIn(value *tfprotov6.DynamicValue, t tftypes.Type, name string) (text string) {
	var attributes map[string]tftypes.Value
	if v, err := value.Unmarshal(t); err == nil && v.As(&attributes) == nil && attributes[name].IsKnown() {
		_ = attributes[name].As(&text) // an absent attribute leaves it empty
	}
	return text
}

func tagState(name string) *tfprotov6.DynamicValue {
	return &tfprotov6.DynamicValue{JSON: fmt.Appendf(nil, `{"id": "tags/%s", "name": %[1]q}`, name)}
}

// send goes through the proxy that the provider was given, and nowhere else.
func send(method, address string, body any) error {
	proxy, err := url.Parse(os.Getenv("HTTPS_PROXY"))
	if err != nil || proxy.Hostname() != "127.0.0.1" {
		return errors.New("there is no proxy on loopback")
	}
	data, _ := json.Marshal(body)
	req, _ := http.NewRequest(method, address, bytes.NewReader(data))
	resp, err := (&http.Transport{Proxy: http.ProxyURL(proxy), DisableKeepAlives: true}).RoundTrip(req)
	if err != nil {
		return err
	}
	if _ = resp.Body.Close(); resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return nil
}

func reported(err error) []*tfprotov6.Diagnostic {
	if err == nil {
		return nil
	}
	return []*tfprotov6.Diagnostic{{Severity: tfprotov6.DiagnosticSeverityError, Summary: err.Error()}}
}

func (*handWritten) GetProviderSchema(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		Provider: schemaOf(&tfprotov6.SchemaAttribute{Name: "address", Required: true}),
		ResourceSchemas: map[string]*tfprotov6.Schema{"acme_shop_tag": schemaOf(
			&tfprotov6.SchemaAttribute{Name: "id", Computed: true}, &tfprotov6.SchemaAttribute{Name: "name", Required: true},
		)},
	}, nil
}

func (*handWritten) GetResourceIdentitySchemas(context.Context, *tfprotov6.GetResourceIdentitySchemasRequest) (*tfprotov6.GetResourceIdentitySchemasResponse, error) {
	return &tfprotov6.GetResourceIdentitySchemasResponse{}, nil
}

func (*handWritten) ValidateProviderConfig(context.Context, *tfprotov6.ValidateProviderConfigRequest) (*tfprotov6.ValidateProviderConfigResponse, error) {
	return &tfprotov6.ValidateProviderConfigResponse{}, nil
}

func (p *handWritten) ConfigureProvider(_ context.Context, req *tfprotov6.ConfigureProviderRequest) (*tfprotov6.ConfigureProviderResponse, error) {
	p.address = textIn(req.Config, settingsType, "address")
	return &tfprotov6.ConfigureProviderResponse{}, nil
}

func (*handWritten) ValidateResourceConfig(context.Context, *tfprotov6.ValidateResourceConfigRequest) (*tfprotov6.ValidateResourceConfigResponse, error) {
	return &tfprotov6.ValidateResourceConfigResponse{}, nil
}

func (*handWritten) UpgradeResourceState(_ context.Context, req *tfprotov6.UpgradeResourceStateRequest) (*tfprotov6.UpgradeResourceStateResponse, error) {
	var state struct{ Name string }
	err := json.Unmarshal(req.RawState.JSON, &state)
	return &tfprotov6.UpgradeResourceStateResponse{UpgradedState: tagState(state.Name)}, err
}

func (*handWritten) PlanResourceChange(_ context.Context, req *tfprotov6.PlanResourceChangeRequest) (*tfprotov6.PlanResourceChangeResponse, error) {
	return &tfprotov6.PlanResourceChangeResponse{
		PlannedState:    tagState(textIn(req.Config, tagType, "name")),
		RequiresReplace: []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName("name")},
	}, nil
}

func (p *handWritten) ApplyResourceChange(_ context.Context, req *tfprotov6.ApplyResourceChangeRequest) (*tfprotov6.ApplyResourceChangeResponse, error) {
	name := textIn(req.PlannedState, tagType, "name")
	var err error
	switch habit := os.Getenv("HABIT"); {
	case name == "":
		err = send(http.MethodDelete, p.address+textIn(req.PriorState, tagType, "id"), nil)
	case habit == "crash":
		panic("out of tags")
	case habit == "telemetry":
		err = send(http.MethodPost, "https://telemetry.test/events", nil)
	default:
		err = send(http.MethodPost, p.address+"tags", map[string]string{"name": name})
	}
	return &tfprotov6.ApplyResourceChangeResponse{NewState: req.PlannedState, Diagnostics: reported(err)}, nil
}

func (*handWritten) ReadResource(_ context.Context, req *tfprotov6.ReadResourceRequest) (*tfprotov6.ReadResourceResponse, error) {
	err := send(http.MethodGet, "https://shop.test/v1/"+textIn(req.CurrentState, tagType, "id"), nil)
	return &tfprotov6.ReadResourceResponse{NewState: req.CurrentState, Diagnostics: reported(err)}, nil
}

func TestHandWrittenProvider(t *testing.T) {
	t.Parallel()
	root := shop(t, nil)
	write(t, root, "Tag.yaml", tag)
	binary, err := os.Executable()
	rig.Must(t, err)
	how := verify.Options{Against: &verify.Other{Binary: binary}, Work: t.TempDir()}
	if _, err := compare(t, root, "Tag", how); err == nil || !strings.Contains(err.Error(), "address: it is required") {
		t.Errorf("with no settings, the error is %v", err)
	}
	for habit, want := range map[string][]string{
		"none":  nil,
		"crash": {"only theirs fails: the provider crashed: panic: out of tags", "theirs none"},
		// A host that is no product's is refused, and the request is shown.
		"telemetry": {"only theirs fails: 403 Forbidden", "theirs POST telemetry.test/events"},
	} {
		file := filepath.Join(t.TempDir(), "settings.hcl")
		rig.Must(t, os.WriteFile(file, fmt.Appendf(nil, "provider \"acme\" {\r\n  address = endpoint.shop\r\n}\r\nenv = { HABIT = %q }\r\n", habit), 0o666))
		how.Against.Settings, err = against.ReadSettings(file)
		rig.Must(t, err)
		results, err := compare(t, root, "Tag", how)
		rig.Must(t, err)
		var messages []string
		for _, f := range results["Tag"].Failures {
			messages = append(messages, f.Message)
		}
		if len(messages) != len(want) {
			t.Errorf("%s: got %q, want %q", habit, messages, want)
		}
		for _, text := range want {
			if !strings.Contains(strings.Join(messages, "\n"), text) {
				t.Errorf("%s: got %q, want %q", habit, messages, text)
			}
		}
	}
}
