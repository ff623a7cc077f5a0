resource "google_container_cluster" "c" {
  name                = "c"
  description         = "Everything set"
  network             = "https://www.googleapis.com/compute/v1/projects/demo/global/networks/vpc"
  subnetwork          = "projects/demo/regions/us-central1/subnetworks/nodes"
  initial_node_count  = 1
  node_locations      = ["us-central1-c"]
  min_master_version  = "1.35"
  node_version        = "1.35"
  deletion_protection = false
  resource_labels     = { owner = "data" }

  enable_cilium_clusterwide_network_policy = true
  enable_fqdn_network_policy               = true
  enable_intranode_visibility              = false
  enable_l4_ilb_subsetting                 = true
  enable_multi_networking                  = false
  private_ipv6_google_access               = "PRIVATE_IPV6_GOOGLE_ACCESS_BIDIRECTIONAL"

  addons_config {
    horizontal_pod_autoscaling { disabled = true }
    network_policy_config { disabled = true }
    gce_persistent_disk_csi_driver_config { enabled = false }
    gcs_fuse_csi_driver_config { enabled = false }
    gke_backup_agent_config { enabled = true }
    ray_operator_config { enabled = true }
  }
  authenticator_groups_config { security_group = "" }
  binary_authorization { enabled = true }
  cluster_autoscaling {
    enabled                       = true
    default_compute_class_enabled = true
    resource_limits {
      resource_type = "cpu"
      maximum       = 32
    }
    resource_limits {
      resource_type = "memory"
      maximum       = 64
    }
    auto_provisioning_defaults {
      oauth_scopes     = ["logging-write", "monitoring"]
      image_type       = "UBUNTU_CONTAINERD"
      min_cpu_platform = "automatic"
    }
  }
  control_plane_endpoints_config {
    dns_endpoint_config { enable_k8s_tokens_via_dns = true }
  }
  cost_management_config { enabled = false }
  dns_config { cluster_dns = "CLOUD_DNS" }
  enable_k8s_beta_apis { enabled_apis = ["example.k8s.io/v1beta1/things"] }
  fleet { project = "hub" }
  ip_allocation_policy {
    additional_pod_ranges_config { pod_range_names = ["b", "c"] }
    auto_ipam_config { enabled = true }
    network_tier_config { network_tier = "NETWORK_TIER_STANDARD" }
  }
  logging_config { enable_components = [] }
  maintenance_policy {
    recurring_window {
      start_time = "2030-01-05T02:00:00Z"
      end_time   = "2030-01-05T10:00:00Z"
      recurrence = "FREQ=WEEKLY;BYDAY=SA,SU"
    }
    disruption_budget { patch_version_disruption_interval = "86400s" }
  }
  master_authorized_networks_config {}
  monitoring_config {
    enable_components = []
  }
  network_policy { enabled = false }
  node_config {
    machine_type = "e2-standard-4"
    disk_size_gb = 50
    labels       = { tier = "edge" }
  }
  node_creation_config { node_creation_mode = "VIA_CONTROL_PLANE" }
  node_pool_auto_config {
    network_tags { tags = ["x", "y"] }
  }
  node_pool_defaults {
    node_config_defaults { insecure_kubelet_readonly_port_enabled = "FALSE" }
  }
  notification_config {
    pubsub {
      enabled = true
      topic   = "events"
    }
  }
  private_cluster_config { enable_private_nodes = true }
  rbac_binding_config { enable_insecure_binding_system_authenticated = true }
  release_channel { channel = "UNSPECIFIED" }
  resource_usage_export_config {
    enable_network_egress_metering       = true
    enable_resource_consumption_metering = false
    bigquery_destination { dataset_id = "usage" }
  }
  secret_manager_config { enabled = true }
  secret_sync_config { enabled = true }
  security_posture_config { mode = "ENTERPRISE" }
  vertical_pod_autoscaling { enabled = true }
  workload_identity_config { workload_pool = "demo.svc.id.goog" }
}
