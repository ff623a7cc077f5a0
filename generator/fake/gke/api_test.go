package gke

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/fake"
)

const (
	c1   = "clusters/c1"
	pool = c1 + "/nodePools/p"
)

type client struct {
	*API
	t       *testing.T
	server  *fake.Server
	version string
}

func newClient(t *testing.T) *client {
	server := fake.NewServer()
	return &client{Mount(server), t, server, "v1beta1"}
}

func (c *client) parse(text string) (value any) {
	c.t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		c.t.Fatalf("%s: %v", text, err)
	}
	return value
}

func (c *client) send(status int, method, path, body string) fake.Object {
	c.t.Helper()
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, httptest.NewRequest(method, "/container/"+c.version+"/projects/demo/locations/us-central1-a/"+path, strings.NewReader(body)))
	if w.Code != status {
		c.t.Fatalf("%s %s %s: status %d, want %d: %s", method, path, body, w.Code, status, w.Body)
	}
	return c.parse(w.Body.String()).(fake.Object)
}

func (c *client) createPool(status int, config string) fake.Object {
	c.t.Helper()
	return c.send(status, "POST", c1+"/nodePools", `{"nodePool": {"name": "p", "initialNodeCount": 1, "config": `+config+`}}`)
}

// want reads an object and compares the member at a dotted path with JSON.
func (c *client) want(path, member, want string) {
	c.t.Helper()
	if diff := cmp.Diff(c.parse(want), fake.At(c.send(200, "GET", path, ""), member)); diff != "" {
		c.t.Errorf("%s of %s (-want +got):\n%s", member, path, diff)
	}
}

func TestWhatTheServerAddsToAPool(t *testing.T) {
	const gpu, gpuTaint = `"accelerators": [{"acceleratorType": "t4", "acceleratorCount": 1}]`, `{"key": "nvidia.com/gpu", "value": "present", "effect": "NO_SCHEDULE"}`
	for name, tc := range map[string]struct {
		api                  API
		config, member, want string
	}{
		"disk":             {API{}, `"diskSizeGb": 0`, "bootDisk", `{"diskType": "pd-balanced", "sizeGb": "100"}`},
		"disk by block":    {API{}, `"bootDisk": {"sizeGb": "50"}`, "diskSizeGb", `50`},
		"capitals":         {API{}, `"imageType": "cos_containerd"`, "imageType", `"COS_CONTAINERD"`},
		"metadata":         {API{}, `"metadata": {"a": ""}`, "metadata", `{"a": "", "disable-legacy-endpoints": "true"}`},
		"own metadata":     {API{}, `"metadata": {"disable-legacy-endpoints": "false"}`, "metadata", `{"disable-legacy-endpoints": "false"}`},
		"dropped false":    {API{}, `"gvnic": {"enabled": false}`, "gvnic", `{}`},
		"kept false":       {API{}, `"kubeletConfig": {"cpuCfsQuota": false}`, "kubeletConfig.cpuCfsQuota", `false`},
		"empty object":     {API{}, `"linuxNodeConfig": {"sysctls": {}}`, "linuxNodeConfig", `{}`},
		"no empty object":  {API{OmitEmptyObjects: true}, `"linuxNodeConfig": {"sysctls": {}}`, "linuxNodeConfig", `null`},
		"GPU taint":        {API{}, gpu, "taints", `[` + gpuTaint + `]`},
		"GPU taint once":   {API{}, gpu + `, "taints": [` + gpuTaint + `]`, "taints", `[` + gpuTaint + `]`},
		"no GPU taint":     {API{OmitGPUTaint: true}, gpu, "taints", `null`},
		"GPU driver":       {API{}, gpu, "accelerators", `[{"acceleratorType": "t4", "acceleratorCount": "1", "gpuDriverInstallationConfig": {"gpuDriverVersion": "DEFAULT"}}]`},
		"no GPU driver":    {API{OmitGPUDriver: true}, gpu, "accelerators", `[{"acceleratorType": "t4", "acceleratorCount": "1"}]`},
		"Arm taint":        {API{}, `"machineType": "t2a-standard-2"`, "taints", `[{"key": "kubernetes.io/arch", "value": "arm64", "effect": "NO_SCHEDULE"}]`},
		"no Arm taint":     {API{}, `"machineType": "t2a-standard-2", "taintConfig": {"architectureTaintBehavior": "NONE"}`, "taints", `null`},
		"Windows taint":    {API{}, `"imageType": "windows_ltsc_containerd"`, "taints", `[{"key": "node.kubernetes.io/os", "value": "windows", "effect": "NO_SCHEDULE"}]`},
		"sandbox label":    {API{}, `"sandboxConfig": {"type": "GVISOR"}`, "labels", `{"sandbox.gke.io/runtime": "gvisor"}`},
		"no affinity":      {API{}, ``, "reservationAffinity", `null`},
		"added affinity":   {API{AddAnyReservation: true}, ``, "reservationAffinity", `{"consumeReservationType": "ANY_RESERVATION"}`},
		"omitted affinity": {API{OmitAnyReservation: true}, `"reservationAffinity": {"consumeReservationType": "ANY_RESERVATION"}`, "reservationAffinity", `null`},
		"reversed":         {API{ReverseLists: true}, `"tags": ["a", "b"]`, "tags", `["b", "a"]`},
	} {
		t.Run(name, func(t *testing.T) {
			c := newClient(t)
			*c.API = tc.api
			c.createPool(200, "{"+tc.config+"}")
			c.want(pool, "config."+tc.member, tc.want)
		})
	}
}

