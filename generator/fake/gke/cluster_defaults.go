package gke

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

const ipEndpoints = "controlPlaneEndpointsConfig.ipEndpointsConfig."

// mirrors pairs the deprecated members with those that replace them. The server reports both.
var mirrors = map[string]string{
	"masterAuthorizedNetworksConfig":                        ipEndpoints + "authorizedNetworksConfig",
	"privateClusterConfig.masterGlobalAccessConfig.enabled": ipEndpoints + "globalAccess",
	"privateClusterConfig.privateEndpointSubnetwork":        ipEndpoints + "privateEndpointSubnetwork",
	"privateClusterConfig.privateEndpoint":                  ipEndpoints + "privateEndpoint",
	"privateClusterConfig.publicEndpoint":                   ipEndpoints + "publicEndpoint",
	"privateClusterConfig.enablePrivateNodes":               "networkConfig.defaultEnablePrivateNodes",
}

// adoptDeprecated copies deprecated members to their replacements.
func adoptDeprecated(from, cluster fake.Object) {
	for old, current := range mirrors {
		if value := fake.At(from, old); value != nil && !dropped(old, value) {
			fake.Set(cluster, current, value)
		}
	}
	if on(from, "privateClusterConfig.enablePrivateEndpoint") {
		fake.Set(cluster, ipEndpoints+"enablePublicEndpoint", false)
	}
}

// allocate turns an empty range, or a size such as /20, into addresses.
func allocate(asked, usual string) string {
	if start, _, _ := strings.Cut(usual, "/"); strings.HasPrefix(asked, "/") {
		return start + asked
	}
	return cmp.Or(asked, usual)
}

// relative spells a name, a path or a URL of a Compute object as a path from projects/.
func (c *call) relative(link, collection string) string {
	if at := strings.Index(link, "projects/"); at >= 0 {
		return link[at:]
	}
	return "projects/" + c.project + "/" + collection + "/" + cmp.Or(fake.LastSegment(link), "default")
}

// initCluster sets what is decided once, at creation.
func (c *call) initCluster(cluster fake.Object) {
	id, version := digest(c.clusterKey()), resolveVersion(fake.Text(cluster, "initialClusterVersion"), DefaultVersion)
	network := c.relative(fake.Text(cluster, "network"), "global/networks")
	subnetwork := c.relative(cmp.Or(fake.Text(cluster, "subnetwork"), fake.LastSegment(network)), "regions/"+c.region()+"/subnetworks")
	pods := allocate(cmp.Or(fake.Text(cluster, "ipAllocationPolicy.clusterIpv4CidrBlock"), fake.Text(cluster, "clusterIpv4Cidr")), "10.112.0.0/14")
	services := allocate(fake.Text(cluster, "ipAllocationPolicy.servicesIpv4CidrBlock"), "34.118.224.0/20")
	pem := func(what string) string { return base64.StdEncoding.EncodeToString([]byte(what + " of " + c.cluster)) }
	fake.Merge(cluster, fake.Object{
		"id": id, "status": "PROVISIONING", "createTime": timestamp, "location": c.location, "zone": c.location,
		"initialClusterVersion": version, "currentMasterVersion": version, "currentNodeVersion": version,
		"network": fake.LastSegment(network), "subnetwork": fake.LastSegment(subnetwork), "clusterIpv4Cidr": pods, "servicesIpv4Cidr": services,
		"networkConfig": fake.Object{"network": network, "subnetwork": subnetwork},
		"masterAuth":    fake.Object{"clusterCaCertificate": pem("authority"), "clientCertificateConfig": fake.Object{}},
		"master":        fake.Object{}, "privateCluster": true,
	})

	if on(cluster, "masterAuth.clientCertificateConfig.issueClientCertificate") {
		// The request is not echoed: only the certificate shows that one was asked for.
		fake.Set(cluster, "masterAuth.clientCertificateConfig", nil)
		fake.Merge(fake.Child(cluster, "masterAuth"), fake.Object{"clientCertificate": pem("certificate"), "clientKey": pem("key")})
	}
	if !on(cluster, "ipAllocationPolicy.useRoutes") {
		fake.Merge(cluster, fake.Object{"ipAllocationPolicy": fake.Object{
			"useIpAliases": true, "clusterIpv4Cidr": pods, "clusterIpv4CidrBlock": pods, "servicesIpv4Cidr": services, "servicesIpv4CidrBlock": services,
		}})

		fill(cluster, fake.Object{
			"ipAllocationPolicy.clusterSecondaryRangeName":     "gke-" + c.cluster + "-pods-" + id,
			"ipAllocationPolicy.podCidrOverprovisionConfig":    fake.Object{},
			"ipAllocationPolicy.networkTierConfig.networkTier": "NETWORK_TIER_DEFAULT",
			"defaultMaxPodsConstraint.maxPodsPerNode":          "110",
		})
	}
	fake.Set(cluster, "addonsConfig.gcePersistentDiskCsiDriverConfig", nil) // as recorded, only an update turns it off
	zones := []any{c.location}
	if !c.zonal() {
		zones = []any{c.location + "-a", c.location + "-b", c.location + "-c"}
	}
	if on(cluster, "autopilot.enabled") {
		fake.Merge(cluster, fake.Object{"autoscaling": fake.Object{"enableNodeAutoprovisioning": true}, "shieldedNodes": fake.Object{"enabled": true}})
		fake.Merge(cluster, fake.Object{"networkConfig": fake.Object{"dnsConfig": fake.Object{
			"clusterDns": "CLOUD_DNS", "clusterDnsScope": "CLUSTER_SCOPE", "clusterDnsDomain": "cluster.local",
		}}})
		fill(cluster, fake.Object{
			"workloadIdentityConfig.workloadPool": c.project + ".svc.id.goog", "verticalPodAutoscaling.enabled": true,
			"networkConfig.datapathProvider": "ADVANCED_DATAPATH", "networkConfig.enableIntraNodeVisibility": true,
			"networkConfig.gatewayApiConfig.channel": "CHANNEL_STANDARD",
			"autoscaling.resourceLimits": []any{
				fake.Object{"resourceType": "cpu", "maximum": "1000000000"}, fake.Object{"resourceType": "memory", "maximum": "1000000000"},
			},
		})
	}
	fill(cluster, fake.Object{"locations": zones, "releaseChannel": fake.Object{"channel": "REGULAR"}, "shieldedNodes": fake.Object{"enabled": true}})
	adoptDeprecated(cluster, cluster)
	followTelemetry(cluster, cluster)
	c.completeCluster(cluster)
}

