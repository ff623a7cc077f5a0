package nodepool_test

import (
	"fmt"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
)

func taint(key, value string) string {
	return block("taint", fmt.Sprintf(`key = %q; value = %q; effect = "NO_SCHEDULE"`, key, value))
}

func taintJSON(key, value string) string {
	return fmt.Sprintf("{'effect':'NO_SCHEDULE','key':'%s','value':'%s'}", key, value)
}

func gpus(lines ...string) string {
	return `machine_type = "n1-standard-4";` + block("guest_accelerator", append(lines, `type = "nvidia-tesla-t4"; count = 1`)...)
}

func driver(version string) string {
	return block("gpu_driver_installation_config", fmt.Sprintf("gpu_driver_version = %q", version))
}

func affinity(kind string, lines ...string) string {
	return nodes(block("reservation_affinity", append(lines, fmt.Sprintf("consume_reservation_type = %q", kind))...))
}

var (
	gpuTaint, gpuJSON   = taint("nvidia.com/gpu", "present"), taintJSON("nvidia.com/gpu", "present")
	teamTaint, teamJSON = taint("team", "ml"), taintJSON("team", "ml")
)

// gpuTaints holds whether GKE accepts a repeat of its own taint or refuses it.
var gpuTaints = stories{
	"gpu-declared": {
		{
			config:  nodes(gpus(), gpuTaint),
			planned: values{"node_config.taint": "[" + gpuJSON + "]"},
			server:  values{"config.taints": "[" + gpuJSON + "]"},
		},
		{config: nodes(gpus())},
		{config: nodes(gpus(), gpuTaint)},
	},
	"gpu-undeclared": {
		{config: nodes(gpus()), state: values{"node_config.taint": "[]"}},
		{config: nodes(gpus(), gpuTaint)},
		{
			config: nodes(gpus()),
			drift: edit("taints", func(old any) any {
				return append(old.([]any), fake.Object{"key": "stray", "value": "1", "effect": "NO_EXECUTE"})
			}),
			sent:   update("{'taints':{'taints':[]}}"),
			server: values{"config.taints": "[" + gpuJSON + "]"},
		},
	},
	"gpu-both": {{
		config:  nodes(gpus(), teamTaint, gpuTaint),
		planned: values{"node_config.taint": "[" + teamJSON + "," + gpuJSON + "]"},
		server:  values{"config.taints": "[" + teamJSON + "," + gpuJSON + "]"},
	}},
}

func besideTaint(config, key, value string) []step {
	return []step{{
		config:  nodes(config, teamTaint),
		created: values{"config.taints": "[" + teamJSON + "]"},
		state:   values{"node_config.taint": "[" + teamJSON + "]", "node_config.effective_taints": "[" + teamJSON + "," + taintJSON(key, value) + "]"},
	}}
}

var userTaints = stories{
	"beside-gpu": append(besideTaint(gpus(), "nvidia.com/gpu", "present"),
		step{
			config: nodes(gpus(), taint("team", "ops")),
			sent:   update("{'taints':{'taints':[" + taintJSON("team", "ops") + "]}}"),
			state:  values{"node_config.effective_taints": "[" + taintJSON("team", "ops") + "," + gpuJSON + "]"},
		},
		step{config: nodes(gpus()), sent: update("{'taints':{'taints':[]}}"), server: values{"config.taints": "[" + gpuJSON + "]"}},
	),
	"beside-arm":     besideTaint(`machine_type = "t2a-standard-2"`, "kubernetes.io/arch", "arm64"),
	"beside-windows": besideTaint(`image_type = "windows_ltsc_containerd"`, "node.kubernetes.io/os", "windows"),
	"last-taint": {
		{config: nodes(teamTaint, taint("tier", ""))},
		{config: nodes(taint("tier", ""), teamTaint)},
		{config: nodes(teamTaint), sent: update("{'taints':{'taints':[" + teamJSON + "]}}")},
		{config: nodes(), sent: update("{'taints':{'taints':[]}}"), state: values{"node_config.effective_taints": "[]"}},
	},
	"gpu-taint-on-a-plain-pool": {
		{config: nodes()},
		{
			drift: edit("taints", func(any) any {
				return []any{fake.Object{"key": "nvidia.com/gpu", "value": "present", "effect": "NO_SCHEDULE"}}
			}),
			sent: update("{'taints':{'taints':[]}}"),
		},
	},
}

var sandbox = `image_type = "COS_CONTAINERD";` + block("sandbox_config", `type = "GVISOR"`)

var strayLabel = edit("labels", func(any) any { return fake.Object{"stray": "1"} })

