//go:build conformance

// Package against_test compares Magic Modules' definitions with HashiCorp's provider of the same commit.
package against_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/conformance/hashicorp"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
)

// The spread has each style of operation, masks and merges, nested items, ids from the server, locations
// from the provider, IAM, and a resource for each general rule.
func TestSpreadOfTheCorpus(t *testing.T) {
	spread := []string{
		"google_backup_dr_backup_plan", "google_beyondcorp_app_connector", "google_biglake_database",
		"google_certificate_manager_trust_config", "google_chronicle_native_dashboard", "google_clouddeploy_deploy_policy",
		"google_compute_backend_bucket_signed_url_key", "google_compute_https_health_check", "google_compute_vpn_gateway",
		"google_compute_wire_group", "google_firestore_backup_schedule", "google_logging_metric",
		"google_monitoring_service", "google_netapp_backup_policy", "google_network_services_tcp_route",
		"google_scc_v2_organization_mute_config", "google_vertex_ai_dataset",
	}
	comparison := hashicorp.Comparison{Definitions: api.Options{Root: rig.Shared(t, "mmv1/7.33")}, Types: spread}
	hashicorp.WantAgreement(t, comparison.Run(t))
}

// The layer gives the deny policy a parent from urlencode, and the secret a hook that sends a new key.
func TestEscapedParentAndChangeThatAHookCarries(t *testing.T) {
	opts := api.Options{Root: rig.Shared(t, "mmv1/7.33"), Overrides: []string{"testdata/layer"}}
	types := []string{"google_iam_deny_policy", "google_secret_manager_secret"}
	results := hashicorp.Comparison{Definitions: opts, Types: types}.Run(t)
	secret := results[1]
	// The hooks are not whole ports, so only the replication must agree.
	secret.Failures = slices.DeleteFunc(secret.Failures, func(f *verify.Failure) bool {
		return f.Field != "" && !strings.HasPrefix(f.Field, "replication")
	})
	hashicorp.WantAgreement(t, results)
}
