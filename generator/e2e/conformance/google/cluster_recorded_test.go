//go:build conformance

package google

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/fake"
)

const (
	scopes       = `oauth_scopes = ["storage-ro", "logging-write", "monitoring", "service-management", "service-control", "trace"]`
	defaultNodes = "node_config { " + scopes + " }\n"
	services     = "logging_service = \"logging.googleapis.com/kubernetes\"\nmonitoring_service = \"monitoring.googleapis.com/kubernetes\"\n"
	// The requests ask for a /20 for Pods, but the logs were normalised to one fixed /14.
	ranges     = "ip_allocation_policy {\ncluster_ipv4_cidr_block = \"/14\"\nservices_ipv4_cidr_block = \"/20\"\n}\n"
	ownNetwork = "network = \"networkid\"\nsubnetwork = \"subnetworkid\"\n"
)

// cluster has what every recorded create has.
func cluster(label, more string) string {
	if label != "" {
		label = fmt.Sprintf(", label-one = %q", label)
	}
	return `initial_node_count = 1
		resource_labels = { cnrm-test = "true", managed-by-cnrm = "true"` + label + " }\n" + more
}

func addons(on bool, balancer, auth string) string {
	var text strings.Builder
	for _, name := range strings.Fields("config_connector dns_cache gce_persistent_disk_csi_driver gcp_filestore_csi_driver gcs_fuse_csi_driver gke_backup_agent kalm parallelstore_csi_driver") {
		fmt.Fprintf(&text, "%s_config { enabled = %t }\n", name, on)
	}
	for _, name := range strings.Fields("horizontal_pod_autoscaling http_load_balancing network_policy_config") {
		fmt.Fprintf(&text, "%s { disabled = %t }\n", name, !on)
	}
	return cluster("", fmt.Sprintf(defaultNodes+`
		release_channel { channel = "RAPID" }
		workload_identity_config { workload_pool = "demo.svc.id.goog" }
		addons_config {
		  %s
		  cloudrun_config {
		    disabled           = true
		    load_balancer_type = %s
		  }
		  istio_config {
		    disabled = %t
		    auth     = %q
		  }
		}`, &text, balancer, !on, auth))
}

func provisioning(label, telemetry string) string {
	return cluster(label, ownNetwork+ranges+telemetry+`
		cluster_autoscaling {
		  enabled             = true
		  autoscaling_profile = "BALANCED"
		  resource_limits {
		    resource_type = "cpu"
		    minimum       = 10
		    maximum       = 100
		  }
		  resource_limits {
		    resource_type = "memory"
		    minimum       = 100
		    maximum       = 1000
		  }
		  auto_provisioning_defaults {
		    boot_disk_kms_key = "projects/demo/locations/us-central1/keyRings/kmskeyring-x1/cryptoKeys/kmscryptokey-x1"
		    disk_size         = 100
		    image_type        = "COS_CONTAINERD"
		    min_cpu_platform  = "automatic"
		    service_account   = "default"
		  }
		}
		node_config {
		  machine_type    = "n4-standard-2"
		  logging_variant = "DEFAULT"
		  linux_node_config { sysctls = { "net.core.somaxconn" = "4096" } }
		  advanced_machine_features {
		    threads_per_core             = 0
		    enable_nested_virtualization = true
		  }
		}
		notification_config {
		  pubsub {
		    enabled = true
		    topic   = "projects/demo/topics/pubsubtopic-x1"
		  }
		}`)
}

const (
	components = `logging_config { enable_components = ["SYSTEM_COMPONENTS", "WORKLOADS"] }
		monitoring_config {
		  enable_components = ["SYSTEM_COMPONENTS", "APISERVER"]
		  managed_prometheus { enabled = true }
		}`
	noServices = "logging_service = \"none\"\nmonitoring_service = \"none\""
)

func inTransit(mode string) string {
	return cluster("", defaultNodes+ranges+"datapath_provider = \"ADVANCED_DATAPATH\"\nin_transit_encryption_config = \"IN_TRANSIT_ENCRYPTION_"+mode+"\"")
}

// recordings has, for the cluster of each file, the configuration that matches each write to it.
var recordings = map[string][]string{
	"real-cluster-addons.log": {
		// GKE left the disk driver on, though the create asked otherwise. The second write turns it off.
		strings.Replace(addons(false, "null", "AUTH_MUTUAL_TLS"), "disk_csi_driver_config { enabled = false", "disk_csi_driver_config { enabled = true", 1),
		addons(false, "null", "AUTH_MUTUAL_TLS"),
		addons(true, `"LOAD_BALANCER_TYPE_INTERNAL"`, "AUTH_NONE"),
	},
	"real-cluster-basic.log":          {provisioning("value-one", components), provisioning("value-one", noServices), provisioning("value-two", noServices)},
	"real-cluster-intransit.log":      {inTransit("INTER_NODE_TRANSPARENT"), inTransit("DISABLED")},
	"real-nodepool-basic.log":         {cluster("value-one", defaultNodes+services)},
	"real-nodepool-cassette.yaml":     {cluster("value-one", defaultNodes+services)},
	"real-nodepool-kubeletconfig.log": {cluster("value-one", defaultNodes+services)},
	"real-nodepool-subnetwork.log":    {cluster("value-one", defaultNodes+services+ownNetwork)},
	"real-nodepool-confidential.log":  {cluster("", defaultNodes)},
}

var clusterPath = regexp.MustCompile(`^projects/([^/]+)/locations/([^/]+)/clusters/([^/]+)$`)

// TestRecordedClusters imports each response, unchanged, into the configuration that matches the last
// write before it. Each is served in a location of its own, so that one plan reads them all.
func TestRecordedClusters(t *testing.T) {
	for file, configs := range recordings {
		t.Run(file, func(t *testing.T) {
			r := newReplay(t, file, "google-beta")
			var reads []imported
			writes := 0
			for i, e := range r.exchanges {
				forPool := strings.Contains(e.Path, "/nodePools") || fake.At(e.Request, "update.desiredNodePoolId") != nil
				switch at := clusterPath.FindStringSubmatch(e.Path); {
				case e.API != "container" || e.Status != http.StatusOK || e.Method == http.MethodDelete || forPool:
				case e.Method != http.MethodGet:
					writes++
				case at != nil:
					location := fmt.Sprintf("read%d%s", i, at[2])
					e.Path = strings.Replace(e.Path, at[2], location, 1)
					r.load(e)
					body := fmt.Sprintf("project = %q\nlocation = %q\nname = %q\n", at[1], location, at[3]) + configs[writes-1]
					reads = append(reads, imported{"google_container_cluster", location, e.Path, body})
				}
			}
			if writes != len(configs) || reads == nil {
				t.Fatalf("the recording has %d writes and %d reads, and the test %d configurations", writes, len(reads), len(configs))
			}
			r.wantImported(reads...)
		})
	}
}
