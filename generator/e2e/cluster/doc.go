// Package cluster tests the shipped google_container_cluster under real Terraform, against the fake
// of GKE.
package cluster
