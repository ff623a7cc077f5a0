# Where the GKE resources are meant to differ from HashiCorp's Google provider 7.33.
# "The description" is GKE's discovery document, and "recordings" are of traffic with GKE itself.
NodePool:
  # Schemas
  - &newer
    kind: schema
    message: only ours has it
    reason: The description of v1 has it, or it needs no API. HashiCorp's gained it after 7.33, or keeps it to beta.
  - &host_maintenance
    kind: schema
    message: "host_maintenance_policy: only theirs has it"
    reason: Only the description of v1beta1 has the member. Theirs takes the block at v1, and does not send it.
  - &laxer
    kind: schema
    message: ours is an optional string, theirs a required string
    reason: The description requires neither the driver's version nor the sandbox's type, which has a second name at beta.
  - &one_drain
    kind: schema
    message: "node_drain_config: ours is an optional list of object with at most 1"
    reason: The description has one object, and theirs sends only the first block.
  - &rollout
    kind: schema
    message: "standard_rollout_policy: ours is an optional"
    reason: The description's BlueGreenSettings has a second rollout policy that can take its place.

  # Requests that the API reads alike
  - &sent_false
    kind: request
    message: ours has false, theirs nothing
    reason: &zeros >-
      In proto3's JSON a missing member is its zero, as recordings show, unless the member is optional. Where one is,
      such as cpuCfsQuota, only ours can send false.
  - &sent_zero {kind: request, message: "ours has 0, theirs nothing", reason: *zeros}
  - &sent_list {kind: request, message: "ours has [], theirs nothing", reason: *zeros}
  - &sent_object {kind: request, message: "ours has {}, theirs nothing", reason: *zeros}
  - kind: request
    message: ours has nothing, theirs 0
    fields: [autoscaling]
    reason: &unset >-
      For what the configuration leaves out, theirs sends a zero, which proto3's JSON reads as none, or the default
      that the description gives.
  - &unsent_object {kind: request, message: "ours has nothing, theirs {}", reason: *unset}
  - kind: request
    message: ours has nothing, theirs false
    fields: [network_config.enable_private_nodes, node_config.kubelet_config.insecure_kubelet_readonly_port_enabled]
    reason: &inherited >-
      These members are optional, and a pool without one follows its cluster, as the description's NodeNetworkConfig
      and NodeConfigDefaults say. Theirs sends a false that nobody wrote.
  - {kind: request, message: 'ours has nothing, theirs {"enablePrivateNodes":false}', reason: *inherited}
  - &unsent_variant {kind: request, message: 'ours has nothing, theirs {"variantConfig":{}}', reason: *unset}
  - &unsent_kubelet {kind: request, message: 'ours has nothing, theirs {"cpuCfsQuota":true,', reason: *unset}
  - &unsent_quota {kind: request, message: "cpuCfsQuota in the body of POST: ours has nothing", reason: *unset}
  - &unspecified
    kind: request
    message: _UNSPECIFIED", theirs nothing
    reason: The description lists an enum's UNSPECIFIED value first, so it is the zero.
  - &pool_id
    kind: request
    message: "nodePoolId in the body of PUT: ours has nothing"
    reason: The description has the member as deprecated, and the address names the pool.
  - &pool_name
    kind: request
    message: "name in the body of PUT: ours has nothing"
    reason: The description has the member in the request's address, which overrules the body.
  - &machine
    kind: request
    message: "machineType in the body of PUT: ours has nothing"
    reason: UpdateNodePoolRequest makes each of the machine's members optional. Theirs repeats the machine type beside a change to the disk.
  - &boot_disk
    kind: request
    message: bootDisk.
    checks: [change, addition]
    reason: UpdateNodePoolRequest has the member as the desired disk, not as a change to it. Theirs leaves out what has not changed.
  - &groups
    kind: request
    message: /instanceGroupManagers
    reason: The description's instanceGroupUrls name a pool's own groups. Ours reads those, where theirs lists all that the zone has.
  - kind: request
    message: "a read that only theirs makes: GET container.googleapis.com/v1/projects/"
    reason: >-
      The description has nodePools.get, and a busy cluster refuses a write, which ours retries. Theirs lists the
      cluster's pools to read one, and reads the cluster to wait for it.
  - &quota_kept
    kind: request
    message: "cpuCfsQuota in the body of PUT: ours has true"
    reason: &quota >-
      The description gives true as the default. Theirs reads a missing member as false and cannot send false in an
      update, so its state can say false of a pool that enforces quotas.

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
  - kind: plan
    checks: [removal]
    message: "the plan: ours plans an update, theirs no change"
    fields:
      - management.auto_repair
      - upgrade_settings
      - node_config.confidential_nodes
      - node_config.containerd_config
      - node_config.gcfs_config
      - node_config.guest_accelerator
      - node_config.kubelet_config
      - node_config.labels
      - node_config.linux_node_config
      - node_config.windows_node_config
    reason: &removed >-
      A setting that ours has applied and that leaves the configuration goes back to what the description or
      recordings give for none. Theirs leaves it on the object.
  - kind: plan
    checks: [removal]
    message: "the plan: ours plans a replacement, theirs no change"
    fields: [node_config.guest_accelerator, node_config.metadata, node_config.shielded_instance_config]
    reason: &removed_fixed The same, for a setting that UpdateNodePoolRequest cannot take away.
  - kind: plan
    message: "the next plan: ours plans no change, theirs"
    fields: [node_config.metadata, node_config.secondary_boot_disks, network_config.network_performance_config]
    reason: &settles >-
      Theirs does not settle after its own apply. It has not sent what the description has a member for, or it takes
      for drift what recordings show GKE to add.
  - kind: plan
    message: &held "their state, handed to our provider, with this step: it plans no change"
    fields:
      - placement_policy.tpu_topology
      - network_config.pod_cidr_overprovision_config
      - node_config.advanced_machine_features.performance_monitoring_unit
      - node_config.sole_tenant_config.min_node_cpus
    reason: &never_sent >-
      The description has no update for it. Theirs plans one and sends nothing, so in their state a difference may be
      an old one, and ours holds it back.
  - kind: plan
    message: "the plan: ours plans no change, theirs an update"
    fields: [node_config.advanced_machine_features.performance_monitoring_unit]
    reason: &writes_default The edit only writes or drops the value that the description gives for none.
  - &empty_blocks
    kind: plan
    message: "our state, handed to their provider, with the same configuration: it plans an update"
    reason: The description gives an object with no member no meaning, so ours does not send it. Theirs then sends it, once.
  - kind: plan
    fields: [node_config.metadata]
    message: ours plans an update, theirs a replacement
    reason: &added Recordings, or for a sandbox GKE's guide, show that GKE adds this itself, so ours keeps it out of state until the configuration writes it.
  - kind: plan
    fields: [network_config.create_pod_range]
    checks: [import]
    reason: The description has the member as input only, so an import cannot know it. Theirs replaces the pool.
  - kind: plan
    fields: [node_config.taint]
    checks: [import]
    reason: &taints The description's NodeConfig returns all taints. Theirs reads only those that state has already, and so sends them again after an import.
  - kind: plan
    fields: [node_config.oauth_scopes]
    message: *held
    reason: &scopes >-
      The description has GKE add the monitoring scope itself, and their state does not say whether it was written.
  - &old_batch
    kind: request
    message: "batchNodeCount in the body of PUT: ours has nothing"
    reason: &batch StandardRolloutPolicy sizes a batch by a node count or a percentage. Theirs sends the old one beside the new.
  - &old_percentage {kind: request, message: "batchPercentage in the body of PUT: ours has nothing", reason: *batch}
  - &two_batches {kind: error, message: "only theirs fails: googleapi: Error 400: A batch has either", reason: *batch}
  - &socket_order
    kind: request
    message: '{"fastSocket":{"enabled":false}} then'
    reason: &socket HashiCorp's own manual says that Fast Socket needs gVNIC, so ours turns it off first.
  - &socket_fails {kind: error, message: "only theirs fails: googleapi: Error 400: Fast Socket requires gVNIC", reason: *socket}
  - &crashes
    kind: error
    message: "only theirs fails: the provider crashed: panic: interface conversion"
    reason: &crash The description requires no member of these objects. Theirs crashes on a block with nothing in it.
  - &crashed {kind: request, message: ", theirs none", checks: [create], reason: *crash}
  - &second_disk
    kind: request
    message: secondaryBootDisks in the body of POST
    reason: &disks The description has a list, and theirs sends only the first block.

  # State
  - &unspecified_state
    kind: state
    message: _UNSPECIFIED", theirs ""
    reason: &filled Ours stores the description's default for a member that a response leaves out.
  - &quota_state {kind: state, message: "cpu_cfs_quota: ours has true, theirs false", reason: *quota}
  - &legacy_endpoints {kind: state, message: disable-legacy-endpoints, reason: *added}
  - &gke_labels {kind: state, message: goog-gke-, reason: *added}
  - &sandbox_label {kind: state, message: sandbox.gke.io/runtime, reason: *added}
  - &second_disk_state {kind: state, message: "secondary_boot_disks: ours has", reason: *disks}
  - kind: state
    fields: [initial_node_count]
    checks: [change, addition]
    reason: Recordings show that GKE changes it when the pool is resized, and theirs then replaces the pool.
  - {kind: state, fields: [node_config.taint], checks: [import], reason: *taints}
  - kind: state
    fields: [network_config.network_performance_config]
    checks: [removal]
    reason: &kept UpdateNodePoolRequest has no mask and keeps the members that it leaves out, so theirs does not remove it.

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
  - *empty_blocks
  - *old_batch
  - *old_percentage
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
    reason: Theirs waits in a read until the cluster is at rest. The description has clusters.get answer with any status.
  - kind: schema
    fields: [addons_config.ray_operator_config]
    reason: The description has one object, and theirs sends only the first block.
  - kind: schema
    fields: [control_plane_endpoints_config.dns_endpoint_config.endpoint]
    reason: The description has the member as output only.
  - kind: schema
    fields: [logging_config.enable_components, monitoring_config.enable_components]
    reason: The description gives the order no meaning, and a list would show another order as drift.
  - kind: schema
    fields: [maintenance_policy.maintenance_exclusion]
    reason: The description has a map of exclusions, with no limit to its size.

  # What only ours accepts
  - kind: error
    message: "only theirs fails: node_version and min_master_version"
    reason: &own_version The description gives each pool a version of its own, apart from the control plane's.
  - kind: error
    fields: [maintenance_policy]
    message: "only theirs fails: Invalid combination of arguments"
    reason: The description requires no window beside exclusions or a disruption budget.
  - kind: error
    message: "only theirs fails: Missing required argument"
    fields: [addons_config, cluster_autoscaling.auto_provisioning_defaults.shielded_instance_config, private_cluster_config]
    reason: &optional The description makes each member optional, where theirs wants one of a list.
  - kind: error
    message: "only theirs fails: Invalid combination of arguments"
    fields: [cluster_autoscaling.auto_provisioning_defaults.upgrade_settings]
    reason: *optional
  - kind: error
    message: "only theirs fails: Conflicting configuration arguments"
    fields: [ip_allocation_policy.cluster_secondary_range_name, ip_allocation_policy.services_ipv4_cidr_block]
    reason: The description has the Pods' range and the Services' range apart, so one may be named and the other given by address.
  - kind: error
    checks: [removal]
    message: "only theirs fails: the provider crashed"
    fields: [resource_usage_export_config]
    reason: ClusterUpdate has a member for it, and theirs crashes on its removal.
  - kind: error
    message: "only theirs fails: Surge upgrade settings"
    reason: The description lets an update change the strategy. Theirs refuses that for computed values which are left from the old one.
  - kind: error
    checks: [removal]
    message: "only theirs fails: googleapi: Error 400: Must specify a field to update"
    reason: The description has a ClusterUpdate carry one change, and theirs sends none for a removed block.
  - kind: error
    message: "only theirs fails: googleapi: Error 400"
    fields: [mesh_certificates, secret_manager_config]
    reason: &identity >-
      The description says that mesh certificates and GKE_METADATA need Workload Identity, and HashiCorp's tests give it
      to the secrets add-on. So ours turns it on first and off last.
  - kind: error
    message: "only theirs fails: googleapi: Error 400: changing existing fleet host project"
    reason: &leaves The description says that a fleet's project cannot be changed once it is set, so ours leaves the old one first.

  # Requests
  - kind: request
    message: ours has nothing, theirs false
    fields: [addons_config.lustre_csi_driver_config, enable_autopilot, networking_mode]
    reason: *unset
  - kind: request
    message: ours has nothing, theirs false
    fields:
      - node_config.kubelet_config.insecure_kubelet_readonly_port_enabled
      - node_pool.node_config.kubelet_config.insecure_kubelet_readonly_port_enabled
    reason: *inherited
  - {kind: request, message: 'ours has nothing, theirs {"enablePrivateNodes":false}', reason: *inherited}
  - {kind: request, message: "ours has nothing, theirs 0", fields: [node_pool.autoscaling], reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"standardRolloutPolicy":{}}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"nodeKernelModuleLoading":{}}', reason: *unset}
  - {kind: request, message: 'ours has nothing, theirs {"nodeConfigDefaults":{"loggingConfig":{"variantConfig":{}},', reason: *unset}
  - kind: request
    fields: [monitoring_config]
    checks: [create]
    message: 'ours has nothing, theirs {"componentConfig":{}}'
    reason: &no_components >-
      The description has an empty set of components turn monitoring off. Theirs sends that for a block with nothing in
      it, and ours only for enable_components = [].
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
    reason: The description has the server pick a mode if neither flag is set, so ours says which it means.
  - kind: request
    message: maintenancePolicy.resourceVersion
    reason: The description has it as a hash of the stored policy, which has an empty window where theirs made the cluster.
  - kind: request
    checks: [create]
    message: update.desiredAdditionalIpRangesConfig
    reason: &independent >-
      The description allows one change in a ClusterUpdate, so what a create cannot carry follows in a call for each.
      Ours makes them in the order of an update.
  - {kind: request, checks: [create], message: update.desiredNodePoolAutoConfigLinuxNodeConfig, reason: *independent}
  - kind: request
    checks: [create]
    message: 'clusters {"cluster":{"addonsConfig":'
    reason: *independent
  - {kind: request, checks: [change], message: '"desiredNodeVersion":"1.35.1-gke.2000"}}, theirs none', reason: *own_version}
  - kind: request
    message: "the writes:"
    fields: [mesh_certificates, secret_manager_config, node_config.workload_metadata_config, node_pool.node_config.workload_metadata_config]
    reason: *identity
  - kind: request
    checks: [create]
    message: "gcePersistentDiskCsiDriverConfig.enabled in the body of POST"
    reason: Recordings show that a create ignores false, so both turn the driver off afterwards.
  - kind: request
    checks: [create]
    message: update.desiredAddonsConfig.
    reason: The description has desiredAddonsConfig as one value. Ours sends it whole in every update, as theirs does in all but the one after a create.
  - kind: request
    checks: [removal]
    message: "the writes:"
    fields:
      - network_performance_config
      - network_policy
      - node_pool_auto_config.network_tags
      - node_pool_defaults.node_config_defaults
    reason: &resets Ours sends the description's default for a removed setting, which theirs leaves on the cluster.
  - {kind: request, fields: [fleet.project], checks: [change], message: '{"desiredFleet":{}}} then', reason: *leaves}
  - kind: request
    checks: [create]
    message: '{"desiredNodePoolAutoConfigLinuxNodeConfig":{}}}'
    reason: The description gives an empty LinuxNodeConfig no meaning. Theirs follows a create with an update even for that.
  - kind: request
    fields: [node_locations]
    message: "the writes:"
    reason: The description has desiredLocations as the whole list. Only adding and removing together needs two calls, and theirs makes two calls even to remove only.
  - kind: request
    message: ", theirs none"
    fields:
      - node_pool.node_config.boot_disk
      - node_pool.node_config.disk_size_gb
      - node_pool.node_config.disk_type
      - node_pool.node_config.machine_type
      - node_pool.node_config.storage_pools
    reason: &unsent The description has the member for any pool. For one in node_pool, theirs plans the change and does not send it.
  - {kind: request, fields: [node_pool.node_config], message: '{"machineType":"n2d-standard-4"}, theirs none', reason: *unsent}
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
    fields: [autopilot_privileged_admission, node_pool_defaults.node_config_defaults.logging_variant]
    checks: [removal]
    message: *held
    reason: The description returns these whether or not they were written, and their state does not say which. Ours leaves them.
  - {kind: plan, fields: [node_config.metadata], message: "ours plans an update, theirs a replacement", reason: *added}
  - kind: plan
    checks: [removal]
    message: "the plan: ours plans an update, theirs no change"
    fields:
      - addons_config
      - anonymous_authentication_config
      - authenticator_groups_config
      - autopilot_cluster_policy_config
      - binary_authorization
      - cluster_autoscaling
      - control_plane_endpoints_config
      - cost_management_config
      - database_encryption
      - default_snat_status
      - gke_auto_upgrade_config
      - ip_allocation_policy
      - logging_config
      - master_authorized_networks_config
      - mesh_certificates
      - monitoring_config
      - node_config.confidential_nodes
      - node_config.containerd_config
      - node_config.gcfs_config
      - node_config.guest_accelerator
      - node_config.kubelet_config
      - node_config.labels
      - node_config.linux_node_config
      - node_config.windows_node_config
      - node_pool.management.auto_repair
      - node_pool.node_config.confidential_nodes
      - node_pool.node_config.containerd_config
      - node_pool.node_config.gcfs_config
      - node_pool.node_config.guest_accelerator
      - node_pool.node_config.kubelet_config
      - node_pool.node_config.labels
      - node_pool.node_config.linux_node_config
      - node_pool.node_config.windows_node_config
      - node_pool.upgrade_settings
      - node_pool_auto_config
      - node_pool_defaults
      - notification_config
      - pod_autoscaling
      - private_cluster_config
      - private_ipv6_google_access
      - rbac_binding_config
      - secret_manager_config
      - secret_sync_config
      - security_posture_config
      - service_external_ips_config
      - vertical_pod_autoscaling
      - workload_identity_config
    reason: *removed
  - kind: plan
    message: "the next plan: ours plans no change, theirs"
    fields:
      - monitoring_config.enable_components
      - network_performance_config
      - node_pool_defaults.node_config_defaults
      - rbac_binding_config
      - node_config.metadata
      - node_config.secondary_boot_disks
      - node_pool.network_config.network_performance_config
      - node_pool.node_locations
      - node_pool.node_config.metadata
      - node_pool.node_config.secondary_boot_disks
      - node_pool.node_config.boot_disk
      - node_pool.node_config.disk_size_gb
      - node_pool.node_config.disk_type
      - node_pool.node_config.machine_type
      - node_pool.node_config.storage_pools
    reason: *settles
  - kind: plan
    message: *held
    fields:
      - node_pool.node_config.boot_disk
      - node_pool.node_config.disk_size_gb
      - node_pool.node_config.disk_type
      - node_pool.node_config.machine_type
      - node_pool.node_config.storage_pools
    reason: *unsent
  # A difference that replaces a pool in node_pool is traced only to the list.
  - kind: plan
    message: "their state, handed to our provider, with this step: it plans no change, and from its own state a replacement"
    fields: [node_config.advanced_machine_features.performance_monitoring_unit, node_config.sole_tenant_config.min_node_cpus, node_pool]
    reason: *never_sent
  - {kind: plan, message: *held, fields: [node_config.oauth_scopes], reason: *scopes}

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
    reason: Recorded responses have no networkPolicy while it is off, so ours keeps the configuration's.
  - kind: state
    message: "ours has [], theirs [{"
    fields:
      - network_policy
      - node_config
      - node_pool.node_config
    reason: &blank In proto3's JSON an object of zeros says no more than none, so ours has it in state if the configuration has it.
  - kind: state
    message: "}], theirs []"
    fields:
      - node_config
      - node_pool.node_config
    reason: *blank
  - kind: state
    fields: [rbac_binding_config]
    checks: [create]
    reason: >-
      The description has true allow a binding. Both send false for one that the block leaves out, and ours does so
      for an empty block too.
  - kind: state
    checks: [removal]
    fields:
      - addons_config
      - cluster_autoscaling.enabled
      - network_performance_config
      - node_pool_defaults.node_config_defaults.logging_variant
      - workload_identity_config.workload_pool
    reason: *resets
  - {kind: state, fields: [monitoring_config.enable_components, monitoring_service], checks: [create], reason: *no_components}
  - kind: state
    fields: [cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings.standard_rollout_policy]
    message: ours has null
    reason: *batch
  - kind: state
    fields: [ip_allocation_policy]
    message: '"stack_type":"IPV4"}], theirs []'
    reason: The description has a stack type for a cluster with routes too, where theirs reads no block.
  - kind: state
    fields: [node_config]
    message: "…, theirs []"
    reason: The description has nodeConfig come from the first pool, so a cluster with no pool has none. Ours keeps the block in state, with zeros.
  - kind: state
    message: "ours has null, theirs "
    fields:
      - node_config.advanced_machine_features.performance_monitoring_unit
      - node_config.secondary_boot_disks.mode
      - node_pool.node_config.advanced_machine_features.performance_monitoring_unit
      - node_pool.node_config.secondary_boot_disks.mode
    reason: >-
      The description has the first pool show in both node_config and node_pool. Ours leaves a setting that no update can change out of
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
    reason: Recordings show that GKE changes it when the pool is resized.
  - {kind: state, fields: [node_pool.network_config.network_performance_config], checks: [removal], reason: *kept}
