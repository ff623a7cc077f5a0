# yaml-language-server: $schema=../../../docs/tfloom.schema.json
# The pools that a cluster declares inline.
name: nodePool
api_name: nodePools
type: Array
description: |
  The cluster's pools. Adding or removing a block replaces the cluster, and so does a pool that no block
  describes, unless the autoscaler made it: use these or `google_container_node_pool`, not both.
default_from_api: true
keyed_by: [name]
rename_calls:
  update_pool: update_listed_pool
  update_image: update_listed_image
  update_machine: update_listed_machine
  finish_pool: finish_listed_pool
item_type:
  type: NestedObject
  properties:
    - name: name
      type: String
      description: The pool's name. Left unset, it is made from `name_prefix`.
      default_from_api: true
      unique_from: name_prefix
    - name: namePrefix
      type: String
      description: The start of a unique name.
      default_from_api: true
      immutable: true
      client_side: true
    - name: initialNodeCount
      type: Integer
      description: How many nodes each zone starts with. Resizing the pool later does not change it.
      default_from_api: true
      create_only: true
    - name: nodeCount
      api_name: initialNodeCount
      type: Integer
      description: |
        How many nodes each zone has. With `autoscaling` or `ignore_node_count_changes`, the pool is
        resized only when this value is edited.
      default_from_api: true
      ignore_read: true
      server_owned:
        - when_set: autoscaling
        - when_set: ignore_node_count_changes
      update: {call: set_size, as: nodeCount}
    - name: ignoreNodeCountChanges
      type: Boolean
      description: Skips reading this pool's instance groups.
      client_side: true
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
      description: The nodes' Kubernetes version, whole or as a prefix.
      default_from_api: true
      diff_suppress_func: same_version
      custom_flatten: keep_alias("latest, -")
      update: {call: update_pool, as: nodeVersion}
    - name: maxPodsPerNode
      api_name: maxPodsConstraint.maxPodsPerNode
      type: Integer
      description: The most Pods that one node runs.
      default_from_api: true
      codec: int64
    - include: PoolAutoscaling
    - include: PoolManagement
    - include: PoolUpgradeSettings
    - include: PoolDrainConfig
    - include: PoolMaintenancePolicy
    - include: PoolPlacementPolicy
    - include: PoolQueuedProvisioning
    - include: PoolNetworkConfig
    - include: NodeConfig
    - name: instanceGroupUrls
      type: Array
      description: The URLs of the instance group managers behind the pool.
      output: true
      changes_with: [node_locations]
      item_type:
        type: String
    - name: managedInstanceGroupUrls
      type: Array
      description: The URLs of the instance groups that hold the nodes.
      output: true
      client_side: true
      changes_with: [node_locations]
      item_type:
        type: String
