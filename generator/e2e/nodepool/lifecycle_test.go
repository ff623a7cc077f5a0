package nodepool_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestLifecycle(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.Polls, api.ParallelPools = 1, true })
	examples, err := filepath.Glob(filepath.Join(rig.Repo(), "products/container/examples/node_pool_*.tf"))
	rig.Must(t, err)
	for _, path := range examples {
		rig.Must(t, w.Write(filepath.Base(path), rig.Read(t, path)))
	}
	const cluster = "projects/other/locations/europe-west1/clusters/c2"
	w.server.Edit(func(store fake.Store) { w.api.Seed(store, gke.Name+"/"+cluster) })
	config := func(body string) string {
		return strings.Replace(pool("p", body), `"c1"`, `"`+cluster+`"`, 1) + `
data "google_container_node_pool" "gpu" {
  cluster = "c1"
  name    = google_container_node_pool.gpu.name
}`
	}

	w.Config(config("node_count = 1")).Apply()
	state := w.State()
	values{"id": "'" + cluster + "/nodePools/p'", "project": "'other'", "location": "'europe-west1'", "node_count": "1"}.
		check(t, "a pool in a cluster given by id", state[address("p")].Attributes)
	rig.Equal(t, "instance groups", 3, strings.Count(compact(state[address("p")].Attributes["managed_instance_group_urls"]), "/instanceGroups/"))
	values{
		"id": "'" + id("gpu") + "'", "node_count": "2", "placement_policy.type": "'COMPACT'",
		"node_config.taint": "[" + teamJSON + "," + gpuJSON + "]", "node_config.metadata": "{'disable-legacy-endpoints':'true'}",
	}.check(t, "the data source", state["data."+address("gpu")].Attributes)
	if name := compact(state[address("tuned")].Attributes["name"]); !regexp.MustCompile(`^'tuned-\w{9}'$`).MatchString(name) {
		t.Errorf("name_prefix gave %s", name)
	}
	w.WantEmpty()

	w.server.Requests()
	w.Config(config("node_count = 2;" + nodes(`labels = { a = "1" }`))).Apply()
	rig.Equal(t, "writes", []string{"update {'labels':{'labels':{'a':'1'}}}", "setSize {'nodeCount':2}"}, writesTo("p", w.server.Writes()))
	w.WantEmpty()

	w.Run("state", "rm", address("p"), address("gpu"), address("general"))
	w.Run("import", address("gpu"), "us-central1-a/c1/gpu")
	w.Run("import", address("general"), id("general"))
	w.Run("import", address("p"), "other/europe-west1/c2/p")
	w.WantEmpty()

	w.server.Edit(func(store fake.Store) { delete(store, key("general")) })
	w.Want(address("general"), "create")

	w.Run("destroy", "-auto-approve")
	w.server.Edit(func(store fake.Store) {
		for key := range store {
			if strings.Contains(key, "/nodePools/") && !strings.HasSuffix(key, "/default-pool") {
				t.Errorf("%s is left", key)
			}
		}
	})
}

// A provider that lacked reservation_affinity wrote neither the attribute nor private state.
func TestStateOlderThanTheField(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.AddAnyReservation = true })
	w.Config(pool("any", nodes()) + pool("written", nodes()) + pool("none", affinity("NO_RESERVATION"))).Apply()

	var state map[string]any
	rig.Must(t, json.Unmarshal([]byte(rig.Read(t, w.Dir, "terraform.tfstate")), &state))
	for _, resource := range state["resources"].([]any) {
		delete(mapping.Dig(resource, "instances.0").(map[string]any), "private")
		delete(mapping.Dig(resource, "instances.attributes.node_config.0").(map[string]any), "reservation_affinity")
	}
	older, err := json.Marshal(state)
	rig.Must(t, err)
	rig.Must(t, w.Write("terraform.tfstate", string(older)))

	w.Config(pool("any", nodes()) + pool("written", affinity("ANY_RESERVATION")) + pool("none", nodes()))
	w.WantEmpty("-refresh=false")
	w.WantEmpty()
}
