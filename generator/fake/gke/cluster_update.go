package gke

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// replaced has the path in the cluster that each member of ClusterUpdate replaces.
var replaced = func() map[string]string {
	paths := map[string]string{
		"enableK8sBetaApis":                            "enableK8sBetaApis",
		"gkeAutoUpgradeConfig":                         "gkeAutoUpgradeConfig",
		"userManagedKeysConfig":                        "userManagedKeysConfig",
		"desiredMasterAuthorizedNetworksConfig":        ipEndpoints + "authorizedNetworksConfig",
		"desiredAutopilotWorkloadPolicyConfig":         "autopilot.workloadPolicyConfig",
		"desiredAutopilotClusterPolicyConfig":          "autopilot.clusterPolicyConfig",
		"desiredPrivilegedAdmissionConfig":             "autopilot.privilegedAdmissionConfig",
		"desiredContainerdConfig":                      "nodePoolDefaults.nodeConfigDefaults.containerdConfig",
		"desiredGcfsConfig":                            "nodePoolDefaults.nodeConfigDefaults.gcfsConfig",
		"desiredHostMaintenancePolicy":                 "nodePoolDefaults.nodeConfigDefaults.hostMaintenancePolicy",
		"desiredNodeKubeletConfig":                     "nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig",
		"desiredNodePoolLoggingConfig":                 "nodePoolDefaults.nodeConfigDefaults.loggingConfig",
		"desiredNodePoolAutoConfigKubeletConfig":       "nodePoolAutoConfig.nodeKubeletConfig",
		"desiredNodePoolAutoConfigLinuxNodeConfig":     "nodePoolAutoConfig.linuxNodeConfig",
		"desiredNodePoolAutoConfigNetworkTags":         "nodePoolAutoConfig.networkTags",
		"desiredNodePoolAutoConfigResourceManagerTags": "nodePoolAutoConfig.resourceManagerTags",
	}
	for parent, names := range map[string]string{
		"": `AnonymousAuthenticationConfig AuthenticatorGroupsConfig BinaryAuthorization ClusterTelemetry CompliancePostureConfig
			ControlPlaneEgress CostManagementConfig DatabaseEncryption EnterpriseConfig Fleet IdentityServiceConfig Locations
			LoggingService ManagedMachineLearningDiagnosticsConfig ManagedOpentelemetryConfig Master MeshCertificates MonitoringService
			NodeCreationConfig NodePoolUpgradeConcurrencyConfig NotificationConfig ParentProductConfig PodAutoscaling
			PodSecurityPolicyConfig ProtectConfig RbacBindingConfig ReleaseChannel ResourceUsageExportConfig RollbackSafeUpgrade
			ScheduleUpgradeConfig SecretManagerConfig SecretSyncConfig SecurityPostureConfig ShieldedNodes TpuConfig UserManagedKeysConfig
			VerticalPodAutoscaling WorkloadAltsConfig WorkloadCertificates WorkloadIdentityConfig`,
		"networkConfig.": `AmbientNetworkingConfig DatapathProvider DefaultEnablePrivateNodes DefaultSnatStatus
			DisableL4LbFirewallReconciliation DnsConfig EnableCiliumClusterwideNetworkPolicy EnableFqdnNetworkPolicy EnableMultiNetworking
			GatewayApiConfig InTransitEncryptionConfig NetworkPerformanceConfig PrivateIpv6GoogleAccess ServiceExternalIpsConfig`,
		"ipAllocationPolicy.": `AutoIpamConfig NetworkTierConfig StackType`,
	} {
		for _, name := range strings.Fields(names) {
			paths["desired"+name] = parent + strings.ToLower(name[:1]) + name[1:]
		}
	}
	return paths
}()

