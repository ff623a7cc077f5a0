package faults_test

import (
	"regexp"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/faults"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// A vendor only reads errors and picks those to retry, so two are swept on their own typical shapes.
// Conformance sweeps every shape with each.
func TestSweep(t *testing.T) {
	t.Parallel()
	for vendor, shapes := range map[string]string{"acme": ".*", "google": "job|plain_iam_member", "aws": "staged"} {
		t.Run(vendor, func(t *testing.T) {
			t.Parallel()
			provider := rig.Generate(t, faults.Root(t, t.TempDir(), vendor), "terraform-provider-"+vendor)
			out, err := faults.Sweep(t, provider, vendor, shapes)
			runs := regexp.MustCompile(`\d{4,} runs`).FindString(out)
			if err != nil || runs == "" {
				t.Fatalf("%v\n%s", err, out)
			}
			t.Log(runs)
		})
	}
}
