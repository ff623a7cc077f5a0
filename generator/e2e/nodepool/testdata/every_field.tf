# Between them, these pools set every argument. Stage 1 changes each one that can change in place,
# and stage 2 removes those that can be removed in place. No real cluster would take them all at once.

variable "stage" {
  type = number
}

locals {
  on     = var.stage == 0
  n      = var.stage + 1
  kept   = var.stage < 2 ? [1] : []
  secret = "projects/demo/secrets/s/versions/${local.n}"
}

resource "google_container_node_pool" "changing" {
  name            = "changing"
  project         = "demo"
  location        = "us-central1-a"
  cluster         = "c1"
  deletion_policy = "DELETE"
  node_count      = min(local.n, 2)
  node_locations  = local.on ? ["us-central1-a"] : ["us-central1-b", "us-central1-a"]
  version         = local.on ? "1.34.1-gke.1" : "1.35.1-gke.1"

  dynamic "autoscaling" {
    for_each = local.kept
    content {
      min_node_count  = local.n
      max_node_count  = 4 + local.n
      location_policy = local.on ? "ANY" : "BALANCED"
    }
  }
  dynamic "management" {
    for_each = local.kept
    content {
      auto_repair  = local.on
      auto_upgrade = !local.on
    }
  }
  dynamic "upgrade_settings" {
    for_each = local.kept
    content {
      strategy        = "SURGE"
      max_surge       = 1 + local.n
      max_unavailable = local.n
    }
  }
  dynamic "node_drain_config" {
    for_each = local.kept
    content {
      respect_pdb_during_node_pool_deletion = local.on
      pdb_timeout_duration                  = "${local.n}00s"
      grace_termination_duration            = "${local.n}0s"
    }
  }
  dynamic "maintenance_policy" {
    for_each = local.kept
    content {
      exclusion_until_end_of_support {
        enabled = !local.on
      }
    }
  }
  dynamic "queued_provisioning" {
    for_each = local.kept
    content {
      enabled = !local.on
    }
  }
  network_config {
    enable_private_nodes = local.on
    dynamic "network_performance_config" {
      for_each = local.kept
      content {
        total_egress_bandwidth_tier = local.on ? "TIER_UNSPECIFIED" : "TIER_1"
      }
    }
  }

  node_config {
    machine_type     = local.on ? "n2-standard-4" : "n2-standard-8"
    disk_size_gb     = local.on ? 50 : 60
    disk_type        = local.on ? "pd-ssd" : "pd-standard"
    storage_pools    = ["projects/demo/zones/us-central1-a/storagePools/${local.on ? "a" : "b"}"]
    max_run_duration = local.on ? "600s" : "900s"
    image_type       = local.on ? "COS_CONTAINERD" : "CUSTOM_CONTAINERD"

    flex_start            = var.stage < 2 ? !local.on : null
    logging_variant       = var.stage < 2 ? (local.on ? "DEFAULT" : "MAX_THROUGHPUT") : null
    labels                = var.stage < 2 ? { stage = local.n } : null
    resource_labels       = var.stage < 2 ? { stage = local.n } : null
    resource_manager_tags = var.stage < 2 ? { "tagKeys/1" = "tagValues/${local.n}" } : null
    tags                  = var.stage < 2 ? ["tag-${local.n}"] : null

    node_image_config {
      image         = local.on ? "image-a" : "image-b"
      image_project = local.on ? "project-a" : "project-b"
    }
    workload_metadata_config {
      mode = local.on ? "GCE_METADATA" : "GKE_METADATA"
    }
    guest_accelerator {
      type               = local.on ? "nvidia-tesla-a100" : "nvidia-a100-80gb"
      count              = min(local.n, 2)
      gpu_partition_size = var.stage < 2 ? "${local.n}g.10gb" : null
      dynamic "gpu_driver_installation_config" {
        for_each = local.kept
        content {
          gpu_driver_version = local.on ? "INSTALLATION_DISABLED" : "LATEST"
        }
      }
      dynamic "gpu_sharing_config" {
        for_each = local.kept
        content {
          gpu_sharing_strategy       = local.on ? "MPS" : "TIME_SHARING"
          max_shared_clients_per_gpu = 1 + local.n
        }
      }
    }
    dynamic "taint" {
      for_each = local.kept
      content {
        key    = "key-${local.n}"
        value  = local.n
        effect = local.on ? "NO_EXECUTE" : "PREFER_NO_SCHEDULE"
      }
    }
    dynamic "taint_config" {
      for_each = local.kept
      content {
        architecture_taint_behavior = local.on ? "ARM" : "NONE"
      }
    }
    dynamic "confidential_nodes" {
      for_each = local.kept
      content {
        enabled                    = !local.on
        confidential_instance_type = local.on ? "SEV" : "TDX"
      }
    }
    dynamic "gvnic" {
      for_each = local.kept
      content {
        enabled = !local.on
      }
    }
    dynamic "fast_socket" {
      for_each = local.kept
      content {
        enabled = !local.on
      }
    }
    dynamic "gcfs_config" {
      for_each = local.kept
      content {
        enabled = !local.on
      }
    }
    dynamic "windows_node_config" {
      for_each = local.kept
      content {
        osversion = local.on ? "OS_VERSION_LTSC2019" : "OS_VERSION_LTSC2022"
      }
    }

    dynamic "kubelet_config" {
      for_each = local.kept
      content {
        cpu_manager_policy                          = local.on ? "none" : "static"
        cpu_cfs_quota                               = local.on
        cpu_cfs_quota_period                        = "${local.n}00ms"
        insecure_kubelet_readonly_port_enabled      = local.on ? "FALSE" : "TRUE"
        pod_pids_limit                              = 1024 * local.n
        allowed_unsafe_sysctls                      = local.on ? ["net.*"] : ["kernel.sem"]
        single_process_oom_kill                     = local.on
        container_log_max_size                      = "${local.n}0Mi"
        container_log_max_files                     = 2 + local.n
        image_gc_low_threshold_percent              = 50 + local.n
        image_gc_high_threshold_percent             = 70 + local.n
        image_minimum_gc_age                        = "${local.n}m"
        image_maximum_gc_age                        = "${local.n}h"
        max_parallel_image_pulls                    = 2 + local.n
        eviction_max_pod_grace_period_seconds       = 10 * local.n
        shutdown_grace_period_seconds               = local.on ? 0 : 120
        shutdown_grace_period_critical_pods_seconds = local.on ? 0 : 30
        memory_manager {
          policy = local.on ? "None" : "Static"
        }
        topology_manager {
          policy = local.on ? "restricted" : "best-effort"
          scope  = local.on ? "container" : "pod"
        }
        crash_loop_back_off {
          max_container_restart_period = "${local.n}0s"
        }
        eviction_soft {
          memory_available    = "${local.n}00Mi"
          nodefs_available    = "${local.n}1%"
          nodefs_inodes_free  = "${local.n}2%"
          imagefs_available   = "${local.n}3%"
          imagefs_inodes_free = "${local.n}4%"
          pid_available       = "${local.n}5%"
        }
        eviction_soft_grace_period {
          memory_available    = "${local.n}0s"
          nodefs_available    = "${local.n}1s"
          nodefs_inodes_free  = "${local.n}2s"
          imagefs_available   = "${local.n}3s"
          imagefs_inodes_free = "${local.n}4s"
          pid_available       = "${local.n}5s"
        }
        eviction_minimum_reclaim {
          memory_available    = "${local.n}.0%"
          nodefs_available    = "${local.n}.1%"
          nodefs_inodes_free  = "${local.n}.2%"
          imagefs_available   = "${local.n}.3%"
          imagefs_inodes_free = "${local.n}.4%"
          pid_available       = "${local.n}.5%"
        }
      }
    }

    dynamic "linux_node_config" {
      for_each = local.kept
      content {
        sysctls                      = { "net.core.somaxconn" = 1024 * local.n }
        cgroup_mode                  = local.on ? "CGROUP_MODE_V2" : "CGROUP_MODE_V1"
        transparent_hugepage_enabled = "TRANSPARENT_HUGEPAGE_ENABLED_${local.on ? "ALWAYS" : "NEVER"}"
        transparent_hugepage_defrag  = "TRANSPARENT_HUGEPAGE_DEFRAG_${local.on ? "ALWAYS" : "NEVER"}"
        hugepages_config {
          hugepage_size_2m = 10 * local.n
          hugepage_size_1g = local.n
        }
        node_kernel_module_loading {
          policy = local.on ? "POLICY_UNSPECIFIED" : "ENFORCE_SIGNED_MODULES"
        }
        accurate_time_config {
          enable_ptp_kvm_time_sync = local.on
        }
        custom_node_init {
          init_script {
            gcs_uri                       = local.on ? "gs://scripts/start.sh" : null
            gcs_generation                = local.on ? 1700000000000000 + local.n : null
            gcp_secret_manager_secret_uri = local.on ? null : local.secret
          }
        }
        swap_config {
          enabled = local.on
          encryption_config {
            disabled = local.on
          }
          boot_disk_profile {
            swap_size_gib     = local.on ? 1 : null
            swap_size_percent = local.on ? null : 20
          }
        }
      }
    }

    dynamic "containerd_config" {
      for_each = local.kept
      content {
        writable_cgroups {
          enabled = local.on
        }
        private_registry_access_config {
          enabled = local.on
          certificate_authority_domain_config {
            fqdns = ["registry-${local.n}.example.com"]
            gcp_secret_manager_certificate_config {
              secret_uri = local.secret
            }
          }
        }
        registry_hosts {
          server = "registry-${local.n}.example.com"
          hosts {
            host          = "mirror-${local.n}.example.com"
            capabilities  = [local.on ? "HOST_CAPABILITY_PULL" : "HOST_CAPABILITY_RESOLVE"]
            override_path = local.on
            dial_timeout  = "${local.n}0s"
            header {
              key   = "x-${local.n}"
              value = [local.n]
            }
            ca {
              gcp_secret_manager_secret_uri = local.secret
            }
            client {
              cert {
                gcp_secret_manager_secret_uri = local.secret
              }
              key {
                gcp_secret_manager_secret_uri = local.secret
              }
            }
          }
        }
      }
    }
  }
}

