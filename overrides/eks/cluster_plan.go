package eks

import (
	"errors"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const (
	modePath      = "access_config.authentication_mode"
	configMapMode = "CONFIG_MAP"
	bothModes     = "API_AND_CONFIG_MAP"
	entriesMode   = "API"
)

var autoModeSwitches = []string{
	"compute_config.enabled", "kubernetes_network_config.elastic_load_balancing.enabled", "storage_config.block_storage.enabled",
}

// CheckCluster finds in a plan what EKS refuses.
func CheckCluster(change *lifecycle.Change) error {
	if !change.Changed {
		return nil
	}
	if err := checkAutoMode(change); err != nil {
		return err
	}
	planned := func(path string) any { return mapping.Dig(change.Planned, path) }
	var refused refusals
	refused.when(planned("vpc_config.endpoint_public_access") == false && planned("vpc_config.endpoint_private_access") == false,
		"vpc_config needs endpoint_public_access or endpoint_private_access")
	pools, role := planned("compute_config.node_pools"), planned("compute_config.node_role_arn")
	refused.when(isSet(pools) && mapping.IsEmpty(role), "compute_config.node_pools needs node_role_arn")
	if change.Prior == nil {
		checkNewCluster(change, &refused)
	} else {
		checkClusterUpdate(change, &refused)
	}
	return refused.report(change)
}

func checkAutoMode(change *lifecycle.Change) error {
	on := 0
	for _, path := range autoModeSwitches {
		if mapping.IsUnknown(mapping.Dig(change.Config, path)) {
			return nil
		}
		if mapping.Dig(change.Planned, path) == true {
			on++
		}
	}
	if on > 0 && on < len(autoModeSwitches) {
		return errors.New("these must be all true or all false: " + strings.Join(autoModeSwitches, ", "))
	}
	return nil
}

func checkNewCluster(change *lifecycle.Change, refused *refusals) {
	written := func(path string) any { return mapping.Dig(change.Config, path) }
	configMapOnly := !mapping.IsUnknown(written(modePath)) && !allowsEntries(written(modePath))
	refused.when(configMapOnly && written("access_config.bootstrap_cluster_creator_admin_permissions") == false,
		"bootstrap_cluster_creator_admin_permissions can be false only if authentication_mode is API or API_AND_CONFIG_MAP")
	refused.when(written("kubernetes_network_config.ip_family") == "ipv6" && isSet(written("kubernetes_network_config.service_ipv4_cidr")),
		"an ipv6 cluster has no service_ipv4_cidr")
	refused.when(isSet(written("compute_config.node_role_arn")) && mapping.IsEmpty(written("compute_config.node_pools")),
		"compute_config.node_role_arn needs node_pools")

	// Emulators take a single subnet, so this stops nothing.
	subnets := written("vpc_config.subnet_ids")
	if len(mapping.Items(subnets)) == 1 && mapping.IsEmpty(change.Config["outpost_config"]) {
		change.Warnings = append(change.Warnings, "EKS needs vpc_config.subnet_ids to have subnets in two zones or more.")
	}
}

func allowsEntries(mode any) bool { return mode == bothModes || mode == entriesMode }

func checkClusterUpdate(change *lifecycle.Change, refused *refusals) {
	values := func(path string) (before, after any) {
		return mapping.Dig(change.Prior, path), mapping.Dig(change.Planned, path)
	}
	before, after := values("encryption_config.provider.key_arn")
	refused.when(isSet(before) && isSet(after) && before != after, "the key of encryption_config cannot be changed")

	before, after = values("bootstrap_self_managed_addons")
	if before != nil && before != after && len(change.Replace) == 0 {
		change.Warnings = append(change.Warnings, "bootstrap_self_managed_addons counts only when a cluster is made. "+
			"State takes the new value, and the cluster stays as it is. Use -replace to make it again.")
	}
}

// KeyOfAlias takes a key for the alias that names it. A cluster's key never changes, so the one that
// EKS shows is the one that the alias stood for.
func KeyOfAlias(_ *mapping.Scope, state, config any) bool {
	return strings.Contains(mapping.Text(config), "alias/") && strings.Contains(mapping.Text(state), ":key/")
}
