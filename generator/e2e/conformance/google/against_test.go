//go:build conformance

package google

import (
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/hashicorp"
)

// The case for each field makes nearly a thousand in all, so this leaves those out.
func TestClusterAndPoolAgreeWithHashiCorp(t *testing.T) {
	t.Parallel()
	comparison := hashicorp.Shipped("container", "google_container_cluster", "google_container_node_pool")
	comparison.Quick = true
	hashicorp.WantAgreement(t, comparison.Run(t))
}

// The case for each of the instance's fields takes minutes, so only the reservation has those here.
func TestComputeAgreesWithHashiCorp(t *testing.T) {
	t.Parallel()
	instance := hashicorp.Shipped("compute", "google_compute_instance")
	instance.Quick = true
	hashicorp.WantAgreement(t, instance.Run(t))
	hashicorp.WantAgreement(t, hashicorp.Shipped("compute", "google_compute_reservation").Run(t))
}
