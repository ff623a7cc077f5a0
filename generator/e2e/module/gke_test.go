package module_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const (
	gkeModule = "terraform-google-kubernetes-engine"
	clusters  = "container/projects/demo/locations/us-central1-a/clusters/"
)

// newGKE returns a workspace with a root's module and the shipped GA provider, and the fake's address.
func newGKE(t *testing.T, root string, behaviours ...func(*gke.API)) (*rig.Terraform, *fake.Server, string) {
	server, address := rig.Serve(t)
	served := gke.Mount(server)
	for _, set := range behaviours {
		server.Edit(func(fake.Store) { set(served) })
	}
	server.Mount("compute", compute.New())
	providers := map[string]string{"google": rig.Provider(t, rig.Repo(), "terraform-provider-google")}
	tf := rig.NewTerraform(t, providers, rig.GoogleEnv(address, "container", "v1", "compute", "v1")...)
	install(t, tf, root, gkeModule)
	return tf, server, address
}

func TestEveryVariantAppliesAndThenPlansNothing(t *testing.T) {
	t.Parallel()
	tf, server, address := newGKE(t, rig.Repo())
	tf.Providers["google-beta"] = rig.Provider(t, rig.Repo(), "terraform-provider-google-beta")
	config := "terraform {\n required_providers {\n google-beta = { source = \"tfloom/google-beta\" }\n }\n}\n"
	config += fmt.Sprintf("provider \"google-beta\" {\n container_custom_endpoint = %q\n}\n", address+"/container/v1beta1/")
	examples, err := os.ReadDir(filepath.Join(tf.Dir, "generated/examples"))
	rig.Must(t, err)
	for _, e := range examples {
		rig.Replace(t, tf.Dir, "generated/examples/"+e.Name()+"/main.tf", `= "example"`, `= "`+e.Name()+`"`)
		config += fmt.Sprintf("module %q { source = \"./generated/examples/%[1]s\" }\n", e.Name())
	}
	call(tf, config).Apply()
	writes := server.Writes()
	tf.WantEmpty()

	// What each cluster was given: its API version, private nodes and pools.
	got, suffix := map[string][]string{}, regexp.MustCompile(`-[0-9a-f]{6}$`)
	for _, req := range writes {
		steps := strings.Split(req.Path, "/")
		if cluster, ok := req.Body["cluster"].(fake.Object); ok {
			got[cluster["name"].(string)] = []string{steps[0], fmt.Sprint(mapping.Dig(cluster, "networkConfig.defaultEnablePrivateNodes"))}
		} else if pool, ok := req.Body["nodePool"].(fake.Object); ok {
			name := steps[len(steps)-2]
			got[name] = append(got[name], suffix.ReplaceAllString(pool["name"].(string), "-HASH"))
			slices.Sort(got[name][2:])
		}
	}
	want := map[string][]string{}
	for prefix, version := range map[string]string{"": "v1", "beta-": "v1beta1"} {
		for kind, private := range map[string]string{"public-cluster": "<nil>", "private-cluster": "true"} {
			want[prefix+kind] = []string{version, private, "general", "gpu"}
			want[prefix+kind+"-update-variant"] = []string{version, private, "general-HASH", "gpu-HASH"}
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the clusters differ:\n%s", diff)
	}
	if server.Get(clusters+"public-cluster/nodePools/default-pool") != nil || server.Get(clusters+"public-cluster/nodePools/gpu") == nil {
		t.Error("the cluster should have the module's pools, and not its default one")
	}
}

func TestUpdateVariantRenamesOnlyToReplace(t *testing.T) {
	t.Parallel()
	// The module starts without the field spot, which forces replacement, and gains it later.
	older := rig.CopyRepo(t)
	rig.Replace(t, older, "products/downstreams.yaml", "exclude: [name_prefix,", "exclude: [node_config.spot, name_prefix,")
	tf, server, _ := newGKE(t, older)
	config := func(label, first, second string) *rig.Terraform {
		return call(tf, `resource "terraform_data" "label" { input = "`+label+`" }
		module "m" {
			source = "./generated/modules/public-cluster-update-variant"
			name   = "c2"
			node_pools_defaults = { node_config = { labels = { shared = terraform_data.label.output } } }
			node_pools = {
				first  = { node_config = { service_account = sensitive("nodes@demo.iam.gserviceaccount.com"), `+first+` } }
				second = { `+second+` }
			}
		}`)
	}
	const first, second = `module.m.google_container_node_pool.node_pools["first"]`, `module.m.google_container_node_pool.node_pools["second"]`
	names := func() []any {
		return []any{tf.State()[first].Attributes["name"], tf.State()[second].Attributes["name"]}
	}
	config("a", "", "").Apply()
	before := names()
	// Existing pools are replaced if these ever change.
	wantJSON(t, `["first-aeb1dd", "second-4f53cd"]`, before)

	install(t, tf, rig.Repo(), gkeModule)
	config("a", `spot = false, reservation_affinity = { consume_reservation_type = "ANY_RESERVATION" }`, "").WantEmpty()

	plan := config("b", "", "").Want(first, "update")
	if name := plan.Change(first).After.(map[string]any)["name"]; name != before[0] {
		t.Errorf("an unknown label should leave the name %s, but it is %v", before[0], name)
	}

	server.Requests()
	config("a", "spot = true", `revision = "2"`).Apply()
	writes := server.Writes()
	for i, name := range names() {
		made := slices.IndexFunc(writes, func(req *fake.Request) bool {
			pool, _ := req.Body["nodePool"].(fake.Object)
			return pool["name"] == name
		})
		removed := slices.IndexFunc(writes, func(req *fake.Request) bool {
			return req.Method == http.MethodDelete && strings.HasSuffix(req.Path, fmt.Sprint("/", before[i]))
		})
		if name == before[i] || made < 0 || removed < made {
			t.Errorf("%s should be created (write %d) before %s is deleted (write %d)", name, made, before[i], removed)
		}
	}
	tf.WantEmpty()
}

// rendered returns every file of a root's downstreams.
func rendered(t *testing.T, root string) map[string]string {
	session := rig.Open(t, generator.Options{Options: api.Options{Root: root}})
	all := map[string]string{}
	for _, d := range session.Downstreams {
		files, err := session.Render(d, nil)
		rig.Must(t, err)
		for _, f := range files {
			all[d.Name+"/"+f.Path] = string(f.Data)
		}
	}
	return all
}

func TestS4ABetaFieldReachesOnlyBetaOutputs(t *testing.T) {
	t.Parallel()
	with := func(key string) string {
		root := rig.CopyRepo(t)
		patch := "properties:\n  - {name: placementPolicy, " + key + "}\n"
		rig.Must(t, os.WriteFile(filepath.Join(root, "overrides/container/NodePool.yaml"), []byte(patch), 0o666))
		return root
	}
	betaRoot := with("min_version: beta")
	before, after := rendered(t, with("exclude: true")), rendered(t, betaRoot)
	var changed []string
	for _, path := range slices.Sorted(maps.Keys(after)) {
		// The converter works from the beta API.
		if before[path] != after[path] && !strings.HasPrefix(path, "terraform-google-conversion/") {
			changed = append(changed, path)
			if strings.Count(after[path], "placement_policy") <= strings.Count(before[path], "placement_policy") {
				t.Errorf("%s changes, but does not gain the field", path)
			}
		}
	}
	want := []string{
		"terraform-provider-google-beta/docs/data-sources/container_node_pool.md",
		"terraform-provider-google-beta/docs/resources/container_node_pool.md",
		"terraform-provider-google-beta/internal/services/container/node_pool_resource.go",
	}
	for _, variant := range []string{"beta-private-cluster", "beta-public-cluster"} {
		for _, file := range []string{"README.md", "defaults.tf", "keys.tf", "main.tf", "variables.tf"} {
			want = append(want, gkeModule+"/modules/"+variant+"/"+file, gkeModule+"/modules/"+variant+"-update-variant/"+file)
		}
		want = append(want, gkeModule+"/modules/"+variant+"-update-variant/names.tf")
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), changed); diff != "" {
		t.Errorf("the changed files differ:\n%s", diff)
	}

	// The beta module passes the field on, and the GA module reports it.
	tf, _, _ := newGKE(t, betaRoot)
	tf.Providers["google-beta"] = rig.Provider(t, rig.Repo(), "terraform-provider-google-beta")
	config := func(source string) *rig.Terraform {
		return call(tf, `locals { pools = { p = { placement_policy = { type = "COMPACT" } } } }
		module "m" {
			source     = "`+source+`"
			name       = "c2"
			node_pools = local.pools
			check_keys = jsonencode({ node_pools = local.pools })
		}`)
	}
	planned := config("./generated/modules/beta-public-cluster").Plan().Change(`module.m.google_container_node_pool.node_pools["p"]`)
	wantJSON(t, `"COMPACT"`, mapping.Dig(planned.After, "placement_policy.type"))
	config("./generated").Fails("The module has no input node_pools.p.placement_policy.", "plan")
}

func TestFirstPoolMeetsThePolicyToo(t *testing.T) {
	t.Parallel()
	tf, server, _ := newGKE(t, rig.Repo(), func(api *gke.API) { api.RequireDiskKey = true })
	config := func(key string) *rig.Terraform {
		return call(tf, `resource "terraform_data" "key" { input = "`+key+`" }
		module "m" {
			source              = "./generated"
			name                = "c2"
			node_config         = { machine_type = "n2d-standard-2", tags = ["first"] }
			node_pools_defaults = { node_config = { boot_disk_kms_key = terraform_data.key.output, tags = ["all"] } }
			node_pools          = { p = {} }
		}`)
	}
	config("one").Apply()
	rig.Has(t, "the create", server.Writes()[0].Body, map[string]string{
		"cluster.nodeConfig.bootDiskKmsKey": "one", "cluster.nodeConfig.machineType": "n2d-standard-2", "cluster.nodeConfig.tags.0": "first",
	})
	// The first pool is long gone, so a new key, even an unknown one, is nothing to the cluster.
	config("two").Want("module.m.google_container_cluster.cluster[0]", "no-op")
}
