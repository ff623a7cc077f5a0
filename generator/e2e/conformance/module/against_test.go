//go:build conformance

package module_test

import (
	"os"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

// HashiCorp's provider sleeps for up to 90 seconds in each delete of a cluster, so this leaves out the
// case for each field.
func TestEKSAgreesWithHashiCorp(t *testing.T) {
	t.Parallel()
	binary, err := against.FindBinary(os.Getenv("TFLOOM_AWS_PROVIDER"))
	if err != nil {
		t.Fatalf("TFLOOM_AWS_PROVIDER must name the folder that holds HashiCorp's AWS provider: %v", err)
	}
	options := generator.Options{Options: api.Options{Root: rig.Repo(), Products: []string{"eks"}}}
	root := &verify.Root{Session: rig.Open(t, options), Options: options}
	results, err := verify.Run(t.Context(), root, verify.Options{Against: &verify.Other{Binary: binary}, Quick: true})
	rig.Must(t, err)
	rig.Equal(t, "resources compared", 2, len(results))
	for _, r := range results {
		if r.Skipped {
			t.Errorf("%s was skipped: %s", r.Resource.Type, r.Notes)
		}
		for _, f := range r.Failures {
			t.Errorf("%s: %s.%s: %s: %s\n%s", f.Pos, r.Resource.Type, f.Field, f.Check, f.Message, f.Plan)
		}
	}
}