// edits are the members of ClusterUpdate that do something else. Each gets the whole update.
var edits = map[string]func(cluster, update fake.Object){
	"desiredClusterAutoscaling": editAutoscaling,
	"desiredMasterVersion":      upgradeMaster,
	"desiredEmulatedVersion":    func(cluster, _ fake.Object) { delete(cluster, "currentEmulatedVersion") },
	"desiredAddonsConfig":       replaceMembers("desiredAddonsConfig", "addonsConfig"),
	"desiredLoggingConfig":      replaceMembers("desiredLoggingConfig", "loggingConfig"),
	"desiredMonitoringConfig":   replaceMembers("desiredMonitoringConfig", "monitoringConfig"),
	"desiredControlPlaneEndpointsConfig": func(cluster, update fake.Object) {
		for _, part := range []string{"dnsEndpointConfig", "ipEndpointsConfig"} {
			replaceMembers("desiredControlPlaneEndpointsConfig."+part, "controlPlaneEndpointsConfig."+part)(cluster, update)
		}
	},
	"desiredPrivateClusterConfig": func(cluster, update fake.Object) {
		adoptDeprecated(fake.Object{"privateClusterConfig": update["desiredPrivateClusterConfig"]}, cluster)
		if access := fake.Child(update, "desiredPrivateClusterConfig.masterGlobalAccessConfig"); access != nil {
			fake.Set(cluster, ipEndpoints+"globalAccess", on(access, "enabled"))
		}
	},
	"desiredEnablePrivateEndpoint": func(cluster, update fake.Object) {
		fake.Set(cluster, ipEndpoints+"enablePublicEndpoint", !on(update, "desiredEnablePrivateEndpoint"))
	},
	"desiredIntraNodeVisibilityConfig": func(cluster, update fake.Object) {
		fake.Set(cluster, "networkConfig.enableIntraNodeVisibility", on(update, "desiredIntraNodeVisibilityConfig.enabled"))
	},
	"desiredL4ilbSubsettingConfig": func(cluster, update fake.Object) {
		fake.Set(cluster, "networkConfig.enableL4ilbSubsetting", on(update, "desiredL4ilbSubsettingConfig.enabled"))
	},
	"desiredAdditionalIpRangesConfig": func(cluster, update fake.Object) {
		fake.Set(cluster, "ipAllocationPolicy.additionalIpRangesConfigs", fake.At(update, "desiredAdditionalIpRangesConfig.additionalIpRangesConfigs"))
	},
	"desiredK8sBetaApis": func(cluster, update fake.Object) {
		const path = "enableK8sBetaApis.enabledApis" // APIs can only be added
		fake.Set(cluster, path, slices.Concat(fake.Items(cluster, path), fake.Items(update, "desiredK8sBetaApis.enabledApis")))
	},
	"additionalPodRangesConfig":        editPodRanges,
	"removedAdditionalPodRangesConfig": editPodRanges,
}

// together are the members that count as one change, of which a request may have one.
var together = [][]string{
	{"desiredLoggingService", "desiredMonitoringService"},
	{"desiredLoggingConfig", "desiredMonitoringConfig"},
	{"additionalPodRangesConfig", "removedAdditionalPodRangesConfig"},
	{"desiredMasterVersion", "desiredRollbackSafeUpgrade"},
	// HashiCorp's provider sends these in one request after a create.
	{"desiredAddonsConfig", "desiredAdditionalIpRangesConfig", "desiredEnablePrivateEndpoint"},
	poolScaling, poolUpgrade,
}

var (
	poolScaling = []string{"desiredNodePoolId", "desiredNodePoolAutoscaling"}
	poolUpgrade = []string{"desiredNodePoolId", "desiredNodeVersion", "desiredImageType", "desiredImage", "desiredImageProject"}
)

// replaceMembers replaces the members that the update has, and keeps the others.
func replaceMembers(from, to string) func(cluster, update fake.Object) {
	return func(cluster, update fake.Object) {
		for name, value := range fake.Child(update, from) {
			fake.Set(cluster, to+"."+name, value)
		}
	}
}

const poolDefaults = "autoprovisioningNodePoolDefaults"

