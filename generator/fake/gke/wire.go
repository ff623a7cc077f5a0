package gke

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// members is a set of JSON members, each given by the end of its path.
type members []string

func (m members) has(path string) bool {
	return slices.ContainsFunc(m, func(end string) bool {
		before, found := strings.CutSuffix(path, end)
		return found && (before == "" || strings.HasSuffix(before, "."))
	})
}

var (
	// int64s travel as strings.
	int64s = members(strings.Fields(`acceleratorCount maxTimeSharedClientsPerGpu maxSharedClientsPerGpu maxPodsPerNode
		threadsPerCore provisionedIops provisionedThroughput sizeGb swapSizeGib diskCount ephemeralCapacityGb gcsGeneration
		podPidsLimit maxCount minNodesPerPool cpuReservedMillicore memoryReservedMib maximum minimum`))
	// explicit members tell a zero from an absence, so their zeros are returned.
	explicit = members(strings.Fields(`insecureKubeletReadonlyPortEnabled cpuCfsQuota singleProcessOomKill enableNestedVirtualization
		threadsPerCore flexStart networkConfig.enablePrivateNodes allowExternalTraffic enableK8sTokensViaDns enableK8sCertsViaDns
		ipEndpointsConfig.enabled enablePublicEndpoint gcpPublicCidrsAccessEnabled privateEndpointEnforcementEnabled
		defaultEnablePrivateNodes enableFqdnNetworkPolicy enableCiliumClusterwideNetworkPolicy disableL4LbFirewallReconciliation
		enableInsecureBindingSystemAuthenticated enableInsecureBindingSystemUnauthenticated enableCertificates enableRelay
		secretManagerConfig.enabled secretSyncConfig.enabled rotationConfig.enabled allowNetAdmin`))
	// stringMaps have the user's keys, and keep empty values.
	stringMaps = members{"labels", "resourceLabels", "metadata", "sysctls", "resourceManagerTags.tags"}
	// unordered lists are those that ReverseLists turns around.
	unordered = members{"taints", "tags", "oauthScopes", "locations", "enableComponents", "cidrBlocks", "eventType", "enabledApis"}
	// betaOnly are the members that the server adds and v1 lacks.
	betaOnly = members{"clusterTelemetry", "master", "privateCluster", "protectConfig", "sandboxType"}
)

// dropped reports whether a value is a zero that proto3's JSON leaves out.
func dropped(path string, value any) bool {
	zero := false
	switch value := value.(type) {
	case []any:
		return len(value) == 0
	case fake.Object:
		return len(value) == 0 && stringMaps.has(path)
	case bool:
		zero = !value
	case json.Number:
		zero = value == "0"
	case string:
		zero = value == "" || value == "0" && int64s.has(path)
	}
	return zero && !explicit.has(path)
}

// show returns a stored object as the API would send it.
func (c *call) show(stored fake.Object) fake.Object {
	shown := fake.Clone(stored)
	c.encode("", shown)
	shown["selfLink"], shown["etag"] = c.link(c.path()), digest(stored)
	return shown
}

func (c *call) encode(parent string, o fake.Object) {
	for name, value := range o {
		path := parent + "." + name
		switch value := value.(type) {
		case json.Number:
			if int64s.has(path) {
				o[name] = fmt.Sprint(value)
			}
		case fake.Object:
			if !stringMaps.has(path) {
				c.encode(path, value)
			}
			if len(value) == 0 && c.OmitEmptyObjects {
				delete(o, name)
			}
		case []any:
			for _, item := range fake.Children(o, name) {
				c.encode(path, item)
			}
			if c.ReverseLists && unordered.has(path) {
				slices.Reverse(value)
			}
		}
		if value == nil || dropped(path, value) || c.version == "v1" && betaOnly.has(path) {
			delete(o, name)
		}
	}
}
