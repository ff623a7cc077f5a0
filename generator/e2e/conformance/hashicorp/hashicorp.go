// Package hashicorp finds HashiCorp's providers for conformance tests, and compares ours with them.
package hashicorp

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify"
	"github.com/tfloom/tfloom/generator/verify/against"
)

// Binary returns the path of HashiCorp's provider of a name, such as google.
func Binary(t testing.TB, provider string) string {
	t.Helper()
	variable := "TFLOOM_" + strings.ToUpper(provider) + "_PROVIDER"
	binary, err := against.FindBinary(os.Getenv(variable))
	if err != nil {
		t.Fatalf("%s must name the folder that holds HashiCorp's %s provider: %v", variable, provider, err)
	}
	return binary
}

// Comparison is a run of verify --against.
type Comparison struct {
	// Definitions says where ours are.
	Definitions api.Options
	// Types are the resources to compare, all of one provider.
	Types []string
	// Quick leaves out the case for each field.
	Quick bool
}

// Run returns a result for each of the types.
func (c Comparison) Run(t *testing.T) []*verify.Result {
	t.Helper()
	provider, _, _ := strings.Cut(c.Types[0], "_")
	options := generator.Options{Options: c.Definitions}
	results, err := verify.Run(t.Context(), &verify.Root{Session: rig.Open(t, options), Options: options}, verify.Options{
		Against: &verify.Other{Binary: Binary(t, provider)},
		Keep:    func(r *model.Resource) bool { return slices.Contains(c.Types, r.Type) },
		Quick:   c.Quick,
	})
	rig.Must(t, err)
	if len(results) != len(c.Types) {
		t.Fatalf("%d resources were compared, want %d", len(results), len(c.Types))
	}
	return results
}

// WantAgreement fails the test for each difference, and for each resource that was skipped.
func WantAgreement(t *testing.T, results []*verify.Result) {
	t.Helper()
	for _, r := range results {
		if r.Skipped {
			t.Errorf("%s was skipped: %s", r.Resource.Type, r.Notes)
		}
		for _, f := range r.Failures {
			t.Errorf("%s: %s.%s: %s: %s\n%s", f.Pos, r.Resource.Type, f.Field, f.Check, f.Message, f.Plan)
		}
	}
}

// Shipped is a comparison of resources of one of the repository's own products.
func Shipped(product string, types ...string) Comparison {
	return Comparison{Definitions: api.Options{Root: rig.Repo(), Products: []string{product}}, Types: types}
}
