resource "google_container_node_pool" "bare" {
  name    = "bare"
  cluster = "c1"
}

resource "google_container_node_pool" "prefixed" {
  name_prefix = "web-"
  cluster     = "projects/demo/locations/us-central1-a/clusters/c1"
  node_count  = 1
  autoscaling {
    min_node_count = 0
    max_node_count = 3
  }
  management {
    auto_upgrade = false
  }
  network_config {
    create_pod_range    = true
    pod_range           = "pods"
    pod_ipv4_cidr_block = "/20"
  }
  node_config {
    image_type   = "cos_containerd"
    oauth_scopes = ["cloud-platform"]
    labels       = { team = "web" }
    sandbox_config {
      type = "GVISOR"
    }
    guest_accelerator {
      type  = "nvidia-l4"
      count = 0
    }
  }
}

resource "google_container_node_pool" "gpu" {
  name               = "gpu"
  cluster            = "c1"
  initial_node_count = 2
  placement_policy {
    type = "COMPACT"
  }
  upgrade_settings {
    strategy = "BLUE_GREEN"
    blue_green_settings {
      standard_rollout_policy {
        batch_percentage    = 0.5
        batch_soak_duration = "60s"
      }
    }
  }
  node_config {
    machine_type    = "n1-standard-4"
    disk_size_gb    = 50
    spot            = true
    tags            = ["b", "a"]
    metadata        = { owner = "data" }
    resource_labels = { team = "ml" }
    guest_accelerator {
      type  = "nvidia-tesla-t4"
      count = 1
    }
    taint {
      key    = "team"
      value  = "ml"
      effect = "NO_SCHEDULE"
    }
    reservation_affinity {
      consume_reservation_type = "NO_RESERVATION"
    }
    advanced_machine_features {
      threads_per_core = 1
    }
    gvnic {
      enabled = false
    }
    kubelet_config {
      cpu_manager_policy = "static"
    }
    linux_node_config {
      sysctls = { "net.core.somaxconn" = "8192" }
    }
    shielded_instance_config {
      enable_secure_boot = true
    }
  }
}
