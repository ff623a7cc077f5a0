# yaml-language-server: $schema=../../docs/tfloom.schema.json
name: Cluster
description: The control plane of an EKS cluster.
references:
  api: https://docs.aws.amazon.com/eks/latest/APIReference/API_Cluster.html
base_url: clusters
id_format: '{{name}}'
import_format: ['{{name}}', '{{name}}@{{region}}']
response_wrapper: cluster
idempotency_token: clientRequestToken
immutable: true
send_zeros: true
deletion_policy_exclude: true
data_source: true
timeouts: {insert_minutes: 30, update_minutes: 60, delete_minutes: 15}
# HashiCorp's state has this version, and Terraform refuses to give state to an older one.
schema_version: 1
custom_code:
  pre_create: PrepareCluster
custom_diff:
  - EmptyListsAreUnset
  # HashiCorp's provider plans an update for a change to these, and never sends it.
  - only_if_edited("outpost_config.outpost_arns")
  - set_once("compute_config.node_role_arn")
  - never_goes_back("access_config.authentication_mode", "CONFIG_MAP, API_AND_CONFIG_MAP, API")
  - CheckCluster
read_error_transform: ClusterNotFound
ready:
  status: status
  done: [ACTIVE]
  failed: [FAILED, DELETING]
  errors: [health.issues]
  delete_failed: [FAILED]
async:
  actions: [update]
  operation:
    base_url: clusters/{{name}}/updates/{{op_id}}
    id: update.id
    status: update.status
    done: [Successful]
    failed: [Failed, Cancelled]
    errors: [update.errors]
# The API takes one kind of change in each request. Auto Mode needs access entries, so those come before it.
update_calls:
  - {name: untag, url: 'tags/{{%arn}}', verb: DELETE, sync: true}
  - {name: tag, url: 'tags/{{%arn}}', sync: true}
  - {name: update_version, url: /updates, pre_request: ForceIfAsked}
  - {name: update_access, url: /update-config, pre_request: PassThroughBothModes}
  - {name: update_auto_mode, url: /update-config, pre_request: CompleteAutoMode}
  - {name: update_control_plane, url: /update-config, separate: true}
  - {name: associate_encryption, url: /encryption-config/associate}
  - {name: update_logging, url: /update-config}
  - {name: update_remote_networks, url: /update-config, pre_request: CompleteRemoteNetworks}
  - {name: update_config, url: /update-config, separate: true}
samples:
  - name: eks_cluster_basic
    primary_resource_id: main
    steps:
      - {name: eks_cluster_basic, resource_id_vars: {name: example}}
  - name: eks_cluster_guarded
    primary_resource_id: guarded
    steps:
      - {name: eks_cluster_guarded, resource_id_vars: {name: guarded}}
      - {name: eks_cluster_unguarded, resource_id_vars: {name: guarded}}
  - name: eks_cluster_auto_mode
    primary_resource_id: auto
    steps:
      - {name: eks_cluster_auto_mode, resource_id_vars: {name: auto}}
      - {name: eks_cluster_auto_mode_pools, resource_id_vars: {name: auto}}
      - {name: eks_cluster_auto_mode_off, resource_id_vars: {name: auto}}

parameters:
  - include: region

virtual_fields:
  - name: force_update_version
    type: Boolean
    description: Lets a version update go ahead when readiness checks advise against it.
  - name: bootstrap_self_managed_addons
    type: Boolean
    description: |
      Installs the VPC CNI, CoreDNS and kube-proxy when the cluster is made. EKS never says what a cluster was made
      with, so a change does nothing to one that exists.
    default_value: true