// editAutoscaling keeps what HashiCorp's provider leaves out of a request or cannot take away, and the
// profile, of which the reference says that none means no change.
func editAutoscaling(cluster, update fake.Object) {
	before, after := fake.Child(cluster, "autoscaling"), fake.Clone(fake.Child(update, "desiredClusterAutoscaling"))
	for _, path := range []string{
		"autoscalingProfile", "resourceLimits", "autoprovisioningLocations",
		poolDefaults, poolDefaults + ".management", poolDefaults + ".upgradeSettings", poolDefaults + ".minCpuPlatform",
	} {
		if !has(after, path) {
			fake.Set(after, path, fake.At(before, path))
		}
	}
	cluster["autoscaling"] = after
}

// upgradeMaster goes on behaving as the old minor version if the upgrade is to be safe to roll back.
func upgradeMaster(cluster, update fake.Object) {
	before, after := fake.Text(cluster, "currentMasterVersion"), resolveVersion(fake.Text(update, "desiredMasterVersion"), DefaultVersion)
	if has(update, "desiredRollbackSafeUpgrade") && newerMinor(after, before) {
		cluster["currentEmulatedVersion"] = minor(before)
	}
	cluster["currentMasterVersion"] = after
}

func editPodRanges(cluster, update fake.Object) {
	const path = "ipAllocationPolicy.additionalPodRangesConfig"
	var names []any
	for _, name := range slices.Concat(fake.Items(cluster, path+".podRangeNames"), fake.Items(update, "additionalPodRangesConfig.podRangeNames")) {
		if name, ok := name.(string); ok && !slices.Contains(slices.Concat(names, fake.Items(update, "removedAdditionalPodRangesConfig.podRangeNames")), any(name)) {
			names = append(names, name)
		}
	}
	if fake.Set(cluster, path, nil); len(names) > 0 {
		fake.Set(cluster, path+".podRangeNames", names)
	}
}

// asUpdate serves a setter that has the effect of one member of ClusterUpdate.
func asUpdate(member, desired string) func(*call) *fake.Response {
	return func(c *call) *fake.Response { return c.updateCluster(fake.Object{desired: c.body[member]}) }
}

// editCluster starts an operation that edits the cluster and then has any further effects, unless the
// edit would break a rule.
func (c *call) editCluster(kind string, edit func(cluster fake.Object), more ...func()) *fake.Response {
	trial := fake.Clone(c.store[c.clusterKey()])
	edit(trial)
	if refusal := firstBroken(clusterRules, trial); refusal != nil {
		return refusal
	}
	return c.change(kind, func() {
		if cluster := c.store[c.clusterKey()]; cluster != nil {
			edit(cluster)
			c.completeCluster(cluster)
			for _, effect := range more {
				effect()
			}
		}
	})
}

func (c *call) updateCluster(update fake.Object) *fake.Response {
	if etag := fake.Text(update, "etag"); etag != "" && etag != digest(c.store[c.clusterKey()]) {
		return aborted("etag")
	}
	maps.DeleteFunc(update, func(name string, value any) bool {
		return name == "etag" || value == nil || value != false && dropped(name, value)
	})
	names := sortedKeys(update)
	within := func(group []string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(group, name) })
	}
	switch {
	case len(names) == 0:
		return invalid("Must specify a field to update.")
	case len(names) > 1 && !slices.ContainsFunc(together, within):
		return invalid("Only one field can be updated at a time, but the request has %s.", strings.Join(names, " and "))
	case within(poolScaling) || within(poolUpgrade):
		return c.updatePoolOfCluster(update)
	case replaced[names[0]] == "" && edits[names[0]] == nil:
		return invalid("Invalid JSON payload received. Unknown name %q at 'update'.", names[0])
	}
	zones, before := fake.Items(update, "desiredLocations"), fake.Items(c.store[c.clusterKey()], "locations")
	if zones != nil && !holdsAll(zones, before) && !holdsAll(before, zones) {
		return invalid("One update cannot both add and remove locations.")
	}
	if refusal := checkUpdate(c.store[c.clusterKey()], update); refusal != nil {
		return refusal
	}
	edit := func(cluster fake.Object) { applyToCluster(cluster, fake.Clone(update)) }
	return c.editCluster("UPDATE_CLUSTER", edit, func() { c.movePools(zones) })
}