var addedKeys = stories{
	"gvisor": {
		{config: nodes(sandbox, `labels = { team = "web" }`), server: values{"config.labels": "{'sandbox.gke.io/runtime':'gvisor','team':'web'}"}},
		{config: nodes(sandbox, `labels = { team = "web", tier = "edge" }`), sent: update("{'labels':{'labels':{'team':'web','tier':'edge'}}}")},
		{force: true, created: values{"config.labels": "{'team':'web','tier':'edge'}", "config.taints": "null"}},
		{config: nodes(sandbox), sent: update("{'labels':{'labels':{}}}")},
	},
	"stray-label": {
		{config: nodes()},
		{drift: strayLabel}, // labels that were never written are not Terraform's
		{config: nodes("labels = {}"), sent: update("{'labels':{'labels':{}}}")},
		{drift: strayLabel, sent: update("{'labels':{'labels':{}}}")},
	},
	"metadata": {
		{config: nodes(`metadata = { owner = "data" }`), server: values{"config.metadata": "{'disable-legacy-endpoints':'true','owner':'data'}"}},
		{config: nodes(`metadata = { owner = "data", disable-legacy-endpoints = "true" }`)},
		{config: nodes(`metadata = { owner = "data", disable-legacy-endpoints = "false" }`), replace: true},
	},
	"metadata-owner": {
		{config: nodes(`metadata = { owner = "data" }`)},
		{config: nodes(`metadata = { owner = "web" }`), replace: true},
		{config: nodes(), replace: true},
	},
}

// affinities holds whether or not the server reports the default.
var affinities = stories{
	"affinity-unset":    {{config: nodes()}, {config: affinity("ANY_RESERVATION")}},
	"affinity-written":  {{config: affinity("ANY_RESERVATION")}, {config: nodes()}},
	"affinity-none":     {{config: affinity("NO_RESERVATION")}, {config: nodes(), replace: true}},
	"affinity-narrowed": {{config: nodes()}, {config: affinity("NO_RESERVATION"), replace: true}},
	"affinity-specific": {
		{
			config:  affinity("SPECIFIC_RESERVATION", `key = "compute.googleapis.com/reservation-name"; values = ["r1"]`),
			created: values{"config.reservationAffinity": "{'consumeReservationType':'SPECIFIC_RESERVATION','key':'compute.googleapis.com/reservation-name','values':['r1']}"},
		},
		{config: nodes(), replace: true},
	},
}

func accelerators(driver string) []string {
	return update("{'accelerators':[{'acceleratorCount':'1','acceleratorType':'nvidia-tesla-t4','gpuDriverInstallationConfig':{'gpuDriverVersion':'" + driver + "'}}]}")
}

var noDriverSent = values{"config.accelerators": "[{'acceleratorCount':'1','acceleratorType':'nvidia-tesla-t4'}]"}

var drivers = stories{
	"driver": {
		{config: nodes(gpus()), created: noDriverSent},
		{config: nodes(gpus(driver("DEFAULT")))},
		{config: nodes(gpus(driver("LATEST"))), sent: accelerators("LATEST")},
		{config: nodes(gpus()), sent: accelerators("DEFAULT")},
	},
	"driver-written": {{config: nodes(gpus(driver("DEFAULT")))}, {config: nodes(gpus())}},
}

func kubelet(lines ...string) string { return nodes(block("kubelet_config", lines...)) }

// kubeletSent is an update of the kubelet, which repeats what the server chose.
func kubeletSent(members string) []string {
	return update("{'kubeletConfig':{" + members + ",'insecureKubeletReadonlyPortEnabled':false,'maxParallelImagePulls':2}}")
}

var zeros = stories{
	"quota": {
		{config: kubelet(`cpu_manager_policy = "none"; cpu_cfs_quota = false`), created: values{"config.kubeletConfig.cpuCfsQuota": "false"}},
		{config: kubelet(`cpu_manager_policy = "none"; cpu_cfs_quota = true`), sent: kubeletSent("'cpuCfsQuota':true,'cpuManagerPolicy':'none'")},
		{config: kubelet(`cpu_manager_policy = "none"; cpu_cfs_quota = false`), sent: kubeletSent("'cpuCfsQuota':false,'cpuManagerPolicy':'none'")},
		{config: nodes(), sent: kubeletSent("'cpuCfsQuota':true")},
	},
	"quota-unset": {
		{config: kubelet(`cpu_manager_policy = "none"`), created: values{"config.kubeletConfig": "{'cpuManagerPolicy':'none'}"}},
		{config: kubelet(`cpu_manager_policy = "static"`), sent: kubeletSent("'cpuCfsQuota':true,'cpuManagerPolicy':'static'")},
		{config: kubelet(`cpu_manager_policy = "static"; cpu_cfs_quota = false`), sent: kubeletSent("'cpuCfsQuota':false,'cpuManagerPolicy':'static'")},
	},
}

func linux(lines ...string) string { return nodes(block("linux_node_config", lines...)) }

