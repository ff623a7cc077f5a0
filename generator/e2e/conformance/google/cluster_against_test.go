//go:build conformance

package google

import (
	"os"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

// The case for each field makes nearly a thousand in all, so this leaves those out.
func TestClusterAndPoolAgreeWithHashiCorp(t *testing.T) {
	t.Parallel()
	binary, err := against.FindBinary(os.Getenv("TFLOOM_GOOGLE_PROVIDER"))
	if err != nil {
		t.Fatalf("TFLOOM_GOOGLE_PROVIDER must name the folder that holds HashiCorp's Google provider: %v", err)
	}
	options := generator.Options{Options: api.Options{Root: rig.Repo(), Products: []string{"container"}}}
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
