package gke

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

const (
	sandboxKey  = "sandbox.gke.io/runtime"
	scopePrefix = "https://www.googleapis.com/auth/"
)

var (
	defaultScopes = []any{
		scopePrefix + "devstorage.read_only", scopePrefix + "logging.write", scopePrefix + "monitoring",
		scopePrefix + "service.management.readonly", scopePrefix + "servicecontrol", scopePrefix + "trace.append",
	}
	armMachine       = regexp.MustCompile(`^(t2a|c4a|n4a|a4x)-`)
	hyperdiskMachine = regexp.MustCompile(`^[cn]4[ad]?-`)
)

func sandboxed(config fake.Object) bool {
	return strings.EqualFold(fake.Text(config, "sandboxConfig.type"), "gvisor") || fake.Text(config, "sandboxConfig.sandboxType") == "gvisor"
}

// ownTaints are the taints that GKE gives to nodes of this kind.
func (a *API) ownTaints(config fake.Object) (taints []fake.Object) {
	add := func(when bool, key, value string) {
		if when {
			taints = append(taints, fake.Object{"key": key, "value": value, "effect": "NO_SCHEDULE"})
		}
	}
	add(len(fake.Items(config, "accelerators")) > 0 && !a.OmitGPUTaint, "nvidia.com/gpu", "present")
	add(armMachine.MatchString(fake.Text(config, "machineType")) && fake.Text(config, "taintConfig.architectureTaintBehavior") != "NONE", "kubernetes.io/arch", "arm64")
	add(strings.HasPrefix(strings.ToUpper(fake.Text(config, "imageType")), "WINDOWS"), "node.kubernetes.io/os", "windows")
	add(sandboxed(config), sandboxKey, "gvisor")
	return taints
}

func hasTaint(taints []fake.Object, taint fake.Object) bool {
	return slices.ContainsFunc(taints, func(other fake.Object) bool {
		return fake.Text(other, "key") == fake.Text(taint, "key") && fake.Text(other, "effect") == fake.Text(taint, "effect")
	})
}

func (a *API) addOwnTaints(config fake.Object) {
	for _, taint := range a.ownTaints(config) {
		if !hasTaint(fake.Children(config, "taints"), taint) {
			config["taints"] = append(fake.Items(config, "taints"), taint)
		}
	}
}

// checkNodes refuses the labels and taints of a request, for nodes with that config.
func (a *API) checkNodes(config, labels fake.Object, taints []fake.Object) *fake.Response {
	for key := range labels {
		if strings.HasPrefix(key, "sandbox.gke.io/") {
			return invalid("Node labels with key %q are managed by GKE and must not be specified.", key)
		}
	}
	for i, taint := range taints {
		key, effect := fake.Text(taint, "key"), fake.Text(taint, "effect")
		switch {
		case key == "" || !slices.Contains([]string{"NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"}, effect):
			return invalid("The taint with key %q and effect %q is not valid.", key, effect)
		case key == sandboxKey:
			return invalid("Node taints with key %q are managed by GKE and must not be specified.", key)
		case hasTaint(taints[:i], taint), a.RejectDuplicateTaints && hasTaint(a.ownTaints(config), taint):
			return invalid("Found more than one taint with key %s and effect %s.", key, effect)
		}
	}
	return nil
}