# What excludes a choice made above.
resource "google_container_node_pool" "alternative" {
  name    = "alternative"
  cluster = "c1"

  autoscaling {
    total_min_node_count = local.n
    total_max_node_count = 10 * local.n
  }
  upgrade_settings {
    strategy = "BLUE_GREEN"
    blue_green_settings {
      node_pool_soak_duration = "${local.n}00s"
      dynamic "standard_rollout_policy" {
        for_each = local.kept
        content {
          batch_node_count    = local.on ? 1 : null
          batch_percentage    = local.on ? null : 0.25
          batch_soak_duration = "${local.n}0s"
        }
      }
      dynamic "autoscaled_rollout_policy" {
        for_each = var.stage == 2 ? [1] : []
        content {
          wait_for_drain_duration = "600s"
        }
      }
    }
  }
  node_config {
    boot_disk {
      disk_type              = local.on ? "hyperdisk-balanced" : "hyperdisk-extreme"
      size_gb                = 100 * local.n
      provisioned_iops       = 3000 * local.n
      provisioned_throughput = 200 * local.n
    }
    linux_node_config {
      swap_config {
        dynamic "ephemeral_local_ssd_profile" {
          for_each = local.kept
          content {
            swap_size_gib     = local.on ? 1 : null
            swap_size_percent = local.on ? null : 20
          }
        }
        dynamic "dedicated_local_ssd_profile" {
          for_each = var.stage == 2 ? [1] : []
          content {
            disk_count = 1
          }
        }
      }
    }
  }
}

