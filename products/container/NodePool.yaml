# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: NodePool
description: |
  A group of nodes in a Google Kubernetes Engine cluster that share one configuration, and that are
  resized and upgraded together.
references:
  api: https://cloud.google.com/kubernetes-engine/docs/reference/rest/v1/projects.locations.clusters.nodePools
  guides:
    About node pools: https://cloud.google.com/kubernetes-engine/docs/concepts/node-pools

base_url: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/nodePools
import_format:
  - projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/nodePools/{{name}}
request_wrapper: nodePool
schema_version: 1
data_source: true
send_zeros: true
check_absent: true
list_reads: true
timeouts:
  insert_minutes: 120
  update_minutes: 120
  delete_minutes: 120
ready:
  status: status
  done: [RUNNING]
  failed: [RUNNING_WITH_ERROR, ERROR]
  errors: [statusMessage, conditions]

# Pools of one cluster change side by side, but not while the cluster itself does.
shared_mutex: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}
mutex: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}/nodePools/{{name}}

# GKE has many wordings for a cluster that is busy, so only what is known to last is not retried.
retry:
  - {status: 400, reason: failedPrecondition}
error_abort_predicates: [LastingRefusal]

# A field that names none of these calls, and is in no block that does, forces replacement.
immutable: true
update_calls:
  - name: set_autoscaling
    url: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}
    verb: PUT
    wrapper: update
    body: {desiredNodePoolId: "{{name}}"}
  - name: set_management
    url: :setManagement
  - name: update_pool
    verb: PUT
    separate: true
    pre_request: KeepImportedTaints
  - name: update_image
    url: projects/{{project}}/locations/{{location}}/clusters/{{cluster}}
    verb: PUT
    wrapper: update
    body: {desiredNodePoolId: "{{name}}"}
  - name: update_machine
    verb: PUT
  - name: finish_pool
    verb: PUT
    separate: true
  - name: set_size
    url: :setSize

custom_code:
  encoder: EncodePool
  post_read: ReadInstanceGroups
custom_diff:
  - CheckPoolConflicts
  - NoticeRemovals
  - KeepAddedScopes
  - SpareImportedTaints
  - KeepUnsentQuota
  # HashiCorp's provider plans an update for a change to these, and never sends it.
  - only_if_edited("node_config.advanced_machine_features.performance_monitoring_unit")
  - only_if_edited("node_config.sole_tenant_config.min_node_cpus")
  - only_if_edited("placement_policy.type")
  - only_if_edited("placement_policy.tpu_topology")
  - only_if_edited("network_config.pod_cidr_overprovision_config.disabled")

samples:
  - name: node_pool_basic
    primary_resource_id: general
    steps:
      - {name: node_pool_basic, resource_id_vars: {name: general}}
  - name: node_pool_gpu
    primary_resource_id: gpu
    steps:
      - {name: node_pool_gpu, resource_id_vars: {name: gpu}}
  - name: node_pool_tuned
    primary_resource_id: tuned

parameters:
  - name: cluster
    type: String
    description: The cluster's name, or its id, which also gives the project and the location.
    required: true
    url_param_only: true
    link: projects/{{project}}/locations/{{location}}/clusters
  - name: location
    type: String
    description: The cluster's zone or region. Left unset, it is the provider's region, or else its zone.
    url_param_only: true
    provider_default: [region, zone]

virtual_fields:
  - name: namePrefix
    type: String
    description: The start of a unique name, for a pool that is replaced with `create_before_destroy`.
    default_from_api: true
    immutable: true
    validation: {regex: "^.{0,31}$"}
  - name: ignoreNodeCountChanges
    type: Boolean
    description: |
      Skips reading the pool's instance groups, which makes a refresh faster. `node_count` then shows
      no drift, and `managed_instance_group_urls` is empty.
  - name: managedInstanceGroupUrls
    type: Array
    description: The URLs of the instance groups that hold the nodes.
    output: true
    changes_with: [node_locations, ignore_node_count_changes]
    item_type:
      type: String
  - name: operation
    type: String
    description: The operation of a create that was interrupted. The next run waits for it.
    output: true

properties:
  - name: name
    type: String
    description: The pool's name. Left unset, it is made from `name_prefix`.
    default_from_api: true
    unique_from: name_prefix
  - name: initialNodeCount
    type: Integer
    description: How many nodes each zone starts with. Resizing the pool later does not change it.
    default_from_api: true
    validation: {function: int_at_least(0)}
    create_only: true
  - name: nodeCount
    api_name: initialNodeCount
    type: Integer
    description: |
      How many nodes each zone has. With `autoscaling` or `ignore_node_count_changes`, the pool is
      resized only when this value is edited. At creation it wins over `initial_node_count`.
    default_from_api: true
    validation: {function: int_at_least(0)}
    ignore_read: true # the pool has no live count; ReadInstanceGroups works it out
    server_owned:
      - when_set: autoscaling
      - when_set: ignore_node_count_changes
    update: {call: set_size, as: nodeCount}
  - include: PoolAutoscaling
  - name: nodeLocations
    api_name: locations
    type: Array
    description: The zones that the nodes run in. Left unset, they are the cluster's.
    default_from_api: true
    is_set: true
    update: {call: update_pool}
    item_type:
      type: String
  - name: version
    type: String
    description: |
      The nodes' Kubernetes version: a whole one, the start of one such as `1.33`, `latest`, or `-`
      for the control plane's. A version that automatic upgrades have moved past shows as drift.
    default_from_api: true
    diff_suppress_func: same_version
    custom_flatten: keep_alias("latest, -")
    update: {call: update_pool, as: nodeVersion}
  - name: maxPodsPerNode
    api_name: maxPodsConstraint.maxPodsPerNode
    type: Integer
    description: The most Pods that one node runs. Left unset, it is the cluster's default.
    default_from_api: true
    codec: int64
  - include: PoolManagement
  - include: PoolUpgradeSettings
  - include: PoolDrainConfig
  - include: PoolMaintenancePolicy
  - include: PoolPlacementPolicy
  - include: PoolQueuedProvisioning
  - include: PoolNetworkConfig
  - include: NodeConfig
    properties:
      - name: nodeImageConfig
        changes_with: [image_type, version]
  - name: instanceGroupUrls
    type: Array
    description: The URLs of the instance group managers behind the pool, one for each zone.
    output: true
    changes_with: [node_locations]
    item_type:
      type: String
