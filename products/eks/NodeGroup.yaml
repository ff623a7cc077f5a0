# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: NodeGroup
description: A group of EC2 instances that EKS runs as nodes of a cluster.
references:
  api: https://docs.aws.amazon.com/eks/latest/APIReference/API_Nodegroup.html
base_url: clusters/{{cluster_name}}/node-groups
self_link: clusters/{{cluster_name}}/node-groups/{{node_group_name}}
id_format: '{{cluster_name}}:{{node_group_name}}'
import_format:
  - '{{cluster_name}}:{{node_group_name}}'
  - '{{cluster_name}}:{{node_group_name}}@{{region}}'
response_wrapper: nodegroup
idempotency_token: clientRequestToken
immutable: true
send_zeros: true
deletion_policy_exclude: true
data_source: true
timeouts: {insert_minutes: 60, update_minutes: 60, delete_minutes: 60}
custom_code:
  pre_create: PrepareGroup
  post_read: ReadNamePrefix
custom_diff: [EmptyListsAreUnset, ReplaceWithoutTemplate, CheckGroup]
ready:
  status: status
  done: [ACTIVE]
  failed: [CREATE_FAILED, DEGRADED, DELETING, DELETE_FAILED]
  errors: [health.issues]
  delete_failed: [DELETE_FAILED]
# A group is ACTIVE again after an update that failed, so the update itself is polled.
async:
  actions: [update]
  operation:
    base_url: clusters/{{cluster_name}}/updates/{{op_id}}?nodegroupName={{node_group_name}}
    id: update.id
    status: update.status
    done: [Successful]
    failed: [Failed, Cancelled]
    errors: [update.errors]
update_calls:
  - {name: untag, url: 'tags/{{%arn}}', verb: DELETE, sync: true}
  - {name: tag, url: 'tags/{{%arn}}', sync: true}
  - {name: update_version, url: /update-version, pre_request: PrepareGroupVersion}
  - {name: update_config, url: /update-config}
samples:
  - name: eks_node_group_basic
    primary_resource_id: workers
    steps:
      - {name: eks_node_group_basic, resource_id_vars: {cluster: web}}
      - {name: eks_node_group_changed, resource_id_vars: {cluster: web}}
  - name: eks_node_group_gpu
    primary_resource_id: gpu
    steps:
      - {name: eks_node_group_gpu, resource_id_vars: {cluster: training}}

parameters:
  - name: clusterName
    type: String
    description: The cluster that the nodes join.
    required: true
    url_param_only: true
    validation: {regex: '^[0-9A-Za-z][0-9A-Za-z_-]{0,99}$'}
  - include: region

virtual_fields:
  - name: node_group_name_prefix
    type: String
    description: Starts a name that the provider makes unique.
    immutable: true
    default_from_api: true
    conflicts: [./node_group_name]
    validation: {function: 'length_between(0, 37)'}
  - name: force_update_version
    type: Boolean
    description: Lets a version update replace nodes that a pod disruption budget keeps from draining.