func TestPoolUpdates(t *testing.T) {
	c := newClient(t)
	c.createPool(200, `{"machineType": "t2a-standard-2", "tags": ["a"], "taints": [{"key": "k", "effect": "NO_EXECUTE"}]}`)
	for _, step := range []struct{ method, path, body, member, want string }{
		{"PUT", pool, `{"labels": {"labels": {"a": "1"}}}`, "config.labels", `{"a": "1"}`},
		{"PUT", pool, `{"labels": {}}`, "config.tags", `["a"]`},
		{"PUT", pool, `{"tags": {"tags": []}}`, "config.tags", `null`},
		{"PUT", pool, `{"taints": {}}`, "config.taints", `[{"key": "kubernetes.io/arch", "value": "arm64", "effect": "NO_SCHEDULE"}]`},
		{"PUT", pool, `{"machineType": "e2-small"}`, "config.taints", `null`},
		{"PUT", pool, `{"resourceLabels": {}}`, "config.resourceLabels", `{"goog-gke-node-pool-provisioning-model": "on-demand"}`},
		{"PUT", pool, `{"diskSizeGb": "20"}`, "config.diskSizeGb", `20`},
		{"PUT", pool, `{"bootDisk": {"diskType": "pd-ssd"}}`, "config.bootDisk", `{"diskType": "pd-ssd", "sizeGb": "20"}`},
		{"PUT", pool, `{"upgradeSettings": {"maxUnavailable": 2}}`, "upgradeSettings", `{"maxUnavailable": 2, "strategy": "SURGE"}`},
		{"PUT", pool, `{"nodeVersion": "1.36"}`, "version", `"` + LatestVersion + `"`},
		{"PUT", pool, `{"nodeNetworkConfig": {"enablePrivateNodes": true}}`, "networkConfig.enablePrivateNodes", `true`},
		{"POST", pool + ":setSize", `{"nodeCount": 3}`, "initialNodeCount", `3`},
		{"PUT", pool, `{"locations": ["us-central1-b", "us-central1-c"]}`, "locations", `["us-central1-b", "us-central1-c"]`},
		{"POST", pool + ":setManagement", `{"management": {"autoRepair": true}}`, "management", `{"autoRepair": true}`},
		{"POST", pool + ":setAutoscaling", `{"autoscaling": {"enabled": true, "minNodeCount": 0, "maxNodeCount": 2}}`, "autoscaling", `{"enabled": true, "maxNodeCount": 2, "locationPolicy": "BALANCED"}`},
		{"PUT", c1, `{"update": {"desiredNodePoolId": "p", "desiredNodePoolAutoscaling": {"enabled": false}}}`, "autoscaling", `{}`},
		{"PUT", c1, `{"update": {"desiredNodePoolId": "p", "desiredImageType": "ubuntu_containerd"}}`, "config.imageType", `"UBUNTU_CONTAINERD"`},
	} {
		c.send(200, step.method, step.path, step.body)
		c.want(pool, step.member, step.want)
	}
	c.server.Edit(func(store fake.Store) {
		if diff := cmp.Diff([]int{3, 3}, Sizes(store, C1+"/nodePools/p")); diff != "" {
			t.Error(diff)
		}
	})
	c.send(200, "DELETE", c1, "")
	c.server.Edit(func(store fake.Store) {
		if len(store) > 0 {
			t.Errorf("left behind: %v", store)
		}
	})
}