resource "google_container_node_pool" "prefixed" {
  name_prefix               = "a-prefix-of-thirty-one-letters-"
  cluster                   = "c1"
  ignore_node_count_changes = local.on

  node_config {
    local_ssd_count = 1
  }
}

# What only a create can set.
resource "google_container_node_pool" "fixed" {
  name               = "fixed"
  cluster            = "c1"
  initial_node_count = 2
  max_pods_per_node  = 32

  placement_policy {
    type         = "COMPACT"
    policy_name  = "close"
    tpu_topology = "2x2x2"
  }
  network_config {
    subnetwork                  = "projects/demo/regions/us-central1/subnetworks/sub-1"
    create_pod_range            = true
    pod_range                   = "pods"
    pod_ipv4_cidr_block         = "10.8.0.0/20"
    accelerator_network_profile = "auto"
    pod_cidr_overprovision_config {
      disabled = true
    }
    additional_node_network_configs {
      network    = "net-2"
      subnetwork = "sub-2"
    }
    additional_pod_network_configs {
      subnetwork          = "sub-2"
      secondary_pod_range = "more-pods"
      max_pods_per_node   = 8
    }
  }
  node_config {
    min_cpu_platform            = "Intel Skylake"
    boot_disk_kms_key           = "projects/demo/locations/us-central1/keyRings/r/cryptoKeys/k"
    enable_confidential_storage = true
    local_ssd_encryption_mode   = "EPHEMERAL_KEY_ENCRYPTION"
    gpudirect_strategy          = "RDMA"
    preemptible                 = true
    spot                        = true
    node_group                  = "tenants"
    service_account             = "nodes@demo.iam.gserviceaccount.com"
    oauth_scopes                = ["cloud-platform"]
    metadata                    = { owner = "data" }
    secondary_boot_disks {
      disk_image = "global/images/cache"
      mode       = "CONTAINER_IMAGE_CACHE"
    }
    ephemeral_storage_config {
      local_ssd_count = 2
    }
    ephemeral_storage_local_ssd_config {
      local_ssd_count  = 3
      data_cache_count = 1
    }
    local_nvme_ssd_block_config {
      local_ssd_count = 4
    }
    advanced_machine_features {
      threads_per_core             = 1
      enable_nested_virtualization = true
      performance_monitoring_unit  = "ENHANCED"
    }
    reservation_affinity {
      consume_reservation_type = "SPECIFIC_RESERVATION"
      key                      = "compute.googleapis.com/reservation-name"
      values                   = ["r1"]
    }
    sole_tenant_config {
      min_node_cpus = 2
      node_affinity {
        key      = "workload"
        operator = "IN"
        values   = ["web"]
      }
    }
    host_maintenance_policy {
      maintenance_interval = "PERIODIC"
      opportunistic_maintenance_strategy {
        node_idle_time_window           = "600s"
        maintenance_availability_window = "3600s"
        min_nodes_per_pool              = 1
      }
    }
    shielded_instance_config {
      enable_secure_boot          = true
      enable_integrity_monitoring = false
    }
    sandbox_config {
      type         = var.stage == 0 ? null : "GVISOR"
      sandbox_type = var.stage == 0 ? "gvisor" : null
    }
  }
}
