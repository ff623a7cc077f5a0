package gke

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// This file has the settings that GKE refuses together, or without another. Each names its source:
//
//	reference  the discovery document's description of a member
//	guide      a page of GKE's own documentation
//	provider   the code, tests or manual of HashiCorp's provider
//	report     an error message in a public bug report
//	inferred   not stated anywhere, but HashiCorp's provider takes care to avoid it

// rule is a state that an object may not be in.
type rule struct {
	message string
	broken  func(o fake.Object) bool
}

// has reports whether any of the members holds more than a zero.
func has(o fake.Object, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool {
		value := fake.At(o, path)
		return value != nil && !dropped(path, value)
	})
}

func both(one, other string) func(fake.Object) bool {
	return func(o fake.Object) bool { return has(o, one) && has(o, other) }
}

// firstBroken refuses an object that breaks a rule.
func firstBroken(rules []rule, o fake.Object) *fake.Response {
	for _, r := range rules {
		if r.broken(o) {
			return invalid("%s", r.message)
		}
	}
	return nil
}

const workloadPool = "workloadIdentityConfig.workloadPool"

// createRules hold for the request that creates a cluster.
var createRules = []rule{
	{"Cannot specify logging_config or monitoring_config together with logging_service or monitoring_service.", // report
		func(o fake.Object) bool {
			return has(o, "loggingService", "monitoringService") && has(o, "loggingConfig", "monitoringConfig")
		}},
	{"private_cluster_config.enable_private_nodes must match network_config.default_enable_private_nodes.", // provider
		func(o fake.Object) bool {
			const newer = "networkConfig.defaultEnablePrivateNodes"
			return has(o, "privateClusterConfig") && fake.At(o, newer) != nil &&
				on(o, newer) != on(o, "privateClusterConfig.enablePrivateNodes")
		}},
	{"Autopilot clusters cannot have node pools, routes or network policy of their own.", // provider
		func(o fake.Object) bool {
			return on(o, "autopilot.enabled") && has(o, "nodePools", "ipAllocationPolicy.useRoutes", "networkPolicy.enabled")
		}},
	{"use_ip_aliases and use_routes cannot both be true.", // reference
		both("ipAllocationPolicy.useIpAliases", "ipAllocationPolicy.useRoutes")},
}

// clusterRules hold for a cluster at all times, so they also decide the order of updates.
var clusterRules = []rule{
	{"Mesh certificates and ALTS require Workload Identity.", // reference
		func(o fake.Object) bool {
			return !has(o, workloadPool) && (on(o, "meshCertificates.enableCertificates") || on(o, "workloadAltsConfig.enableAlts"))
		}},
	{"The Secret Manager add-on requires Workload Identity.", // provider
		func(o fake.Object) bool { return !has(o, workloadPool) && on(o, "secretManagerConfig.enabled") }},
	{"Enabling NetworkPolicy for clusters with DatapathProvider=ADVANCED_DATAPATH is not allowed.", // report
		func(o fake.Object) bool {
			return on(o, "networkPolicy.enabled") && fake.Text(o, "networkConfig.datapathProvider") == "ADVANCED_DATAPATH"
		}},
	{"Master authorized networks must be enabled if private endpoint is enabled.", // report
		func(o fake.Object) bool {
			private := fake.At(o, ipEndpoints+"enablePublicEndpoint") == false
			limited := on(o, ipEndpoints+"authorizedNetworksConfig.enabled")
			return private && !limited && fake.At(o, ipEndpoints+"enabled") != false
		}},
	{"A maintenance window's duration must be in seconds.", // reference
		func(o fake.Object) bool {
			duration := fake.Text(o, "maintenancePolicy.window.recurringMaintenanceWindow.windowDuration")
			return strings.ContainsAny(duration, "hm")
		}},
	{"A maintenance exclusion cannot have both an end time and an end time behavior.", // inferred
		func(o fake.Object) bool {
			exclusions := fake.Child(o, "maintenancePolicy.window.maintenanceExclusions")
			return slices.ContainsFunc(sortedKeys(exclusions), func(name string) bool {
				exclusion, _ := exclusions[name].(fake.Object)
				return both("endTime", "maintenanceExclusionOptions.endTimeBehavior")(exclusion)
			})
		}},
}

const (
	rollout = "upgradeSettings.blueGreenSettings.standardRolloutPolicy."
	linux   = "config.linuxNodeConfig."
)