func TestRefusals(t *testing.T) {
	c := newClient(t)
	c.RejectDuplicateTaints = true
	c.createPool(400, `{"labels": {"sandbox.gke.io/runtime": "gvisor"}}`)
	c.createPool(400, `{"taints": [{}]}`)
	c.createPool(400, `{"accelerators": [{}], "taints": [{"key": "nvidia.com/gpu", "effect": "NO_SCHEDULE"}]}`)
	c.send(404, "GET", pool, "")
	c.createPool(200, `{}`)
	c.createPool(409, `{}`)
	for _, body := range []string{`{}`, `{"name": "p", "locations": []}`, `{"spot": true}`, `{"tags": ["a"]}`, `{"labels": {"a": "1"}}`} {
		c.send(400, "PUT", pool, body)
	}
	c.send(409, "PUT", pool, `{"etag": "old", "tags": {}}`)
	for _, update := range []string{`{}`, `{"desiredAutoscaling": {}}`, `{"desiredFleet": {}, "desiredShieldedNodes": {}}`, `{"desiredImageType": "COS"}`, `{"desiredLocations": ["us-central1-b"]}`} {
		c.send(400, "PUT", c1, `{"update": `+update+`}`)
	}
	c.send(400, "POST", c1+":setResourceLabels", `{"labelFingerprint": "old"}`)
	c.send(400, "POST", c1+":setNetworkPolicy", `{"networkPolicy": {"enabled": true}}`)
	c.send(400, "POST", "clusters", `{"cluster": {"name": "c2"}}`)
	c.send(400, "POST", "clusters", ``)
	c.send(501, "PATCH", c1, `{}`)
}

func TestSettingsThatNeedAnother(t *testing.T) {
	const (
		manual   = `"management": {"autoRepair": true}`
		identity = `"workloadMetadataConfig": {"mode": "GKE_METADATA"}`
		private  = `"privateClusterConfig": {"enablePrivateEndpoint": true}`
		plain    = "clusters/plain"
	)
	c := newClient(t)
	create := func(status int, name, members string) {
		t.Helper()
		c.send(status, "POST", "clusters", `{"cluster": {"name": "`+name+`", `+members+`}}`)
	}
	create(400, "auto", `"autopilot": {"enabled": true}`)
	create(400, "manual", `"nodePools": [{"name": "p", `+manual+`}]`)
	create(200, "manual", `"nodePools": [{"name": "p", `+manual+`}], "releaseChannel": {"channel": "UNSPECIFIED"}`)
	create(400, "identity", `"initialNodeCount": 1, "nodeConfig": {`+identity+`}`)
	create(200, "identity", `"initialNodeCount": 1, "nodeConfig": {`+identity+`}, "workloadIdentityConfig": {"workloadPool": "w"}`)
	create(400, "private", `"initialNodeCount": 1, `+private)
	create(200, "private", `"initialNodeCount": 1, "masterAuthorizedNetworksConfig": {"enabled": true}, `+private)
	c.send(400, "PUT", "clusters/private", `{"update": {"desiredMasterAuthorizedNetworksConfig": {}}}`)

	create(200, "plain", `"initialNodeCount": 1`)
	c.send(400, "PUT", plain, `{"update": {"desiredEnablePrivateEndpoint": true}}`)
	for cluster, status := range map[string]int{plain: 400, c1: 200} {
		c.send(status, "POST", cluster+"/nodePools", `{"nodePool": {"name": "a", `+manual+`}}`)
		c.send(status, "POST", cluster+"/nodePools", `{"nodePool": {"name": "b", "config": {`+identity+`}}}`)
		c.send(status, "POST", cluster+"/nodePools/default-pool:setManagement", `{`+manual+`}`)
		c.send(status, "PUT", cluster+"/nodePools/default-pool", `{`+identity+`}`)
	}
}

