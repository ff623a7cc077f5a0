//go:build conformance

package google

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/recorded"
	"github.com/tfloom/tfloom/generator/fake"
)

func scaled(most int, taint, more string) string {
	return fmt.Sprintf(`
  autoscaling {
    min_node_count = 1
    max_node_count = %d
  }
  node_config {
    logging_variant = "DEFAULT"
    taint {
      key    = "%[2]sKey"
      value  = "%[2]sValue"
      effect = "NO_SCHEDULE"
    }
    %s
  }`, most, taint, more)
}

const confidential = `machine_type = "n2d-standard-2"
    confidential_nodes {
      enabled                    = true
      confidential_instance_type = "SEV_SNP"
    }`

func kubelet(n int) string {
	return fmt.Sprintf(`
  initial_node_count = 1
  node_config {
    kubelet_config {
      cpu_cfs_quota                   = true
      cpu_cfs_quota_period            = "100ms"
      cpu_manager_policy              = "none"
      image_gc_high_threshold_percent = 60 + 10 * %[1]d
      image_gc_low_threshold_percent  = 40 + 10 * %[1]d
      image_maximum_gc_age            = "%[1]dh"
      image_minimum_gc_age            = "%[1]dm"
      pod_pids_limit                  = 1024 * %[1]d
    }
  }`, n)
}

func inSubnetwork(count int) string {
	return fmt.Sprintf(`
  node_count = %d
  network_config {
    enable_private_nodes = false
    subnetwork           = "https://www.googleapis.com/compute/v1/projects/demo/regions/us-central1/subnetworks/subnetworkid"
  }
  node_config {
    oauth_scopes = ["storage-ro", "logging-write", "monitoring", "service-management", "service-control", "trace"]
  }`, count)
}

// TestRecordedPools imports the pool as it was read last before an update, and as it was read last
// of all, into the configurations that match the requests until then.
func TestRecordedPools(t *testing.T) {
	for file, configs := range map[string][]string{
		"real-nodepool-basic.log":         {scaled(3, "original", ""), scaled(5, "new", "")},
		"real-nodepool-cassette.yaml":     {scaled(3, "original", ""), scaled(5, "new", "")},
		"real-nodepool-confidential.log":  {scaled(3, "original", confidential)},
		"real-nodepool-kubeletconfig.log": {kubelet(1), kubelet(2)},
		"real-nodepool-subnetwork.log":    {inSubnetwork(1), inSubnetwork(2)},
	} {
		t.Run(file, func(t *testing.T) {
			r := newReplay(t, file, "google-beta")
			exchanges := r.exchanges
			read := slices.IndexFunc(exchanges, func(e recorded.Exchange) bool {
				return e.Method == http.MethodGet && e.Status == http.StatusOK && strings.Contains(e.Path, "/nodePools/")
			})
			update := read + slices.IndexFunc(exchanges[read:], func(e recorded.Exchange) bool { return e.Method != http.MethodGet })
			path := strings.Split(exchanges[read].Path, "/")
			for i, config := range configs {
				r.server.Edit(func(store fake.Store) { clear(store) })
				r.load(exchanges[:[]int{update, len(exchanges)}[i]]...)
				pool := imported{"google_container_node_pool", "p", exchanges[read].Path, fmt.Sprintf("cluster = %q\nname = %q\n", strings.Join(path[:6], "/"), path[7]) + config}
				if len(fake.Items(r.wantImported(pool).Change(pool.address()).After, "managed_instance_group_urls")) == 0 {
					t.Errorf("configuration %d: the instance groups were not read", i+1)
				}
			}
		})
	}
}
