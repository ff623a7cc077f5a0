resource "google_container_cluster" "c" {
  name                = "c"
  description         = "Everything set"
  network             = "vpc"
  initial_node_count  = 1
  node_locations      = []
  deletion_protection = false

  enable_k8s_beta_apis { enabled_apis = ["example.k8s.io/v1beta1/things", "example.k8s.io/v1beta1/others"] }
}