func TestClusterUpdates(t *testing.T) {
	c := newClient(t)
	for _, step := range []struct{ update, member, want string }{
		{`"desiredAddonsConfig": {"dnsCacheConfig": {"enabled": false}}`, "addonsConfig.dnsCacheConfig", `{}`},
		{`"desiredLoggingService": "none", "desiredMonitoringService": "none"`, "loggingConfig", `{"componentConfig": {}}`},
		{`"desiredLoggingConfig": {"componentConfig": {"enableComponents": ["WORKLOADS"]}}`, "loggingService", `"logging.googleapis.com/kubernetes"`},
		{`"desiredMasterVersion": "latest"`, "currentMasterVersion", `"` + LatestVersion + `"`},
		{`"desiredDefaultEnablePrivateNodes": true`, "privateClusterConfig.enablePrivateNodes", `true`},
		{`"desiredControlPlaneEndpointsConfig": {"ipEndpointsConfig": {"authorizedNetworksConfig": {"enabled": true}}}`, "masterAuthorizedNetworksConfig.enabled", `true`},
		{`"desiredEnablePrivateEndpoint": true`, "endpoint", `"10.128.0.2"`},
		{`"desiredReleaseChannel": {"channel": "UNSPECIFIED"}`, "releaseChannel", `{}`},
		{`"additionalPodRangesConfig": {"podRangeNames": ["a", "b"]}`, "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames", `["a", "b"]`},
		{`"removedAdditionalPodRangesConfig": {"podRangeNames": ["a"]}`, "ipAllocationPolicy.additionalPodRangesConfig.podRangeNames", `["b"]`},
		{`"desiredK8sBetaApis": {"enabledApis": ["a"]}`, "enableK8sBetaApis.enabledApis", `["a"]`},
		{`"desiredK8sBetaApis": {"enabledApis": ["b"]}`, "enableK8sBetaApis.enabledApis", `["a", "b"]`},
		{`"desiredLocations": ["us-central1-a", "us-central1-b"]`, "currentNodeCount", `2`},
	} {
		c.send(200, "PUT", c1, `{"update": {`+step.update+`}}`)
		c.want(c1, step.member, step.want)
	}
	labels := `{"resourceLabels": {"a": "1"}, "labelFingerprint": "` + fake.Text(c.send(200, "GET", c1, ""), "labelFingerprint") + `"}`
	c.send(200, "POST", c1+":setResourceLabels", labels)
	c.want(c1, "resourceLabels", `{"a": "1"}`)
	c.send(400, "POST", c1+":setResourceLabels", labels)

	c.want(c1, "clusterTelemetry.type", `"ENABLED"`)
	c.version = "v1"
	c.want(c1, "clusterTelemetry", `null`)
	c.want(c1, "selfLink", `"https://container.googleapis.com/v1/projects/demo/zones/us-central1-a/clusters/c1"`)
	c.send(200, "DELETE", c1+"/nodePools/default-pool", "")
	c.want(c1, "nodeConfig", `null`)
}

func TestOperations(t *testing.T) {
	c := newClient(t)
	c.Polls = 2
	op := "operations/" + fake.Text(c.createPool(200, `{}`), "name")
	c.want(pool, "status", `"PROVISIONING"`)
	if refusal := c.send(400, "DELETE", c1+"/nodePools/default-pool", ""); fake.Text(fake.Children(refusal, "error.errors")[0], "reason") != "failedPrecondition" {
		t.Errorf("a busy cluster answered %v", refusal)
	}
	c.want(op, "status", `"RUNNING"`)
	c.want(op, "status", `"DONE"`)
	c.want(pool, "status", `"RUNNING"`)

	c.Polls, c.Hold, c.ParallelPools = 0, true, true
	c.send(200, "DELETE", pool, "")
	c.send(200, "POST", c1+"/nodePools/default-pool:setSize", `{}`)
	c.send(400, "POST", c1+":setLegacyAbac", `{}`)
	c.send(200, "GET", pool, "")
	c.Release()
	c.send(404, "GET", pool, "")

	c.StartUpgrade(C1, 1)
	c.Stockout = true
	c.createPool(400, `{}`)
	c.want("operations/"+fake.Text(c.createPool(200, `{}`), "name"), "error.message", `"`+stockout+`"`)
	c.want(pool, "status", `"RUNNING_WITH_ERROR"`)

	c.FailNext = "no quota"
	c.want("operations/"+fake.Text(c.send(200, "PUT", pool, `{"machineType": "e2-small"}`), "name"), "statusMessage", `"no quota"`)
	c.want(pool, "config.machineType", `"e2-medium"`)
}
