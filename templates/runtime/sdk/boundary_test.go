package sdk

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// diagnosticsOf makes each call that needs a configured provider, and returns the diagnostics by call.
func diagnosticsOf(t *testing.T, server tfprotov5.ProviderServer, r *resource) map[string][]*tfprotov5.Diagnostic {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	none, _ := encode(nil, r.stateType())
	old, _ := r.encode(mapping.Object{"id": "eu/things/a", "location": "eu", "name": "a"})
	edited, _ := r.encode(mapping.Object{"id": "eu/things/a", "location": "eu", "name": "b"})
	got := map[string][]*tfprotov5.Diagnostic{}

	read, err := server.ReadResource(t.Context(), &tfprotov5.ReadResourceRequest{TypeName: "thing", CurrentState: old})
	check(err)
	got["read"] = read.Diagnostics
	imported, err := server.ImportResourceState(t.Context(), &tfprotov5.ImportResourceStateRequest{TypeName: "thing", ID: "a"})
	check(err)
	got["import"] = imported.Diagnostics
	found, err := server.ReadDataSource(t.Context(), &tfprotov5.ReadDataSourceRequest{TypeName: "thing", Config: old})
	check(err)
	got["data source"] = found.Diagnostics

	for name, c := range map[string]struct{ prior, planned *tfprotov5.DynamicValue }{
		"create": {none, old}, "update": {old, edited}, "delete": {old, none},
	} {
		applied, err := server.ApplyResourceChange(t.Context(), &tfprotov5.ApplyResourceChangeRequest{
			TypeName: "thing", PriorState: c.prior, PlannedState: c.planned, Config: c.planned,
		})
		check(err)
		got[name] = applied.Diagnostics
		want, _ := r.decode(c.prior)
		state, _ := r.decode(applied.NewState)
		// With an error, Terraform takes a null state to mean that nothing has changed.
		if diff := cmp.Diff(want, state); diff != "" && state != nil {
			t.Errorf("the %s has changed state:\n%s", name, diff)
		}
	}
	return got
}

func wantError(t *testing.T, call string, diags []*tfprotov5.Diagnostic, want string) {
	t.Helper()
	text, _ := json.Marshal(diags)
	if len(diags) != 1 || !isError(diags[0]) || !strings.Contains(string(text), want) {
		t.Errorf("the %s should fail with %q, but gave %s", call, want, text)
	}
}

func TestPlainSDKRefusesEveryCall(t *testing.T) {
	s, r := thingServer(t, nil)
	plain := schema.NewGRPCProviderServer(s.Provider)
	for call, diags := range diagnosticsOf(t, plain, r) {
		wantError(t, call, diags, "GRPCProviderFunc")
	}
	none, _ := encode(nil, r.stateType())
	config, _ := r.encode(mapping.Object{"name": "a"})
	planned, err := plain.PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
		TypeName: "thing", PriorState: none, ProposedNewState: config, Config: config,
	})
	if err != nil {
		t.Fatal(err)
	}
	wantError(t, "plan", planned.Diagnostics, "GRPCProviderFunc")
}

func TestUnconfiguredProviderRefusesEveryCall(t *testing.T) {
	s, r := thingServer(t, nil)
	s.Provider.SetMeta(nil)
	for call, diags := range diagnosticsOf(t, s, r) {
		wantError(t, call, diags, "not configured")
	}
}

func TestPanicInAPlanOrUpgradeHookIsAnError(t *testing.T) {
	s, r := thingServer(t, nil)
	r.table.Hooks.Plan = []lifecycle.PlanHook{func(*lifecycle.Change) error { panic("oops") }}
	r.upgrades[0].Hook = func(mapping.Object) (mapping.Object, error) { panic("oops") }
	none, _ := encode(nil, r.stateType())
	config, _ := r.encode(mapping.Object{"name": "a"})
	planned, errPlan := s.PlanResourceChange(t.Context(), &tfprotov5.PlanResourceChangeRequest{
		TypeName: "thing", PriorState: none, ProposedNewState: config, Config: config,
	})
	opened, errUpgrade := s.UpgradeResourceState(t.Context(), &tfprotov5.UpgradeResourceStateRequest{
		TypeName: "thing", RawState: &tfprotov5.RawState{JSON: []byte(`{"id": "a"}`)},
	})
	if errPlan != nil || errUpgrade != nil {
		t.Fatal(errPlan, errUpgrade)
	}
	wantError(t, "plan", planned.Diagnostics, "the provider has a fault: oops")
	wantError(t, "upgrade", opened.Diagnostics, "the provider has a fault: oops")
}

func TestImportThatCannotWorkGivesNoState(t *testing.T) {
	s, r := thingServer(t, map[string]string{"/us/things/us-a": "{}"})
	identity, _ := r.identityOf(mapping.Object{"name": "us-a"})
	try := func(req *tfprotov5.ImportResourceStateRequest, want string) {
		req.TypeName = "thing"
		resp, err := s.ImportResourceState(t.Context(), req)
		if err != nil || len(resp.ImportedResources) > 0 {
			t.Fatal(err, resp)
		}
		wantError(t, "import", resp.Diagnostics, want)
	}
	try(&tfprotov5.ImportResourceStateRequest{ID: "us-b"}, "Importing thing")
	r.identity = nil
	try(&tfprotov5.ImportResourceStateRequest{Identity: identity}, "has no identity")
	r.table.ImportFormats = nil
	try(&tfprotov5.ImportResourceStateRequest{ID: "us-a"}, "doesn't support import")
}