properties:
  - name: nodeGroupName
    api_name: nodegroupName
    type: String
    description: The group's name. Left unset, the provider makes one.
    unique_from: node_group_name_prefix
    validation: {function: 'length_between(0, 63)'}
  - name: nodeRoleArn
    api_name: nodeRole
    type: String
    description: The IAM role that the nodes run as.
    required: true
  - name: subnetIds
    api_name: subnets
    type: Array
    description: The subnets to start nodes in.
    required: true
    is_set: true
    min_size: 1
    item_type: {type: String}
  - name: scalingConfig
    type: NestedObject
    description: How many nodes the group has.
    required: true
    # Each size is sent only when it changes, so that an update does not undo an autoscaler's work.
    properties:
      - name: minSize
        type: Integer
        description: The fewest nodes.
        required: true
        validation: {function: int_at_least(0)}
        update: {call: update_config, as: scalingConfig.minSize}
      - name: maxSize
        type: Integer
        description: The most nodes.
        required: true
        validation: {function: int_at_least(1)}
        update: {call: update_config, as: scalingConfig.maxSize}
      - name: desiredSize
        type: Integer
        description: The number of nodes to run now. An update keeps it between `min_size` and `max_size`.
        required: true
        validation: {function: int_at_least(0)}
        at_least: min_size
        at_most: max_size
        update: {call: update_config, as: scalingConfig.desiredSize}
  - name: instanceTypes
    type: Array
    description: The EC2 instance types to use. The server's default is `t3.medium`, or the launch template's.
    default_from_api: true
    custom_flatten: KeepTypesUnderTemplate
    item_type: {type: String}
  - name: amiType
    type: Enum
    description: The family of the nodes' image. GPU instances need one that ends in `NVIDIA`, `NVIDIA_FIPS` or `GPU`.
    default_from_api: true
    enum_values:
      - AL2023_x86_64_STANDARD
      - AL2023_x86_64_NVIDIA
      - AL2023_x86_64_NEURON
      - AL2023_ARM_64_STANDARD
      - AL2023_ARM_64_NVIDIA
      - AL2_x86_64
      - AL2_x86_64_GPU
      - AL2_ARM_64
      - BOTTLEROCKET_x86_64
      - BOTTLEROCKET_x86_64_FIPS
      - BOTTLEROCKET_x86_64_NVIDIA
      - BOTTLEROCKET_x86_64_NVIDIA_FIPS
      - BOTTLEROCKET_ARM_64
      - BOTTLEROCKET_ARM_64_FIPS
      - BOTTLEROCKET_ARM_64_NVIDIA
      - BOTTLEROCKET_ARM_64_NVIDIA_FIPS
      - WINDOWS_CORE_2019_x86_64
      - WINDOWS_CORE_2022_x86_64
      - WINDOWS_CORE_2025_x86_64
      - WINDOWS_FULL_2019_x86_64
      - WINDOWS_FULL_2022_x86_64
      - WINDOWS_FULL_2025_x86_64
      - CUSTOM
  - name: capacityType
    type: Enum
    description: How the instances are bought.
    default_from_api: true
    enum_values: [ON_DEMAND, SPOT, CAPACITY_BLOCK]
  - name: diskSize
    type: Integer
    description: The size of each node's root disk in GiB. A launch template sets its own.
    default_from_api: true
  - name: labels
    type: KeyValuePairs
    description: Kubernetes labels to put on each node.
    update:
      - {call: update_config, send: added, as: labels.addOrUpdateLabels}
      - {call: update_config, send: removed, as: labels.removeLabels}
  - name: taint
    api_name: taints
    type: Array
    description: Kubernetes taints to put on each node.
    is_set: true
    max_size: 50
    keyed_by: [key, effect]
    update:
      - {call: update_config, send: added, as: taints.addOrUpdateTaints}
      - {call: update_config, send: removed, as: taints.removeTaints}
    item_type:
      type: NestedObject
      properties:
        - name: key
          type: String
          description: The taint's key.
          required: true
          validation: {function: 'length_between(1, 63)'}
        - name: value
          type: String
          description: The taint's value.
          send_empty_value: true
          validation: {function: 'length_between(0, 63)'}
        - name: effect
          type: Enum
          description: What happens to pods that do not tolerate the taint.
          required: true
          enum_values: [NO_SCHEDULE, PREFER_NO_SCHEDULE, NO_EXECUTE]
  - include: tags
  - name: remoteAccess
    type: NestedObject
    description: Lets people log in to the nodes. A launch template sets its own.
    immutable: true
    properties:
      - name: ec2SshKey
        type: String
        description: The EC2 key pair to log in with.
      - name: sourceSecurityGroupIds
        api_name: sourceSecurityGroups
        type: Array
        description: The security groups that may connect. With a key and none of these, any address may.
        is_set: true
        item_type: {type: String}
  # Responses hold the template's id and its name, and a request may hold only one. Each version
  # update names the template by its id, which is why the fields below are in one group.
  - name: launchTemplate
    type: NestedObject
    description: The EC2 launch template that nodes start from. Adding it, or removing it from the configuration, replaces the group.
    # A template that the configuration has never named, as after an import, is no reason to replace the group.
    default_from_api: true
    clear_on_removal: true
    properties:
      - name: id
        type: String
        description: The template's id.
        default_from_api: true
        immutable: true
        conflicts: [./name]
        update: {call: update_version, as: launchTemplate.id, group: template}
      - name: name
        type: String
        description: The template's name.
        default_from_api: true
        immutable: true
        conflicts: [./id]
      - name: version
        type: String
        description: |
          The template's version number. A change rolls the nodes. EKS resolves `$Latest` and `$Default` once, so
          refer to the template's `latest_version` to follow it.
        required: true
        validation: {function: 'length_between(1, 255)'}
        custom_flatten: keep_alias("$Latest, $Default")
        update: {call: update_version, as: launchTemplate.version, group: template}
  - name: version
    type: String
    description: The nodes' Kubernetes version. The server's default is the cluster's.
    default_from_api: true
    changes_with: [launch_template, release_version]
    update:
      - {call: update_version}
      - {call: update_version, group: template, send: nothing}
  - name: releaseVersion
    type: String
    description: The release of the nodes' image. The server's default is the newest for the Kubernetes version.
    default_from_api: true
    changes_with: [version, launch_template]
    update:
      - {call: update_version}
      - {call: update_version, group: template, send: nothing}
  - name: updateConfig
    type: NestedObject
    description: How a version update rolls the nodes.
    default_from_api: true
    update: {call: update_config}
    properties:
      - name: maxUnavailable
        type: Integer
        description: How many nodes may be out of service at once.
        validation: {function: 'int_between(1, 100)'}
        exactly_one_of: [./max_unavailable, ./max_unavailable_percentage]
      - name: maxUnavailablePercentage
        type: Integer
        description: What percentage of the nodes may be out of service at once.
        validation: {function: 'int_between(1, 100)'}
        exactly_one_of: [./max_unavailable, ./max_unavailable_percentage]
      - name: updateStrategy
        type: Enum
        description: '`DEFAULT` starts new nodes before it stops old ones. `MINIMAL` stops old ones first.'
        enum_values: [DEFAULT, MINIMAL]
        server_default: DEFAULT
  - name: nodeRepairConfig
    type: NestedObject
    description: Whether and how EKS repairs unhealthy nodes.
    default_from_api: true
    update: {call: update_config}
    properties:
      - name: enabled
        type: Boolean
        description: Turns repairs on.
        default_value: false
      - name: maxParallelNodesRepairedCount
        type: Integer
        description: How many nodes may be under repair at once.
        validation: {function: int_at_least(1)}
        conflicts: [./max_parallel_nodes_repaired_percentage]
      - name: maxParallelNodesRepairedPercentage
        type: Integer
        description: What percentage of the unhealthy nodes may be under repair at once.
        validation: {function: 'int_between(1, 100)'}
        conflicts: [./max_parallel_nodes_repaired_count]
      - name: maxUnhealthyNodeThresholdCount
        type: Integer
        description: Repairs stop while more nodes than this are unhealthy.
        validation: {function: int_at_least(1)}
        conflicts: [./max_unhealthy_node_threshold_percentage]
      - name: maxUnhealthyNodeThresholdPercentage
        type: Integer
        description: Repairs stop while a greater percentage of the nodes is unhealthy.
        validation: {function: 'int_between(1, 100)'}
        conflicts: [./max_unhealthy_node_threshold_count]
      - name: nodeRepairConfigOverrides
        type: Array
        description: Repairs to make for particular faults, in place of the usual ones.
        item_type:
          type: NestedObject
          properties:
            - name: nodeMonitoringCondition
              type: String
              description: The node condition that the monitoring agent reports.
              required: true
            - name: nodeUnhealthyReason
              type: String
              description: The reason that it gives.
              required: true
            - name: minRepairWaitTimeMins
              type: Integer
              description: Minutes to wait before the repair.
              required: true
              validation: {function: int_at_least(1)}
            - name: repairAction
              type: Enum
              description: The repair to make.
              required: true
              enum_values: [Replace, Reboot, NoAction]
  - name: arn
    api_name: nodegroupArn
    type: String
    description: The group's ARN.
    output: true
  - name: status
    type: String
    description: The group's status, such as `ACTIVE` or `DEGRADED`.
    output: true
  - name: resources
    type: NestedObject
    description: What EKS has made for the group.
    output: true
    properties:
      - name: autoscalingGroups
        api_name: autoScalingGroups
        type: Array
        description: The Auto Scaling groups that hold the nodes.
        output: true
        item_type:
          type: NestedObject
          properties:
            - {name: name, type: String, description: The Auto Scaling group's name., output: true}
      - name: remoteAccessSecurityGroupId
        api_name: remoteAccessSecurityGroup
        type: String
        description: The security group that admits logins.
        output: true
