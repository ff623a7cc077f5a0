# Where the GKE resources are meant to differ from HashiCorp's Google provider 7.33.
NodePool:
  # Schemas
  - &newer
    kind: schema
    message: only ours has it
    reason: The API's v1 has it, or it needs no API. HashiCorp's gained it after 7.33, or keeps it to beta.
  - &host_maintenance
    kind: schema
    message: "host_maintenance_policy: only theirs has it"
    reason: Only v1beta1 has the member. Theirs takes the block at v1, and does not send it.
  - &laxer
    kind: schema
    message: ours is an optional string, theirs a required string
    reason: The API has a default for the driver's version, and at beta a second name for the sandbox's type.
  - &one_drain
    kind: schema
    message: "node_drain_config: ours is an optional list of object with at most 1"
    reason: The API takes one object, and theirs sends only the first block.
  - &rollout
    kind: schema
    message: "standard_rollout_policy: ours is an optional"
    reason: The API has a second rollout policy that can take its place.

  # Requests that the API reads alike
  - &sent_false
    kind: request
    message: ours has false, theirs nothing
    reason: &zeros >-
      GKE reads a missing member as its zero, unless the member is optional. Where one is, such as cpuCfsQuota,
      only ours can send false.
  - &sent_zero {kind: request, message: "ours has 0, theirs nothing", reason: *zeros}
  - &sent_list {kind: request, message: "ours has [], theirs nothing", reason: *zeros}
  - &sent_object {kind: request, message: "ours has {}, theirs nothing", reason: *zeros}
  - &unsent_false
    kind: request
    message: ours has nothing, theirs false
    reason: &unset Theirs sends a zero or the API's default for what the configuration leaves out.
  - &unsent_zero {kind: request, message: "ours has nothing, theirs 0", reason: *unset}
  - &unsent_object {kind: request, message: "ours has nothing, theirs {}", reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"enablePrivateNodes":false}', reason: *unset}
  - &unsent_variant {kind: request, message: 'ours has nothing, theirs {"variantConfig":{}}', reason: *unset}
  - &unsent_kubelet {kind: request, message: 'ours has nothing, theirs {"cpuCfsQuota":true,', reason: *unset}
  - &unsent_quota {kind: request, message: "cpuCfsQuota in the body of POST: ours has nothing", reason: *unset}
  - &unspecified
    kind: request
    message: _UNSPECIFIED", theirs nothing
    reason: An enum's UNSPECIFIED value is its zero.
  - &pool_id
    kind: request
    message: "nodePoolId in the body of PUT: ours has nothing"
    reason: The member is deprecated, and the address names the pool.
  - &pool_name
    kind: request
    message: "name in the body of PUT: ours has nothing"
    reason: The member is the request's address, which overrules it.
  - &machine
    kind: request
    message: "machineType in the body of PUT: ours has nothing"
    reason: Each of the machine's members is optional in an update. Theirs repeats the machine type beside a change to the disk.
  - &boot_disk
    kind: request
    message: bootDisk.
    reason: The member is the desired disk as a whole. Theirs leaves out what has not changed.
  - &groups
    kind: request
    message: /instanceGroupManagers
    reason: Ours reads a pool's own instance groups, where theirs lists all that the zone has.
  - kind: request
    message: "a read that only theirs makes: GET container.googleapis.com/v1/projects/"
    reason: Theirs lists the cluster's pools to read one, and reads the cluster to wait for it. Ours retries while it is busy.
  - &quota_kept
    kind: request
    message: "cpuCfsQuota in the body of PUT: ours has true"
    reason: &quota >-
      The API's default is true. Theirs reads a missing member as false and cannot send false in an update, so its state
      can say false of a pool that enforces quotas.

  # Changes
  - kind: plan
    message: ours plans an update, theirs a replacement
    fields:
      - queued_provisioning
      - node_config.guest_accelerator
      - node_config.flex_start
      - node_config.max_run_duration
      - node_config.confidential_nodes
    reason: &has_member UpdateNodePoolRequest has a member for it.
  - &removed
    kind: plan
    checks: [removal]
    message: "the plan: ours plans an update, theirs no change"
    reason: A setting that leaves the configuration goes back to the API's default. Theirs leaves it on the object.
  - kind: plan
    checks: [removal]
    message: "the plan: ours plans a replacement, theirs no change"
    fields: [node_config.guest_accelerator, node_config.metadata, node_config.shielded_instance_config]
    reason: &removed_fixed The same, for a setting that no update can take away.
  - &settles
    kind: plan
    message: "the next plan: ours plans no change, theirs"
    reason: >-
      Theirs does not settle after its own apply, because it has not sent the change or takes GKE's answer for drift.
  - kind: plan
    message: "the plan: ours plans no change, theirs an update"
    fields: [node_config.advanced_machine_features.performance_monitoring_unit]
    reason: &writes_default The edit only writes or drops the default.
  - &empty_blocks
    kind: plan
    message: "our state, handed to their provider, with the same configuration: it plans an update"
    reason: A block with nothing in it asks for nothing, so ours does not send it. Theirs then sends it, once.
  - kind: plan
    fields: [node_config.metadata]
    message: ours plans an update, theirs a replacement
    reason: &added GKE adds this itself, so ours keeps it out of state until the configuration writes it.
  - kind: plan
    fields: [network_config.create_pod_range]
    checks: [import]
    reason: The member is input only, so an import cannot know it. Theirs replaces the pool.
  - kind: plan
    fields: [node_config.taint]
    checks: [import]
    reason: &taints Theirs reads only the taints that state has already, and so sends them again after an import.
  - kind: plan
    fields: [node_config.oauth_scopes]
    message: "their state, handed to our provider"
    reason: GKE adds the monitoring scope itself, and their state does not say whether it was written.
  - &old_batch
    kind: request
    message: "batchNodeCount in the body of PUT: ours has nothing"
    reason: &batch A batch has a node count or a percentage. Theirs sends the old one beside the new.
  - &two_batches {kind: error, message: "only theirs fails: googleapi: Error 400: A batch has either", reason: *batch}
  - &socket_order
    kind: request
    message: '{"fastSocket":{"enabled":false}} then'
    reason: &socket Fast Socket needs gVNIC, so ours turns it off first.
  - &socket_fails {kind: error, message: "only theirs fails: googleapi: Error 400: Fast Socket requires gVNIC", reason: *socket}
  - &crashes
    kind: error
    message: "only theirs fails: the provider crashed: panic: interface conversion"
    reason: &crash Theirs crashes on a block with nothing in it.
  - &crashed {kind: request, message: ", theirs none", checks: [create], reason: *crash}
  - &second_disk
    kind: request
    message: secondaryBootDisks in the body of POST
    reason: &disks The API takes a list, and theirs sends only the first block.

  # State
  - &unspecified_state
    kind: state
    message: _UNSPECIFIED", theirs ""
    reason: &filled Ours stores the API's default for a member that a response leaves out.
  - &quota_state {kind: state, message: "cpu_cfs_quota: ours has true, theirs false", reason: *quota}
  - &legacy_endpoints {kind: state, message: disable-legacy-endpoints, reason: *added}
  - &gke_labels {kind: state, message: goog-gke-, reason: *added}
  - &sandbox_label {kind: state, message: sandbox.gke.io/runtime, reason: *added}
  - &second_disk_state {kind: state, message: "secondary_boot_disks: ours has", reason: *disks}
  - kind: state
    fields: [initial_node_count]
    reason: GKE changes it when the pool is resized, and theirs then replaces the pool.
  - {kind: state, fields: [node_config.taint], checks: [import], reason: *taints}
  - kind: state
    fields: [network_config.network_performance_config]
    checks: [removal]
    reason: &kept An update keeps the members that it leaves out, so theirs does not remove it.

