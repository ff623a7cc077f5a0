//go:build conformance

package module_test

import (
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/hashicorp"
)

// HashiCorp's provider sleeps for up to 90 seconds in each delete of a cluster, so this leaves out the
// case for each field.
func TestEKSAgreesWithHashiCorp(t *testing.T) {
	t.Parallel()
	comparison := hashicorp.Shipped("eks", "aws_eks_cluster", "aws_eks_node_group")
	comparison.Quick = true
	hashicorp.WantAgreement(t, comparison.Run(t))
}
