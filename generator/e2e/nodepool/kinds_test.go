package nodepool_test

import "github.com/tfloom/tfloom/generator/fake/gke"

const (
	subnetwork = "projects/demo/regions/us-central1/subnetworks/sub-1"
	scopeURL   = "https://www.googleapis.com/auth/"
)

func network(lines ...string) string { return block("network_config", lines...) }

// spellings has values that the server returns in another form.
var spellings = stories{
	"image-case": {
		{config: nodes(`image_type = "cos_containerd"`), server: values{"config.imageType": "'COS_CONTAINERD'"}},
		{config: nodes(`image_type = "COS_CONTAINERD"`)},
		{config: nodes(`image_type = "ubuntu_containerd"`), sent: []string{"cluster {'desiredImageType':'ubuntu_containerd'}"}},
	},
	"scopes": {
		{config: nodes(`oauth_scopes = ["storage-ro"]`), created: values{"config.oauthScopes": "['" + scopeURL + "devstorage.read_only']"}},
		{config: nodes(`oauth_scopes = ["` + scopeURL + `devstorage.read_only"]`)},
		{config: nodes(`oauth_scopes = ["storage-rw"]`), replace: true},
	},
	"minor": {
		{config: `version = "1.35"`, state: values{"version": "'" + gke.DefaultVersion + "'"}},
		{config: `version = "1.36"`, sent: update("{'nodeVersion':'1.36'}")},
	},
	"latest": {
		{config: `version = "1.35"`},
		{config: `version = "latest"`, sent: update("{'nodeVersion':'latest'}"), server: values{"version": "'" + gke.LatestVersion + "'"}},
		{config: `version = "` + gke.LatestVersion + `"`, sent: update("{'nodeVersion':'" + gke.LatestVersion + "'}")},
	},
	"durations": {
		{config: kubelet(`image_minimum_gc_age = "1m0s"`) + block("node_drain_config", `pdb_timeout_duration = "90s"`)},
		{config: kubelet(`image_minimum_gc_age = "60s"`) + block("node_drain_config", `pdb_timeout_duration = "90.0s"`)},
	},
	"subnetwork": {
		{config: network(`subnetwork = "` + subnetwork + `"`)},
		{config: network(`subnetwork = "sub-1"`)},
		{config: network(`subnetwork = "https://www.googleapis.com/compute/v1/` + subnetwork + `"`)},
		{config: network(`subnetwork = "projects/other/regions/us-central1/subnetworks/sub-1"`), replace: true},
	},
	"new-range": {{
		config:  network(`create_pod_range = true; pod_range = "pods"; pod_ipv4_cidr_block = "/20"`),
		created: values{"networkConfig": "{'createPodRange':true,'podIpv4CidrBlock':'/20','podRange':'pods'}"},
	}},
	"disk-aliases": {
		{config: nodes(`disk_size_gb = 50`), created: values{"config.diskSizeGb": "50"}},
		{config: nodes(block("boot_disk", "size_gb = 50"))},
		{
			config: nodes(block("boot_disk", "size_gb = 60")), sent: update("{'bootDisk':{'diskType':'pd-balanced','sizeGb':'60'}}"),
			state: values{"node_config.disk_size_gb": "60"},
		},
		{
			config: nodes(`disk_size_gb = 70; disk_type = "hyperdisk-balanced"; machine_type = "c4-standard-4"`),
			sent:   update("{'diskSizeGb':'70','diskType':'hyperdisk-balanced','machineType':'c4-standard-4'}"),
			state:  values{"node_config.boot_disk.size_gb": "70"},
		},
	},
	"no-gpus": {
		{config: nodes(block("guest_accelerator", `type = "nvidia-l4"; count = 0`)), created: values{"config.accelerators": "null"}},
		{config: nodes(block("guest_accelerator", `type = "nvidia-l4"; count = 1`)), sent: update("{'accelerators':[{'acceleratorCount':'1','acceleratorType':'nvidia-l4'}]}")},
		{config: nodes(block("guest_accelerator", `type = "nvidia-l4"; count = 0`)), replace: true},
	},
}

func upgrades(lines ...string) string { return block("upgrade_settings", lines...) }

func blueGreen(rollout string) string {
	return upgrades(`strategy = "BLUE_GREEN"`, block("blue_green_settings", block("standard_rollout_policy", rollout)))
}

// removals has settings that are taken out of the configuration, or that others displace.
var removals = stories{
	"whole-node-config": {
		{config: nodes(teamTaint, `machine_type = "e2-small"; tags = ["a"]; labels = { a = "1" }; resource_labels = { b = "2" }`)},
		{
			config: "node_count = 0",
			sent: []string{
				"update {'labels':{'labels':{}}}",
				"update {'resourceLabels':{'labels':{'goog-gke-node-pool-provisioning-model':'on-demand'}}}",
				"update {'tags':{'tags':[]}}",
				"update {'taints':{'taints':[]}}",
			},
			server: values{"config.machineType": "'e2-small'"},
		},
	},
	"spot":        {{config: nodes("spot = true")}, {config: nodes(), replace: true}, {config: nodes("spot = false")}},
	"gpus":        {{config: nodes(gpus())}, {config: nodes(), replace: true}},
	"run-time":    {{config: nodes(`max_run_duration = "3600s"`)}, {config: nodes(), replace: true}},
	"placement":   {{config: block("placement_policy", `type = "COMPACT"`)}, {config: nodes(), replace: true}},
	"secure-boot": {{config: nodes(block("shielded_instance_config", "enable_secure_boot = true"))}, {config: nodes(), replace: true}},
	"shielded":    {{config: nodes(block("shielded_instance_config"))}, {config: nodes()}},
	"management": {
		{config: block("management", "auto_upgrade = false"), created: values{"management": "{'autoRepair':true,'autoUpgrade':false}"}},
		{config: nodes(), sent: []string{"setManagement {'management':{'autoRepair':true,'autoUpgrade':true}}"}},
	},
	"surge": {
		{config: upgrades("max_surge = 2")},
		{config: upgrades("max_unavailable = 1"), sent: update("{'upgradeSettings':{'maxSurge':2,'maxUnavailable':1,'strategy':'SURGE'}}")},
		{config: upgrades("max_surge = 0"), sent: update("{'upgradeSettings':{'maxSurge':0,'maxUnavailable':1,'strategy':'SURGE'}}")},
		{config: nodes(), sent: update("{'upgradeSettings':{'maxSurge':1,'maxUnavailable':0,'strategy':'SURGE'}}")},
	},
	"blue-green": {
		{config: nodes()},
		{config: blueGreen("batch_node_count = 1"), sent: update("{'upgradeSettings':{'blueGreenSettings':{'standardRolloutPolicy':{'batchNodeCount':1}},'strategy':'BLUE_GREEN'}}")},
		{config: blueGreen("batch_percentage = 0.5"), sent: update("{'upgradeSettings':{'blueGreenSettings':{'standardRolloutPolicy':{'batchPercentage':0.5}},'maxSurge':0,'maxUnavailable':0,'strategy':'BLUE_GREEN'}}")},
		{config: nodes(), sent: update("{'upgradeSettings':{'maxSurge':1,'maxUnavailable':0,'strategy':'SURGE'}}")},
	},
}