func holdsAll(zones, others []any) bool {
	return !slices.ContainsFunc(others, func(zone any) bool {
		name, _ := zone.(string)
		return !slices.Contains(zones, any(name))
	})
}

func applyToCluster(cluster, update fake.Object) {
	for name, value := range update {
		if edit := edits[name]; edit != nil {
			edit(cluster, update)
		} else {
			fake.Set(cluster, replaced[name], value)
		}
	}
	followTelemetry(fake.Object{
		"loggingService": update["desiredLoggingService"], "loggingConfig": update["desiredLoggingConfig"],
		"monitoringService": update["desiredMonitoringService"], "monitoringConfig": update["desiredMonitoringConfig"],
	}, cluster)
}

// movePools puts every pool in the cluster's new zones, as the reference warns.
func (c *call) movePools(zones []any) {
	if zones != nil {
		for _, p := range c.pools() {
			p.rewritePool(func(pool fake.Object) { pool["locations"] = slices.Clone(zones) })
		}
	}
}

// updatePoolOfCluster serves the members that change one pool. A cluster's only pool needs no name.
func (c *call) updatePoolOfCluster(update fake.Object) *fake.Response {
	p := c.on(fake.Text(update, "desiredNodePoolId"))
	if pools := c.pools(); p.pool == "" && len(pools) == 1 {
		p = pools[0]
	}
	switch {
	case p.pool == "":
		return invalid("desiredNodePoolId must be specified.")
	case c.store[p.poolKey()] == nil:
		return notFound("node pool %q not found.", p.pool)
	case update["desiredNodePoolAutoscaling"] != nil:
		return p.setInPool("autoscaling", update["desiredNodePoolAutoscaling"])
	}
	return p.updatePool(fake.Object{
		"nodeVersion": fake.Text(update, "desiredNodeVersion"), "imageType": fake.Text(update, "desiredImageType"),
		"image": fake.Text(update, "desiredImage"), "imageProject": fake.Text(update, "desiredImageProject"),
	})
}

func (c *call) setResourceLabels() *fake.Response {
	if fake.Text(c.body, "labelFingerprint") != c.labelFingerprint() {
		return precondition("Labels could not be set due to fingerprint mismatch.")
	}
	return c.editCluster("SET_LABELS", func(cluster fake.Object) { fake.Set(cluster, "resourceLabels", c.body["resourceLabels"]) })
}

func (c *call) setMaintenancePolicy() *fake.Response {
	if version := fake.Text(c.body, "maintenancePolicy.resourceVersion"); version != "" && version != c.maintenanceVersion() {
		return aborted("resource version of the maintenance policy")
	}
	return c.editCluster("SET_MAINTENANCE_POLICY", func(cluster fake.Object) { fake.Set(cluster, "maintenancePolicy", c.body["maintenancePolicy"]) })
}

func (c *call) setNetworkPolicy() *fake.Response {
	if fake.Child(c.body, "networkPolicy") == nil {
		return invalid("The request must have networkPolicy.")
	}
	if on(c.body, "networkPolicy.enabled") && on(c.store[c.clusterKey()], "addonsConfig.networkPolicyConfig.disabled") {
		return invalid("The network policy addon must be enabled before updating the nodes.")
	}
	return c.editCluster("SET_NETWORK_POLICY", func(cluster fake.Object) { cluster["networkPolicy"] = c.body["networkPolicy"] })
}

func (c *call) setLegacyAbac() *fake.Response {
	return c.editCluster("UPDATE_CLUSTER", func(cluster fake.Object) { fake.Set(cluster, "legacyAbac.enabled", on(c.body, "enabled")) })
}