Cluster:
  # What holds for a pool holds for the default one, and for those in node_pool.
  - *newer
  - *host_maintenance
  - *laxer
  - *one_drain
  - *rollout
  - *sent_false
  - *sent_zero
  - *sent_list
  - *sent_object
  - *unsent_false
  - *unsent_zero
  - *unsent_object
  - *unsent_variant
  - *unsent_kubelet
  - *unsent_quota
  - *unspecified
  - *pool_id
  - *pool_name
  - *machine
  - *boot_disk
  - *groups
  - *quota_kept
  - *removed
  - *settles
  - *empty_blocks
  - *old_batch
  - *two_batches
  - *socket_order
  - *socket_fails
  - *crashes
  - *crashed
  - *second_disk
  - *quota_state
  - *legacy_endpoints
  - *gke_labels
  - *sandbox_label
  - *second_disk_state

  # Schemas
  - kind: schema
    message: "timeouts.read: only theirs has it"
    reason: Theirs waits in a read until the cluster is at rest. The API answers a read in any state.
  - kind: schema
    fields: [addons_config.ray_operator_config]
    reason: The API takes one object, and theirs sends only the first block.
  - kind: schema
    fields: [control_plane_endpoints_config.dns_endpoint_config.endpoint]
    reason: The member is output only.
  - kind: schema
    fields: [logging_config.enable_components, monitoring_config.enable_components]
    reason: GKE answers in an order of its own, which a list shows as drift.
  - kind: schema
    fields: [maintenance_policy.maintenance_exclusion]
    reason: The API takes a map, and checks its size itself.

  # What only ours accepts
  - kind: error
    message: "only theirs fails: node_version and min_master_version"
    reason: &own_version The API lets nodes run another version than the control plane.
  - kind: error
    fields: [maintenance_policy]
    message: "only theirs fails: Invalid combination of arguments"
    reason: The API takes exclusions and a disruption budget without a window.
  - kind: error
    message: "only theirs fails: Missing required argument"
    fields: [addons_config, cluster_autoscaling.auto_provisioning_defaults.shielded_instance_config, private_cluster_config]
    reason: &optional Each member is optional in the API, where theirs wants one of a list.
  - kind: error
    message: "only theirs fails: Invalid combination of arguments"
    fields: [cluster_autoscaling.auto_provisioning_defaults.upgrade_settings]
    reason: *optional
  - kind: error
    message: "only theirs fails: Surge upgrade settings"
    reason: Theirs checks the configuration together with computed values that are left from the old strategy.
  - kind: error
    checks: [removal]
    message: "only theirs fails: googleapi: Error 400: Must specify a field to update"
    reason: An update needs a member, and theirs sends none for a removed block.
  - kind: error
    message: "only theirs fails: googleapi: Error 400"
    fields: [mesh_certificates, secret_manager_config]
    reason: &identity These need Workload Identity, so ours turns that on first and off last.
  - kind: error
    message: "only theirs fails: googleapi: Error 400: changing existing fleet host project"
    reason: &leaves GKE does not move a cluster between fleets, so ours leaves the old one first.

  # Requests
  - {kind: request, message: 'ours has nothing, theirs {"enabled":false}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"enableNodeAutoprovisioning":false}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"allowExternalTraffic":false,', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"window":{}}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"pubsub":{}}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs ""', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs []', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs "IPV4"', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs "PROVIDER_UNSPECIFIED"', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"blueGreenSettings":{}}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"insecureKubeletReadonlyPortEnabled":false}', reason: *unset}
  - {kind: request, message: 'ours has "", theirs nothing', reason: *zeros}
  - {kind: request, message: 'ours has {"allowNetAdmin":false}, theirs nothing', reason: *zeros}
  - kind: request
    message: 'ours has {"useIpAliases":true}, theirs nothing'
    reason: The API's default depends on the cluster's version, so ours says which it means.
  - kind: request
    message: maintenancePolicy.resourceVersion
    reason: It is a hash of the stored policy, which has an empty window where theirs made the cluster.
  - kind: request
    checks: [create]
    message: update.desiredAdditionalIpRangesConfig
    reason: &independent What a create cannot carry follows in independent calls. Ours makes them in the order of an update.
  - {kind: request, checks: [create], message: update.desiredNodePoolAutoConfigLinuxNodeConfig, reason: *independent}
  - kind: request
    checks: [create]
    message: 'clusters {"cluster":{"addonsConfig":'
    reason: *independent
  - {kind: request, checks: [change], message: '"desiredNodeVersion":"1.35.1-gke.2000"}}, theirs none', reason: *own_version}
  - {kind: request, fields: [mesh_certificates, secret_manager_config], message: "the writes:", reason: *identity}
  - kind: request
    checks: [create]
    message: "gcePersistentDiskCsiDriverConfig.enabled in the body of POST"
    reason: A create ignores false, so both turn the driver off afterwards.
  - kind: request
    checks: [create]
    message: update.desiredAddonsConfig.
    reason: Ours sends the add-ons together in every update, as theirs does in all but the one after a create.
  - kind: request
    checks: [removal]
    message: "the writes:"
    fields:
      - network_performance_config
      - network_policy
      - node_pool_auto_config.network_tags
      - node_pool_defaults.node_config_defaults
    reason: &resets Ours sends the API's default for a removed setting, which theirs leaves on the cluster.
  - kind: request
    fields: [rbac_binding_config]
    checks: [create]
    reason: &bindings Both send false for a binding that the block leaves out. Ours does so for an empty block too.
  - {kind: request, fields: [fleet.project], checks: [change], message: '{"desiredFleet":{}}} then', reason: *leaves}
  - {kind: request, fields: [fleet], message: 'ours has {"project":""}, theirs nothing', reason: *zeros}
  - kind: request
    checks: [create]
    message: '{"desiredNodePoolAutoConfigLinuxNodeConfig":{}}}'
    reason: Theirs follows a create with an update even for a block with nothing in it.
  - kind: request
    fields: [node_locations]
    message: "the writes:"
    reason: The API adds or removes zones in one call, but not both. Theirs makes two calls even to remove only.
  - kind: request
    message: ", theirs none"
    fields:
      - node_pool.node_config.boot_disk
      - node_pool.node_config.disk_size_gb
      - node_pool.node_config.disk_type
      - node_pool.node_config.machine_type
      - node_pool.node_config.storage_pools
    reason: &unsent Theirs plans this for a pool in node_pool, and never sends it.
  - {kind: request, fields: [node_pool.node_locations], checks: [create], reason: *unsent}

  # Changes
  - kind: plan
    message: ours plans an update, theirs a replacement
    fields:
      - enable_fqdn_network_policy
      - cluster_autoscaling.auto_provisioning_defaults.boot_disk_kms_key
    reason: ClusterUpdate has a member for it.
  - kind: plan
    message: ours plans an update, theirs a replacement
    fields:
      - node_config.guest_accelerator
      - node_config.flex_start
      - node_config.max_run_duration
      - node_config.confidential_nodes
      - node_pool.queued_provisioning
      - node_pool.node_config.guest_accelerator
      - node_pool.node_config.flex_start
      - node_pool.node_config.max_run_duration
      - node_pool.node_config.confidential_nodes
    reason: *has_member
  - kind: plan
    checks: [removal]
    message: "the plan: ours plans a replacement, theirs no change"
    fields: [node_config.guest_accelerator, node_config.metadata, node_config.shielded_instance_config, node_pool]
    reason: *removed_fixed
  - kind: plan
    message: "the plan: ours plans no change, theirs an update"
    fields:
      - in_transit_encryption_config
      - ip_allocation_policy.additional_ip_ranges_config.status
      - maintenance_policy.maintenance_exclusion.exclusion_options
      - network_policy.provider
      - node_config.advanced_machine_features.performance_monitoring_unit
      - node_pool.node_config.advanced_machine_features.performance_monitoring_unit
    reason: *writes_default
  - kind: plan
    fields: [node_pool_defaults.node_config_defaults.logging_variant]
    checks: [removal]
    message: "their state, handed to our provider"
    reason: Their state does not say that it was written. Theirs plans an update, and leaves the variant as it is.
  - {kind: plan, fields: [node_config.metadata], message: "ours plans an update, theirs a replacement", reason: *added}

  # State
  - kind: state
    message: ', theirs ""'
    fields:
      - binary_authorization.evaluation_mode
      - cluster_autoscaling.auto_provisioning_defaults.disk_type
      - private_ipv6_google_access
    reason: *filled
  - {kind: state, fields: [cluster_autoscaling.auto_provisioning_defaults.disk_size], message: "ours has 100, theirs 0", reason: *filled}
  - {kind: state, fields: [autopilot_privileged_admission], message: 'ours has ["gke://*"], theirs []', reason: *filled}
  - *unspecified_state
  - kind: state
    fields: [network_policy.provider]
    reason: GKE leaves the provider out while the policy is off, so ours keeps the configuration's.
  - kind: state
    message: "ours has [], theirs [{"
    fields:
      - network_policy
      - node_pool_auto_config.network_tags
      - node_config
      - node_pool.node_config
    reason: &blank Where a block holds only zeros, ours has it in state if the configuration has it.
  - kind: state
    message: "}], theirs []"
    fields:
      - node_config
      - node_pool.node_config
    reason: *blank
  - {kind: state, fields: [rbac_binding_config], checks: [create], reason: *bindings}
  - kind: state
    checks: [removal]
    fields:
      - addons_config
      - cluster_autoscaling.enabled
      - network_performance_config
      - node_pool_defaults.node_config_defaults.logging_variant
    reason: *resets
  - kind: state
    fields: [node_config]
    checks: [example]
    message: ", theirs []"
    reason: GKE answers without a node_config while the cluster has no pool. Ours keeps the block in state, with zeros.
  - kind: state
    message: "ours has null, theirs "
    fields:
      - node_config.advanced_machine_features.performance_monitoring_unit
      - node_config.secondary_boot_disks.mode
      - node_pool.node_config.advanced_machine_features.performance_monitoring_unit
      - node_pool.node_config.secondary_boot_disks.mode
    reason: >-
      The first pool shows in both node_config and node_pool. Ours leaves a setting that no update can change out of
      the one that does not write it, so that it replaces nothing.
  - kind: state
    fields:
      - node_config.boot_disk
      - node_config.disk_size_gb
      - node_config.disk_type
      - node_config.machine_type
      - node_config.storage_pools
      - node_pool.node_config.boot_disk
      - node_pool.node_config.disk_size_gb
      - node_pool.node_config.disk_type
      - node_pool.node_config.machine_type
      - node_pool.node_config.storage_pools
    checks: [change, addition]
    reason: *unsent
  - kind: state
    fields: [node_pool.node_locations, node_pool.instance_group_urls, node_pool.managed_instance_group_urls]
    checks: [create]
    reason: *unsent
  - kind: state
    fields: [node_pool.initial_node_count]
    reason: GKE changes it when the pool is resized.
  - {kind: state, fields: [node_pool.network_config.network_performance_config], checks: [removal], reason: *kept}
