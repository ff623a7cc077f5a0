package container

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has the settings that GKE refuses together. The key conflicts cannot say these: it also
// refuses false and 0, and a configuration that an existing object has reached in several steps.

// setting is a test of one attribute.
type setting struct {
	path string
	// value is the one that counts. If it is nil, any but false, 0 or an empty one does.
	value any
}

func (s setting) in(attrs mapping.Object) bool {
	v := mapping.Dig(attrs, s.path)
	if s.value == nil {
		return !mapping.IsEmpty(v)
	}
	return v == s.value
}

func (s setting) String() string {
	if s.value == nil {
		return s.path
	}
	return fmt.Sprintf("%s = %#v", s.path, s.value)
}

// conflict has two lists of settings. None of the first goes with any of the second.
type conflict [2][]setting

func anyOf(paths ...string) (settings []setting) {
	for _, path := range paths {
		settings = append(settings, setting{path: path})
	}
	return settings
}

func siblings(block, one, other string) conflict {
	return conflict{anyOf(block + "." + one), anyOf(block + "." + other)}
}

func upgradeConflicts(block string) []conflict {
	return []conflict{
		{{{block + ".strategy", "BLUE_GREEN"}}, anyOf(block+".max_surge", block+".max_unavailable")},
		siblings(block+".blue_green_settings.standard_rollout_policy", "batch_node_count", "batch_percentage"),
	}
}

const linux = "node_config.linux_node_config"

var nodeConflicts = []conflict{
	{
		anyOf("node_config.local_ssd_count"),
		anyOf("node_config.ephemeral_storage_config.local_ssd_count", "node_config.ephemeral_storage_local_ssd_config.local_ssd_count"),
	},
	siblings(linux+".custom_node_init.init_script", "gcs_uri", "gcp_secret_manager_secret_uri"),
	siblings(linux+".swap_config.boot_disk_profile", "swap_size_gib", "swap_size_percent"),
	siblings(linux+".swap_config.ephemeral_local_ssd_profile", "swap_size_gib", "swap_size_percent"),
}

var poolConflicts = slices.Concat(nodeConflicts, upgradeConflicts("upgrade_settings"), []conflict{
	{anyOf("name"), anyOf("name_prefix")},
	{
		anyOf("autoscaling.min_node_count", "autoscaling.max_node_count"),
		anyOf("autoscaling.total_min_node_count", "autoscaling.total_max_node_count"),
	},
})

var clusterConflicts = slices.Concat(nodeConflicts, upgradeConflicts(autoDefaults+".upgrade_settings"), []conflict{
	{
		anyOf("logging_service", "monitoring_service"),
		anyOf("logging_config", "monitoring_config.enable_components", "monitoring_config.managed_prometheus",
			"monitoring_config.advanced_datapath_observability_config"),
	},
	{anyOf("node_pool"), anyOf("initial_node_count", "node_config", "skip_node_pool_refresh")},
	{anyOf("network_policy.enabled"), {{"datapath_provider", "ADVANCED_DATAPATH"}}},
	{anyOf("enable_autopilot"), anyOf("node_pool", "remove_default_node_pool", "default_max_pods_per_node",
		"network_policy.enabled", "cluster_autoscaling.resource_limits")},
	{anyOf("enable_autopilot"), {
		{"networking_mode", "ROUTES"},
		{"enable_shielded_nodes", false},
		{"enable_intranode_visibility", false},
		{"cluster_autoscaling.enabled", false},
		{"addons_config.dns_cache_config.enabled", false},
		{"addons_config.network_policy_config.disabled", false},
	}},
})

// diskAliases are the two names of each setting of the boot disk.
var diskAliases = [][2]string{
	{"node_config.disk_size_gb", "node_config.boot_disk.size_gb"},
	{"node_config.disk_type", "node_config.boot_disk.disk_type"},
}

// findConflicts reports those in a configuration, apart from any that the object already lives with.
func findConflicts(conflicts []conflict, config, prior mapping.Object) (errs []error) {
	for _, c := range conflicts {
		for _, one := range c[0] {
			for _, other := range c[1] {
				if one.in(config) && other.in(config) && (!one.in(prior) || !other.in(prior)) {
					errs = append(errs, fmt.Errorf("%s conflicts with %s; remove one of them", one, other))
				}
			}
		}
	}
	for _, names := range diskAliases {
		one, other := mapping.Dig(config, names[0]), mapping.Dig(config, names[1])
		if !mapping.IsEmpty(one) && !mapping.IsEmpty(other) && one != other {
			errs = append(errs, fmt.Errorf("%s is %v and %s is %v, but they are one setting", names[0], one, names[1], other))
		}
	}
	return errs
}

// knownConfig leaves out the values that are not yet known. The plan at apply checks those.
func knownConfig(change *lifecycle.Change) mapping.Object {
	return mapping.AsObject(mapping.Known(change.Config))
}

// CheckPoolConflicts fails the plan of a pool that GKE would refuse.
func CheckPoolConflicts(change *lifecycle.Change) error {
	return errors.Join(findConflicts(poolConflicts, knownConfig(change), change.Prior)...)
}

// CheckClusterConflicts fails the plan of a cluster that GKE would refuse.
func CheckClusterConflicts(change *lifecycle.Change) error {
	config := knownConfig(change)
	errs := findConflicts(clusterConflicts, config, change.Prior)
	for i, pool := range blocks(config["node_pool"]) {
		for _, err := range findConflicts(poolConflicts, pool, poolNamed(change.Prior, pool["name"])) {
			errs = append(errs, fmt.Errorf("node_pool.%d: %w", i, err))
		}
	}
	return errors.Join(errs...)
}
