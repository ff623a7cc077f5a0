variable "token" {
  default   = "c2VjcmV0"
  sensitive = true
}

resource "terraform_data" "later" {
  input = "projects/demo/zones/us-central1-a/disks/data-1"
}

resource "google_compute_instance" "vm" {
  name         = "vm"
  machine_type = "e2-small"
  labels       = { team = "web", id = terraform_data.later.id }
  metadata     = { role = "web", token = var.token }

  boot_disk {
    source                  = "boot-1"
    disk_encryption_key_raw = "c2VjcmV0IGtleQ=="
  }

  network_interface {
    network = "default"
  }

  attached_disk {
    source = terraform_data.later.output
  }

  service_account {
    email  = terraform_data.later.id
    scopes = ["cloud-platform"]
  }
}

resource "google_container_cluster" "cluster" {
  name               = "c2"
  location           = "europe-west1"
  initial_node_count = 1
}

resource "google_container_node_pool" "pool" {
  name    = "pool"
  cluster = google_container_cluster.cluster.id

  node_config {
    kubelet_config {
      cpu_manager_policy = "static"
    }
  }
}
