package cluster

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// TestLifeCycle sets, changes and removes most fields. The requests are kept beside each configuration.
func TestLifeCycle(t *testing.T) {
	w := newWorld(t, gke.API{ReverseLists: true})
	check := func(step string, writes []string) {
		golden.Check(t, "testdata/"+step+".requests", strings.Join(writes, "\n")+"\n")
	}
	full := rig.Read(t, "testdata", "1_full.tf")
	w.Config(full).Apply()
	w.WantEmpty()
	check("1_full", w.writes())
	for _, step := range []string{"2_changed", "3_removed"} {
		check(step, w.update("c", rig.Read(t, "testdata", step+".tf")))
	}
	w.Config(strings.Replace(rig.Read(t, "testdata", "3_removed.tf"), `"example.k8s.io/v1beta1/things", `, "", 1)).Want(address("c"), "replace")
	w.Config(strings.Replace(rig.Read(t, "testdata", "3_removed.tf"), "node_locations ", "enable_l4_ilb_subsetting = false\nnode_locations ", 1)).Want(address("c"), "replace")

	w.Config(full).Apply()
	w.reimport("c", full)
	rig.Equal(t, "writes after an import", []string{}, w.update("c", full)) // only deletion_protection changes
	w.Run("destroy", "-auto-approve")
	w.server.Edit(func(store fake.Store) { rig.Equal(t, "the store", fake.Store{}, store) })
}

// TestClusterWithPool is the shape of the report that led to the two-hour timeouts.
func TestClusterWithPool(t *testing.T) {
	w := newWorld(t, gke.API{Polls: 1})
	w.Config(rig.Read(t, "testdata", "report.tf")).Apply()
	w.WantEmpty()
	state := w.State()
	rig.Has(t, "state", state["terraform_data.login"].Attributes, map[string]string{
		"input.value.host": "192.0.2.10", "input.value.authority": "authority of main", "input.value.token": "dummy-token",
	})
	rig.Has(t, "state", state["data.google_client_config.current"].Attributes, map[string]string{"project": "demo", "zone": "us-central1-a"})
	rig.Has(t, "state", state["data.google_container_node_pool.slow"].Attributes, map[string]string{"node_count": "2", "node_config.labels.load": "heavy"})
	rig.Has(t, "state", state["data."+address("main")].Attributes, map[string]string{
		"id": clusters + "main", "master_version": gke.DefaultVersion, "network": "projects/demo/global/networks/default",
		"networking_mode": "VPC_NATIVE", "node_pool.1.name": "slow", "node_pool.1.node_count": "2", "node_config.machine_type": "e2-medium",
		"private_cluster_config.public_endpoint": "192.0.2.10", "master_auth.client_certificate_config.issue_client_certificate": "false",
	})
}

func TestRemovedDefaultPoolAndProtection(t *testing.T) {
	w := newWorld(t, gke.API{})
	config := func(machine string) string {
		return cluster("c", "initial_node_count = 1\nremove_default_node_pool = true\nnode_config { machine_type = \""+machine+"\" }") + `
			resource "google_container_node_pool" "p" {
			  name    = "p"
			  cluster = google_container_cluster.c.name
			  node_config { spot = true }
			}`
	}
	w.Config(config("e2-small")).Apply()
	rig.Equal(t, "the second write", "DELETE clusters/c/nodePools/default-pool", w.writes()[1])
	// GKE now reports the other pool's nodes as the cluster's.
	w.Config(config("e2-micro")).WantEmpty()

	w.reimport("c", config("e2-small"))
	w.Run("import", "google_container_node_pool.p", clusters+"c/nodePools/p")
	rig.Equal(t, "writes", []string{"DELETE clusters/c/nodePools/default-pool"}, w.update("c", config("e2-small")))

	w.Fails("deletion_protection", "destroy", "-auto-approve")
	rig.Has(t, "the server", w.server.Get(key("c")), map[string]string{"status": "RUNNING"})
}

