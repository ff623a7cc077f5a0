// Package conversion_test runs the generated converter beside the generated provider, under real
// Terraform.
package conversion_test

import (
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// cloud is the fakes, and the converter.
type cloud struct {
	*fake.Server
	*rig.Converter
	t       testing.TB
	address string
	// root is what the provider is made from.
	root string
}

func newCloud(t testing.TB) *cloud {
	server, address := rig.Serve(t)
	gke.Mount(server)
	server.Mount(compute.Name, compute.New())
	return &cloud{server, rig.NewConverter(t, rig.Repo()), t, address, rig.Repo()}
}

// workspace has the beta provider, which is the converter's version, under both names.
func (c *cloud) workspace(hcl string) *rig.Terraform {
	dir := rig.Provider(c.t, c.root, "terraform-provider-google-beta")
	tf := rig.NewTerraform(c.t, map[string]string{"google-beta": dir}, rig.GoogleEnv(c.address, "container", "v1beta1", "compute", "beta")...)
	rig.Must(c.t, tf.Write("providers.tf", "terraform {\n  required_providers {\n    google = { source = \"hashicorp/google-beta\" }\n  }\n}\n"))
	return tf.Config(hcl)
}

var (
	importBlock = regexp.MustCompile(`(?ms)^import \{.*?^\}\n`)
	comment     = regexp.MustCompile(`(?m)^#.*`)
)

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func byAddress(assets []any) map[string]any {
	out := map[string]any{}
	for _, asset := range assets {
		out[mapping.Text(mapping.Dig(asset, "tfplan_address.0"))] = asset
	}
	return out
}

func TestUnknownValuesAndOmittedBooleans(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	tf := c.workspace(rig.Read(t, "testdata", "unknown.tf"))
	assets, stderr := c.Assets(tf.PlanJSON(), "--offline")
	same(t, `warning: google_compute_instance.vm: withheld as sensitive: boot_disk.disk_encryption_key_raw, metadata["token"]
warning: google_compute_instance.vm: not known from the plan: attached_disk.source, labels["id"], service_account.email
warning: google_compute_instance.vm: left out of the data, as it depends on those: serviceAccounts.email
warning: google_container_node_pool.pool: the asset's name takes cluster to be just google_container_cluster.cluster.id
warning: terraform_data.later: not converted: the resource type terraform_data is not supported
`, stderr)
	got := byAddress(assets)
	same(t, 3, len(got))

	vm := mapping.Dig(got["google_compute_instance.vm"], "resource.data")
	same(t, "projects/demo/zones/us-central1-a/machineTypes/e2-small", mapping.Dig(vm, "machineType"))
	same(t, "projects/demo/zones/us-central1-a/disks/boot-1", mapping.Dig(vm, "disks.0.source"))
	same(t, "READ_WRITE", mapping.Dig(vm, "disks.1.mode"))
	same(t, nil, mapping.Dig(vm, "disks.1.source"))
	same(t, nil, mapping.Dig(vm, "serviceAccounts.0.email"))
	same(t, mapping.Object{"team": "web", "goog-terraform-provisioned": "true"}, mapping.Dig(vm, "labels"))
	same(t, []any{mapping.Object{"key": "role", "value": "web"}}, mapping.Dig(vm, "metadata.items"))
	mapping.Leaves(assets, func(leaf any) {
		if leaf == "" || strings.Contains(mapping.Text(leaf), "c2VjcmV0") {
			t.Errorf("an asset holds %q", leaf)
		}
	})

	pool := got["google_container_node_pool.pool"]
	same(t, "//container.googleapis.com/projects/demo/locations/europe-west1/clusters/c2/nodePools/pool", mapping.Dig(pool, "name"))
	same(t, mapping.Object{"cpuManagerPolicy": "static"}, mapping.Dig(pool, "resource.data.config.kubeletConfig"))

	saved, err := os.ReadFile(tf.Dir + "/" + terraform.PlanFile)
	rig.Must(t, err)
	if message := c.Fails(saved, "tfplan2cai", "convert", "-"); !strings.Contains(message, "binary plan") || !strings.Contains(message, "terraform show -json") {
		t.Errorf("a saved plan gives: %s", message)
	}
}

func TestServersObjectsImportWithAnEmptyPlan(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	tf := c.workspace(rig.Read(t, "testdata", "estate.tf"))
	planned, _ := c.Assets(tf.PlanJSON())
	tf.Apply(terraform.PlanFile)
	same(t, []byte("[]\n"), first(c.Run(tf.PlanJSON(), "tfplan2cai", "convert", "-")))

	// The inventory has each object as its API returns it.
	var inventory []any
	for _, asset := range planned {
		host, path, _ := strings.Cut(strings.TrimPrefix(mapping.Text(mapping.Dig(asset, "name")), "//"), ".googleapis.com/")
		object := c.get(host + "/" + mapping.Text(mapping.Dig(asset, "resource.version")) + "/" + path)
		inventory = append(inventory, mapping.Object{
			"name": mapping.Dig(asset, "name"), "asset_type": mapping.Dig(asset, "asset_type"), "resource": mapping.Object{"data": object},
		})
	}
	hcl, stderr := c.HCL(inventory)
	for _, named := range []string{"disks.licenses", `node_config.metadata["disable-legacy-endpoints"]`, "node_config.taint (1 of 2 blocks)"} {
		if !strings.Contains(stderr, named) || !strings.Contains(hcl, named) {
			t.Errorf("%s is not named both on standard error and in a comment:\n%s", named, stderr)
		}
	}
	for _, servers := range []string{"nvidia.com/gpu", "ANY_RESERVATION", "goog-", "fingerprint", "self_link ", "disable-legacy-endpoints", "node_pool {"} {
		if strings.Contains(comment.ReplaceAllString(hcl, ""), servers) {
			t.Errorf("the configuration has the server's %s", servers)
		}
	}

	same(t, 2, strings.Count(hcl, "auto_repair  = false"))

	c.Requests()
	imported := c.workspace(hcl)
	imported.Run("fmt", "-check", "main.tf")
	plan := imported.Plan()
	same(t, len(planned), len(plan.JSON.ResourceChanges))
	for _, rc := range plan.JSON.ResourceChanges {
		if !rc.Change.Actions.NoOp() || rc.Change.Importing == nil {
			t.Fatalf("%s is not just imported:\n%s\n%s", rc.Address, plan.Text, hcl)
		}
	}
	imported.Apply(terraform.PlanFile)
	imported.WantEmpty()
	same(t, 0, len(c.Writes()))
	if t.Failed() || testing.Verbose() {
		t.Log(hcl)
	}
}

func first[T, U any](t T, _ U) T { return t }

func (c *cloud) get(path string) (object mapping.Object) {
	response, err := http.Get(c.address + "/" + path)
	rig.Must(c.t, err)
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		c.t.Fatalf("%s: %s", path, response.Status)
	}
	rig.Must(c.t, json.NewDecoder(response.Body).Decode(&object))
	return object
}
