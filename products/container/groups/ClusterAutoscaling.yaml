# yaml-language-server: $schema=../../../docs/tfloom.schema.json
# The cluster's autoscaler. An update cannot empty a list, and leaves the defaults that it omits.
name: clusterAutoscaling
api_name: autoscaling
type: NestedObject
description: The cluster autoscaler, and the pools that it may make by itself.
default_from_api: true
clear_on_removal: true
update: {call: update_autoscaling, as: desiredClusterAutoscaling}
properties:
  - name: enabled
    api_name: enableNodeAutoprovisioning
    type: Boolean
    description: |
      Lets the autoscaler make and delete pools. It needs `resource_limits` for `cpu` and `memory`.
    default_from_api: true
    clear_on_removal: true
  - name: resourceLimits
    type: Array
    description: Bounds on what the whole cluster holds. GKE can replace them, but not remove them all.
    default_from_api: true
    keyed_by: [resource_type]
    item_type:
      type: NestedObject
      properties:
        - name: resourceType
          type: String
          description: |
            `cpu`, `memory` in gigabytes, or the name of an accelerator type.
          required: true
        - name: minimum
          type: Integer
          description: The least amount.
          codec: int64
        - name: maximum
          type: Integer
          description: The greatest amount.
          required: true
          codec: int64
  - name: autoscalingProfile
    type: Enum
    description: |
      `OPTIMIZE_UTILIZATION` removes idle nodes sooner than `BALANCED` does.
    enum_values: [BALANCED, OPTIMIZE_UTILIZATION]
    default_value: BALANCED
    diff_suppress_func: SetByAutopilot
    server_default: BALANCED
  - name: autoProvisioningLocations
    api_name: autoprovisioningLocations
    type: Array
    description: The zones that new pools may use.
    default_from_api: true
    unordered_list: true
    item_type:
      type: String
  - name: defaultComputeClassEnabled
    api_name: defaultComputeClassConfig.enabled
    type: Boolean
    description: Applies the ComputeClass named `default` to Pods that choose none.
  - name: autoProvisioningDefaults
    api_name: autoprovisioningNodePoolDefaults
    type: NestedObject
    description: The settings of the pools that the autoscaler or Autopilot makes.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: serviceAccount
        type: String
        description: The email address of the service account that the nodes run as.
        default_value: default
        server_default: default
      - name: oauthScopes
        type: Array
        description: That account's OAuth scopes.
        default_from_api: true
        unordered_list: true
        custom_expand: ExpandScopes
        state_func: ScopeURL
        server_items:
          - value: https://www.googleapis.com/auth/monitoring.write
        item_type:
          type: String
      - name: diskSize
        api_name: diskSizeGb
        type: Integer
        description: The boot disk's size in gigabytes.
        default_value: 100
        diff_suppress_func: SetByAutopilot
        server_default: 100
        validation: {function: int_at_least(10)}
      - name: diskType
        type: String
        description: The boot disk's type, such as `pd-balanced`.
        default_value: pd-standard
        diff_suppress_func: SetByAutopilot
        server_default: pd-standard
      - name: bootDiskKmsKey
        type: String
        description: The Cloud KMS key that encrypts the boot disks.
        diff_suppress_func: same_relative_path
      - name: imageType
        type: String
        description: The nodes' operating system, such as `UBUNTU_CONTAINERD`.
        default_value: COS_CONTAINERD
        server_default: COS_CONTAINERD
        diff_suppress_func: SameDefaultImage
      - name: minCpuPlatform
        type: String
        description: The oldest CPU platform to use, such as `Intel Ice Lake`.
        server_default: automatic
        custom_expand: PlatformOrAutomatic
        diff_suppress_func: ignore_case
      - name: shieldedInstanceConfig
        type: NestedObject
        description: The nodes' Shielded VM settings.
        server_default: {enable_secure_boot: false, enable_integrity_monitoring: true}
        properties:
          - name: enableSecureBoot
            type: Boolean
            description: Boots only signed software.
            default_value: false
          - name: enableIntegrityMonitoring
            type: Boolean
            description: Compares each boot with a baseline.
            default_value: true
      - name: management
        type: NestedObject
        description: What GKE does to the nodes by itself.
        default_from_api: true
        clear_on_removal: true
        server_default: {auto_repair: true, auto_upgrade: true}
        allow_empty_object: true
        properties:
          - name: autoRepair
            type: Boolean
            description: Replaces nodes that fail their health checks.
            default_from_api: true
          - name: autoUpgrade
            type: Boolean
            description: Keeps the nodes' version up with the control plane's.
            default_from_api: true
          - name: upgradeOptions
            type: NestedObject
            description: The upgrade that is about to start, if any.
            output: true
            properties:
              - name: autoUpgradeStartTime
                type: String
                description: When it starts.
                output: true
              - name: description
                type: String
                description: What it changes.
                output: true
      - include: PoolUpgradeSettings
        server_default: !remove
        update: !remove
        properties:
          - name: strategy
            enum_values: [NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED, BLUE_GREEN, SURGE, SHORT_LIVED]
            default_value: !remove
            default_from_api: true
            clear_on_removal: true
            server_default: SURGE
            diff_suppress_func: any_value_for("NODE_POOL_UPDATE_STRATEGY_UNSPECIFIED")
          - name: maxSurge
            default_from_api: false
            changes_with: !remove
          - name: maxUnavailable
            default_from_api: false
            changes_with: !remove
          - name: blueGreenSettings
            properties:
              - !remove {name: autoscaledRolloutPolicy}
              - name: standardRolloutPolicy
                changes_with: !remove
                conflicts: !remove
                properties:
                  - name: batchSoakDuration
                    default_from_api: false
                    default_value: 0s
                    server_default: 0s
