//go:build conformance

// Package against_test compares Magic Modules' definitions with HashiCorp's provider of the same commit.
package against_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

func compare(t *testing.T, opts api.Options, types ...string) []*verify.Result {
	t.Helper()
	binary, err := against.FindBinary(os.Getenv("TFLOOM_GOOGLE_PROVIDER"))
	if err != nil {
		t.Fatalf("TFLOOM_GOOGLE_PROVIDER must name the folder that holds HashiCorp's Google provider: %v", err)
	}
	options := generator.Options{Options: opts}
	results, err := verify.Run(t.Context(), &verify.Root{Session: rig.Open(t, options), Options: options}, verify.Options{
		Against: &verify.Other{Binary: binary},
		Keep:    func(r *model.Resource) bool { return slices.Contains(types, r.Type) },
	})
	rig.Must(t, err)
	if len(results) != len(types) {
		t.Fatalf("%d resources were compared, want %d", len(results), len(types))
	}
	return results
}

func wantAgreement(t *testing.T, results []*verify.Result) {
	t.Helper()
	for _, r := range results {
		if r.Skipped {
			t.Errorf("%s was skipped: %s", r.Resource.Type, r.Notes)
		}
		for _, f := range r.Failures {
			t.Errorf("%s: %s.%s: %s: %s\n%s", f.Pos, r.Resource.Type, f.Field, f.Check, f.Message, f.Plan)
		}
	}
}

// The spread has each style of operation, masks and merges, nested items, ids from the server, locations
// from the provider, IAM, and a resource for each general rule.
func TestSpreadOfTheCorpus(t *testing.T) {
	wantAgreement(t, compare(t, api.Options{Root: rig.Shared(t, "mmv1/7.33")},
		"google_backup_dr_backup_plan", "google_beyondcorp_app_connector", "google_biglake_database",
		"google_certificate_manager_trust_config", "google_chronicle_native_dashboard", "google_clouddeploy_deploy_policy",
		"google_compute_backend_bucket_signed_url_key", "google_compute_https_health_check", "google_compute_vpn_gateway",
		"google_compute_wire_group", "google_firestore_backup_schedule", "google_logging_metric",
		"google_monitoring_service", "google_netapp_backup_policy", "google_network_services_tcp_route",
		"google_scc_v2_organization_mute_config", "google_vertex_ai_dataset",
	))
}

// The layer gives the deny policy a parent from urlencode, and the secret a hook that sends a new key.
func TestEscapedParentAndChangeThatAHookCarries(t *testing.T) {
	opts := api.Options{Root: rig.Shared(t, "mmv1/7.33"), Overrides: []string{"testdata/layer"}}
	results := compare(t, opts, "google_iam_deny_policy", "google_secret_manager_secret")
	secret := results[1]
	// The hooks are not whole ports, so only the replication must agree.
	secret.Failures = slices.DeleteFunc(secret.Failures, func(f *verify.Failure) bool {
		return f.Field != "" && !strings.HasPrefix(f.Field, "replication")
	})
	wantAgreement(t, results)
}
