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

// The case for each of the instance's fields takes minutes, so only the reservation has those here.
func TestComputeAgreesWithHashiCorp(t *testing.T) {
	t.Parallel()
	binary, err := against.FindBinary(os.Getenv("TFLOOM_GOOGLE_PROVIDER"))
	if err != nil {
		t.Fatalf("TFLOOM_GOOGLE_PROVIDER must name the folder that holds HashiCorp's Google provider: %v", err)
	}
	for resource, quick := range map[string]bool{"Instance": true, "Reservation": false} {
		options := generator.Options{Options: api.Options{Root: rig.Repo(), Products: []string{"compute"}}, Resource: resource}
		root := &verify.Root{Session: rig.Open(t, options), Options: options}
		results, err := verify.Run(t.Context(), root, verify.Options{Against: &verify.Other{Binary: binary}, Quick: quick})
		rig.Must(t, err)
		if len(results) != 1 || results[0].Skipped {
			t.Fatalf("%s was not compared", resource)
		}
		for _, f := range results[0].Failures {
			t.Errorf("%s: %s.%s: %s: %s\n%s", f.Pos, resource, f.Field, f.Check, f.Message, f.Plan)
		}
	}
}
