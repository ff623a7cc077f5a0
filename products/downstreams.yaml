# yaml-language-server: $schema=../docs/tfloom.schema.json
downstreams:
  - name: terraform-provider-google
    target: provider
    version: ga
    go_module: github.com/tfloom/terraform-provider-google
  - name: terraform-provider-google-beta
    target: provider
    version: beta
    go_module: github.com/tfloom/terraform-provider-google-beta
  - name: terraform-provider-aws
    target: provider
    provider: aws
    auth: aws
    go_module: github.com/tfloom/terraform-provider-aws
  - name: terraform-google-conversion
    target: conversion
    version: beta
    go_module: github.com/tfloom/terraform-google-conversion

  - name: terraform-aws-eks
    target: module
    provider: aws
    module:
      description: Managed node groups for an EKS cluster that exists already, each with its own labels, taints and instance types.
      resources:
        - name: node_groups
          type: aws_eks_node_group
          each: node_group_name
          common: [cluster_name]
          exclude: [node_group_name_prefix]
          defaults: {scaling_config.min_size: 1, scaling_config.desired_size: 1, scaling_config.max_size: 3}
          # The autoscaler owns the size. The provider keeps it within new limits.
          ignore_changes: [scaling_config.desired_size]
          outputs: {ids: id, arns: arn, autoscaling_groups: resources.autoscaling_groups}
      example:
        cluster_name: example
        node_groups_defaults:
          node_role_arn: arn:aws:iam::111122223333:role/nodes
          subnet_ids: [subnet-0a1, subnet-0b2]
          tags: {team: platform}
        node_groups:
          general:
            instance_types: [m6i.large]
          gpu:
            ami_type: AL2023_x86_64_NVIDIA
            instance_types: [g5.xlarge]
            scaling_config: {min_size: 0, desired_size: 0}
            labels: {nvidia.com/gpu: "true"}
            taint:
              - {key: nvidia.com/gpu, value: "true", effect: NO_SCHEDULE}

  - name: terraform-google-kubernetes-engine
    target: module
    module:
      description: |
        A GKE cluster and its node pools. The cluster's default pool is removed, so every pool is one of `node_pools`.
        `node_config` describes that pool for the minutes that it exists, and counts only when the cluster is made.
      resources:
        - name: cluster
          type: google_container_cluster
          # Every pool is one of node_pools, so the module has no use for these.
          exclude: [node_pool, node_version, enable_autopilot]
          set: {initial_node_count: 1, remove_default_node_pool: true}
          # GKE makes a first pool with the cluster, and an organisation's policies apply to that one too.
          from:
            node_config.boot_disk_kms_key: node_pools_defaults.node_config.boot_disk_kms_key
            node_config.service_account: node_pools_defaults.node_config.service_account
            node_config.shielded_instance_config: node_pools_defaults.node_config.shielded_instance_config
            node_config.metadata: node_pools_defaults.node_config.metadata
            node_config.tags: node_pools_defaults.node_config.tags
            node_config.resource_labels: node_pools_defaults.node_config.resource_labels
            node_config.resource_manager_tags: node_pools_defaults.node_config.resource_manager_tags
          ignore_changes: [node_config]
          outputs:
            id: id
            name: name
            location: location
            endpoint: endpoint
            master_version: master_version
            ca_certificate: master_auth.cluster_ca_certificate
        - name: node_pools
          type: google_container_node_pool
          each: name
          # The id is unknown while the cluster is to be replaced, so the pools are replaced with it.
          from: {cluster: cluster.id}
          exclude: [name_prefix, project, location]
          outputs: {node_pool_names: name, instance_group_urls: managed_instance_group_urls}
      example:
        name: example
        deletion_protection: false
        node_pools_defaults:
          node_count: 1
          autoscaling: {min_node_count: 1, max_node_count: 3}
          node_config:
            disk_size_gb: 50
            labels: {team: platform}
        node_pools:
          general:
            node_config: {machine_type: e2-standard-4}
          gpu:
            autoscaling: {min_node_count: 0}
            node_config:
              machine_type: n1-standard-4
              guest_accelerator:
                - {type: nvidia-tesla-t4, count: 1}
              taint:
                - {key: team, value: ml, effect: NO_SCHEDULE}
      features:
        - name: public
          description: The nodes have public addresses.
          resources:
            - {name: cluster, exclude: [private_cluster_config.enable_private_nodes]}
        - name: private
          description: The nodes have only internal addresses.
          resources:
            - name: cluster
              set: {private_cluster_config.enable_private_nodes: true}
              outputs: {private_endpoint: private_cluster_config.private_endpoint}
          example:
            private_cluster_config: {master_ipv4_cidr_block: 172.16.0.0/28}
        - name: update
          description: A pool that must be replaced keeps running until its successor is ready. Its key can have 33 characters at most.
          resources:
            - {name: node_pools, create_before_destroy: true}
      variants:
        - {name: public-cluster, features: [public]}
        - {name: public-cluster-update-variant, features: [public, update]}
        - {name: private-cluster, features: [private]}
        - {name: private-cluster-update-variant, features: [private, update]}
        - {name: beta-public-cluster, version: beta, features: [public]}
        - {name: beta-public-cluster-update-variant, version: beta, features: [public, update]}
        - {name: beta-private-cluster, version: beta, features: [private]}
        - {name: beta-private-cluster-update-variant, version: beta, features: [private, update]}
