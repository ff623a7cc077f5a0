package compute

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/fake/compute"
)

const (
	mayStop     = "allow_stopping_for_update = true;"
	attribution = "goog-terraform-provisioned:true"
	onNIC       = "updateNetworkInterface?networkInterface=nic0 "
	scope       = "https://www.googleapis.com/auth/"
	kmsKey      = "projects/demo/locations/global/keyRings/r/cryptoKeys/k"
	rawKey      = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
)

func nic(body string) string      { return "network_interface {" + body + "};" }
func newDisk(body string) string  { return "boot_disk { initialize_params {" + body + "} };" }
func schedule(body string) string { return "scheduling {" + body + "};" }

const anyPlatform = "setMinCpuPlatform {minCpuPlatform:Automatic}"

func setType(name string) string {
	return "setMachineType {machineType:" + zone + "/machineTypes/" + name + "}"
}

// paused wraps requests in a stop and a start.
func paused(writes ...string) []string {
	return slices.Concat([]string{"stop"}, writes, []string{"start"})
}

// Each story sets a field, changes it and removes it, and says which requests that takes.
var liveStories = map[string][]step{
	"labels": {
		create(`labels = { a = "1" }`),
		update(`labels = { b = "2" }`, "setLabels {labels:{b:2,"+attribution+"}}"),
		update(``, "setLabels {labels:{"+attribution+"}}"),
	},
	"tags": {
		create(`tags = ["b", "a"]`),
		update(`tags = ["c"]`, "setTags {items:[c]}"),
		update(``, "setTags {items:[]}"),
	},
	"metadata": {
		create(`metadata = { a = "" }; metadata_startup_script = "s"`),
		update(`metadata = { b = "2" }; metadata_startup_script = "s"`, "setMetadata {items:[{key:b,value:2},{key:startup-script,value:s}]}"),
		update(`metadata = { startup-script = "s" }`, "setMetadata {items:[{key:startup-script,value:s}]}"),
		update(``, "setMetadata {items:[]}"),
	},
	"whole": {
		create(`description = "a"`),
		update(`description = "b"; can_ip_forward = true`, "PUT").onServer(at{"description": "b", "canIpForward": "true"}),
		update(``, "PUT").onServer(at{"description": "", "canIpForward": "false"}),
	},
	"protected": {
		create(`deletion_protection = true`),
		update(``, "setDeletionProtection?deletionProtection=false"),
	},
	"policies": {
		create(`resource_policies = ["a"]`),
		same(`resource_policies = ["` + link + region + `/resourcePolicies/a"]`),
		update(`resource_policies = ["b"]`,
			"removeResourcePolicies {resourcePolicies:["+region+"/resourcePolicies/a]}", "addResourcePolicies {resourcePolicies:["+region+"/resourcePolicies/b]}"),
		update(``, "removeResourcePolicies {resourcePolicies:["+region+"/resourcePolicies/b]}"),
	},
	"scheduling": {
		create(schedule(`automatic_restart = false; host_error_timeout_seconds = 0`)).onServer(at{"scheduling.automaticRestart": "false", "scheduling.hostErrorTimeoutSeconds": ""}),
		update(schedule(`on_host_maintenance = "TERMINATE"; host_error_timeout_seconds = 90; graceful_shutdown { enabled = true; max_duration { seconds = 60 } }`),
			"setScheduling {automaticRestart:true,gracefulShutdown:{enabled:true,maxDuration:{seconds:60}},hostErrorTimeoutSeconds:90,onHostMaintenance:TERMINATE,"+
				"preemptible:false,provisioningModel:STANDARD,skipGuestOsShutdown:false}"),
		update(``, "setScheduling {automaticRestart:true,hostErrorTimeoutSeconds:null,preemptible:false,provisioningModel:STANDARD,skipGuestOsShutdown:false}").
			onServer(at{"scheduling.onHostMaintenance": "MIGRATE"}),
	},
	"spot": {
		create(schedule(`provisioning_model = "SPOT"; preemptible = true; automatic_restart = false`)).onServer(at{"scheduling.instanceTerminationAction": "STOP"}),
		same(schedule(`provisioning_model = "SPOT"; preemptible = true; automatic_restart = false; instance_termination_action = "STOP"`)),
		replace(``).onServer(at{"scheduling.provisioningModel": "STANDARD"}),
	},
	"image": {
		create(newDisk(`image = "golden"`)),
		same(newDisk(`image = "projects/demo/global/images/golden"; type = "pd-standard"; size = 10`)),
		replace(newDisk(`image = "debian-cloud/debian-12"`)),
		same(newDisk(`image = "projects/debian-cloud/global/images/family/debian-12"`)),
	},
	"boot": {
		create(newDisk(`image = "debian-cloud/debian-12"; labels = { a = "1" }`)).inState(at{"boot_disk.initialize_params.size": "10", "boot_disk.source": link + zone + "/disks/boot"}),
		update(newDisk(`image = "debian-cloud/debian-12"; labels = { b = "2" }; size = 20`), "resize {sizeGb:20}", "setLabels {labels:{b:2}}"),
		update(newDisk(`image = "debian-cloud/debian-12"`), "setLabels {labels:{}}"),
		update(`boot_disk { auto_delete = false; initialize_params { image = "debian-cloud/debian-12" } }`, "setDiskAutoDelete?autoDelete=false&deviceName=persistent-disk-0"),
	},
	"shrunk": {create(newDisk(`image = "golden"; size = 20`)), replace(newDisk(`image = "golden"; size = 15`))},
	"features": {
		create(`boot_disk { guest_os_features = ["SEV_CAPABLE"]; kms_key_self_link = "` + kmsKey + `"; initialize_params { image = "debian-cloud/debian-12" } }
			scratch_disk { interface = "NVME" }`).onServer(at{"disks.guestOsFeatures.3.type": "SEV_CAPABLE", "disks.1.type": "SCRATCH"}),
	},
	"disks": {
		create(`attached_disk { source = "a" }; attached_disk { source = "b" }`),
		same(`attached_disk { source = "b" }; attached_disk { source = "` + zone + `/disks/a" }`),
		update(`attached_disk { source = "b"; mode = "READ_ONLY" }`,
			"detachDisk?deviceName=persistent-disk-1", "detachDisk?deviceName=persistent-disk-2",
			"attachDisk {boot:false,deviceName:persistent-disk-2,forceAttach:false,mode:READ_ONLY,source:"+zone+"/disks/b,type:PERSISTENT}"),
		update(``, "detachDisk?deviceName=persistent-disk-2"),
	},
	"address": {
		create(nic(`network = "default"`)),
		update(nic(`network = "default"; access_config { nat_ip = "203.0.113.7"; public_ptr_domain_name = "example.com." }`),
			"addAccessConfig?networkInterface=nic0 {natIP:203.0.113.7,publicPtrDomainName:example.com.,setPublicPtr:true,type:ONE_TO_ONE_NAT}"),
		update(nic(`network = "default"; access_config {}`),
			"deleteAccessConfig?accessConfig=external-nat&networkInterface=nic0", "addAccessConfig?networkInterface=nic0 {networkTier:PREMIUM,type:ONE_TO_ONE_NAT}"),
		update(nic(`network = "default"`), "deleteAccessConfig?accessConfig=external-nat&networkInterface=nic0"),
	},
	"guarded": {
		create(nic(`security_policy = "p"; access_config {}`)).onServer(at{"networkInterfaces.accessConfigs.securityPolicy": link + region + "/securityPolicies/p"}),
		update(nic(`security_policy = "p"; access_config { network_tier = "STANDARD" }`),
			"deleteAccessConfig?accessConfig=external-nat&networkInterface=nic0", "addAccessConfig?networkInterface=nic0 {networkTier:STANDARD,type:ONE_TO_ONE_NAT}",
			"setSecurityPolicy {networkInterfaces:[nic0],securityPolicy:"+region+"/securityPolicies/p}"),
		update(nic(`access_config { network_tier = "STANDARD" }`), "setSecurityPolicy {networkInterfaces:[nic0],securityPolicy:}"),
	},
	"guarded-v6": {create(nic(`security_policy = "p"; stack_type = "IPV4_IPV6"; ipv6_access_config { network_tier = "PREMIUM" }`))},
	"second-nic": {
		create(nic(`network = "a"`) + nic(`network = "b"; alias_ip_range { ip_cidr_range = "/24" }`)),
		update(nic(`network = "a"`)+nic(`network = "b"; stack_type = "IPV4_IPV6"; ipv6_access_config { network_tier = "PREMIUM" }`),
			"updateNetworkInterface?networkInterface=nic1 {aliasIpRanges:[],ipv6AccessConfigs:[{networkTier:PREMIUM,type:DIRECT_IPV6}],stackType:IPV4_IPV6}"),
		update(nic(`network = "a"`)+nic(`network = "b"`), "updateNetworkInterface?networkInterface=nic1 {ipv6AccessConfigs:[],stackType:IPV4_ONLY}"),
		replace(nic(`network = "a"`)),
	},
	"gpus": {
		create(`guest_accelerator { type = "nvidia-tesla-t4"; count = 0 }`).onServer(at{"guestAccelerators": ""}),
		replace(`guest_accelerator { type = "nvidia-tesla-t4"; count = 1 }`),
		replace(``).onServer(at{"guestAccelerators": ""}),
	},
	"custom":   {create(`machine_type = "n2-custom-4-32768"`).inState(at{"machine_type": "n2-highmem-4"}), same(`machine_type = "n2-highmem-4"`)},
	"extended": {create(`machine_type = "n2d-custom-2-10240-ext"`)},
	"included": {
		create(`machine_type = "z3-highmem-88"`).inState(at{"scratch_disk.11.size": "3000"}),
		same(`machine_type = "z3-highmem-88"; scratch_disk { interface = "NVME" }`),
	},
	"bus": {
		create(``).inState(at{"boot_disk.interface": ""}),
		update(`boot_disk { source = "boot-1"; interface = "SCSI" }`),
		replace(`boot_disk { source = "boot-1"; interface = "NVME" }; attached_disk { source = "d" }`).onServer(at{"disks.1.interface": "NVME"}),
	},
	"pinned": {
		create(newDisk(`image = "debian-cloud/debian-12"`)),
		update(newDisk(`image = "debian-cloud/debian-12-bookworm-v20240415"`)),
		replace(newDisk(`image = "debian-cloud/debian-12-bookworm-v20250101"`)),
	},
	"blanks": {
		create(`min_cpu_platform = ""; description = ""; hostname = ""; metadata_startup_script = ""; desired_status = ""
			service_account { email = ""; scopes = ["cloud-platform"] }; attached_disk { source = "regions/us-central1/disks/d"; device_name = "" };` +
			nic(`network = "default"; subnetwork = ""; network_ip = ""; stack_type = ""; access_config { nat_ip = ""; network_tier = "" }`) +
			schedule(`on_host_maintenance = ""; provisioning_model = ""`)),
	},
	"confidential": {
		create(`confidential_instance_config { enable_confidential_compute = true }`),
		replace(``).onServer(at{"confidentialInstanceConfig": ""}),
	},
	"defaults": {
		create(``),
		same(`key_revocation_action_type = "NONE"; enable_display = false; min_cpu_platform = "AUTOMATIC"; service_account { scopes = [] }
			network_performance_config { total_egress_bandwidth_tier = "DEFAULT" }; shielded_instance_config { enable_vtpm = true }
			advanced_machine_features {}; tags = []; metadata = {};` + schedule(`provisioning_model = "STANDARD"`)),
	},
}