func TestInlinePools(t *testing.T) {
	w := newWorld(t, gke.API{})
	config := func(first, second string) string {
		return cluster("c", "node_pool {\nname = \"a\"\n"+first+"\n}\nnode_pool {\nname_prefix = \"gpu-\"\nnode_count = 1\nnode_config {\n"+second+`
			guest_accelerator {
			  type  = "nvidia-tesla-t4"
			  count = 1
			}`+"\n}\n}")
	}
	w.Config(config("node_count = 1", "")).Apply()
	w.WantEmpty()
	gpu := mapping.Text(mapping.Dig(w.State()[address("c")].Attributes, "node_pool.1.name"))
	if !strings.HasPrefix(gpu, "gpu-") {
		t.Fatalf("the second pool is named %q", gpu)
	}
	changed := config("node_count = 2\nautoscaling { max_node_count = 5 }\nnode_config { machine_type = \"e2-small\" }", `labels = { a = "1" }`)
	rig.Equal(t, "writes", []string{
		"PUT clusters/c {update:{desiredNodePoolAutoscaling:{enabled:true,maxNodeCount:5},desiredNodePoolId:a}}",
		"PUT clusters/c/nodePools/" + gpu + " {labels:{labels:{a:1}}}",
		"PUT clusters/c/nodePools/a {machineType:e2-small}",
		"POST clusters/c/nodePools/a:setSize {nodeCount:2}",
	}, w.update("c", changed))
	w.server.Edit(func(store fake.Store) { gke.Resize(store, key("c/nodePools/a"), 4) })
	w.WantEmpty()
	w.server.Edit(func(store fake.Store) { gke.Resize(store, key("c/nodePools/"+gpu), 4) })
	w.Want(address("c"), "update")
	w.Config(strings.Replace(changed, `name = "a"`, `name = "b"`, 1)).Want(address("c"), "replace")
}

// TestWhatTheServerDecides has clusters whose settings GKE fills in, respells or takes over.
func TestWhatTheServerDecides(t *testing.T) {
	w := newWorld(t, gke.API{})
	others := cluster("routes", "initial_node_count = 1\ncluster_ipv4_cidr = \"10.8.0.0/14\"") +
		cluster("dns", `
			initial_node_count = 1
			private_cluster_config { private_endpoint_subnetwork = "unused" }
			control_plane_endpoints_config {
			  ip_endpoints_config { enabled = false }
			}`) +
		cluster("respelt", `
			initial_node_count = 1
			min_master_version = "1.33"
			node_locations     = ["us-central1-a", "us-central1-f"]
			database_encryption { state = "ENCRYPTED" }
			network_policy { enabled = true }
			cluster_autoscaling {
			  auto_provisioning_defaults { oauth_scopes = ["storage-ro"] }
			}
			maintenance_policy {
			  recurring_window {
			    start_time = "2030-01-01T02:00:00+02:00"
			    end_time   = "2030-01-01T08:00:00Z"
			    recurrence = "FREQ=DAILY"
			  }
			  maintenance_exclusion {
			    exclusion_name = "hold"
			    start_time     = "2030-02-01T00:00:00Z"
			    exclusion_options {
			      scope             = "NO_UPGRADES"
			      end_time_behavior = "UNTIL_END_OF_SUPPORT"
			    }
			  }
			}`)
	auto := "location = \"us-central1\"\nenable_autopilot = true\ncluster_autoscaling {\nauto_provisioning_defaults { service_account = \"a@example.com\" }\n}\n"
	w.Config(others + cluster("auto", auto+"vertical_pod_autoscaling { enabled = true }\ndns_config { additive_vpc_scope_dns_domain = \"a.example\" }")).Apply()
	w.WantEmpty()
	rig.Has(t, "state", w.State()[address("routes")].Attributes, map[string]string{"networking_mode": "ROUTES"})

	w.server.Edit(func(store fake.Store) {
		for path, v := range map[string]any{
			"currentMasterVersion":     gke.LatestVersion,
			"databaseEncryption.state": "ALL_OBJECTS_ENCRYPTION_ENABLED",
			"networkPolicy.provider":   "CALICO",
			"resourceLabels.someone":   "else",
			"autoscaling.autoprovisioningNodePoolDefaults.oauthScopes": []any{
				"https://www.googleapis.com/auth/monitoring.write", "https://www.googleapis.com/auth/devstorage.read_only",
			},
			"maintenancePolicy.window.recurringWindow.window.startTime":                             "2030-01-01T00:00:00Z",
			"maintenancePolicy.window.recurringWindow.recurrence":                                   "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU",
			"maintenancePolicy.window.maintenanceExclusions.hold.endTime":                           "2031-01-01T00:00:00Z",
			"maintenancePolicy.window.maintenanceExclusions.hold.maintenanceExclusionOptions.scope": nil,
		} {
			mapping.Put(store[key("respelt")], path, v)
		}
		mapping.Put(store[key("dns")], "controlPlaneEndpointsConfig.ipEndpointsConfig.enablePublicEndpoint", false)
	})
	w.Config(strings.Replace(others, `"1.33"`, `"1.35"`, 1) + cluster("auto", auto)).WantEmpty()

	w.server.Edit(func(store fake.Store) { mapping.Put(store[key("respelt")], "databaseEncryption.state", "DECRYPTED") })
	w.Want(address("respelt"), "update")
}

