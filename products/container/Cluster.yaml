# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: Cluster
description: |
  A Google Kubernetes Engine cluster, standard or Autopilot. Most configurations remove its default
  pool and add their own with `google_container_node_pool`.
references:
  api: https://cloud.google.com/kubernetes-engine/docs/reference/rest/v1/projects.locations.clusters
  guides:
    Cluster configuration choices: https://cloud.google.com/kubernetes-engine/docs/concepts/configuration-overview
docs:
  note: A cluster can be destroyed only after `deletion_protection = false` has been applied.

base_url: projects/{{project}}/locations/{{location}}/clusters
import_format:
  - projects/{{project}}/locations/{{location}}/clusters/{{name}}
request_wrapper: cluster
schema_version: 2
data_source: true
send_zeros: true
check_absent: true
timeouts:
  insert_minutes: 90
  update_minutes: 90
  delete_minutes: 90
ready:
  status: status
  done: [RUNNING]
  failed: [DEGRADED, ERROR]
  errors: [statusMessage, conditions]

# The cluster's pools share this lock.
mutex: projects/{{project}}/locations/{{location}}/clusters/{{name}}

# Only a busy cluster is waited for. GKE gives the same reason for a disabled API or a broken policy.
retry:
  - {status: 400, reason: CLUSTER_ALREADY_HAS_OPERATION}
  - {status: 400, reason: failedPrecondition, message: "(?i)incompatible operation|is currently|try again"}

# A field that names none of these calls, and is in no block that does, forces replacement.
immutable: true
update_calls:
  # Network policy is enforced only while its add-on is on, so it stops first and starts after.
  - name: stop_network_policy
    url: :setNetworkPolicy
  # Several features need Workload Identity, so it starts before them and stops after them.
  - name: start_identity
    verb: PUT
    wrapper: update
  - name: update_endpoints
    verb: PUT
    wrapper: update
    separate: true
  - name: update_addons
    verb: PUT
    wrapper: update.desiredAddonsConfig
  # This comes before the settings of the pools that the autoscaler makes.
  - name: update_autoscaling
    verb: PUT
    wrapper: update
    pre_request: SendChangedDefaults
  # A cluster cannot move straight from one fleet to another.
  - name: leave_fleet
    verb: PUT
    wrapper: update
    body: {desiredFleet: {}}
    pre_request: OnlyToChangeFleet
  # One request cannot both add zones and remove them.
  - name: widen_cluster
    verb: PUT
    wrapper: update
  - name: update_cluster
    verb: PUT
    wrapper: update
    separate: true
  - name: start_network_policy
    url: :setNetworkPolicy
  - name: set_legacy_abac
    url: :setLegacyAbac
  - name: set_labels
    url: :setResourceLabels
    fingerprint: labelFingerprint
  # An upgrade in two steps is completed before the next one starts, or else straight after its own.
  - name: complete_last_upgrade
    verb: PUT
    wrapper: update
    pre_request: OnlyIfMasterRunsIt
  - name: upgrade_master
    verb: PUT
    wrapper: update
    pre_request: PrepareUpgrade
  - name: complete_upgrade
    verb: PUT
    wrapper: update
    pre_request: UnlessMasterRanIt
  # The default pool. Nodes are upgraded after the control plane.
  - name: upgrade_nodes
    verb: PUT
    wrapper: update
    body: {desiredNodePoolId: default-pool}
  - name: update_pool
    url: /nodePools/default-pool
    verb: PUT
    separate: true
    pre_request: KeepImportedTaints
  - name: update_image
    verb: PUT
    wrapper: update
    body: {desiredNodePoolId: default-pool}
  - name: update_machine
    url: /nodePools/default-pool
    verb: PUT
  - name: finish_pool
    url: /nodePools/default-pool
    verb: PUT
    separate: true
  # The pools in node_pool.
  - name: set_autoscaling
    verb: PUT
    wrapper: update
    body: {desiredNodePoolId: "{{parent.name}}"}
  - name: set_management
    url: /nodePools/{{parent.name}}:setManagement
  - name: update_listed_pool
    url: /nodePools/{{parent.name}}
    verb: PUT
    separate: true
    pre_request: KeepImportedTaints
  - name: update_listed_image
    verb: PUT
    wrapper: update
    body: {desiredNodePoolId: "{{parent.name}}"}
  - name: update_listed_machine
    url: /nodePools/{{parent.name}}
    verb: PUT
  - name: finish_listed_pool
    url: /nodePools/{{parent.name}}
    verb: PUT
    separate: true
  - name: set_size
    url: /nodePools/{{parent.name}}:setSize
  - name: stop_identity
    verb: PUT
    wrapper: update
  # GKE checks exclusions against the versions that the cluster has by then.
  - name: set_maintenance_policy
    url: :setMaintenancePolicy
    fingerprint: maintenancePolicy.resourceVersion
  - name: remove_default_pool
    url: /nodePools/default-pool
    verb: DELETE

custom_code:
  encoder: EncodeCluster
  decoder: DecodeCluster
  post_read: ReadPoolGroups
  post_update: RestorePoolZones
custom_diff:
  - CheckClusterConflicts
  - NoticeRemovals
  - KeepAddedScopes
  - SpareImportedTaints
  - only_gains("enable_l4_ilb_subsetting")
  - only_gains("enable_k8s_beta_apis.enabled_apis")
  - PoolsFollowZones
  - KeepUnsentQuota
  # HashiCorp's provider plans an update for a change to these, and never sends it.
  - only_if_edited("node_config.advanced_machine_features.performance_monitoring_unit")
  - only_if_edited("node_config.sole_tenant_config.min_node_cpus")
  - only_if_edited("node_pool.node_config.advanced_machine_features.performance_monitoring_unit")
  - only_if_edited("node_pool.node_config.sole_tenant_config.min_node_cpus")
  - only_if_edited("node_pool.placement_policy.type")
  - only_if_edited("node_pool.placement_policy.tpu_topology")
  - only_if_edited("node_pool.network_config.pod_cidr_overprovision_config.disabled")
  - only_if_edited("node_pool.node_config.machine_type")
  - only_if_edited("node_pool.node_config.disk_size_gb")
  - only_if_edited("node_pool.node_config.disk_type")
  - only_if_edited("node_pool.node_config.boot_disk.size_gb")
  - only_if_edited("node_pool.node_config.boot_disk.disk_type")
  - only_if_edited("node_pool.node_config.boot_disk.provisioned_iops")
  - only_if_edited("node_pool.node_config.boot_disk.provisioned_throughput")
  - only_if_edited("node_pool.node_config.storage_pools")