var pausedStories = map[string][]step{
	"machine": {
		create(mayStop),
		update(mayStop+`machine_type = "n2-standard-2"; min_cpu_platform = "Intel Ice Lake"; enable_display = true; labels = { a = "1" }`,
			append([]string{"setLabels {labels:{a:1," + attribution + "}}"}, paused(setType("n2-standard-2"),
				"setMinCpuPlatform {minCpuPlatform:Intel Ice Lake}", "updateDisplayDevice {enableDisplay:true}")...)...),
		update(mayStop+`machine_type = "n2-standard-2"; labels = { a = "1" }`,
			paused("setMinCpuPlatform {minCpuPlatform:Automatic}", "updateDisplayDevice {enableDisplay:false}")...).inState(at{"current_status": "RUNNING"}),
	},
	"vendor": {
		create(mayStop + `machine_type = "n2d-standard-2"; min_cpu_platform = "AMD Milan"`),
		update(mayStop+`machine_type = "n2-standard-2"; min_cpu_platform = "Intel Ice Lake"`,
			paused(anyPlatform, setType("n2-standard-2"), "setMinCpuPlatform {minCpuPlatform:Intel Ice Lake}")...),
		update(mayStop, paused(anyPlatform, setType("e2-small"))...),
	},
	"to-gpus": {
		create(mayStop + `machine_type = "n2-standard-2"`),
		update(mayStop+`machine_type = "g2-standard-4";`+schedule(`on_host_maintenance = "TERMINATE"`),
			"setScheduling {automaticRestart:true,onHostMaintenance:TERMINATE,preemptible:false,provisioningModel:STANDARD,skipGuestOsShutdown:false}",
			"stop", setType("g2-standard-4"), "start"),
	},
	"overcommitted": {
		create(mayStop + schedule(`node_affinities { key = "k"; operator = "IN"; values = ["v"] }`)),
		update(mayStop+`machine_type = "n1-standard-4";`+schedule(`min_node_cpus = 2; node_affinities { key = "k"; operator = "IN"; values = ["v"] }`),
			paused(setType("n1-standard-4"), "setScheduling {automaticRestart:true,minNodeCpus:2,nodeAffinities:[{key:k,operator:IN,values:[v]}],"+
				"onHostMaintenance:MIGRATE,preemptible:false,provisioningModel:STANDARD,skipGuestOsShutdown:false}")...),
	},
	"with-ssd": {
		create(mayStop + `scratch_disk { interface = "NVME" }`),
		update(mayStop+`scratch_disk { interface = "NVME" }; machine_type = "e2-medium"`, "stop?discardLocalSsd=false", setType("e2-medium"), "start"),
	},
	"asleep": {
		create(mayStop + `desired_status = "SUSPENDED"`),
		update(mayStop+`desired_status = "SUSPENDED"; machine_type = "e2-medium"`, "stop", setType("e2-medium"), "start", "suspend"),
		update(mayStop, "stop", setType("e2-small")).onServer(at{"status": "TERMINATED"}),
	},
	"account": {
		create(mayStop + `service_account { email = "a@example.com"; scopes = ["storage-ro", "cloud-platform"] }`),
		update(mayStop+`service_account { scopes = ["cloud-platform"] }`, paused("setServiceAccount {email:default,scopes:["+scope+"cloud-platform]}")...).
			inState(at{"service_account.email": compute.ProjectNumber("demo") + "-compute@developer.gserviceaccount.com"}),
		same(mayStop + `service_account { email = "default"; scopes = ["` + scope + `cloud-platform"] }`),
		update(mayStop, paused("setServiceAccount")...).onServer(at{"serviceAccounts": ""}),
	},
	"shielded": {
		create(mayStop + `shielded_instance_config { enable_integrity_monitoring = false }`).onServer(at{"shieldedInstanceConfig.enableIntegrityMonitoring": "false"}),
		update(mayStop, paused("updateShieldedInstanceConfig {enableIntegrityMonitoring:true,enableSecureBoot:false,enableVtpm:true}")...),
	},
	"threads": {
		create(mayStop),
		update(mayStop+`advanced_machine_features { threads_per_core = 1; enable_nested_virtualization = false }`, paused("PUT")...).
			onServer(at{"advancedMachineFeatures.threadsPerCore": "1", "advancedMachineFeatures.enableNestedVirtualization": "false"}),
		update(mayStop, paused("PUT")...).onServer(at{"advancedMachineFeatures.threadsPerCore": ""}),
	},
	"tenant": {
		create(mayStop),
		update(mayStop+schedule(`node_affinities { key = "k"; operator = "IN"; values = ["v"] }`), paused("setScheduling {automaticRestart:true,"+
			"nodeAffinities:[{key:k,operator:IN,values:[v]}],onHostMaintenance:MIGRATE,preemptible:false,provisioningModel:STANDARD,skipGuestOsShutdown:false}")...),
		update(mayStop, paused("setScheduling {automaticRestart:true,"+
			"nodeAffinities:[],onHostMaintenance:MIGRATE,preemptible:false,provisioningModel:STANDARD,skipGuestOsShutdown:false}")...),
	},
	"move": {
		create(mayStop + nic(`subnetwork = "a"`)),
		update(mayStop+nic(`subnetwork = "b"; network_ip = "10.1.0.5"`), paused(onNIC+"{network:projects/demo/global/networks/default,networkIP:10.1.0.5,subnetwork:"+region+"/subnetworks/b}")...),
		update(mayStop+nic(`subnetwork = "b"; subnetwork_project = "host"`), paused(onNIC+"{network:projects/host/global/networks/default,subnetwork:projects/host/regions/us-central1/subnetworks/b}")...).
			inState(at{"network_interface.network": link + "projects/host/global/networks/default"}),
	},
	"shared-vpc": {
		create(mayStop + nic(`subnetwork = "a"; subnetwork_project = "host"`)),
		update(mayStop+nic(`subnetwork = "b"`), paused(onNIC+"{network:projects/host/global/networks/default,subnetwork:projects/host/regions/us-central1/subnetworks/b}")...),
	},
	"status": {
		create(`desired_status = "TERMINATED"`).onServer(at{"status": "TERMINATED"}),
		update(`desired_status = "SUSPENDED"`, "start", "suspend"),
		update(`desired_status = "RUNNING"`, "resume"),
		update(`desired_status = "TERMINATED"; machine_type = "e2-medium"`, "stop", "setMachineType {machineType:"+zone+"/machineTypes/e2-medium}"),
	},
	"stopped": {
		create(`desired_status = "TERMINATED"`),
		update(`machine_type = "e2-medium"`, "setMachineType {machineType:"+zone+"/machineTypes/e2-medium}").onServer(at{"status": "TERMINATED"}),
		update(`desired_status = "RUNNING"`, "setMachineType {machineType:"+zone+"/machineTypes/e2-small}", "start"),
	},
}

