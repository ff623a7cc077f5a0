package nodepool_test

import (
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/gke"
)

func turnedOn(name string) string { return block(name, "enabled = true") }

// resolved has values that GKE fills in or adds to.
var resolved = stories{
	"bundled-ssd": {{
		config: nodes(`machine_type = "c3-standard-8-lssd"`, block("local_nvme_ssd_block_config", "local_ssd_count = 0")),
		server: values{"config.localNvmeSsdBlockConfig.localSsdCount": "2"},
	}},
	"bundled-unasked": {{
		config: nodes(`machine_type = "a3-highgpu-8g"`),
		state:  values{"node_config.ephemeral_storage_local_ssd_config.local_ssd_count": "16"},
	}},
	"chosen-ssd": {
		{config: nodes(`machine_type = "n2-standard-4"`, block("ephemeral_storage_local_ssd_config", "local_ssd_count = 1"))},
		{config: nodes(`machine_type = "n2-standard-4"`, block("ephemeral_storage_local_ssd_config", "local_ssd_count = 0")), replace: true},
	},
	"added-scope": {
		{
			config: nodes(`oauth_scopes = ["storage-ro", "logging-write"]`),
			server: values{"config.oauthScopes.2": "'https://www.googleapis.com/auth/monitoring.write'"},
		},
		{config: nodes(`oauth_scopes = ["storage-ro"]`), replace: true},
	},
	"all-threads": {{
		config:  nodes(block("advanced_machine_features", "threads_per_core = 0; enable_nested_virtualization = true")),
		created: values{"config.advancedMachineFeatures": "{'enableNestedVirtualization':true}"},
	}},
}

// ordered has changes that GKE takes in only one order.
var ordered = stories{
	"fast-socket": {
		{config: nodes()},
		{
			config: nodes(turnedOn("gvnic"), turnedOn("fast_socket")),
			sent:   []string{"update {'gvnic':{'enabled':true}}", "update {'fastSocket':{'enabled':true}}"},
		},
		{config: nodes(), sent: []string{"update {'fastSocket':{'enabled':false}}", "update {'gvnic':{'enabled':false}}"}},
	},
	"confidential": {
		{config: nodes()},
		{
			config: nodes(`machine_type = "n2d-standard-2"`, turnedOn("confidential_nodes")),
			sent:   []string{"update {'machineType':'n2d-standard-2'}", "update {'confidentialNodes':{'enabled':true}}"},
			server: values{"config.confidentialNodes.confidentialInstanceType": "'SEV'"},
		},
		{
			config: nodes(`machine_type = "e2-small"`),
			sent:   []string{"update {'confidentialNodes':{'confidentialInstanceType':'SEV','enabled':false}}", "update {'machineType':'e2-small'}"},
		},
	},
}

func TestImportedTaintsStay(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Config(pool("p", nodes(teamTaint))).Apply()
	w.Forget()
	w.Config(pool("p", nodes())).Run("import", address("p"), id("p"))
	w.WantEmpty()

	w.server.Requests()
	w.Config(pool("p", nodes(`tags = ["a"]`))).Apply()
	rig.Equal(t, "writes", update("{'tags':{'tags':['a']}}"), writesTo("p", w.server.Writes()))
	rig.Has(t, "state", w.State()[address("p")].Attributes, map[string]string{"node_config.effective_taints.key": "team"})
	w.WantEmpty()

	// One that appears later is drift, even before the first apply.
	w.Forget()
	w.Run("import", address("p"), id("p"))
	w.server.Edit(func(store fake.Store) {
		edit("taints", func(old any) any {
			return append(old.([]any), fake.Object{"key": "later", "value": "1", "effect": "NO_EXECUTE"})
		})(store, key("p"))
	})
	w.Want(address("p"), "update")
}

func TestLastingRefusalIsNotRetried(t *testing.T) {
	t.Parallel()
	w := newWorld(t).set(func(api *gke.API) { api.RequireDiskKey = true })
	w.Config(pool("p", `timeouts { create = "20s" }`)).Fails("restrictNonCmekServices", "apply", "-auto-approve")
	rig.Equal(t, "writes", []string{"create"}, writesTo("p", w.server.Writes()))
}
