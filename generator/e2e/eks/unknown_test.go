package eks_test

import (
	"fmt"
	"testing"
)

// Terraform plans again at apply, and refuses a plan that differs from the first in a known value.
func TestUnknownInputsThatTurnOutUnchanged(t *testing.T) {
	c := newCloud(t)
	apply := func(revision, minimum int, labels, value string) {
		c.Config(fmt.Sprintf(`resource "terraform_data" "in" {
  input            = { min = %d, key = "team" }
  triggers_replace = %d
}
`, minimum, revision) + named(fmt.Sprintf(`
  labels = %s
  scaling_config {
    min_size     = terraform_data.in.output.min
    desired_size = 1
    max_size     = 5
  }
  taint {
    key    = terraform_data.in.output.key
    value  = %s
    effect = "NO_SCHEDULE"
  }`, labels, value))).Apply()
	}
	apply(1, 1, "{}", `""`)
	c.server.Requests()
	apply(2, 1, "null", "null")
	c.wantWrites()
	apply(3, 2, "null", "null")
	c.wantWrites(`POST update-config {"scalingConfig":{"desiredSize":2,"minSize":2}}`)
	c.WantEmpty()
}
