resource "google_container_cluster" "main" {
  name                     = "main"
  location                 = "us-central1"
  initial_node_count       = 1
  remove_default_node_pool = true
  resource_labels          = { team = "platform" }

  release_channel {
    channel = "STABLE"
  }
}

resource "google_container_node_pool" "gpu" {
  name       = "gpu"
  cluster    = google_container_cluster.main.id
  node_count = 2

  node_config {
    machine_type = "n1-standard-4"
    labels       = { "for" = "training" }

    guest_accelerator {
      type  = "nvidia-tesla-t4"
      count = 1
    }

    taint {
      key    = "dedicated"
      value  = "ml"
      effect = "NO_SCHEDULE"
    }

    kubelet_config {
      cpu_cfs_quota = false
    }
  }
}

resource "google_container_node_pool" "scaled" {
  for_each = toset(["a", "b"])
  name     = "scaled-${each.key}"
  cluster  = "c1"

  autoscaling {
    min_node_count = 0
    max_node_count = 3
  }

  management {
    auto_repair  = false
    auto_upgrade = each.key == "a"
  }
}

resource "google_compute_reservation" "reserved" {
  name                          = "reserved"
  zone                          = "us-central1-a"
  specific_reservation_required = true

  specific_reservation {
    count = 2

    instance_properties {
      machine_type = "n2-standard-2"
    }
  }
}

resource "google_compute_instance" "web" {
  count                   = 2
  name                    = "web-${count.index}"
  machine_type            = "n2-standard-2"
  tags                    = ["web", "public"]
  labels                  = { team = "web" }
  metadata_startup_script = "echo \"$${HOSTNAME} café\"\n"

  boot_disk {
    auto_delete = count.index == 0

    initialize_params {
      image = "debian-cloud/debian-12"
      size  = 20
    }
  }

  attached_disk {
    source = "data-${count.index}"
  }

  scratch_disk {
    interface = "NVME"
  }

  network_interface {
    network = "default"

    access_config {}
  }

  service_account {
    scopes = ["cloud-platform"]
  }

  reservation_affinity {
    type = count.index == 0 ? "ANY_RESERVATION" : "NO_RESERVATION"
  }
}
