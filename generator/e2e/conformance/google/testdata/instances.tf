resource "google_compute_instance" "minimal" {
  name         = "minimal"
  machine_type = "e2-small"
  boot_disk {
    source = "boot-1"
  }
  network_interface {
    network = "default"
  }
}

resource "google_compute_instance" "spot" {
  name                    = "spot"
  machine_type            = "n1-standard-4"
  metadata_startup_script = "echo ready"
  desired_status          = "RUNNING"
  boot_disk {
    disk_encryption_key_raw = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
    initialize_params {
      image = "debian-cloud/debian-12"
    }
  }
  scratch_disk {
    interface = "NVME"
  }
  network_interface {
    network = "default"
    access_config {}
  }
  guest_accelerator {
    type  = "nvidia-tesla-t4"
    count = 1
  }
  scheduling {
    provisioning_model          = "SPOT"
    preemptible                 = true
    automatic_restart           = false
    instance_termination_action = "STOP"
    max_run_duration {
      seconds = 3600
    }
  }
  service_account {
    scopes = ["cloud-platform"]
  }
  reservation_affinity {
    type = "NO_RESERVATION"
  }
}

resource "google_compute_instance" "rich" {
  name                       = "rich"
  machine_type               = "n2-standard-4"
  zone                       = "us-central1-b"
  description                = "Uses most attributes."
  hostname                   = "rich.example.com"
  can_ip_forward             = true
  enable_display             = true
  min_cpu_platform           = "Intel Ice Lake"
  key_revocation_action_type = "STOP"
  allow_stopping_for_update  = true
  tags                       = ["web", "db"]
  labels                     = { team = "data" }
  metadata                   = { startup-script = "echo ready", empty = "" }
  resource_policies          = ["projects/demo/regions/us-central1/resourcePolicies/nightly"]

  params {
    resource_manager_tags = { "tagKeys/100" = "tagValues/1" }
  }
  boot_disk {
    auto_delete       = false
    device_name       = "root"
    kms_key_self_link = "projects/demo/locations/global/keyRings/r/cryptoKeys/k"
    initialize_params {
      image                  = "projects/ubuntu-os-cloud/global/images/family/ubuntu-2404"
      size                   = 50
      type                   = "hyperdisk-balanced"
      provisioned_iops       = 3000
      provisioned_throughput = 140
      labels                 = { role = "boot" }
      resource_manager_tags  = { "tagKeys/100" = "tagValues/2" }
    }
  }
  attached_disk {
    source = "data-2"
    mode   = "READ_ONLY"
  }
  attached_disk {
    source                  = "projects/demo/regions/us-central1/disks/data-1"
    device_name             = "data"
    force_attach            = true
    disk_encryption_key_raw = "AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8="
  }
  network_interface {
    subnetwork         = "sub-1"
    subnetwork_project = "host"
    network_ip         = "10.0.0.5"
    nic_type           = "GVNIC"
    queue_count        = 2
    stack_type         = "IPV4_IPV6"
    access_config {
      nat_ip                 = "203.0.113.7"
      network_tier           = "STANDARD"
      public_ptr_domain_name = "rich.example.com."
    }
    ipv6_access_config {
      network_tier = "PREMIUM"
    }
    alias_ip_range {
      ip_cidr_range = "10.0.0.30/32"
    }
    alias_ip_range {
      ip_cidr_range = "10.0.0.20/32"
    }
  }
  network_interface {
    network = "projects/demo/global/networks/back"
    alias_ip_range {
      ip_cidr_range         = "/24"
      subnetwork_range_name = "pods"
    }
  }
  network_performance_config {
    total_egress_bandwidth_tier = "TIER_1"
  }
  scheduling {
    on_host_maintenance = "TERMINATE"
    min_node_cpus       = 2
    node_affinities {
      key      = "compute.googleapis.com/node-group-name"
      operator = "IN"
      values   = ["b", "a"]
    }
  }
  service_account {
    email  = "app@demo.iam.gserviceaccount.com"
    scopes = ["storage-ro", "https://www.googleapis.com/auth/logging.write"]
  }
  shielded_instance_config {
    enable_secure_boot          = true
    enable_integrity_monitoring = false
  }
  confidential_instance_config {
    confidential_instance_type = "TDX"
  }
  advanced_machine_features {
    threads_per_core = 1
  }
  reservation_affinity {
    type = "SPECIFIC_RESERVATION"
    specific_reservation {
      key    = "compute.googleapis.com/reservation-name"
      values = ["spare"]
    }
  }
}
