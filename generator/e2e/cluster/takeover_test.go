package cluster

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

var privateState = regexp.MustCompile(`"private": *"[^"]*"`)

// disown makes state look as if another provider had written it.
func (w *world) disown() {
	w.t.Helper()
	state := rig.Read(w.t, w.Dir, terraform.StateFile)
	rig.Must(w.t, w.Write(terraform.StateFile, privateState.ReplaceAllString(state, `"private": "bnVsbA=="`)))
}

// TestValuesThatWereNeverSent has a configuration that HashiCorp's provider has applied without effect.
func TestValuesThatWereNeverSent(t *testing.T) {
	w := newWorld(t, gke.API{})
	config := func(machine, topology, team string) string {
		return cluster("c", fmt.Sprintf(`resource_labels = { team = %q }
			node_pool {
			  name = "p"
			  placement_policy {
			    type         = "COMPACT"
			    tpu_topology = %q
			  }
			  node_config {
			    machine_type = %q
			    kubelet_config { cpu_cfs_quota = false }
			  }
			}`, team, topology, machine))
	}
	w.Config(config("n2-standard-4", "2x2", "a")).Apply()
	w.disown()
	w.server.Edit(func(store fake.Store) {
		fake.Set(store[key("c/nodePools/p")], "config.kubeletConfig.cpuCfsQuota", nil)
	})

	w.Config(config("n2-standard-8", "2x4", "a")).WantEmpty()
	w.Apply("-refresh-only")
	w.WantEmpty()
	if writes := w.update("c", config("n2-standard-8", "2x4", "b")); len(writes) != 1 {
		t.Errorf("only the labels should be sent: %q", writes)
	}

	writes := w.update("c", config("n2-standard-16", "2x4", "b"))
	if len(writes) != 1 || !strings.Contains(writes[0], "machineType:n2-standard-16") {
		t.Errorf("only the new machine type should be sent: %q", writes)
	}
	w.Config(config("n2-standard-16", "4x4", "b")).Want(address("c"), "replace")
}

// HashiCorp's provider does send a quota that is turned on, and state shows that one was on.
func TestFirstEditOfAQuota(t *testing.T) {
	w := newWorld(t, gke.API{})
	config := func(quota bool) string {
		return cluster("c", fmt.Sprintf("%s\nnode_config {\nkubelet_config { cpu_cfs_quota = %t }\n}", oneNode, quota))
	}
	w.Config(config(true)).Apply()
	for _, quota := range []bool{false, true} {
		w.disown()
		writes := w.update("c", config(quota))
		if len(writes) != 1 || !strings.Contains(writes[0], fmt.Sprint("cpuCfsQuota:", quota)) {
			t.Errorf("a quota of %t should be sent: %q", quota, writes)
		}
	}
}
