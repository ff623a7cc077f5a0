package container

import (
	"fmt"

	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// labelsRecorded is among private state's written addresses once they say whether node labels were written.
const labelsRecorded = "node_config.labels?"

// NoticeRemovals works out which computed fields the configuration had, where state does not say.
func NoticeRemovals(change *lifecycle.Change) error {
	change.Writing = append(change.Writing, labelsRecorded)
	private := change.Private()
	if change.Prior == nil || private.Imported {
		return nil
	}
	pools := map[string]mapping.Object{"": change.Prior}
	for i, pool := range blocks(change.Prior["node_pool"]) {
		pools[fmt.Sprintf("node_pool.%d.", i)] = pool
	}
	for prefix, pool := range pools {
		if !private.Applied {
			assumeWrittenElsewhere(change, prefix, pool)
		} else if !private.Wrote(labelsRecorded) {
			// This state is from when the labels were not computed.
			change.AssumeWritten(prefix + "node_config.labels")
		}
	}
	return nil
}

// assumeWrittenElsewhere is for state that another provider wrote. GKE fills these fields in only in
// known cases. In any other, HashiCorp's provider would have removed a value that was not written.
func assumeWrittenElsewhere(change *lifecycle.Change, prefix string, attrs mapping.Object) {
	text := func(path string) string { return mapping.Text(mapping.Dig(attrs, path)) }
	for path, written := range map[string]bool{
		"node_config.ephemeral_storage_local_ssd_config":     choosesSSDs.MatchString(text("node_config.machine_type")),
		"network_config.additional_node_network_configs":     text("network_config.accelerator_network_profile") == "",
		"private_cluster_config.private_endpoint_subnetwork": text("private_cluster_config.master_ipv4_cidr_block") == "",
		"confidential_nodes.confidential_instance_type":      text("confidential_nodes.confidential_instance_type") != "SEV",
	} {
		if written && !mapping.IsEmpty(mapping.Dig(attrs, path)) {
			change.AssumeWritten(prefix + path)
		}
	}
}

// KeepUnsentQuota does not roll the nodes for a cpu_cfs_quota = false that GKE never got. HashiCorp's
// provider leaves false out of an update, and then reads the missing member as false.
func KeepUnsentQuota(change *lifecycle.Change) error {
	private := change.Private()
	suspect := func(address string, config any) bool {
		return config == false && (private.Imported || private.Drifted[address] == false)
	}
	const quota = "node_config.kubelet_config.cpu_cfs_quota"
	builtin.HoldUnsent(change, quota, suspect)
	builtin.HoldUnsent(change, "node_pool."+quota, suspect)
	return nil
}
