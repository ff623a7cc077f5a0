resource "google_container_cluster" "c" {
  name                = "c"
  description         = "Everything set"
  network             = "vpc"
  subnetwork          = "nodes"
  initial_node_count  = 1
  node_locations      = ["us-central1-b"]
  min_master_version  = "1.34"
  node_version        = "1.34"
  deletion_protection = false
  resource_labels     = { team = "web" }

  datapath_provider                     = "LEGACY_DATAPATH"
  default_max_pods_per_node             = 64
  enable_intranode_visibility           = true
  enable_legacy_abac                    = true
  enable_multi_networking               = true
  enable_shielded_nodes                 = false
  disable_l4_lb_firewall_reconciliation = true
  in_transit_encryption_config          = "IN_TRANSIT_ENCRYPTION_INTER_NODE_TRANSPARENT"
  private_ipv6_google_access            = "PRIVATE_IPV6_GOOGLE_ACCESS_TO_GOOGLE"

  addons_config {
    http_load_balancing { disabled = true }
    horizontal_pod_autoscaling { disabled = false }
    network_policy_config { disabled = false }
    cloudrun_config { disabled = false }
    gce_persistent_disk_csi_driver_config { enabled = false }
    gcs_fuse_csi_driver_config { enabled = true }
    gke_backup_agent_config { enabled = false }
    ray_operator_config {
      enabled = true
      ray_cluster_logging_config { enabled = true }
    }
  }
  anonymous_authentication_config { mode = "ENABLED" }
  authenticator_groups_config { security_group = "gke-security-groups@example.com" }
  binary_authorization { evaluation_mode = "PROJECT_SINGLETON_POLICY_ENFORCE" }
  cluster_autoscaling {
    enabled                     = true
    autoscaling_profile         = "OPTIMIZE_UTILIZATION"
    auto_provisioning_locations = ["us-central1-a", "us-central1-b"]
    resource_limits {
      resource_type = "memory"
      maximum       = 64
    }
    resource_limits {
      resource_type = "cpu"
      minimum       = 1
      maximum       = 16
    }
    auto_provisioning_defaults {
      service_account = "nodes@demo.iam.gserviceaccount.com"
      oauth_scopes    = ["https://www.googleapis.com/auth/cloud-platform"]
      disk_size       = 50
      management {
        auto_repair  = false
        auto_upgrade = true
      }
      shielded_instance_config { enable_secure_boot = true }
      upgrade_settings {
        strategy  = "SURGE"
        max_surge = 2
      }
    }
  }
  control_plane_endpoints_config {
    dns_endpoint_config { allow_external_traffic = true }
  }
  cost_management_config { enabled = true }
  database_encryption {
    state    = "ENCRYPTED"
    key_name = "projects/demo/locations/us-central1/keyRings/r/cryptoKeys/k"
  }
  default_snat_status { disabled = true }
  dns_config {
    cluster_dns        = "CLOUD_DNS"
    cluster_dns_scope  = "VPC_SCOPE"
    cluster_dns_domain = "c.example"
  }
  fleet { project = "demo" }
  gateway_api_config { channel = "CHANNEL_STANDARD" }
  gke_auto_upgrade_config { patch_mode = "ACCELERATED" }
  identity_service_config { enabled = true }
  ip_allocation_policy {
    cluster_ipv4_cidr_block  = "/16"
    services_ipv4_cidr_block = "10.4.0.0/22"
    stack_type               = "IPV4_IPV6"
    additional_pod_ranges_config { pod_range_names = ["a", "b"] }
    additional_ip_ranges_config {
      subnetwork           = "more"
      pod_ipv4_range_names = ["pods"]
    }
  }
  logging_config { enable_components = ["SYSTEM_COMPONENTS", "APISERVER"] }
  maintenance_policy {
    daily_maintenance_window { start_time = "03:00" }
    maintenance_exclusion {
      exclusion_name = "freeze"
      start_time     = "2030-12-20T00:00:00Z"
      end_time       = "2031-01-05T00:00:00Z"
      exclusion_options { scope = "NO_MINOR_UPGRADES" }
    }
  }
  master_auth {
    client_certificate_config { issue_client_certificate = true }
  }
  master_authorized_networks_config {
    gcp_public_cidrs_access_enabled = false
    cidr_blocks { cidr_block = "10.0.0.0/8" }
    cidr_blocks {
      cidr_block   = "203.0.113.0/24"
      display_name = "office"
    }
  }
  mesh_certificates { enable_certificates = true }
  monitoring_config {
    enable_components = ["SYSTEM_COMPONENTS", "POD"]
    managed_prometheus { enabled = false }
    advanced_datapath_observability_config {
      enable_metrics = true
      enable_relay   = false
    }
  }
  network_performance_config { total_egress_bandwidth_tier = "TIER_1" }
  network_policy {
    enabled  = true
    provider = "CALICO"
  }
  node_config {
    machine_type = "e2-standard-2"
    labels       = { tier = "base" }
    tags         = ["a", "b"]
    taint {
      key    = "team"
      value  = "web"
      effect = "NO_SCHEDULE"
    }
  }
  node_pool_auto_config {
    resource_manager_tags = { "tagKeys/1" = "tagValues/1" }
    network_tags { tags = ["auto"] }
    linux_node_config { cgroup_mode = "CGROUP_MODE_V2" }
    node_kubelet_config { insecure_kubelet_readonly_port_enabled = "TRUE" }
  }
  node_pool_defaults {
    node_config_defaults {
      logging_variant                        = "MAX_THROUGHPUT"
      insecure_kubelet_readonly_port_enabled = "TRUE"
      gcfs_config { enabled = true }
    }
  }
  notification_config {
    pubsub {
      enabled = true
      topic   = "projects/demo/topics/gke"
      filter { event_type = ["UPGRADE_EVENT", "SECURITY_BULLETIN_EVENT"] }
    }
  }
  pod_autoscaling { hpa_profile = "NONE" }
  private_cluster_config {
    enable_private_nodes    = true
    enable_private_endpoint = true
    master_ipv4_cidr_block  = "172.16.0.0/28"
    master_global_access_config { enabled = true }
  }
  rbac_binding_config {
    enable_insecure_binding_system_authenticated   = false
    enable_insecure_binding_system_unauthenticated = false
  }
  release_channel { channel = "STABLE" }
  resource_usage_export_config {
    bigquery_destination { dataset_id = "usage" }
  }
  secret_manager_config {
    enabled = true
    rotation_config {
      enabled           = true
      rotation_interval = "120s"
    }
  }
  security_posture_config {
    mode               = "DISABLED"
    vulnerability_mode = "VULNERABILITY_BASIC"
  }
  service_external_ips_config { enabled = true }
  vertical_pod_autoscaling { enabled = true }
  workload_identity_config { workload_pool = "demo.svc.id.goog" }
}
