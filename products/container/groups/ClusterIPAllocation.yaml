# yaml-language-server: $schema=../../../docs/tfloom.schema.json
# The cluster's address ranges. Further ranges can be added only by an update.
name: ipAllocationPolicy
type: NestedObject
description: Where a VPC-native cluster's Pods and Services get their addresses.
default_from_api: true
conflicts: [cluster_ipv4_cidr]
clear_on_removal: true
properties:
  - name: clusterSecondaryRangeName
    type: String
    description: The subnetwork's secondary range for Pods.
    default_from_api: true
    conflicts: [./cluster_ipv4_cidr_block]
  - name: servicesSecondaryRangeName
    type: String
    description: The subnetwork's secondary range for Services.
    default_from_api: true
    conflicts: [./services_ipv4_cidr_block]
  - name: clusterIpv4CidrBlock
    type: String
    description: A new range for Pods, as a CIDR block or as a size such as `/14`.
    default_from_api: true
    diff_suppress_func: same_range
  - name: servicesIpv4CidrBlock
    type: String
    description: A new range for Services, as a CIDR block or as a size such as `/20`.
    default_from_api: true
    diff_suppress_func: same_range
  - name: stackType
    type: Enum
    description: |
      `IPV4_IPV6` gives Pods and Services an address of each kind.
    enum_values: [IPV4, IPV4_IPV6]
    default_value: IPV4
    server_default: IPV4
    update: {call: update_cluster, as: desiredStackType}
  - name: podCidrOverprovisionConfig
    type: NestedObject
    description: Whether each node gets twice as many Pod addresses as it can run Pods.
    default_from_api: true
    properties:
      - name: disabled
        api_name: disable
        type: Boolean
        description: Turns the doubling off.
        required: true
  - name: additionalPodRangesConfig
    type: NestedObject
    description: More of the subnetwork's secondary ranges for Pods.
    properties:
      - name: podRangeNames
        type: Array
        description: The names of the ranges.
        required: true
        is_set: true
        ignore_write: true
        min_size: 1
        update:
          - call: update_cluster
            as: additionalPodRangesConfig.podRangeNames
            send: added
            after_create: true
          - call: update_cluster
            as: removedAdditionalPodRangesConfig.podRangeNames
            send: removed
        item_type:
          type: String
  - name: additionalIpRangesConfig
    api_name: additionalIpRangesConfigs
    type: Array
    description: More subnetworks for nodes and their Pods.
    ignore_write: true
    keyed_by: [subnetwork]
    update:
      call: update_cluster
      as: desiredAdditionalIpRangesConfig.additionalIpRangesConfigs
      after_create: true
    item_type:
      type: NestedObject
      properties:
        - name: subnetwork
          type: String
          description: The subnetwork's name or link.
          required: true
          custom_expand: SubnetworkPath
          diff_suppress_func: same_link_or_name
        - name: podIpv4RangeNames
          type: Array
          description: Its secondary ranges for Pods.
          unordered_list: true
          item_type:
            type: String
        - name: status
          type: Enum
          description: |
            `DRAINING` keeps new pools out of the subnetwork.
          enum_values: [STATUS_UNSPECIFIED, ACTIVE, DRAINING]
          server_default: ACTIVE
          diff_suppress_func: any_value_for("STATUS_UNSPECIFIED")
  - name: autoIpamConfig
    type: NestedObject
    description: Lets GKE add ranges as the cluster grows.
    default_from_api: true
    clear_on_removal: true
    server_default: {enabled: false}
    update: {call: update_cluster, as: desiredAutoIpamConfig}
    properties:
      - name: enabled
        type: Boolean
        description: Turns it on.
        required: true
  - name: networkTierConfig
    type: NestedObject
    description: The network tier of the cluster's external addresses.
    default_from_api: true
    clear_on_removal: true
    server_default: {network_tier: NETWORK_TIER_DEFAULT}
    update: {call: update_cluster, as: desiredNetworkTierConfig}
    properties:
      - name: networkTier
        type: Enum
        description: |
          `NETWORK_TIER_DEFAULT` is the project's.
        enum_values: [NETWORK_TIER_UNSPECIFIED, NETWORK_TIER_DEFAULT, NETWORK_TIER_PREMIUM, NETWORK_TIER_STANDARD]
        required: true
        diff_suppress_func: any_value_for("NETWORK_TIER_UNSPECIFIED")