samples:
  - name: cluster_basic
    primary_resource_id: primary
    steps:
      - {name: cluster_basic, resource_id_vars: {name: primary}}
  - name: cluster_private
    primary_resource_id: private
    steps:
      - {name: cluster_private, resource_id_vars: {name: private}}
  - name: cluster_autopilot
    primary_resource_id: autopilot
    steps:
      - {name: cluster_autopilot, resource_id_vars: {name: autopilot}}

parameters:
  - name: location
    type: String
    description: |
      A zone, or a region for a control plane that spans its zones. Left unset, it is the provider's
      region, or else its zone.
    url_param_only: true
    provider_default: [region, zone]

virtual_fields:
  - name: deletionProtection
    type: Boolean
    description: Makes destroying or replacing the cluster fail.
    default_value: true
    prevents_delete: true
  - name: removeDefaultNodePool
    type: Boolean
    description: Deletes the pool that GKE makes with the cluster. Turning this off does not bring it back.
    update:
      - {call: remove_default_pool, send: nothing, when_set: remove_default_node_pool, after_create: true}
  - name: ignoreNodeCountChanges
    type: Boolean
    description: Skips reading the pools' instance groups, which makes a refresh faster.
  - name: skipNodePoolRefresh
    type: Boolean
    description: Leaves `node_pool` empty, for clusters whose pools are all resources of their own.
  - name: operation
    type: String
    description: The operation of a create that was interrupted. The next run waits for it.
    output: true

