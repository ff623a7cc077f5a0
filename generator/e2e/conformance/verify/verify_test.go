//go:build conformance

// Package verify_test runs verify on the shipped definitions and on Magic Modules' corpus.
package verify_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/report/baseline"
	"github.com/tfloom/tfloom/generator/verify"
)

func open(t *testing.T, root, resource string, products ...string) *verify.Root {
	t.Helper()
	opts := generator.Options{Options: api.Options{Root: root, Products: products}, Resource: resource}
	return &verify.Root{Session: rig.Open(t, opts), Options: opts}
}

func wantPass(t *testing.T, root *verify.Root, opts verify.Options, count int) []*verify.Result {
	t.Helper()
	results, err := verify.Run(t.Context(), root, opts)
	rig.Must(t, err)
	if len(results) != count {
		t.Errorf("%d resources were verified, want %d", len(results), count)
	}
	for _, r := range results {
		if r.Skipped {
			t.Errorf("%s was skipped: %s", r.Resource.Type, r.Notes)
		}
		for _, f := range r.Failures {
			if f.Unconfirmed {
				continue // Magic Modules' nested resources name things that Google's documents lack
			}
			t.Errorf("%s: %s.%s: %s: %s\n%s", f.Pos, r.Resource.Type, f.Field, f.Check, f.Message, f.Plan)
		}
	}
	return results
}

func TestShippedFieldByField(t *testing.T) {
	wantPass(t, open(t, rig.Repo(), ""), verify.Options{}, 6)
}

func TestShippedQuickly(t *testing.T) {
	wantPass(t, open(t, rig.Repo(), ""), verify.Options{Quick: true}, 6)
}

// The sample has each style of operation, masks and merges, nested items, ids from the server,
// import hooks, IAM, a singleton, and JSON and numbers held as text.
func TestCorpusSample(t *testing.T) {
	sample := []string{
		"google_compute_https_health_check", "google_compute_backend_bucket_signed_url_key", "google_dataplex_entry_type",
		"google_firestore_backup_schedule", "google_gke_hub_fleet", "google_monitoring_service", "google_netapp_backup_policy",
		"google_scc_v2_organization_mute_config", "google_tags_tag_value", "google_vertex_ai_dataset", "google_logging_metric", "google_monitoring_group",
		"google_app_engine_service_split_traffic", "google_ces_app", "google_dialogflow_fulfillment", "google_vertex_ai_endpoint",
		"google_compute_router_named_set",
	}
	keep := func(r *model.Resource) bool { return slices.Contains(sample, r.Type) }
	wantPass(t, open(t, rig.Shared(t, "corpus"), ""), verify.Options{Quick: true, Keep: keep}, len(sample))
}

// The base is an instance from before reservation_affinity and an attached disk's force_attach.
func TestUpgradeOfAnInstance(t *testing.T) {
	const file = "products/compute/Instance.yaml"
	base := rig.CopyRepo(t)
	rig.Replace(t, base, file, "  - name: reservationAffinity\n", "  - name: reservationAffinity\n    exclude: true\n")
	rig.Replace(t, base, file, "        - name: forceAttach\n", "        - name: forceAttach\n          exclude: true\n")
	rig.Must(t, os.Remove(filepath.Join(base, "products/compute/examples/instance_reserved.tf")))
	opts := verify.Options{Base: open(t, base, "Instance", "compute")}
	wantPass(t, open(t, rig.Repo(), "Instance", "compute"), opts, 1)

	careless := rig.CopyRepo(t)
	rig.Replace(t, careless, file, "    default_from_api: true\n    clear_on_removal: true\n    server_default:\n      type: ANY_RESERVATION\n", "")
	rig.Replace(t, careless, file, "  post_create: AfterInsert\n", "")
	// A field that is read, with a default that is not the server's.
	rig.Replace(t, careless, file, "default_value: false\n          immutable: true\n          ignore_read: true\n", "default_value: true\n          immutable: true\n")
	results, err := verify.Run(t.Context(), open(t, careless, "Instance", "compute"), opts)
	rig.Must(t, err)
	var replaced []string
	for _, f := range results[0].Failures {
		t.Logf("%s: %s: %s", f.Field, f.Check, f.Message)
		if strings.Contains(f.Message, "forces replacement") {
			objects := map[bool]string{true: "new", false: "existing"}[strings.Contains(f.Message, "new provider has made")]
			replaced = append(replaced, f.Field+" of "+objects+" objects")
		}
	}
	slices.Sort(replaced)
	want := []string{"attached_disk.force_attach of existing objects", "attached_disk.force_attach of new objects", "reservation_affinity of new objects"}
	if diff := cmp.Diff(want, replaced); diff != "" {
		t.Errorf("fields that force replacement (-want +got):\n%s", diff)
	}
}

// The release's runtime lacks fields that this generator writes, so its own generator must be used.
func TestUpgradeFromTheRelease(t *testing.T) {
	base, err := baseline.Open(t.Context(), api.Options{Root: rig.Repo()}, rig.Release)
	rig.Must(t, err)
	defer base.Close()
	var omissions []string
	for _, r := range wantPass(t, open(t, rig.Repo(), ""), verify.Options{Base: open(t, base.Root, "")}, 6) {
		for _, note := range r.Notes {
			if strings.Contains(note, "the base cannot create") {
				omissions = append(omissions, r.Resource.Type+": "+note)
			}
		}
	}
	// The release sends a private cluster's range without the flag that GKE wants beside it.
	want := []string{"google_container_cluster: create full with the base leaves out " +
		"private_cluster_config.master_ipv4_cidr_block, with which the base cannot create the object"}
	if diff := cmp.Diff(want, omissions); diff != "" {
		t.Errorf("what was left out (-want +got):\n%s", diff)
	}
}