// poolRules hold for a pool at all times.
var poolRules = []rule{
	{"The limits for each zone and those for the whole pool are mutually exclusive.", // reference
		func(o fake.Object) bool {
			return has(o, "autoscaling.minNodeCount", "autoscaling.maxNodeCount") &&
				has(o, "autoscaling.totalMinNodeCount", "autoscaling.totalMaxNodeCount")
		}},
	{"A batch has either a node count or a percentage.", // provider
		both(rollout+"batchNodeCount", rollout+"batchPercentage")},
	{"An init script cannot have both gcs_uri and gcp_secret_manager_secret_uri.", // reference
		both(linux+"customNodeInit.initScript.gcsUri", linux+"customNodeInit.initScript.gcpSecretManagerSecretUri")},
	{"Can not use local SSDs as volumes when using ephemeral storage backed by local SSDs.", // report
		func(o fake.Object) bool {
			return has(o, "config.localSsdCount") &&
				has(o, "config.ephemeralStorageConfig.localSsdCount", "config.ephemeralStorageLocalSsdConfig.localSsdCount")
		}},
	{"Fast Socket requires gVNIC.", // provider
		func(o fake.Object) bool { return on(o, "config.fastSocket.enabled") && !on(o, "config.gvnic.enabled") }},
	{"Confidential nodes need a machine type that supports them, which E2 and N1 do not.", // report
		func(o fake.Object) bool {
			family, _, _ := strings.Cut(fake.Text(o, "config.machineType"), "-")
			return on(o, "config.confidentialNodes.enabled") && (family == "e2" || family == "n1")
		}},
}

// checkAgainstCluster refuses the settings of a pool that its cluster rules out. It is given only what
// a request sets, since a later change to the cluster leaves its pools as they are.
func checkAgainstCluster(cluster, asked fake.Object) *fake.Response {
	channel := fake.Text(cluster, "releaseChannel.channel")
	upgradesOff := fake.Child(asked, "management") != nil && !on(asked, "management.autoUpgrade")
	servesIdentity := fake.Text(asked, "config.workloadMetadataConfig.mode") == "GKE_METADATA"
	switch {
	case channel != "" && upgradesOff: // guide on release channels, and a report
		return invalid("Auto_upgrade cannot be false when release_channel %s is set.", channel)
	case servesIdentity && !has(cluster, workloadPool): // reference
		return invalid("GKE_METADATA requires Workload Identity on the cluster.")
	}
	return nil
}

// checkPolicy refuses a pool that breaks the organisation's policy on keys. The source is a report.
func (a *API) checkPolicy(pool fake.Object) *fake.Response {
	if a.RequireDiskKey && !has(pool, "config.bootDiskKmsKey") {
		return precondition("Constraint `constraints/gcp.restrictNonCmekServices` violated: the boot disks have no KMS key.")
	}
	return nil
}

// checkUpdate refuses a ClusterUpdate for what the cluster has now.
func checkUpdate(cluster, update fake.Object) *fake.Response {
	from, to := fake.Text(cluster, "fleet.project"), fake.Text(update, "desiredFleet.project")
	autopilot := on(cluster, "autopilot.enabled")
	switch {
	case from != "" && to != "" && from != to: // reference
		return invalid("changing existing fleet host project is not supported")
	case has(update, "desiredRollbackSafeUpgrade") && !has(update, "desiredMasterVersion"): // inferred
		return invalid("desiredRollbackSafeUpgrade must come with desiredMasterVersion.")
	case newerMinor(fake.Text(update, "desiredEmulatedVersion"), fake.Text(cluster, "currentMasterVersion")): // inferred
		return invalid("The emulated version cannot be newer than the control plane.")
	case has(update, "desiredMasterVersion") && has(cluster, "currentEmulatedVersion") && // inferred
		newerMinor(fake.Text(update, "desiredMasterVersion"), fake.Text(cluster, "currentMasterVersion")):
		return invalid("The upgrade that is under way must be completed first.")
	case autopilot && has(update, "desiredDnsConfig"): // inferred
		return invalid("The DNS settings of an Autopilot cluster cannot be changed.")
	case autopilot && has(update, "desiredClusterAutoscaling."+poolDefaults+".upgradeSettings"): // inferred
		return invalid("The upgrade settings of an Autopilot cluster cannot be changed.")
	case has(update, "desiredNodePoolAutoConfigNetworkTags.tags") && !on(cluster, "autoscaling.enableNodeAutoprovisioning"): // provider
		return invalid("Network tags for automatic pools need Autopilot or node auto-provisioning.")
	}
	return nil
}