// clusterDefaults are what the recordings show for a cluster that asks for nothing.
var clusterDefaults = fake.Object{
	"addonsConfig.dnsCacheConfig":                   fake.Object{"enabled": true},
	"addonsConfig.gcePersistentDiskCsiDriverConfig": fake.Object{"enabled": true},
	"addonsConfig.kubernetesDashboard":              fake.Object{"disabled": true},
	"addonsConfig.networkPolicyConfig":              fake.Object{"disabled": true},
	"anonymousAuthenticationConfig.mode":            "LIMITED",
	"autopilot":                                     fake.Object{},
	"autoscaling.autoscalingProfile":                "BALANCED",
	"binaryAuthorization":                           fake.Object{},
	"controlPlaneEgress.mode":                       "VIA_CONTROL_PLANE",
	"databaseEncryption.state":                      "DECRYPTED",
	"enterpriseConfig.clusterTier":                  "STANDARD",
	"ipAllocationPolicy.stackType":                  "IPV4",
	"legacyAbac":                                    fake.Object{},
	"networkConfig.defaultSnatStatus":               fake.Object{},
	"networkConfig.serviceExternalIpsConfig":        fake.Object{},
	"nodeCreationConfig.nodeCreationMode":           "VIA_KUBELET",
	"notificationConfig.pubsub":                     fake.Object{},
	"podAutoscaling.hpaProfile":                     "PERFORMANCE",
	"protectConfig.workloadConfig.auditMode":        "BASIC",
	"protectConfig.workloadVulnerabilityMode":       "WORKLOAD_VULNERABILITY_MODE_UNSPECIFIED",
	"securityPostureConfig.mode":                    "BASIC",
	"securityPostureConfig.vulnerabilityMode":       "VULNERABILITY_MODE_UNSPECIFIED",
	"userManagedKeysConfig":                         fake.Object{},

	"autoscaling.autoprovisioningNodePoolDefaults.imageType":      "COS_CONTAINERD",
	"autoscaling.autoprovisioningNodePoolDefaults.management":     fake.Object{"autoRepair": true, "autoUpgrade": true},
	"autoscaling.autoprovisioningNodePoolDefaults.oauthScopes":    defaultScopes,
	"autoscaling.autoprovisioningNodePoolDefaults.serviceAccount": "default",

	"controlPlaneEndpointsConfig.dnsEndpointConfig.allowExternalTraffic":  false,
	"controlPlaneEndpointsConfig.dnsEndpointConfig.enableK8sCertsViaDns":  false,
	"controlPlaneEndpointsConfig.dnsEndpointConfig.enableK8sTokensViaDns": false,

	ipEndpoints + "enabled":              true,
	ipEndpoints + "enablePublicEndpoint": true,
	ipEndpoints + "privateEndpoint":      "10.128.0.2",
	ipEndpoints + "publicEndpoint":       "192.0.2.10",

	"loggingService":                "logging.googleapis.com/kubernetes",
	"loggingConfig.componentConfig": fake.Object{"enableComponents": []any{"SYSTEM_COMPONENTS", "WORKLOADS"}},
	"monitoringService":             "monitoring.googleapis.com/kubernetes",
	"monitoringConfig.componentConfig": fake.Object{"enableComponents": []any{
		"SYSTEM_COMPONENTS", "STORAGE", "HPA", "POD", "DAEMONSET", "DEPLOYMENT", "STATEFULSET", "CADVISOR", "KUBELET", "DCGM", "JOBSET",
	}},
	"monitoringConfig.advancedDatapathObservabilityConfig": fake.Object{},
	"monitoringConfig.managedPrometheusConfig":             fake.Object{"enabled": true},

	"nodePoolAutoConfig.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled":                  false,
	"nodePoolDefaults.nodeConfigDefaults.nodeKubeletConfig.insecureKubeletReadonlyPortEnabled": false,
	"nodePoolDefaults.nodeConfigDefaults.loggingConfig.variantConfig.variant":                  "DEFAULT",

	"rbacBindingConfig.enableInsecureBindingSystemAuthenticated":   true,
	"rbacBindingConfig.enableInsecureBindingSystemUnauthenticated": true,
}