properties:
  - name: name
    type: String
    description: The cluster's name.
    required: true
    validation: {regex: "^[a-z]([-a-z0-9]{0,38}[a-z0-9])?$"}
  - name: description
    type: String
    description: What the cluster is for.
  - name: resourceLabels
    type: KeyValueLabels
    description: Labels on the cluster. Those that others put there are left alone.
    update: {call: set_labels}
  - name: labelFingerprint
    type: String
    description: A hash of the labels.
    output: true
    changes_with: [effective_labels]
  - name: selfLink
    type: String
    description: The cluster's URL.
    output: true

  # Autopilot
  - name: enableAutopilot
    api_name: autopilot.enabled
    type: Boolean
    description: Has GKE make and manage all the nodes.
  - name: allowNetAdmin
    api_name: autopilot.workloadPolicyConfig.allowNetAdmin
    type: Boolean
    description: Lets Autopilot workloads have the `NET_ADMIN` capability.
    update: {call: update_cluster, as: desiredAutopilotWorkloadPolicyConfig.allowNetAdmin}
  - name: autopilotPrivilegedAdmission
    api_name: autopilot.privilegedAdmissionConfig.allowlistPaths
    type: Array
    description: |
      Where the allowlists of privileged Autopilot workloads may come from, as `gke://` or `gs://`
      paths.
    default_from_api: true
    clear_on_removal: true
    unordered_list: true
    server_default: ["gke://*"]
    update: {call: update_cluster, as: desiredPrivilegedAdmissionConfig.allowlistPaths}
    item_type:
      type: String
  - name: autopilotClusterPolicyConfig
    api_name: autopilot.clusterPolicyConfig
    type: NestedObject
    description: Autopilot's restrictions, applied to the whole cluster.
    default_from_api: true
    clear_on_removal: true
    update: {call: update_cluster, as: desiredAutopilotClusterPolicyConfig}
    properties:
      - name: noStandardNodePools
        type: Boolean
        description: Allows only nodes that Autopilot manages.
        send_empty_value: true
      - name: noSystemImpersonation
        type: Boolean
        description: Forbids acting as a system user.
        send_empty_value: true
      - name: noSystemMutation
        type: Boolean
        description: Forbids changes to system namespaces.
        send_empty_value: true
      - name: noUnsafeWebhooks
        type: Boolean
        description: Forbids webhooks that intercept system objects.
        send_empty_value: true

  # Versions and maintenance
  - name: releaseChannel
    type: NestedObject
    description: |
      The stream of versions that the cluster follows. Removing the block leaves the cluster in its
      channel.
    default_from_api: true
    update: {call: update_cluster, as: desiredReleaseChannel}
    properties:
      - name: channel
        type: Enum
        description: The channel, or `UNSPECIFIED` for none.
        enum_values: [UNSPECIFIED, RAPID, REGULAR, STABLE, EXTENDED]
        required: true
        diff_suppress_func: empty_means("UNSPECIFIED")
  - name: gkeAutoUpgradeConfig
    type: NestedObject
    description: How soon patches arrive.
    default_from_api: true
    clear_on_removal: true
    update: {call: update_cluster, as: gkeAutoUpgradeConfig}
    properties:
      - name: patchMode
        type: Enum
        description: |
          `ACCELERATED` takes each patch as soon as the channel has it.
        enum_values: [PATCH_MODE_UNSPECIFIED, ACCELERATED]
        required: true
        diff_suppress_func: empty_means("PATCH_MODE_UNSPECIFIED")
  - name: rollbackSafeUpgrade
    type: NestedObject
    description: |
      Has the upgrades that `min_master_version` starts take two steps, of which the first can be undone.
    client_side: true # PrepareUpgrade sends it with the version
    properties:
      - name: controlPlaneSoakDuration
        type: String
        description: How long to wait between them, in seconds, such as `86400s`.
        diff_suppress_func: same_duration
  - name: minMasterVersion
    api_name: initialClusterVersion
    type: String
    description: |
      The oldest version that the control plane may run: a whole one, a prefix such as `1.33`, or
      `latest`. A control plane that is already newer is left alone.
    ignore_read: true
    diff_suppress_func: MasterIsAtLeast
    update: {call: upgrade_master, as: desiredMasterVersion}
  - name: masterVersion
    api_name: currentMasterVersion
    type: String
    description: The control plane's version.
    output: true
    changes_with: [min_master_version]
  - name: desiredEmulatedVersion
    type: String
    description: |
      The minor version for the control plane to behave as, which completes an upgrade in two steps.
    client_side: true
    diff_suppress_func: EmulationIsDone
    update:
      - {call: complete_last_upgrade, as: desiredEmulatedVersion}
      - {call: complete_upgrade, as: desiredEmulatedVersion}
  - name: emulatedVersion
    api_name: currentEmulatedVersion
    type: String
    description: The minor version that the control plane behaves as, between the two steps.
    output: true
    changes_with: [min_master_version, desired_emulated_version]
  - name: enableKubernetesAlpha
    type: Boolean
    description: |
      Turns on Kubernetes' alpha features. Such a cluster cannot be upgraded, and is deleted after 30
      days.
    default_value: false
  - name: enableK8sBetaApis
    type: NestedObject
    description: Beta APIs of Kubernetes to serve. Taking one away replaces the cluster.
    properties:
      - name: enabledApis
        type: Array
        description: The APIs, each as `group/version/resource`.
        required: true
        is_set: true
        update: {call: update_cluster, as: desiredK8sBetaApis.enabledApis, send: added}
        item_type:
          type: String
  - include: ClusterMaintenancePolicy

  # Nodes
  - name: initialNodeCount
    type: Integer
    description: |
      How many nodes the default pool starts with in each zone. A standard cluster needs this or
      `node_pool`.
    create_only: true
  - name: nodeLocations
    api_name: locations
    type: Array
    description: The zones that nodes run in, besides a zonal cluster's own.
    default_from_api: true
    is_set: true
    custom_expand: WithOwnZone
    custom_flatten: WithoutOwnZone
    update:
      - {call: widen_cluster, as: desiredLocations, send: union}
      - {call: update_cluster, as: desiredLocations}
    item_type:
      type: String
  - name: nodeVersion
    api_name: currentNodeVersion
    type: String
    description: The default pool's Kubernetes version, whole or as a prefix.
    default_from_api: true
    ignore_write: true
    diff_suppress_func: SameDefaultPoolVersion
    custom_flatten: keep_alias("latest, -")
    update: {call: upgrade_nodes, as: desiredNodeVersion, after_create: true}
  - include: NodeConfig
    api_name: nodeConfig
    description: |
      The default pool's nodes. Under Autopilot, or once that pool has been removed, changes here have no
      effect.
    diff_suppress_func: NoDefaultPool
  - include: ClusterNodePools
  - name: defaultMaxPodsPerNode
    api_name: defaultMaxPodsConstraint.maxPodsPerNode
    type: Integer
    description: The most Pods on one node, for pools that set no limit.
    default_from_api: true
    codec: int64
  - name: nodePoolDefaults
    type: NestedObject
    description: Settings that new pools start from.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: nodeConfigDefaults
        type: NestedObject
        description: Those of their nodes.
        default_from_api: true
        clear_on_removal: true
        properties:
          - name: loggingVariant
            api_name: loggingConfig.variantConfig.variant
            type: Enum
            description: |
              `MAX_THROUGHPUT` gives the logging agent more resources.
            enum_values: [DEFAULT, MAX_THROUGHPUT]
            default_from_api: true
            clear_on_removal: true
            server_default: DEFAULT
            update: {call: update_cluster, as: desiredNodePoolLoggingConfig.variantConfig.variant}
          - name: insecureKubeletReadonlyPortEnabled
            api_name: nodeKubeletConfig.insecureKubeletReadonlyPortEnabled
            type: Enum
            description: Opens port 10255, which asks for no credentials.
            enum_values: ["TRUE", "FALSE"]
            default_from_api: true
            codec: bool_text
            nullable: true
            clear_on_removal: true
            server_default: "FALSE"
            update: {call: update_cluster, as: desiredNodeKubeletConfig.insecureKubeletReadonlyPortEnabled}
          - name: gcfsConfig
            type: NestedObject
            description: Image streaming, which starts containers before their images have been pulled.
            default_from_api: true
            clear_on_removal: true
            server_default: {enabled: false}
            diff_suppress_func: LeftToAutopilot
            update: {call: update_cluster, as: desiredGcfsConfig}
            properties:
              - name: enabled
                type: Boolean
                description: Turns it on.
                required: true
          - include: ContainerdConfig
            update: {call: update_cluster, as: desiredContainerdConfig}
  - name: nodePoolAutoConfig
    type: NestedObject
    description: Settings of all the pools that Autopilot or the autoscaler makes.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: networkTags
        type: NestedObject
        description: Network tags, for firewall rules to match.
        update: {call: update_cluster, as: desiredNodePoolAutoConfigNetworkTags}
        properties:
          - name: tags
            type: Array
            description: The tags.
            unordered_list: true
            item_type:
              type: String
      - name: resourceManagerTags
        api_name: resourceManagerTags.tags
        type: KeyValuePairs
        description: Resource Manager tags, as `tagKeys/ID` to `tagValues/ID`.
        update: {call: update_cluster, as: desiredNodePoolAutoConfigResourceManagerTags.tags}
      - name: nodeKubeletConfig
        type: NestedObject
        description: The kubelet's settings.
        default_from_api: true
        clear_on_removal: true
        server_default: {insecure_kubelet_readonly_port_enabled: "FALSE"}
        update: {call: update_cluster, as: desiredNodePoolAutoConfigKubeletConfig}
        properties:
          - name: insecureKubeletReadonlyPortEnabled
            type: Enum
            description: Opens port 10255, which asks for no credentials.
            enum_values: ["TRUE", "FALSE"]
            default_from_api: true
            codec: bool_text
            nullable: true
      - name: linuxNodeConfig
        type: NestedObject
        description: The kernel's settings.
        update: {call: update_cluster, as: desiredNodePoolAutoConfigLinuxNodeConfig, after_create: true}
        properties:
          - name: cgroupMode
            type: Enum
            description: The version of cgroups.
            enum_values: [CGROUP_MODE_UNSPECIFIED, CGROUP_MODE_V1, CGROUP_MODE_V2]
            default_from_api: true
            clear_on_removal: true
            server_default: CGROUP_MODE_UNSPECIFIED
          - name: nodeKernelModuleLoading
            type: NestedObject
            description: Which kernel modules may be loaded.
            properties:
              - name: policy
                type: Enum
                description: Whether modules must be signed.
                enum_values: [POLICY_UNSPECIFIED, ENFORCE_SIGNED_MODULES, DO_NOT_ENFORCE_SIGNED_MODULES]
                server_default: POLICY_UNSPECIFIED
  - name: nodeCreationConfig
    type: NestedObject
    description: How Node objects come to exist.
    default_from_api: true
    clear_on_removal: true
    server_default: {node_creation_mode: VIA_KUBELET}
    update: {call: update_cluster, as: desiredNodeCreationConfig}
    properties:
      - name: nodeCreationMode
        type: Enum
        description: Whether the kubelet or the control plane registers a node.
        enum_values: [VIA_KUBELET, VIA_CONTROL_PLANE]
        required: true
  - name: enableShieldedNodes
    api_name: shieldedNodes.enabled
    type: Boolean
    description: Has the control plane verify that each node is a VM of this cluster.
    default_value: true
    update: {call: update_cluster, as: desiredShieldedNodes.enabled}
  - name: confidentialNodes
    type: NestedObject
    description: Encrypts the memory of all the cluster's nodes.
    default_from_api: true
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
      - name: confidentialInstanceType
        type: Enum
        description: The technology that does it.
        enum_values: [SEV, SEV_SNP, TDX]
        default_from_api: true
        clear_on_removal: true
        diff_suppress_func: empty_means("SEV")
  - name: enableTpu
    type: Boolean
    description: Lets Pods use Cloud TPU nodes, which run outside the cluster.
    default_from_api: true
  - name: tpuIpv4CidrBlock
    type: String
    description: The addresses of those TPUs.
    output: true
  - name: tpuConfig
    type: NestedObject
    description: The longer form of `enable_tpu`.
    min_version: beta
    default_from_api: true
    clear_on_removal: true
    conflicts: [enable_tpu]
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredTpuConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
      - name: useServiceNetworking
        type: Boolean
        description: Reaches the TPUs through service networking.
      - name: ipv4CidrBlock
        type: String
        description: The addresses of the TPUs.
        output: true
        changes_with: [enabled]

  # Scaling
  - include: ClusterAutoscaling
  - name: verticalPodAutoscaling
    type: NestedObject
    description: Adjusts Pods' resource requests to what they use.
    default_from_api: true
    clear_on_removal: true
    server_default: {enabled: false}
    diff_suppress_func: LeftToAutopilot
    update: {call: update_cluster, as: desiredVerticalPodAutoscaling}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: podAutoscaling
    type: NestedObject
    description: The horizontal Pod autoscaler.
    default_from_api: true
    clear_on_removal: true
    server_default: {hpa_profile: PERFORMANCE}
    update: {call: update_cluster, as: desiredPodAutoscaling}
    properties:
      - name: hpaProfile
        type: Enum
        description: |
          `PERFORMANCE` reacts faster and handles more objects.
        enum_values: [NONE, PERFORMANCE]
        required: true

  # Networking
  - name: network
    read_from: networkConfig.network
    type: String
    description: The VPC network's name or link.
    default_value: default
    link: projects/{{project}}/global/networks
  - name: subnetwork
    read_from: networkConfig.subnetwork
    type: String
    description: The name or link of the nodes' subnetwork.
    default_from_api: true
    custom_expand: SubnetworkPath
    diff_suppress_func: same_link_or_name
  - name: networkingMode
    api_name: ipAllocationPolicy.useIpAliases
    type: Enum
    description: |
      Whether Pod traffic uses alias addresses or routes. Left unset, it is `ROUTES` only with
      `cluster_ipv4_cidr`.
    enum_values: [VPC_NATIVE, ROUTES]
    default_from_api: true
    ignore_write: true
    custom_flatten: NetworkingMode
  - name: clusterIpv4Cidr
    type: String
    description: The Pods' addresses in a cluster that uses routes.
    default_from_api: true
    diff_suppress_func: same_range
  - name: servicesIpv4Cidr
    type: String
    description: The Services' addresses.
    output: true
  - include: ClusterIPAllocation
  - name: datapathProvider
    api_name: networkConfig.datapathProvider
    type: Enum
    description: |
      `ADVANCED_DATAPATH` is Dataplane V2, and `LEGACY_DATAPATH` is kube-proxy with iptables.
    enum_values: [DATAPATH_PROVIDER_UNSPECIFIED, LEGACY_DATAPATH, ADVANCED_DATAPATH]
    default_from_api: true
    diff_suppress_func: same_values("LEGACY_DATAPATH = DATAPATH_PROVIDER_UNSPECIFIED =")
  - name: dataplaneOptimizationMode
    api_name: networkConfig.dataplaneV2Config.scalabilityMode
    type: Enum
    description: |
      `SCALE_OPTIMIZED` tunes Dataplane V2 for very large clusters.
    enum_values: [SCALABILITY_MODE_UNSPECIFIED, DISABLED, SCALE_OPTIMIZED]
    diff_suppress_func: any_value_for("SCALABILITY_MODE_UNSPECIFIED")
    server_default: DISABLED
  - name: networkPolicy
    type: NestedObject
    description: |
      Enforcement of NetworkPolicy objects without Dataplane V2. It needs
      `addons_config.network_policy_config`.
    server_default: {enabled: false}
    update:
      - {call: stop_network_policy, unless: {network_policy.enabled: "true"}}
      - {call: start_network_policy, when: {network_policy.enabled: "true"}}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
      - name: provider
        type: Enum
        description: What enforces them.
        enum_values: [PROVIDER_UNSPECIFIED, CALICO]
        server_default: PROVIDER_UNSPECIFIED
        diff_suppress_func: OnlyPolicyProvider
  - name: enableFqdnNetworkPolicy
    api_name: networkConfig.enableFqdnNetworkPolicy
    type: Boolean
    description: Lets network policies name domains.
    default_value: false
    update: {call: update_cluster, as: desiredEnableFqdnNetworkPolicy}
  - name: enableCiliumClusterwideNetworkPolicy
    api_name: networkConfig.enableCiliumClusterwideNetworkPolicy
    type: Boolean
    description: Enforces Cilium's policies that span namespaces.
    default_value: false
    update: {call: update_cluster, as: desiredEnableCiliumClusterwideNetworkPolicy}
  - name: enableMultiNetworking
    api_name: networkConfig.enableMultiNetworking
    type: Boolean
    description: Lets Pods have several network interfaces.
    default_value: false
    update: {call: update_cluster, as: desiredEnableMultiNetworking}
  - name: enableIntranodeVisibility
    api_name: networkConfig.enableIntraNodeVisibility
    type: Boolean
    description: Sends traffic between Pods of one node through the VPC network, where flow logs see it.
    default_from_api: true
    clear_on_removal: true
    diff_suppress_func: LeftToAutopilot
    update: {call: update_cluster, as: desiredIntraNodeVisibilityConfig.enabled}
  - name: enableL4IlbSubsetting
    api_name: networkConfig.enableL4ilbSubsetting
    type: Boolean
    description: |
      Gives each internal load balancer only some of the nodes as backends. Turning it off replaces the
      cluster.
    default_from_api: true
    update: {call: update_cluster, as: desiredL4ilbSubsettingConfig.enabled}
  - name: disableL4LbFirewallReconciliation
    api_name: networkConfig.disableL4LbFirewallReconciliation
    type: Boolean
    description: Stops GKE from making firewall rules for LoadBalancer Services.
    default_value: false
    update: {call: update_cluster, as: desiredDisableL4LbFirewallReconciliation}
  - name: privateIpv6GoogleAccess
    api_name: networkConfig.privateIpv6GoogleAccess
    type: Enum
    description: Whether Pods reach Google's services over private IPv6.
    enum_values:
      - PRIVATE_IPV6_GOOGLE_ACCESS_UNSPECIFIED
      - PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED
      - PRIVATE_IPV6_GOOGLE_ACCESS_TO_GOOGLE
      - PRIVATE_IPV6_GOOGLE_ACCESS_BIDIRECTIONAL
    default_from_api: true
    clear_on_removal: true
    server_default: PRIVATE_IPV6_GOOGLE_ACCESS_DISABLED
    diff_suppress_func: any_value_for("PRIVATE_IPV6_GOOGLE_ACCESS_UNSPECIFIED")
    update: {call: update_cluster, as: desiredPrivateIpv6GoogleAccess}
  - name: inTransitEncryptionConfig
    api_name: networkConfig.inTransitEncryptionConfig
    type: Enum
    description: Whether traffic between nodes is encrypted.
    enum_values:
      - IN_TRANSIT_ENCRYPTION_CONFIG_UNSPECIFIED
      - IN_TRANSIT_ENCRYPTION_DISABLED
      - IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT
    diff_suppress_func: any_value_for("IN_TRANSIT_ENCRYPTION_CONFIG_UNSPECIFIED")
    server_default: IN_TRANSIT_ENCRYPTION_DISABLED
    update: {call: update_cluster, as: desiredInTransitEncryptionConfig}
  - name: defaultSnatStatus
    api_name: networkConfig.defaultSnatStatus
    type: NestedObject
    description: The masquerading of Pods' outgoing traffic.
    default_from_api: true
    clear_on_removal: true
    server_default: {disabled: false}
    update: {call: update_cluster, as: desiredDefaultSnatStatus}
    properties:
      - name: disabled
        type: Boolean
        description: Keeps the Pod's own address as the source.
        required: true
  - name: dnsConfig
    api_name: networkConfig.dnsConfig
    type: NestedObject
    description: Name resolution inside the cluster.
    diff_suppress_func: LeftToAutopilot
    # Autopilot takes these settings only at creation.
    update: {call: update_cluster, as: desiredDnsConfig, unless: {enable_autopilot: "true"}}
    properties:
      - name: clusterDns
        type: Enum
        description: What answers the queries.
        enum_values: [PROVIDER_UNSPECIFIED, PLATFORM_DEFAULT, CLOUD_DNS, KUBE_DNS]
        default_value: PROVIDER_UNSPECIFIED
        diff_suppress_func: SetByAutopilot
        server_default: PROVIDER_UNSPECIFIED
      - name: clusterDnsScope
        type: Enum
        description: With `CLOUD_DNS`, who can resolve the cluster's names.
        enum_values: [DNS_SCOPE_UNSPECIFIED, CLUSTER_SCOPE, VPC_SCOPE]
        diff_suppress_func: SameDNSScope
      - name: clusterDnsDomain
        type: String
        description: The suffix of the Services' names.
        diff_suppress_func: SameDNSDomain
      - name: additiveVpcScopeDnsDomain
        type: String
        description: With `CLUSTER_SCOPE`, a second suffix that the whole VPC network can resolve.
  - name: gatewayApiConfig
    api_name: networkConfig.gatewayApiConfig
    type: NestedObject
    description: The Gateway API.
    default_from_api: true
    clear_on_removal: true
    server_default: {channel: CHANNEL_DISABLED}
    diff_suppress_func: LeftToAutopilot
    update: {call: update_cluster, as: desiredGatewayApiConfig}
    properties:
      - name: channel
        type: Enum
        description: Which of its definitions are installed.
        enum_values: [CHANNEL_DISABLED, CHANNEL_EXPERIMENTAL, CHANNEL_STANDARD]
        required: true
  - name: serviceExternalIpsConfig
    api_name: networkConfig.serviceExternalIpsConfig
    type: NestedObject
    description: Lets Services set `externalIPs`.
    default_from_api: true
    clear_on_removal: true
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredServiceExternalIpsConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: networkPerformanceConfig
    api_name: networkConfig.networkPerformanceConfig
    type: NestedObject
    description: The network bandwidth of new pools' nodes.
    server_default: {total_egress_bandwidth_tier: TIER_UNSPECIFIED}
    update: {call: update_cluster, as: desiredNetworkPerformanceConfig}
    properties:
      - name: totalEgressBandwidthTier
        type: Enum
        description: |
          `TIER_1` raises the limit on outgoing traffic.
        enum_values: [TIER_UNSPECIFIED, TIER_1]
        required: true
        diff_suppress_func: empty_means("TIER_UNSPECIFIED")

  # Reaching the control plane. The three blocks of the group endpoints are one object to GKE.
  - name: endpoint
    type: String
    description: The control plane's IP address.
    output: true
    changes_with: [control_plane_endpoints_config, private_cluster_config.enable_private_endpoint]
  - name: controlPlaneEndpointsConfig
    type: NestedObject
    description: The addresses that the control plane answers at.
    default_from_api: true
    clear_on_removal: true
    update:
      call: update_endpoints
      as: desiredControlPlaneEndpointsConfig
      group: endpoints
    properties:
      - name: dnsEndpointConfig
        type: NestedObject
        description: Its DNS name, which IAM guards.
        default_from_api: true
        clear_on_removal: true
        properties:
          - name: allowExternalTraffic
            type: Boolean
            description: Lets users connect to it.
            send_empty_value: true
          - name: enableK8sTokensViaDns
            type: Boolean
            description: Accepts the tokens of Kubernetes service accounts there.
            send_empty_value: true
          - name: enableK8sCertsViaDns
            type: Boolean
            description: Accepts client certificates there.
            send_empty_value: true
          - name: endpoint
            type: String
            description: The name.
            output: true
      - name: ipEndpointsConfig
        type: NestedObject
        description: Its IP addresses.
        default_from_api: true
        clear_on_removal: true
        allow_empty_object: true
        server_default: {enabled: true}
        properties:
          - name: enabled
            type: Boolean
            description: Lets clients connect to them.
            send_empty_value: true
  - name: privateClusterConfig
    api_name: controlPlaneEndpointsConfig.ipEndpointsConfig
    read_from: privateClusterConfig
    type: NestedObject
    description: Keeps the nodes or the control plane off the internet.
    default_from_api: true
    clear_on_removal: true
    custom_expand: ExpandPrivateEndpoint
    update:
      call: update_endpoints
      as: desiredControlPlaneEndpointsConfig.ipEndpointsConfig
      group: endpoints
    properties:
      - name: enablePrivateNodes
        type: Boolean
        description: Gives the nodes of new pools internal addresses only.
        update: {call: update_endpoints, as: desiredDefaultEnablePrivateNodes}
      - name: enablePrivateEndpoint
        type: Boolean
        description: Turns the control plane's public address off.
        diff_suppress_func: NoIPEndpoints
      - name: masterGlobalAccessConfig
        type: NestedObject
        description: Access to the control plane's private address from other regions.
        default_from_api: true
        clear_on_removal: true
        properties:
          - name: enabled
            type: Boolean
            description: Allows it.
            required: true
            diff_suppress_func: NoIPEndpoints
      - name: masterIpv4CidrBlock
        type: String
        description: A /28 for the control plane's private address.
        default_from_api: true
        immutable: true
      - name: privateEndpointSubnetwork
        type: String
        description: A subnetwork to take that address from instead.
        default_from_api: true
        clear_on_removal: true
        immutable: true
        diff_suppress_func: SameEndpointSubnetwork
      - name: privateEndpoint
        type: String
        description: The control plane's private address.
        output: true
      - name: publicEndpoint
        type: String
        description: The control plane's public address.
        output: true
      - name: peeringName
        type: String
        description: In older clusters, the peering with the control plane's network.
        output: true
  - name: masterAuthorizedNetworksConfig
    api_name: controlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig
    type: NestedObject
    description: |
      Limits who can reach the control plane's IP addresses. An empty block lets only the nodes in.
    default_from_api: true
    clear_on_removal: true
    select: {enabled: true}
    update:
      call: update_endpoints
      as: desiredControlPlaneEndpointsConfig.ipEndpointsConfig.authorizedNetworksConfig
      group: endpoints
    properties:
      - name: cidrBlocks
        type: Array
        description: The networks that are let in.
        is_set: true
        item_type:
          type: NestedObject
          properties:
            - name: cidrBlock
              type: String
              description: The addresses.
              required: true
            - name: displayName
              type: String
              description: A name to know them by.
      - name: gcpPublicCidrsAccessEnabled
        type: Boolean
        description: Also lets in all of Google Cloud's public addresses.
        default_from_api: true
      - name: privateEndpointEnforcementEnabled
        type: Boolean
        description: Applies the limit to the private address too.
        default_from_api: true

  # Identity and security
  - name: masterAuth
    type: NestedObject
    description: Credentials for the control plane.
    default_from_api: true
    properties:
      - name: clientCertificateConfig
        type: NestedObject
        description: Whether the cluster has a client certificate.
        required: true
        properties:
          - name: issueClientCertificate
            type: Boolean
            description: Issues one.
            required: true
      - name: clusterCaCertificate
        type: String
        description: The cluster's root certificate, as PEM in base64.
        output: true
      - name: clientCertificate
        type: String
        description: The client certificate, as PEM in base64.
        output: true
      - name: clientKey
        type: String
        description: Its private key, as PEM in base64.
        output: true
        sensitive: true
  - name: workloadIdentityConfig
    type: NestedObject
    description: Lets Kubernetes service accounts act as IAM principals.
    default_from_api: true
    clear_on_removal: true
    diff_suppress_func: LeftToAutopilot
    update:
      - call: start_identity
        as: desiredWorkloadIdentityConfig
        when: {workload_identity_config.workload_pool: .+}
      - call: stop_identity
        as: desiredWorkloadIdentityConfig
        unless: {workload_identity_config.workload_pool: .+}
    properties:
      - name: workloadPool
        type: String
        description: The identity pool, which is `PROJECT.svc.id.goog`.
        send_empty_value: true
  - name: identityServiceConfig
    type: NestedObject
    description: Sign-in through outside OIDC providers.
    default_from_api: true
    clear_on_removal: true
    update: {call: update_cluster, as: desiredIdentityServiceConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        send_empty_value: true
  - name: authenticatorGroupsConfig
    type: NestedObject
    description: Lets RBAC rules name Google groups.
    default_from_api: true
    clear_on_removal: true
    custom_expand: ExpandGroups
    update: {call: update_cluster, as: desiredAuthenticatorGroupsConfig}
    properties:
      - name: securityGroup
        type: String
        description: The group that holds them, as `gke-security-groups@DOMAIN`. Empty text turns this off.
        required: true
  - name: anonymousAuthenticationConfig
    type: NestedObject
    description: What callers with no credentials can reach.
    default_from_api: true
    clear_on_removal: true
    server_default: {mode: LIMITED}
    update: {call: update_cluster, as: desiredAnonymousAuthenticationConfig}
    properties:
      - name: mode
        type: Enum
        description: |
          `LIMITED` allows only the health checks.
        enum_values: [ENABLED, LIMITED]
        required: true
  - name: rbacBindingConfig
    type: NestedObject
    description: Whether RBAC may grant rights to everyone.
    default_from_api: true
    clear_on_removal: true
    allow_empty_object: true
    server_default:
      enable_insecure_binding_system_authenticated: true
      enable_insecure_binding_system_unauthenticated: true
    update: {call: update_cluster, as: desiredRbacBindingConfig}
    properties:
      - name: enableInsecureBindingSystemAuthenticated
        type: Boolean
        description: Allows bindings to `system:authenticated`.
        send_empty_value: true
      - name: enableInsecureBindingSystemUnauthenticated
        type: Boolean
        description: Allows bindings to `system:anonymous` and `system:unauthenticated`.
        send_empty_value: true
  - name: enableLegacyAbac
    api_name: legacyAbac.enabled
    type: Boolean
    description: Authorises by attributes as well as by RBAC, which grants broad rights.
    default_value: false
    update: {call: set_legacy_abac, as: enabled}
  - name: binaryAuthorization
    type: NestedObject
    description: Checks images against a policy before they run.
    default_from_api: true
    clear_on_removal: true
    server_default: {evaluation_mode: DISABLED}
    update: {call: update_cluster, as: desiredBinaryAuthorization}
    properties:
      - name: evaluationMode
        type: Enum
        description: Whether the project's policy is enforced.
        enum_values: [DISABLED, PROJECT_SINGLETON_POLICY_ENFORCE]
        default_from_api: true
        server_default: DISABLED
        changes_with: [enabled]
      - name: enabled
        type: Boolean
        description: Enforces the project's policy.
        deprecation_message: Use `evaluation_mode` instead.
        conflicts: [./evaluation_mode]
  - name: databaseEncryption
    type: NestedObject
    description: Encryption of Secrets in etcd with a key of your own.
    default_from_api: true
    clear_on_removal: true
    server_default: {state: DECRYPTED}
    update: {call: update_cluster, as: desiredDatabaseEncryption}
    properties:
      - name: state
        type: Enum
        description: Whether they are encrypted.
        enum_values: [ENCRYPTED, DECRYPTED, ALL_OBJECTS_ENCRYPTION_ENABLED]
        required: true
        # GKE reports whichever kind the cluster's version has.
        diff_suppress_func: same_values("ENCRYPTED = ALL_OBJECTS_ENCRYPTION_ENABLED")
      - name: keyName
        type: String
        description: The Cloud KMS key, as `projects/P/locations/L/keyRings/R/cryptoKeys/K`.
        diff_suppress_func: same_relative_path
  - name: userManagedKeysConfig
    type: NestedObject
    description: Your own certificate authorities and keys for the control plane.
    update: {call: update_cluster, as: desiredUserManagedKeysConfig}
    properties:
      - name: clusterCa
        type: String
        description: The Certificate Authority Service pool for the cluster's root.
        immutable: true
      - name: aggregationCa
        type: String
        description: The Certificate Authority Service pool for aggregated API servers.
        immutable: true
      - name: etcdApiCa
        type: String
        description: The Certificate Authority Service pool for etcd's clients.
        immutable: true
      - name: etcdPeerCa
        type: String
        description: The Certificate Authority Service pool for etcd's members.
        immutable: true
      - name: controlPlaneDiskEncryptionKey
        type: String
        description: The Cloud KMS key for the control plane's disks.
      - name: controlPlaneDiskEncryptionKeyVersions
        type: Array
        description: The versions of that key that are in use.
        output: true
        is_set: true
        changes_with: [control_plane_disk_encryption_key]
        item_type:
          type: String
      - name: gkeopsEtcdBackupEncryptionKey
        type: String
        description: The Cloud KMS key for GKE's backups of etcd.
      - name: serviceAccountSigningKeys
        type: Array
        description: The key versions that sign service accounts' tokens.
        is_set: true
        item_type:
          type: String
      - name: serviceAccountVerificationKeys
        type: Array
        description: The key versions that verify them.
        is_set: true
        item_type:
          type: String
  - name: secretManagerConfig
    type: NestedObject
    description: Mounts Secret Manager's secrets in Pods.
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredSecretManagerConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
      - name: rotationConfig
        type: NestedObject
        description: Refreshing of secrets whose value has changed.
        default_from_api: true
        clear_on_removal: true
        properties:
          - name: enabled
            type: Boolean
            description: Turns it on.
            required: true
          - name: rotationInterval
            type: String
            description: How often, in seconds, such as `120s`.
            default_from_api: true
            diff_suppress_func: same_duration
  - name: secretSyncConfig
    type: NestedObject
    description: Copies Secret Manager's secrets into Kubernetes Secrets.
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredSecretSyncConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
      - name: rotationConfig
        type: NestedObject
        description: Refreshing of secrets whose value has changed.
        default_from_api: true
        clear_on_removal: true
        properties:
          - name: enabled
            type: Boolean
            description: Turns it on.
            required: true
          - name: rotationInterval
            type: String
            description: How often, in seconds, such as `120s`.
            default_from_api: true
            diff_suppress_func: same_duration
  - name: securityPostureConfig
    type: NestedObject
    description: Scanning for unsafe settings and known vulnerabilities.
    default_from_api: true
    clear_on_removal: true
    server_default: {mode: BASIC, vulnerability_mode: VULNERABILITY_DISABLED}
    update: {call: update_cluster, as: desiredSecurityPostureConfig}
    properties:
      - name: mode
        type: Enum
        description: How far workloads' settings are audited.
        enum_values: [MODE_UNSPECIFIED, DISABLED, BASIC, ENTERPRISE]
        default_from_api: true
        server_default: MODE_UNSPECIFIED
      - name: vulnerabilityMode
        type: Enum
        description: How far their images are scanned.
        enum_values:
          - VULNERABILITY_MODE_UNSPECIFIED
          - VULNERABILITY_DISABLED
          - VULNERABILITY_BASIC
          - VULNERABILITY_ENTERPRISE
        default_from_api: true
        server_default: VULNERABILITY_MODE_UNSPECIFIED
  - name: protectConfig
    type: NestedObject
    description: The older form of `security_posture_config`.
    min_version: beta
    default_from_api: true
    update: {call: update_cluster, as: desiredProtectConfig}
    properties:
      - name: workloadConfig
        type: NestedObject
        description: The audit of workloads' settings.
        default_from_api: true
        properties:
          - name: auditMode
            type: Enum
            description: How far it goes.
            enum_values: [DISABLED, BASIC]
            required: true
      - name: workloadVulnerabilityMode
        type: Enum
        description: How far images are scanned.
        enum_values: [WORKLOAD_VULNERABILITY_MODE_UNSPECIFIED, DISABLED, BASIC]
        default_from_api: true
        server_default: WORKLOAD_VULNERABILITY_MODE_UNSPECIFIED
  - name: podSecurityPolicyConfig
    type: NestedObject
    description: The admission controller for PodSecurityPolicy, which Kubernetes 1.25 removed.
    min_version: beta
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredPodSecurityPolicyConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: meshCertificates
    type: NestedObject
    description: Certificates for mutual TLS between workloads.
    default_from_api: true
    clear_on_removal: true
    server_default: {enable_certificates: false}
    update: {call: update_cluster, as: desiredMeshCertificates}
    properties:
      - name: enableCertificates
        type: Boolean
        description: Issues them.
        required: true
  - name: workloadAltsConfig
    type: NestedObject
    description: Direct connections from workloads to Google's services.
    min_version: beta
    default_from_api: true
    clear_on_removal: true
    server_default: {enable_alts: false}
    update: {call: update_cluster, as: desiredWorkloadAltsConfig}
    properties:
      - name: enableAlts
        type: Boolean
        description: Runs the ALTS handshaker that they need.
        required: true

  # Logging and monitoring
  - name: loggingService
    type: String
    description: |
      Where logs go: `logging.googleapis.com/kubernetes`, or `none`.
    default_from_api: true
    clear_on_removal: true
    server_default: logging.googleapis.com/kubernetes
    changes_with: [logging_config]
    update: {call: update_cluster, as: desiredLoggingService, group: services}
  - name: monitoringService
    type: String
    description: |
      Where metrics go: `monitoring.googleapis.com/kubernetes`, or `none`.
    default_from_api: true
    clear_on_removal: true
    server_default: monitoring.googleapis.com/kubernetes
    changes_with: [monitoring_config]
    update: {call: update_cluster, as: desiredMonitoringService, group: services}
  - name: loggingConfig
    api_name: loggingConfig.componentConfig
    type: NestedObject
    description: Which logs are collected.
    default_from_api: true
    clear_on_removal: true
    allow_empty_object: true
    server_default: {enable_components: [SYSTEM_COMPONENTS, WORKLOADS]}
    changes_with: [logging_service]
    update: {call: update_cluster, as: desiredLoggingConfig.componentConfig}
    properties:
      - name: enableComponents
        type: Array
        description: Their sources. An empty list collects none.
        required: true
        is_set: true
        send_empty_value: true
        item_type:
          type: Enum
          enum_values:
            - SYSTEM_COMPONENTS
            - WORKLOADS
            - APISERVER
            - SCHEDULER
            - CONTROLLER_MANAGER
            - KCP_SSHD
            - KCP_CONNECTION
            - KCP_HPA
            - KCP_VPA
  - name: monitoringConfig
    type: NestedObject
    description: Which metrics are collected.
    default_from_api: true
    clear_on_removal: true
    changes_with: [monitoring_service]
    properties:
      - name: enableComponents
        api_name: componentConfig.enableComponents
        type: Array
        description: Their sources. An empty list collects none.
        default_from_api: true
        is_set: true
        nullable: true
        update:
          call: update_cluster
          as: desiredMonitoringConfig.componentConfig.enableComponents
          group: monitoring
        item_type:
          type: Enum
          enum_values:
            - SYSTEM_COMPONENTS
            - APISERVER
            - SCHEDULER
            - CONTROLLER_MANAGER
            - STORAGE
            - HPA
            - POD
            - DAEMONSET
            - DEPLOYMENT
            - STATEFULSET
            - CADVISOR
            - KUBELET
            - DCGM
            - JOBSET
      - name: managedPrometheus
        api_name: managedPrometheusConfig
        type: NestedObject
        description: The collectors of Managed Service for Prometheus.
        default_from_api: true
        clear_on_removal: true
        allow_empty_object: true
        server_default: {enabled: true}
        update:
          call: update_cluster
          as: desiredMonitoringConfig.managedPrometheusConfig
          group: monitoring
        properties:
          - name: enabled
            type: Boolean
            description: Runs them.
            required: true
          - name: autoMonitoringConfig
            type: NestedObject
            description: Scraping of well-known workloads with no set-up.
            default_from_api: true
            clear_on_removal: true
            server_default: {scope: NONE}
            properties:
              - name: scope
                type: Enum
                description: Which of them are scraped.
                enum_values: [ALL, NONE]
                required: true
      - name: advancedDatapathObservabilityConfig
        type: NestedObject
        description: What Dataplane V2 reports.
        default_from_api: true
        clear_on_removal: true
        server_default: {enable_metrics: false, enable_relay: false}
        update:
          call: update_cluster
          as: desiredMonitoringConfig.advancedDatapathObservabilityConfig
          group: monitoring
        properties:
          - name: enableMetrics
            type: Boolean
            description: Exports metrics of network flows.
            required: true
          - name: enableRelay
            type: Boolean
            description: Runs the relay that shows flows as they happen.
            required: true
  - name: clusterTelemetry
    type: NestedObject
    description: The older switch for both logs and metrics.
    min_version: beta
    default_from_api: true
    conflicts: [logging_service, monitoring_service]
    update: {call: update_cluster, as: desiredClusterTelemetry}
    properties:
      - name: type
        type: Enum
        description: What is collected.
        enum_values: [DISABLED, ENABLED, SYSTEM_ONLY]
        required: true
  - name: managedOpentelemetryConfig
    type: NestedObject
    description: The OpenTelemetry pipeline that GKE runs.
    default_from_api: true
    clear_on_removal: true
    server_default: {scope: NONE}
    update: {call: update_cluster, as: desiredManagedOpentelemetryConfig}
    properties:
      - name: scope
        type: Enum
        description: Which of its parts run.
        enum_values: [SCOPE_UNSPECIFIED, NONE, COLLECTION_AND_INSTRUMENTATION_COMPONENTS]
        server_default: SCOPE_UNSPECIFIED
  - name: managedMachineLearningDiagnosticsConfig
    type: NestedObject
    description: Profiling of machine learning workloads.
    default_from_api: true
    clear_on_removal: true
    update: {call: update_cluster, as: desiredManagedMachineLearningDiagnosticsConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        send_empty_value: true
  - name: notificationConfig
    type: NestedObject
    description: Messages about upgrades and security bulletins.
    default_from_api: true
    clear_on_removal: true
    server_default: {pubsub: {enabled: false}}
    update: {call: update_cluster, as: desiredNotificationConfig}
    properties:
      - name: pubsub
        type: NestedObject
        description: Their delivery through Pub/Sub.
        required: true
        properties:
          - name: enabled
            type: Boolean
            description: Turns it on.
            required: true
          - name: topic
            type: String
            description: The topic's name or path.
            link: projects/{{project}}/topics
          - name: filter
            type: NestedObject
            description: Which messages are sent. Left out, all are.
            properties:
              - name: eventType
                type: Array
                description: Their kinds.
                required: true
                unordered_list: true
                item_type:
                  type: Enum
                  enum_values:
                    - UPGRADE_AVAILABLE_EVENT
                    - UPGRADE_EVENT
                    - SECURITY_BULLETIN_EVENT
                    - UPGRADE_INFO_EVENT
  - name: costManagementConfig
    type: NestedObject
    description: Breaks the billing export down by namespace and label.
    default_from_api: true
    clear_on_removal: true
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredCostManagementConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: resourceUsageExportConfig
    type: NestedObject
    description: Exports what each namespace and label uses to BigQuery.
    update: {call: update_cluster, as: desiredResourceUsageExportConfig}
    properties:
      - name: bigqueryDestination
        type: NestedObject
        description: Where it goes.
        required: true
        properties:
          - name: datasetId
            type: String
            description: A dataset in the cluster's project.
            required: true
      - name: enableNetworkEgressMetering
        type: Boolean
        description: Also measures outgoing traffic.
        default_value: false
      - name: enableResourceConsumptionMetering
        api_name: consumptionMeteringConfig.enabled
        type: Boolean
        description: Also exports what was used, beside what was requested.
        default_value: true

  # Add-ons and fleets
  - include: ClusterAddons
  - name: fleet
    type: NestedObject
    description: |
      The fleet that the cluster belongs to. If it joined through the fleet API, this has no effect.
    diff_suppress_func: JoinedThroughFleetAPI
    update:
      - {call: leave_fleet, send: nothing}
      - {call: update_cluster, as: desiredFleet}
    properties:
      - name: project
        type: String
        description: The fleet's host project. To change it, the cluster leaves its fleet first.
        diff_suppress_func: SameFleetProject
        send_empty_value: true
      - name: membershipType
        type: Enum
        description: |
          `LIGHTWEIGHT` joins without most fleet features.
        enum_values: [LIGHTWEIGHT]
      - name: membership
        type: String
        description: The membership's full name.
        output: true
        changes_with: [project]
      - name: membershipId
        api_name: membership
        type: String
        description: The membership's own name.
        output: true
        custom_flatten: last_segment
        changes_with: [project]
      - name: membershipLocation
        api_name: membership
        type: String
        description: The membership's location.
        output: true
        custom_flatten: MembershipLocation
        changes_with: [project]
      - name: preRegistered
        type: Boolean
        description: Whether the cluster joined through the fleet API.
        output: true
  - name: enterpriseConfig
    type: NestedObject
    description: The cluster's tier.
    default_from_api: true
    deprecation_message: GKE no longer has tiers.
    properties:
      - name: desiredTier
        type: Enum
        description: The tier to be in.
        enum_values: [STANDARD, ENTERPRISE]
        default_from_api: true
        update: {call: update_cluster, as: desiredEnterpriseConfig.desiredTier}
      - name: clusterTier
        type: String
        description: The tier that it is in.
        output: true
        changes_with: [desired_tier]