// completeConfig adds the server's defaults and spellings to a NodeConfig. Taints are apart.
func (a *API) completeConfig(config fake.Object) {
	fill(config, fake.Object{"machineType": "e2-medium", "diskType": fake.At(config, "bootDisk.diskType"), "diskSizeGb": fake.At(config, "bootDisk.sizeGb")})
	if hyperdiskMachine.MatchString(fake.Text(config, "machineType")) {
		fill(config, fake.Object{"diskType": "hyperdisk-balanced"})
	}
	fill(config, fake.Object{
		"imageType": "COS_CONTAINERD", "diskType": "pd-balanced", "diskSizeGb": 100,
		"serviceAccount": "default", "oauthScopes": defaultScopes, "windowsNodeConfig": fake.Object{},
		"shieldedInstanceConfig": fake.Object{"enableIntegrityMonitoring": true},

		"metadata.disable-legacy-endpoints":                "true",
		"kubeletConfig.insecureKubeletReadonlyPortEnabled": false,
		"kubeletConfig.maxParallelImagePulls":              2,
		"nodeImageConfig":                                  fake.Object{"image": "gke-node-cos", "imageProject": "gke-node-images"},
	})
	size := json.Number(strconv.Itoa(fake.Int(config, "diskSizeGb")))
	config["imageType"], config["diskSizeGb"] = strings.ToUpper(fake.Text(config, "imageType")), size
	fake.Set(config, "bootDisk.sizeGb", size)
	fake.Set(config, "bootDisk.diskType", config["diskType"])

	addScopes(config)
	addBundledSSDs(config)
	completeConfidential(fake.Child(config, "confidentialNodes"))

	config["effectiveCgroupMode"] = "EFFECTIVE_CGROUP_MODE_V2"
	if fake.Text(config, "linuxNodeConfig.cgroupMode") == "CGROUP_MODE_V1" {
		config["effectiveCgroupMode"] = "EFFECTIVE_CGROUP_MODE_V1"
	}
	model := "on-demand"
	if on(config, "spot") || on(config, "preemptible") {
		model = "spot"
	}
	fake.Set(config, "resourceLabels.goog-gke-node-pool-provisioning-model", model)
	for _, accelerator := range fake.Children(config, "accelerators") {
		fake.Set(config, "resourceLabels.goog-gke-accelerator-type", accelerator["acceleratorType"])
		if !a.OmitGPUDriver {
			fill(accelerator, fake.Object{"gpuDriverInstallationConfig.gpuDriverVersion": "DEFAULT"})
		}
	}
	if sandboxed(config) {
		fake.Merge(config, fake.Object{"labels": fake.Object{sandboxKey: "gvisor"}, "sandboxConfig": fake.Object{"type": "GVISOR"}})
	}
	if a.AddAnyReservation {
		fill(config, fake.Object{"reservationAffinity.consumeReservationType": "ANY_RESERVATION"})
	} else if a.OmitAnyReservation && fake.Text(config, "reservationAffinity.consumeReservationType") == "ANY_RESERVATION" {
		delete(config, "reservationAffinity")
	}
}

// addScopes adds the scope that monitoring needs, unless another covers it. The source is HashiCorp's provider.
func addScopes(config fake.Object) {
	scopes := fake.Items(config, "oauthScopes")
	covers := func(name string) bool { return slices.Contains(scopes, any(scopePrefix+name)) }
	if !slices.ContainsFunc([]string{"cloud-platform", "monitoring", "monitoring.write"}, covers) {
		config["oauthScopes"] = append(scopes, scopePrefix+"monitoring.write")
	}
}

// bundledSSDs has some of the machine types that come with local SSDs, and how many.
var bundledSSDs = map[string]json.Number{"c3-standard-8-lssd": "2", "a3-highgpu-8g": "16"}

// addBundledSSDs reports those disks for a count of 0, as the reference says. With no block that takes
// them they back ephemeral storage, as reports show.
func addBundledSSDs(config fake.Object) {
	count, bundled := bundledSSDs[fake.Text(config, "machineType")]
	if !bundled {
		return
	}
	use := "ephemeralStorageLocalSsdConfig"
	for _, other := range []string{"localNvmeSsdBlockConfig", "ephemeralStorageConfig"} {
		if config[other] != nil {
			use = other
		}
	}
	fill(config, fake.Object{use + ".localSsdCount": count})
}

// completeConfidential names the default technology, as HashiCorp's provider expects.
func completeConfidential(nodes fake.Object) {
	if on(nodes, "enabled") {
		fill(nodes, fake.Object{"confidentialInstanceType": "SEV"})
	}
}
