# What GKE asks of a configuration beyond what the definitions say. Only verify reads this file.
NodePool:
  name_prefix: {skip: it cannot be set beside the name that verify gives}
  initial_node_count: {alone: true}
  version: {values: [1.34.2-gke.1000, 1.35.1-gke.2000]}
  node_locations: {values: [us-central1-b, us-central1-c]}
  autoscaling.min_node_count: {with: {autoscaling.max_node_count: 10}}
  autoscaling.total_min_node_count:
    alone: true
    with: {autoscaling.total_max_node_count: 10}
    without: [autoscaling.min_node_count, autoscaling.max_node_count]
  autoscaling.total_max_node_count:
    alone: true
    without: [autoscaling.min_node_count, autoscaling.max_node_count]
  upgrade_settings.strategy:
    alone: true
    values: [BLUE_GREEN, SURGE]
    without:
      - upgrade_settings.max_surge
      - upgrade_settings.max_unavailable
  upgrade_settings.blue_green_settings:
    alone: true
    with: {upgrade_settings.strategy: BLUE_GREEN}
    without:
      - upgrade_settings.max_surge
      - upgrade_settings.max_unavailable
  upgrade_settings.blue_green_settings.standard_rollout_policy.batch_percentage:
    values: [0.5, 0.25]
    without: [upgrade_settings.blue_green_settings.standard_rollout_policy.batch_node_count]
  node_config.machine_type: {values: [n2d-standard-4, n2d-standard-8]}
  node_config.image_type: {values: [UBUNTU_CONTAINERD, COS_CONTAINERD]}
  node_config.oauth_scopes:
    values: &scopes [https://www.googleapis.com/auth/cloud-platform, https://www.googleapis.com/auth/monitoring]
  node_config.boot_disk.size_gb: {without: [node_config.disk_size_gb]}
  node_config.boot_disk.disk_type: {without: [node_config.disk_type]}
  node_config.local_ssd_count: {alone: true}
  node_config.sandbox_config.type: {values: [GVISOR], fixed: true}
  node_config.confidential_nodes: {with: {node_config.machine_type: n2d-standard-4}}
  node_config.fast_socket: {with: {node_config.gvnic.enabled: true}}
  node_config.linux_node_config.custom_node_init.init_script.gcp_secret_manager_secret_uri:
    alone: true
    without: [node_config.linux_node_config.custom_node_init.init_script.gcs_uri]
  node_config.linux_node_config.swap_config.boot_disk_profile.swap_size_percent:
    alone: true
    without: [node_config.linux_node_config.swap_config.boot_disk_profile.swap_size_gib]
  node_config.linux_node_config.swap_config.ephemeral_local_ssd_profile.swap_size_percent:
    alone: true
    without: [node_config.linux_node_config.swap_config.ephemeral_local_ssd_profile.swap_size_gib]

Cluster:
  initial_node_count: {always: true}
  enable_autopilot: {alone: true, with: {location: us-central1}}
  remove_default_node_pool: {alone: true}
  skip_node_pool_refresh: {alone: true}
  node_locations: {values: [us-central1-b, us-central1-c]}
  min_master_version: {values: [1.35.6-gke.1000, 1.35.7-gke.2000], one_way: true}
  desired_emulated_version: {skip: it counts only between the two steps of an upgrade}
  node_version: {values: [1.34.2-gke.1000, 1.35.1-gke.2000], alone: true}
  enable_k8s_beta_apis: {one_way: true}
  enable_k8s_beta_apis.enabled_apis: {one_way: true}
  enable_l4_ilb_subsetting: {values: [false, true], one_way: true}
  autopilot_privileged_admission: {values: ["gs://lists/a", "gs://lists/b"]}
  addons_config.cloudrun_config.load_balancer_type: {values: [LOAD_BALANCER_TYPE_INTERNAL], fixed: true}
  master_authorized_networks_config.cidr_blocks.cidr_block: {values: [10.1.0.0/16, 10.2.0.0/16]}
  control_plane_endpoints_config.ip_endpoints_config: {alone: true}
  notification_config.pubsub.topic: {values: [projects/demo/topics/a, projects/demo/topics/b]}
  datapath_provider: {alone: true}
  network_policy:
    with: {addons_config.network_policy_config.disabled: false}
  private_cluster_config.master_ipv4_cidr_block: {values: [172.16.0.0/28, 172.16.1.0/28]}
  private_cluster_config.enable_private_endpoint:
    with: {master_authorized_networks_config.gcp_public_cidrs_access_enabled: false}
  logging_service: {alone: true, values: [none, logging.googleapis.com/kubernetes]}
  monitoring_service: {alone: true, values: [none, monitoring.googleapis.com/kubernetes]}
  mesh_certificates: &identity {with: {workload_identity_config.workload_pool: demo.svc.id.goog}}
  workload_alts_config: *identity
  secret_manager_config: *identity
  node_pool_auto_config.network_tags: {with: {cluster_autoscaling.enabled: true}}
  maintenance_policy.maintenance_exclusion.exclusion_options.end_time_behavior:
    alone: true
  cluster_autoscaling.auto_provisioning_defaults.oauth_scopes: {values: *scopes}
  cluster_autoscaling.auto_provisioning_defaults.disk_type: {values: [pd-ssd, pd-balanced]}
  cluster_autoscaling.auto_provisioning_defaults.image_type: {values: [UBUNTU_CONTAINERD, COS_CONTAINERD]}
  cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.strategy:
    alone: true
    values: [BLUE_GREEN, SURGE]
    without:
      - cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.max_surge
      - cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.max_unavailable
  cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings:
    alone: true
    with: {cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.strategy: BLUE_GREEN}
    without:
      - cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.max_surge
      - cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.max_unavailable
  cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings.standard_rollout_policy.batch_percentage:
    values: [0.5, 0.25]
    without: [cluster_autoscaling.auto_provisioning_defaults.upgrade_settings.blue_green_settings.standard_rollout_policy.batch_node_count]

  # The default pool
  node_config.workload_metadata_config: *identity
  node_config.machine_type: {values: [n2d-standard-4, n2d-standard-8]}
  node_config.image_type: {values: [UBUNTU_CONTAINERD, COS_CONTAINERD]}
  node_config.oauth_scopes: {values: *scopes}
  node_config.boot_disk.size_gb: {without: [node_config.disk_size_gb]}
  node_config.boot_disk.disk_type: {without: [node_config.disk_type]}
  node_config.local_ssd_count: {alone: true}
  node_config.sandbox_config.type: {values: [GVISOR], fixed: true}
  node_config.confidential_nodes: {with: {node_config.machine_type: n2d-standard-4}}
  node_config.fast_socket: {with: {node_config.gvnic.enabled: true}}
  node_config.linux_node_config.custom_node_init.init_script.gcp_secret_manager_secret_uri:
    alone: true
    without: [node_config.linux_node_config.custom_node_init.init_script.gcs_uri]
  node_config.linux_node_config.swap_config.boot_disk_profile.swap_size_percent:
    alone: true
    without: [node_config.linux_node_config.swap_config.boot_disk_profile.swap_size_gib]
  node_config.linux_node_config.swap_config.ephemeral_local_ssd_profile.swap_size_percent:
    alone: true
    without: [node_config.linux_node_config.swap_config.ephemeral_local_ssd_profile.swap_size_gib]

  # The pools that the cluster declares
  node_pool: {alone: true, without: [initial_node_count]}
  node_pool.name_prefix: {skip: it cannot be set beside the name that verify gives}
  node_pool.management.auto_upgrade: {with: {release_channel.channel: UNSPECIFIED}}
  node_pool.node_config.workload_metadata_config: *identity
  node_pool.initial_node_count: {alone: true}
  node_pool.version: {values: [1.34.2-gke.1000, 1.35.1-gke.2000]}
  node_pool.node_locations: {values: [us-central1-b, us-central1-c]}
  node_pool.autoscaling.min_node_count: {with: {node_pool.autoscaling.max_node_count: 10}}
  node_pool.autoscaling.total_min_node_count:
    alone: true
    with: {node_pool.autoscaling.total_max_node_count: 10}
    without: [node_pool.autoscaling.min_node_count, node_pool.autoscaling.max_node_count]
  node_pool.autoscaling.total_max_node_count:
    alone: true
    without: [node_pool.autoscaling.min_node_count, node_pool.autoscaling.max_node_count]
  node_pool.upgrade_settings.strategy:
    alone: true
    values: [BLUE_GREEN, SURGE]
    without:
      - node_pool.upgrade_settings.max_surge
      - node_pool.upgrade_settings.max_unavailable
  node_pool.upgrade_settings.blue_green_settings:
    alone: true
    with: {node_pool.upgrade_settings.strategy: BLUE_GREEN}
    without:
      - node_pool.upgrade_settings.max_surge
      - node_pool.upgrade_settings.max_unavailable
  node_pool.upgrade_settings.blue_green_settings.standard_rollout_policy.batch_percentage:
    values: [0.5, 0.25]
    without: [node_pool.upgrade_settings.blue_green_settings.standard_rollout_policy.batch_node_count]
  node_pool.node_config.machine_type: {values: [n2d-standard-4, n2d-standard-8]}
  node_pool.node_config.image_type: {values: [UBUNTU_CONTAINERD, COS_CONTAINERD]}
  node_pool.node_config.oauth_scopes: {values: *scopes}
  node_pool.node_config.boot_disk.size_gb: {without: [node_pool.node_config.disk_size_gb]}
  node_pool.node_config.boot_disk.disk_type: {without: [node_pool.node_config.disk_type]}
  node_pool.node_config.local_ssd_count: {alone: true}
  node_pool.node_config.sandbox_config.type: {values: [GVISOR], fixed: true}
  node_pool.node_config.confidential_nodes: {with: {node_pool.node_config.machine_type: n2d-standard-4}}
  node_pool.node_config.fast_socket: {with: {node_pool.node_config.gvnic.enabled: true}}
  node_pool.node_config.linux_node_config.custom_node_init.init_script.gcp_secret_manager_secret_uri:
    alone: true
    without: [node_pool.node_config.linux_node_config.custom_node_init.init_script.gcs_uri]
  node_pool.node_config.linux_node_config.swap_config.boot_disk_profile.swap_size_percent:
    alone: true
    without: [node_pool.node_config.linux_node_config.swap_config.boot_disk_profile.swap_size_gib]
  node_pool.node_config.linux_node_config.swap_config.ephemeral_local_ssd_profile.swap_size_percent:
    alone: true
    without: [node_pool.node_config.linux_node_config.swap_config.ephemeral_local_ssd_profile.swap_size_gib]
