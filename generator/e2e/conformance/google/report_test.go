//go:build conformance

package google

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const reportVariables = `
project_id                 = "demo"
region                     = "us-central1"
zone                       = "us-central1-a"
name_prefix                = "report"
create_test_pool           = true
node_count                 = 2
max_node_count             = 5
node_pool_update_timeout   = "150m"
updated_machine_type       = false
machine_type               = "e2-standard-2"
updated_machine_type_value = "e2-standard-4"
`

// TestReportedConfiguration applies the Google blocks of the report as they stand, and then the
// change of machine type that ran out of time.
func TestReportedConfiguration(t *testing.T) {
	server, tf := faked(t)
	report := rig.Read(t, rig.Shared(t, "background/node-pool-timeout-and-diff-report.txt"))
	blocks := regexp.MustCompile(`(?ms)^(?:provider|data|resource) "google[^\n]*(?:\{\}$|\{$.*?^\})`).FindAllString(report, -1)
	if len(blocks) != 4 {
		t.Fatalf("the report should have 4 Google blocks, but has %d", len(blocks))
	}
	for _, line := range strings.Split(strings.TrimSpace(reportVariables), "\n") {
		blocks = append(blocks, `variable "`+strings.Fields(line)[0]+`" {}`)
	}
	rig.Must(t, tf.Write("terraform.tfvars", reportVariables))
	tf.Config(strings.Join(blocks, "\n")).Apply()
	tf.WantEmpty()

	server.Requests()
	rig.Must(t, tf.Write("terraform.tfvars", strings.Replace(reportVariables, "false", "true", 1)))
	tf.Apply()
	if writes := server.Writes(); len(writes) != 1 || writes[0].Body["machineType"] != "e2-standard-4" {
		t.Errorf("the change of machine type sent %d writes", len(writes))
	}
	tf.WantEmpty()
}
