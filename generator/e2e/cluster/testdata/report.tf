data "google_client_config" "current" {}

resource "google_container_cluster" "main" {
  name                     = "main"
  location                 = "us-central1-a"
  network                  = "default"
  subnetwork               = "default"
  initial_node_count       = 1
  remove_default_node_pool = false
  deletion_protection      = false
  release_channel { channel = "REGULAR" }
}

resource "google_container_node_pool" "slow" {
  name       = "slow"
  location   = "us-central1-a"
  cluster    = google_container_cluster.main.id
  node_count = 2
  autoscaling {
    min_node_count = 1
    max_node_count = 4
  }
  node_drain_config { respect_pdb_during_node_pool_deletion = false }
  management { auto_upgrade = true }
  node_config {
    machine_type = "e2-standard-2"
    oauth_scopes = ["https://www.googleapis.com/auth/cloud-platform"]
    labels       = { load = "heavy" }
  }
  timeouts { update = "3h" }
}

data "google_container_cluster" "main" {
  name       = google_container_cluster.main.name
  depends_on = [google_container_node_pool.slow]
}

data "google_container_node_pool" "slow" {
  name    = google_container_node_pool.slow.name
  cluster = google_container_cluster.main.name
}

# What a Kubernetes provider is configured with.
resource "terraform_data" "login" {
  input = {
    host      = google_container_cluster.main.endpoint
    authority = base64decode(google_container_cluster.main.master_auth[0].cluster_ca_certificate)
    token     = data.google_client_config.current.access_token
  }
}