// followTelemetry keeps the logging and monitoring services in step with their components, after a
// request that gave one of the two.
func followTelemetry(asked, cluster fake.Object) {
	for _, kind := range []string{"logging", "monitoring"} {
		service, components := kind+"Service", kind+"Config.componentConfig"
		switch given := fake.At(asked, components) != nil; {
		case given && len(fake.Items(asked, components+".enableComponents")) == 0:
			cluster[service] = "none"
		case given:
			delete(cluster, service)
		case fake.Text(asked, service) == "none":
			fake.Set(cluster, components, fake.Object{})
		case fake.Text(asked, service) != "" && len(fake.Items(cluster, components+".enableComponents")) == 0:
			fake.Set(cluster, components, nil)
		}
	}
}

// completeCluster adds defaults and derived members, after a create and after each change.
func (c *call) completeCluster(cluster fake.Object) {
	fill(cluster, clusterDefaults)
	if on(cluster, "autopilot.enabled") {
		fake.Set(cluster, "autoscaling.autoscalingProfile", "OPTIMIZE_UTILIZATION")
	}
	completeConfidential(fake.Child(cluster, "confidentialNodes"))
	fill(cluster, fake.Object{
		"controlPlaneEndpointsConfig.dnsEndpointConfig.endpoint":             "gke-" + fake.Text(cluster, "id") + "." + c.location + ".gke.invalid",
		ipEndpoints + "authorizedNetworksConfig.gcpPublicCidrsAccessEnabled": !on(cluster, ipEndpoints+"authorizedNetworksConfig.enabled"),
	})
	copied := fake.Clone(cluster)
	for old, current := range mirrors {
		fake.Set(cluster, old, fake.At(copied, current))
	}
	if !on(cluster, ipEndpoints+"globalAccess") {
		fake.Set(cluster, "privateClusterConfig.masterGlobalAccessConfig", nil)
	}
	public := on(cluster, ipEndpoints+"enablePublicEndpoint")
	fake.Set(cluster, "privateClusterConfig.enablePrivateEndpoint", !public)
	if cluster["endpoint"] = fake.At(cluster, ipEndpoints+"publicEndpoint"); !public {
		cluster["endpoint"] = fake.At(cluster, ipEndpoints+"privateEndpoint")
	}
	fake.Set(cluster, "clusterTelemetry.type", cmp.Or(fake.Text(cluster, "clusterTelemetry.type"), "ENABLED"))
	fake.Set(cluster, "databaseEncryption.currentState", "CURRENT_STATE_"+fake.Text(cluster, "databaseEncryption.state"))
	fake.Set(cluster, "enterpriseConfig.clusterTier", cmp.Or(fake.Text(cluster, "enterpriseConfig.desiredTier"), "STANDARD"))
	if fake.Text(cluster, "releaseChannel.channel") == "UNSPECIFIED" {
		cluster["releaseChannel"] = fake.Object{}
	}
	if policy := fake.Child(cluster, "networkPolicy"); !on(policy, "enabled") && fake.Text(policy, "provider") != "CALICO" {
		delete(cluster, "networkPolicy")
	}
	if window := fake.Child(cluster, "maintenancePolicy.window"); len(window) == 0 {
		fake.Set(cluster, "maintenancePolicy.window", nil)
	} else if window["dailyMaintenanceWindow"] != nil {
		fake.Set(window, "dailyMaintenanceWindow.duration", "PT4H0M0S")
	}
	if project := fake.Text(cluster, "fleet.project"); project != "" {
		fake.Set(cluster, "fleet.membership", "//gkehub.googleapis.com/projects/"+project+"/locations/"+c.region()+"/memberships/"+c.cluster)
	}
	defaults := fake.Child(cluster, "autoscaling."+poolDefaults)
	if on(cluster, "autoscaling.enableNodeAutoprovisioning") {
		fill(defaults, fake.Object{"upgradeSettings.strategy": "SURGE"})
	}
	if strings.EqualFold(fake.Text(defaults, "minCpuPlatform"), "automatic") {
		delete(defaults, "minCpuPlatform")
	}
}