// emptyBlocks holds whether or not the server returns empty objects.
var emptyBlocks = stories{
	"empty-map":   {{config: linux("sysctls = {}")}, {config: nodes()}},
	"empty-block": {{config: linux()}, {config: "node_count = 0"}},
	"empty-null":  {{config: linux("sysctls = null")}},
	"empty-later": {{config: nodes()}, {config: linux()}, {config: nodes()}},
	"empty-echoed": {
		{config: linux()},
		{drift: edit("linuxNodeConfig", func(any) any { return fake.Object{} })},
	},
	"false-blocks": {
		{config: block("management", "auto_repair = false; auto_upgrade = false") + nodes(
			block("gvnic", "enabled = false"), block("gcfs_config", "enabled = false"), block("windows_node_config"),
			block("shielded_instance_config", "enable_integrity_monitoring = false"),
		)},
	},
}

func growToFour(store fake.Store, key string) { gke.Resize(store, key, 4) }

func scaling(low, high int) string {
	return block("autoscaling", fmt.Sprintf("min_node_count = %d; max_node_count = %d", low, high))
}

var counts = stories{
	"autoscaled": {
		{config: "node_count = 1;" + scaling(1, 5), created: values{"initialNodeCount": "1"}},
		{drift: growToFour},
		{
			config: "node_count = 1;" + scaling(0, 6),
			sent:   []string{"cluster {'desiredNodePoolAutoscaling':{'enabled':true,'locationPolicy':'BALANCED','maxNodeCount':6,'minNodeCount':0}}"},
		},
	},
	"autoscaled-edited": {
		{config: "node_count = 1;" + scaling(1, 5)},
		{config: "node_count = 2;" + scaling(1, 5), drift: growToFour, sent: []string{"setSize {'nodeCount':2}"}},
		{config: "node_count = 2", sent: []string{"cluster {'desiredNodePoolAutoscaling':{}}"}},
	},
	"fixed": {
		{config: "node_count = 2", state: values{"node_count": "2", "initial_node_count": "2"}},
		{drift: growToFour, sent: []string{"setSize {'nodeCount':2}"}},
		{config: "node_count = 0", sent: []string{"setSize {'nodeCount':0}"}},
	},
	"ignored": {
		{config: "node_count = 2; ignore_node_count_changes = true", state: values{"managed_instance_group_urls": "[]"}},
		{drift: growToFour},
	},
	"initial": {
		{config: "initial_node_count = 1"},
		{
			config: "initial_node_count = 1; node_count = 2", sent: []string{"setSize {'nodeCount':2}"},
			server: values{"initialNodeCount": "2"}, state: values{"initial_node_count": "1"},
		},
		{config: "initial_node_count = 3; node_count = 2", replace: true},
	},
}

func TestUsualServer(t *testing.T) {
	t.Parallel()
	all := merged(gpuTaints, userTaints, addedKeys, affinities, drivers, zeros, emptyBlocks, counts, spellings, removals, resolved, ordered)
	w := newWorld(t)
	w.tell(t, all)
	// No response says how large these were at first, or what only state holds.
	w.reimport(t, all, "autoscaled", "ignored", "initial", "new-range")

	w.Config(pool("reserved", nodes(sandbox, `labels = { "sandbox.gke.io/runtime" = "gvisor" }`)))
	rig.Must(t, w.Write("imports.tf", ""))
	w.Fails(`the key "sandbox.gke.io/runtime" is reserved`, "plan", "-refresh=false")
}

// The reports disagree about what GKE does, so the same stories are told to a server of the other kind.
func TestOtherServer(t *testing.T) {
	t.Parallel()
	all := merged(gpuTaints, affinities, emptyBlocks, stories{
		"no-driver": {
			{config: nodes(gpus()), created: noDriverSent, state: values{"node_config.guest_accelerator.gpu_driver_installation_config": "[]"}},
			{config: nodes(gpus(driver("DEFAULT"))), sent: accelerators("DEFAULT")},
		},
		"reordered": {{
			config: `node_locations = ["us-central1-a", "us-central1-b"];` +
				nodes(teamTaint, taint("tier", "1"), `tags = ["a", "b", "c"]; oauth_scopes = ["storage-ro", "monitoring"]`),
			state: values{"node_config.tags": "['a','b','c']", "node_config.taint.key": "'team'"},
		}},
	})
	w := newWorld(t).set(func(api *gke.API) {
		api.RejectDuplicateTaints, api.AddAnyReservation, api.OmitGPUDriver, api.OmitEmptyObjects, api.ReverseLists = true, true, true, true, true
	})
	w.tell(t, all)
	w.reimport(t, all)
}

func TestServerThatAddsLess(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.OmitGPUTaint, api.OmitAnyReservation = true, true })
	w.tell(t, merged(affinities, stories{
		"gpu-declared": {{config: nodes(gpus(), gpuTaint), sent: update("{'taints':{'taints':[" + gpuJSON + "]}}")}},
		"gpu-later":    {{config: nodes(gpus())}, {config: nodes(gpus(), gpuTaint), sent: update("{'taints':{'taints':[" + gpuJSON + "]}}")}},
	}))
}
