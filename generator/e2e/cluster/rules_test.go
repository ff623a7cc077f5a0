package cluster

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const oneNode = "initial_node_count = 1\n"

// TestCallsInTheOrderThatGKENeeds turns features on and off together with what they depend on.
func TestCallsInTheOrderThatGKENeeds(t *testing.T) {
	w := newWorld(t, gke.API{})
	const soak = "rollback_safe_upgrade { control_plane_soak_duration = \"21600s\" }\n"
	w.Config(cluster("c", oneNode+soak+"min_master_version = \"1.34\"\nfleet { project = \"one\" }")).Apply()

	rig.Equal(t, "turning on", []string{
		"PUT clusters/c {update:{desiredWorkloadIdentityConfig:{workloadPool:demo.svc.id.goog}}}",
		"PUT clusters/c {update:{desiredClusterAutoscaling:{autoscalingProfile:BALANCED,enableNodeAutoprovisioning:true," +
			"resourceLimits:[{maximum:8,resourceType:cpu}]}}}",
		"PUT clusters/c {update:{desiredFleet:{}}}",
		"PUT clusters/c {update:{desiredNodePoolAutoConfigNetworkTags:{tags:[a]}}}",
		"PUT clusters/c {update:{desiredMeshCertificates:{enableCertificates:true}}}",
		"PUT clusters/c {update:{desiredFleet:{project:two}}}",
		"PUT clusters/c {update:{desiredMasterVersion:1.35,desiredRollbackSafeUpgrade:{controlPlaneSoakDuration:21600s}}}",
	}, w.update("c", cluster("c", oneNode+soak+`
		min_master_version = "1.35"
		fleet { project = "two" }
		workload_identity_config { workload_pool = "demo.svc.id.goog" }
		mesh_certificates { enable_certificates = true }
		node_pool_auto_config {
		  network_tags { tags = ["a"] }
		}
		cluster_autoscaling {
		  enabled = true
		  resource_limits {
		    resource_type = "cpu"
		    maximum       = 8
		  }
		}`)))
	rig.Has(t, "state", w.State()[address("c")].Attributes, map[string]string{"emulated_version": "1.34"})

	rig.Equal(t, "turning off", []string{
		"PUT clusters/c {update:{desiredClusterAutoscaling:{autoscalingProfile:BALANCED," +
			"resourceLimits:[{maximum:8,resourceType:cpu}]}}}",
		"PUT clusters/c {update:{desiredNodePoolAutoConfigNetworkTags:{}}}",
		"PUT clusters/c {update:{desiredMeshCertificates:{enableCertificates:false}}}",
		"PUT clusters/c {update:{desiredFleet:{}}}",
		"PUT clusters/c {update:{desiredEmulatedVersion:1.35}}",
		"PUT clusters/c {update:{desiredMasterVersion:1.36}}",
		"PUT clusters/c {update:{desiredWorkloadIdentityConfig:{workloadPool:}}}",
	}, w.update("c", cluster("c", oneNode+"min_master_version = \"1.36\"\ndesired_emulated_version = \"1.35\"")))
}

func TestListedPoolsAndTheClustersZones(t *testing.T) {
	w := newWorld(t, gke.API{})
	config := func(zone string) string {
		return cluster("c", `node_locations = ["`+zone+`"]
			node_pool { name = "follows" }
			node_pool {
			  name           = "stays"
			  node_locations = ["us-central1-a"]
			}`) + `resource "terraform_data" "zones" { input = google_container_cluster.c.node_pool[0].node_locations }`
	}
	w.Config(config("us-central1-b")).Apply()
	// The autoscaler makes a pool of its own.
	w.server.Edit(func(store fake.Store) {
		store[key("c/nodePools/nap")] = fake.Object{"name": "nap", "autoscaling": fake.Object{"enabled": true, "autoprovisioned": true}}
	})
	writes := w.update("c", config("us-central1-c"))
	rig.Equal(t, "the last write", "PUT clusters/c/nodePools/stays {locations:[us-central1-a]}", writes[len(writes)-1])
	zones := mapping.Dig(w.State()["terraform_data.zones"].Attributes, "input.value")
	rig.Equal(t, "the zones that the same apply has read", []string{"us-central1-a", "us-central1-c"}, mapping.Texts(zones))
}

// TestWhatIsLeftAlone has settings that Autopilot overrules, and those that others have made.
func TestWhatIsLeftAlone(t *testing.T) {
	w := newWorld(t, gke.API{})
	autopilot := func(more string) string {
		return cluster("auto", `enable_autopilot = true
			location = "us-central1"
			node_config { machine_type = "n2-standard-8" }
			dns_config { cluster_dns = "KUBE_DNS" }
			cluster_autoscaling {
			  autoscaling_profile = "BALANCED"
			  `+more+`
			}`)
	}
	w.Config(autopilot("") + cluster("c", oneNode)).Apply()
	for _, req := range w.server.Writes() {
		if fake.Text(req.Body, "cluster.name") == "auto" {
			rig.Has(t, "the create", req.Body, map[string]string{"cluster.networkConfig.enableIntraNodeVisibility": "true"})
		}
	}
	w.server.Edit(func(store fake.Store) {
		fake.Merge(store[key("c")], fake.Object{"fleet": fake.Object{"project": "123", "preRegistered": true}})
		fake.Set(store[key("c")], "maintenancePolicy.window.maintenanceExclusions.freeze", fake.Object{
			"startTime": "2030-01-01T00:00:00Z", "endTime": "2030-01-09T00:00:00Z",
		})
	})
	writes := w.update("auto", autopilot("default_compute_class_enabled = true")+cluster("c", oneNode))
	if len(writes) != 1 || strings.Contains(writes[0], "autoprovisioningNodePoolDefaults") {
		t.Errorf("only the compute class should be sent: %q", writes)
	}
}

func TestRegionComesBeforeZone(t *testing.T) {
	w := newWorld(t, gke.API{})
	const pool = "resource \"google_container_node_pool\" \"p\" {\nname = \"p\"\nproject = \"other\"\ncluster = google_container_cluster.c.name\n}\n"
	w.Config("provider \"google\" { region = \"europe-west4\" }\n" + pool + cluster("c", oneNode+`
		project    = "other"
		subnetwork = "nodes"
		private_cluster_config {
		  enable_private_nodes   = true
		  master_ipv4_cidr_block = "172.16.0.0/28"
		}`)).Apply()
	state := w.State()
	rig.Has(t, "the cluster", state[address("c")].Attributes, map[string]string{
		"location": "europe-west4", "subnetwork": "projects/other/regions/europe-west4/subnetworks/nodes",
	})
	rig.Has(t, "the pool", state["google_container_node_pool.p"].Attributes, map[string]string{"location": "europe-west4"})
}

func TestRefusalsComeAtOnce(t *testing.T) {
	w := newWorld(t, gke.API{RequireDiskKey: true})
	const services = "monitoring_service = \"none\"\nlogging_config { enable_components = [] }"
	w.Config(cluster("c", oneNode+services)).Fails("monitoring_service conflicts with logging_config", "plan")

	w.Config(cluster("c", oneNode+`timeouts { create = "20s" }`)).Fails("restrictNonCmekServices", "apply", "-auto-approve")
	rig.Equal(t, "attempts", 1, len(w.writes()))
}
