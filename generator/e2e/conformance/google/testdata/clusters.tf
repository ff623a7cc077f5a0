resource "google_container_cluster" "minimal" {
  name               = "minimal"
  initial_node_count = 1
}

resource "google_container_cluster" "autopilot" {
  name             = "autopilot"
  location         = "us-central1"
  enable_autopilot = true
  ip_allocation_policy {}
}

resource "google_container_cluster" "routes" {
  name               = "routes"
  initial_node_count = 1
  cluster_ipv4_cidr  = "10.8.0.0/14"
  logging_service    = "none"
  monitoring_service = "none"
}

resource "google_container_cluster" "emptied" {
  name                     = "emptied"
  location                 = "us-central1"
  initial_node_count       = 1
  remove_default_node_pool = true
  master_authorized_networks_config {}
}

resource "google_container_node_pool" "workers" {
  name       = "workers"
  cluster    = google_container_cluster.emptied.id
  node_count = 1
  node_config { spot = true }
}

resource "google_container_cluster" "inline" {
  name = "inline"
  node_pool {
    name       = "a"
    node_count = 2
  }
  node_pool {
    name_prefix        = "b-"
    initial_node_count = 1
    autoscaling { max_node_count = 3 }
    node_config { machine_type = "t2a-standard-2" }
  }
}
