# yaml-language-server: $schema=../../../docs/tfloom.schema.json
name: networkConfig
type: NestedObject
description: The pool's own network settings, in place of the cluster's.
default_from_api: true
clear_on_removal: true
update: {call: update_pool, as: nodeNetworkConfig, group: network}
properties:
  - name: enablePrivateNodes
    type: Boolean
    description: Gives the nodes internal addresses only. Left unset, it follows the cluster.
    default_from_api: true
  - name: networkPerformanceConfig
    type: NestedObject
    description: The nodes' network bandwidth.
    # Left out of the request, this block would stay as it is. Its own route sends it empty.
    update: {call: update_pool, as: nodeNetworkConfig.networkPerformanceConfig, group: network}
    properties:
      - name: totalEgressBandwidthTier
        type: Enum
        description: |
          `TIER_1` raises the limit on outgoing traffic.
        enum_values: [TIER_UNSPECIFIED, TIER_1]
        required: true
        diff_suppress_func: empty_means("TIER_UNSPECIFIED")
  - name: subnetwork
    type: String
    description: The nodes' subnetwork. Left unset, GKE picks one of the cluster's.
    default_from_api: true
    immutable: true
    diff_suppress_func: same_link_or_name
  - name: createPodRange
    type: Boolean
    description: Makes a new secondary range for the pool's Pods, from `pod_range` and `pod_ipv4_cidr_block`.
    immutable: true
    ignore_read: true
  - name: podRange
    type: String
    description: The name of the secondary range that Pods take their addresses from.
    default_from_api: true
    immutable: true
  - name: podIpv4CidrBlock
    type: String
    description: The addresses of a new range, as a CIDR block or as a size such as `/14`.
    default_from_api: true
    immutable: true
    diff_suppress_func: same_range
  - name: podCidrOverprovisionConfig
    type: NestedObject
    description: Whether each node gets twice as many Pod addresses as it can run Pods.
    default_from_api: true
    immutable: true
    properties:
      - name: disabled
        api_name: disable
        type: Boolean
        description: Turns the doubling off.
        required: true
  - name: acceleratorNetworkProfile
    type: String
    description: Has GKE set up the extra networks that accelerators need, such as with `auto`.
    immutable: true
  - name: additionalNodeNetworkConfigs
    type: Array
    description: |
      More network interfaces for each node, in order. GKE fills this in for an
      `accelerator_network_profile`.
    default_from_api: true
    immutable: true
    clear_on_removal: true
    item_type:
      type: NestedObject
      properties:
        - name: network
          type: String
          description: The interface's VPC network.
          default_from_api: true
          diff_suppress_func: same_link_or_name
        - name: subnetwork
          type: String
          description: The interface's subnetwork.
          default_from_api: true
          diff_suppress_func: same_link_or_name
  - name: additionalPodNetworkConfigs
    type: Array
    description: More networks for Pods.
    immutable: true
    unordered_list: true
    item_type:
      type: NestedObject
      properties:
        - name: subnetwork
          type: String
          description: The subnetwork that holds the range.
          diff_suppress_func: same_link_or_name
        - name: secondaryPodRange
          type: String
          description: The name of the secondary range that Pods take their addresses from.
        - name: maxPodsPerNode
          api_name: maxPodsPerNode.maxPodsPerNode
          type: Integer
          description: The most Pods on one node that use this network.
          default_from_api: true
          codec: int64
