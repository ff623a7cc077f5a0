package sdk

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/gcp"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// openAPI needs no credentials.
type openAPI struct{}

func (openAPI) Authorize(context.Context, *http.Request, *rest.Request, []byte) ([]string, error) {
	return nil, nil
}
func (openAPI) Explain(*http.Response, []byte) *rest.Error { return &rest.Error{} }
func (openAPI) Transient(*rest.Error) bool                 { return false }

// serve returns a server with one resource. Setting its provider's meta configures it.
func serve(d Definition) (*Server, *resource) {
	var registry Registry
	registry.Add(d)
	provider := &schema.Provider{}
	s := registry.Wrap(provider, schema.NewGRPCProviderServer(provider), func() *lifecycle.Provider {
		configured, _ := provider.Meta().(*lifecycle.Provider)
		return configured
	})
	return s, s.resources[d.Table.Mapping.Type]
}

// thingServer has one resource, whose import hook works out its location, over canned responses.
func thingServer(t *testing.T, responses map[string]string) (*Server, *resource) {
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if responses[r.URL.RequestURI()] == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = fmt.Fprint(w, responses[r.URL.RequestURI()])
	}))
	t.Cleanup(api.Close)
	s, r := serve(Definition{
		Table: &lifecycle.Resource{
			Product: &lifecycle.Product{BaseURL: api.URL + "/"}, Read: lifecycle.Endpoint{Method: "GET", Path: "{{location}}/things/{{name}}"},
			ImportFormats: []string{"{{name}}"},
			Hooks: lifecycle.Hooks{CustomImport: func(_ context.Context, run *lifecycle.Run) error {
				run.Attrs["location"], _, _ = strings.Cut(run.ID(), "-")
				return nil
			}},
			Mapping: &mapping.Resource{Type: "thing", ID: "{{location}}/things/{{name}}", Fields: mapping.Fields{
				{Name: "location", Kind: mapping.String}, {Name: "name", Kind: mapping.String},
			}},
		},
		Schema: func() *schema.Resource {
			text := &schema.Schema{Type: schema.TypeString, Optional: true}
			return &schema.Resource{SchemaVersion: 1, Schema: map[string]*schema.Schema{"location": text, "name": text}}
		},
		DataSource: true,
		Identity:   &Identity{Version: 1, Required: []string{"name"}},
		List:       &lifecycle.Listing{Path: "{{location}}/things", Key: "things"},
		Upgrades:   []Upgrade{{From: 0, Hook: func(mapping.Object) (mapping.Object, error) { return nil, errors.New("too old") }}},
	})
	settings := gcp.NewSettings()
	settings.Values["region"] = "eu"
	s.Provider.SetMeta(&lifecycle.Provider{Client: &rest.Client{Vendor: openAPI{}}, Settings: settings})
	return s, r
}

func TestImportByIdentityRunsTheImportHook(t *testing.T) {
	s, r := thingServer(t, map[string]string{"/us/things/us-a": "{}"})
	identity, _ := r.identityOf(mapping.Object{"name": "us-a"})
	resp, err := s.ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "thing", Identity: identity})
	if err != nil || len(resp.Diagnostics) > 0 {
		t.Fatal(err, resp.Diagnostics)
	}
	got, _ := r.decode(resp.ImportedResources[0].State)
	if diff := cmp.Diff(mapping.Object{"id": "us/things/us-a", "location": "us", "name": "us-a"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestListEndsWithAnErrorWhenPagesRepeat(t *testing.T) {
	s, _ := thingServer(t, map[string]string{
		"/eu/things":             `{"items": [{"name": "eu/things/a"}], "nextPageToken": "t"}`,
		"/eu/things?pageToken=t": `{"nextPageToken": "t"}`,
	})
	stream, err := s.ListResource(t.Context(), &tfprotov5.ListResourceRequest{TypeName: "thing"})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for result := range stream.Results {
		if got = append(got, result.DisplayName); len(result.Diagnostics) > 0 {
			got[len(got)-1] = result.Diagnostics[0].Summary
		}
	}
	if diff := cmp.Diff([]string{"a", "listing thing: the pages go round in a circle; check the definition's paging"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestFailedUpgradeGivesNoState(t *testing.T) {
	s, _ := thingServer(t, nil)
	for want, raw := range map[string]*tfprotov5.RawState{
		"from version 0: too old": {JSON: []byte(`{"id": "a"}`)}, "Terraform 0.11": {Flatmap: map[string]string{"id": "a"}},
	} {
		resp, err := s.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{TypeName: "thing", RawState: raw})
		if err != nil || resp.UpgradedState != nil || len(resp.Diagnostics) != 1 || !strings.Contains(resp.Diagnostics[0].Summary, want) {
			t.Errorf("want an error with %q, got %v, %+v", want, err, resp)
		}
	}
}

func TestStateWithoutAnIdentityOpens(t *testing.T) {
	s, _ := thingServer(t, nil)
	resp, err := s.UpgradeResourceIdentity(t.Context(), &tfprotov5.UpgradeResourceIdentityRequest{TypeName: "thing", RawIdentity: &tfprotov5.RawState{}})
	if err != nil || resp.UpgradedIdentity != nil || len(resp.Diagnostics) > 0 {
		t.Errorf("got %v, %+v", err, resp)
	}
}

func TestCreatedObjectStaysInStateWhenAHookLeavesTheWrongShape(t *testing.T) {
	s, r := thingServer(t, map[string]string{"/eu/things/a": "{}"})
	r.table.Create, r.table.AlwaysExists = r.table.Read, true
	r.table.Hooks.PostRead = func(_ context.Context, run *lifecycle.Run) error {
		run.Attrs["location"] = []any{"eu"}
		return nil
	}
	none, _ := encode(nil, r.stateType())
	planned, _ := r.encode(mapping.Object{"id": mapping.Unknown, "location": "eu", "name": "a"})
	resp, err := s.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{TypeName: "thing", PriorState: none, PlannedState: planned, Config: planned})
	if err != nil || len(resp.Diagnostics) != 1 || !strings.Contains(resp.Diagnostics[0].Summary, "location: a list is not a string") {
		t.Fatal(err, resp.Diagnostics)
	}
	got, _ := r.decode(resp.NewState)
	if diff := cmp.Diff(mapping.Object{"id": "eu/things/a", "location": "eu", "name": "a"}, got); diff != "" {
		t.Error(diff)
	}
}