func TestBusyClusterAndStaleFingerprint(t *testing.T) {
	w := newWorld(t, gke.API{})
	config := func(team string) string {
		return cluster("c", "initial_node_count = 1\nresource_labels = { team = \""+team+"\" }\ntimeouts { update = \"1m\" }")
	}
	w.Config(config("a")).Apply()
	var store fake.Store
	w.server.Edit(func(s fake.Store) {
		store = s
		w.api.StartUpgrade(key("c"), 1)
	})
	// Someone else labels the cluster between the provider's read and its write.
	w.server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if strings.HasSuffix(req.Path, ":setResourceLabels") {
			mapping.Put(store[key("c")], "resourceLabels.other", "1")
		}
		return next()
	})
	w.server.Requests()
	w.Config(config("b")).Apply()
	rig.Equal(t, "attempts", 3, len(w.writes()))
	rig.Has(t, "the server", w.server.Get(key("c")), map[string]string{"resourceLabels.team": "b"})
}

func TestFailedCreateStaysInState(t *testing.T) {
	w := newWorld(t, gke.API{Stockout: true})
	w.Config(cluster("c", "initial_node_count = 1\ndeletion_protection = false")).Fails("GCE_STOCKOUT", "apply", "-auto-approve")
	rig.Equal(t, "status", "tainted", w.State()[address("c")].Status)
	w.server.Edit(func(fake.Store) { w.api.Stockout = false })
	w.Apply()
	rig.Has(t, "the server", w.server.Get(key("c")), map[string]string{"status": "RUNNING"})
}

// TestShapesThatModulesWrite has empty blocks, explicit zeros, and an inline pool that is removed and ignored.
func TestShapesThatModulesWrite(t *testing.T) {
	w := newWorld(t, gke.API{})
	var blocks strings.Builder
	for name := range strings.FieldsSeq(`addons_config binary_authorization cluster_autoscaling control_plane_endpoints_config dns_config
		fleet ip_allocation_policy maintenance_policy monitoring_config node_config node_pool_auto_config node_pool_defaults
		private_cluster_config security_posture_config user_managed_keys_config workload_identity_config`) {
		blocks.WriteString(name + " {}\n")
	}
	const plain = "initial_node_count = 1\n"
	const zeros = `
		enable_autopilot            = false
		enable_intranode_visibility = false
		enable_l4_ilb_subsetting    = false
		enable_tpu                  = false
		allow_net_admin             = false
		description                 = ""
		datapath_provider           = "DATAPATH_PROVIDER_UNSPECIFIED"
		resource_labels             = {}
		node_locations              = []
		network_policy {
		  enabled  = false
		  provider = "PROVIDER_UNSPECIFIED"
		}
		database_encryption {
		  state    = "DECRYPTED"
		  key_name = ""
		}
		notification_config {
		  pubsub {
		    enabled = false
		    topic   = ""
		  }
		}
		private_cluster_config {
		  enable_private_nodes    = false
		  enable_private_endpoint = false
		  master_global_access_config { enabled = false }
		}
		cluster_autoscaling { enabled = false }
		confidential_nodes { enabled = false }
		default_snat_status { disabled = false }
		vertical_pod_autoscaling { enabled = false }
		master_auth {
		  client_certificate_config { issue_client_certificate = false }
		}
`
	module := func(label string) string {
		return cluster("module", `
			resource_labels          = { a = "`+label+`" }
			remove_default_node_pool = true
			node_pool {
			  name               = "default-pool"
			  initial_node_count = 0
			}
			lifecycle { ignore_changes = [node_pool, initial_node_count] }`) + `
			resource "google_container_node_pool" "p" {
			  name       = "p"
			  cluster    = google_container_cluster.module.name
			  node_count = 1
			  node_config { machine_type = "t2a-standard-2" }
			}
`
	}
	w.Config(module("1") + cluster("a", plain+blocks.String()) + cluster("b", plain+zeros) + cluster("c", plain) + cluster("d", plain)).Apply()
	w.WantEmpty()
	// Writing them into a cluster that was made without them changes nothing either.
	changed := module("2") + cluster("a", plain+blocks.String()) + cluster("b", plain+zeros) + cluster("c", plain+blocks.String()) + cluster("d", plain+zeros)
	rig.Equal(t, "writes", []string{"POST clusters/module:setResourceLabels {resourceLabels:{a:2,goog-terraform-provisioned:true}}"}, w.update("module", changed))
}