properties:
  - name: name
    type: String
    description: The cluster's name.
    required: true
    validation: {regex: '^[0-9A-Za-z][0-9A-Za-z_-]{0,99}$'}
  - name: roleArn
    type: String
    description: The IAM role that the control plane acts as.
    required: true
  - name: version
    type: String
    description: The control plane's Kubernetes version.
    default_from_api: true
    update: {call: update_version}
  - name: accessConfig
    type: NestedObject
    description: How IAM principals get access to the cluster.
    default_from_api: true
    properties:
      - name: authenticationMode
        type: Enum
        description: Whether the `aws-auth` ConfigMap, access entries or both grant access. It can only move towards `API`.
        default_from_api: true
        enum_values: [CONFIG_MAP, API_AND_CONFIG_MAP, API]
        update: {call: update_access, as: accessConfig.authenticationMode}
      - name: bootstrapClusterCreatorAdminPermissions
        type: Boolean
        description: |
          Makes the cluster's creator an administrator. Left unset, it is false if `authentication_mode` allows
          access entries, and otherwise true.
        default_from_api: true
        ignore_read: true
  - name: computeConfig
    type: NestedObject
    description: Auto Mode's nodes. Its compute, load balancing and block storage are turned on and off together.
    default_from_api: true
    update: {call: update_auto_mode, group: auto_mode}
    properties:
      - name: enabled
        type: Boolean
        description: Lets EKS start and stop nodes.
        default_from_api: true
      - name: nodePools
        type: Array
        description: The built-in pools to run. They need `node_role_arn`.
        is_set: true
        item_type: {type: Enum, enum_values: [general-purpose, system]}
      - name: nodeRoleArn
        type: String
        description: The IAM role of the built-in pools' nodes. A change from one role to another replaces the cluster.
  - name: storageConfig
    type: NestedObject
    description: Auto Mode's storage.
    default_from_api: true
    update: {call: update_auto_mode, group: auto_mode}
    properties:
      - name: blockStorage
        type: NestedObject
        description: Its EBS volumes.
        properties:
          - {name: enabled, type: Boolean, description: Lets EKS make and delete volumes., default_from_api: true}
  - name: kubernetesNetworkConfig
    type: NestedObject
    description: The addresses of pods and services.
    default_from_api: true
    conflicts: [outpost_config]
    update: {call: update_auto_mode, group: auto_mode}
    properties:
      - name: ipFamily
        type: Enum
        description: The kind of address that pods and services get.
        default_from_api: true
        immutable: true
        enum_values: [ipv4, ipv6]
      - name: serviceIpv4Cidr
        type: String
        description: The range of IPv4 services, from /12 to /24. An IPv6 cluster has none.
        default_from_api: true
        immutable: true
        validation: {regex: '^([0-9.]+/(1[2-9]|2[0-4]))?$'}
      - {name: serviceIpv6Cidr, type: String, description: The range of IPv6 services., output: true}
      - name: elasticLoadBalancing
        type: NestedObject
        description: Auto Mode's load balancers.
        default_from_api: true
        properties:
          - {name: enabled, type: Boolean, description: Lets EKS make and delete load balancers., default_from_api: true}
  - name: controlPlaneScalingConfig
    type: NestedObject
    description: The control plane's capacity.
    default_from_api: true
    update: {call: update_control_plane}
    properties:
      - name: tier
        type: Enum
        description: '`standard` scales with the load. The others are provisioned in advance.'
        default_from_api: true
        enum_values: [standard, tier-xl, tier-2xl, tier-4xl, tier-8xl]
  - name: deletionProtection
    type: Boolean
    description: Makes EKS refuse to delete the cluster.
    default_from_api: true
    update: {call: update_control_plane}
  # Encryption cannot be undone, so a configuration that lacks it leaves it as it is.
  - name: encryptionConfig
    type: Array
    description: A KMS key of your own for the cluster's secrets. It can be added later, but never changed or removed.
    default_from_api: true
    max_size: 1
    conflicts: [outpost_config]
    update: {call: associate_encryption}
    item_type:
      type: NestedObject
      properties:
        - name: resources
          type: Array
          description: What to encrypt.
          required: true
          is_set: true
          item_type: {type: Enum, enum_values: [secrets]}
        - name: provider
          type: NestedObject
          description: The key.
          required: true
          properties:
            - name: keyArn
              type: String
              description: The key's ARN, or its alias.
              required: true
              diff_suppress_func: KeyOfAlias
  - name: enabledClusterLogTypes
    api_name: logging
    type: Array
    description: The control plane's logs to send to CloudWatch.
    is_set: true
    item_type: {type: Enum, enum_values: [api, audit, authenticator, controllerManager, scheduler]}
    custom_expand: ExpandLogTypes
    custom_flatten: FlattenLogTypes
    update: {call: update_logging}
  - name: remoteNetworkConfig
    type: NestedObject
    description: The networks of hybrid nodes, which run outside AWS.
    conflicts: [outpost_config]
    update: {call: update_remote_networks}
    properties:
      - name: remoteNodeNetworks
        type: Array
        description: Where the nodes are.
        required: true
        max_size: 1
        item_type:
          type: NestedObject
          properties:
            - {name: cidrs, type: Array, description: Their private address ranges., is_set: true, item_type: {type: String}}
      - name: remotePodNetworks
        type: Array
        description: Where their pods are.
        max_size: 1
        item_type:
          type: NestedObject
          properties:
            - {name: cidrs, type: Array, description: Their private address ranges., is_set: true, item_type: {type: String}}
  - name: upgradePolicy
    type: NestedObject
    description: What happens when the Kubernetes version leaves standard support.
    default_from_api: true
    update: {call: update_config}
    properties:
      - name: supportType
        type: Enum
        description: '`STANDARD` upgrades the cluster then. `EXTENDED` keeps its version, at a higher price.'
        default_from_api: true
        enum_values: [STANDARD, EXTENDED]
  - name: vpcConfig
    api_name: resourcesVpcConfig
    type: NestedObject
    description: Where the control plane meets the VPC, and who can reach it.
    required: true
    properties:
      - name: endpointPrivateAccess
        type: Boolean
        description: Serves the Kubernetes API inside the VPC.
        default_value: false
        update: {call: update_config, as: resourcesVpcConfig.endpointPrivateAccess, group: endpoint}
      - name: endpointPublicAccess
        type: Boolean
        description: Serves the Kubernetes API on the internet.
        default_value: true
        update: {call: update_config, as: resourcesVpcConfig.endpointPublicAccess, group: endpoint}
      - name: publicAccessCidrs
        type: Array
        description: The address ranges that may use the public endpoint. The server's default is every address.
        default_from_api: true
        is_set: true
        item_type: {type: String}
        update: {call: update_config, as: resourcesVpcConfig.publicAccessCidrs, group: endpoint}
      - name: subnetIds
        type: Array
        description: The subnets for the control plane's network interfaces, in two zones or more.
        required: true
        is_set: true
        min_size: 1
        item_type: {type: String}
        update: {call: update_config, as: resourcesVpcConfig.subnetIds}
      - name: securityGroupIds
        type: Array
        description: More security groups for those interfaces.
        is_set: true
        send_empty_value: true
        item_type: {type: String}
        update: {call: update_config, as: resourcesVpcConfig.securityGroupIds}
      - {name: vpcId, type: String, description: The VPC that the subnets are in., output: true}
      - {name: clusterSecurityGroupId, type: String, description: The security group that EKS has made for the cluster., output: true}
  - name: zonalShiftConfig
    type: NestedObject
    description: Whether traffic can be moved away from an impaired zone.
    properties:
      - name: enabled
        type: Boolean
        description: Allows zonal shifts.
        update: {call: update_config, as: zonalShiftConfig.enabled}
  - name: outpostConfig
    type: NestedObject
    description: Runs the control plane on an Outpost.
    default_from_api: true
    conflicts: [encryption_config, kubernetes_network_config, remote_network_config]
    properties:
      - name: outpostArns
        type: Array
        description: The Outpost.
        required: true
        is_set: true
        min_size: 1
        item_type: {type: String}
      - name: controlPlaneInstanceType
        type: String
        description: The EC2 instance type of the control plane.
        required: true
      - name: controlPlanePlacement
        type: NestedObject
        description: Where on the Outpost its instances run.
        properties:
          - {name: groupName, type: String, description: Their placement group., required: true}
  - include: tags
  - {name: arn, type: String, description: The cluster's ARN., output: true}
  - {name: clusterId, api_name: id, type: String, description: The id of a cluster on an Outpost., output: true}
  - {name: createdAt, type: String, description: "When the cluster was made, in RFC 3339.", output: true, custom_flatten: FlattenTime}
  - {name: endpoint, type: String, description: The address of the Kubernetes API., output: true}
  - {name: status, type: String, description: "The cluster's status, such as `ACTIVE`.", output: true}
  - name: platformVersion
    type: String
    description: EKS's own version of the control plane.
    output: true
    changes_with: [version]
  - name: certificateAuthority
    type: NestedObject
    description: The authority that signs the endpoint's certificate.
    output: true
    properties:
      - {name: data, type: String, description: "Its certificate, in base64.", output: true}
  - name: identity
    type: NestedObject
    description: How the cluster vouches for its service accounts.
    output: true
    properties:
      - name: oidc
        type: NestedObject
        description: The cluster's OpenID Connect provider.
        output: true
        properties:
          - {name: issuer, type: String, description: The issuer's address., output: true}