func TestFieldsChangeClearAndImport(t *testing.T) {
	w := newWorld(t)
	stories := maps.Clone(liveStories)
	maps.Copy(stories, pausedStories)
	config := w.play(instances, stories)

	names := slices.Collect(maps.Keys(stories))
	plan := w.reimport(instances, config, names...)
	for _, name := range names {
		// The API cannot say that stopping is allowed, or which features were asked for: state takes both.
		want := "no-op"
		last := stories[name][len(stories[name])-1].config
		if strings.Contains(last, mayStop) || name == "features" {
			want = "update"
		}
		if got := plan.Action(vm(name)); got != want {
			t.Fatalf("after an import, %s should be %s, but is %s:\n%s", name, want, got, plan.Text)
		}
	}
	w.Apply()
	w.wantWrites(nil)

	w.Run("destroy", "-auto-approve")
	for _, name := range names {
		if w.server.Get(key("instances", name)) != nil {
			t.Errorf("%s is still there", name)
		}
	}
}

// The fields that no call can change must reach the server, read back as written, and force a
// replacement when they go.
func TestImmutableFields(t *testing.T) {
	stories := map[string][]step{}
	for name, c := range map[string]struct{ with, without, path, value string }{
		"hostname":   {`hostname = "a.example.com"`, ``, "hostname", "a.example.com"},
		"revocation": {`key_revocation_action_type = "STOP"`, ``, "keyRevocationActionType", "STOP"},
		"bandwidth":  {`network_performance_config { total_egress_bandwidth_tier = "TIER_1" }`, ``, "networkPerformanceConfig.totalEgressBandwidthTier", "TIER_1"},
		"suspension": {`instance_encryption_key { kms_key_self_link = "` + kmsKey + `" }`, ``, "instanceEncryptionKey.kmsKeyName", kmsKey},
		"identity":   {`workload_identity_config { identity = "pool/a" }`, ``, "workloadIdentityConfig.identity", "pool/a"},
		"uefi":       {`advanced_machine_features { enable_uefi_networking = true }`, ``, "advancedMachineFeatures.enableUefiNetworking", "true"},
		"duration":   {schedule(`max_run_duration { seconds = 60 }`), schedule(``), "scheduling.maxRunDuration.seconds", "60"},
		"recovery":   {schedule(`local_ssd_recovery_timeout { seconds = 0 }`), schedule(``), "scheduling.localSsdRecoveryTimeout.seconds", "0"},
		"discard":    {schedule(`on_instance_stop_action { discard_local_ssd = true }`), ``, "scheduling.onInstanceStopAction.discardLocalSsd", "true"},
		"deadline":   {schedule(`termination_time = "2030-01-01T00:00:00Z"`), ``, "scheduling.terminationTime", "2030-01-01T00:00:00Z"},
		"card":       {nic(`nic_type = "GVNIC"; queue_count = 2`), nic(``), "networkInterfaces.queueCount", "2"},
		"scratch":    {`scratch_disk { interface = "NVME"; size = 3000 }`, ``, "disks.1.diskSizeGb", "3000"},
		"pool":       {newDisk(`image = "i"; storage_pool = "p"; replica_zones = ["us-central1-a", "us-central1-b"]`), newDisk(`image = "i"`), "disks.boot", "true"},
		"snapshot": {newDisk(`snapshot = "s"; resource_policies = ["p"]; source_snapshot_encryption_key { raw_key = "` + rawKey + `" }`),
			newDisk(`snapshot = "s"`), "disks.boot", "true"},
	} {
		stories[name] = []step{create(c.with).onServer(at{c.path: c.value}), replace(c.without)}
	}
	newWorld(t).play(instances, stories)
}
