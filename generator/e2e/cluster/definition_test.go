package cluster

import (
	"slices"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// definition returns the cluster as a provider has it, and the description of that version's API.
func definition(t *testing.T, provider, version string) (*model.Resource, *contract.Contract) {
	r := rig.Definition(t, "terraform-provider-"+provider, "Cluster")
	description, err := discovery.Load(t.Context(), rig.Repo(), r.Product.Version.Discovery)
	rig.Must(t, err)
	return r, &contract.Contract{API: description, BasePath: "/" + version + "/"}
}

// TestDefinitionMatchesDiscovery checks every path, type and enum value, which a review passes over
// in a resource that has an encoder or a decoder.
func TestDefinitionMatchesDiscovery(t *testing.T) {
	t.Parallel()
	for provider, version := range map[string]string{"google": "v1", "google-beta": "v1beta1"} {
		r, c := definition(t, provider, version)
		r.Hooks = slices.DeleteFunc(r.Hooks, func(h *model.Hook) bool { return h.Key == "encoder" || h.Key == "decoder" })
		for _, problem := range c.Review(r).Problems {
			t.Errorf("%s: %s: %s", version, problem.Pos, problem.Message)
		}
	}
}

func TestBetaOnlyWhereV1LacksTheField(t *testing.T) {
	t.Parallel()
	_, ga := definition(t, "google", "v1")
	beta, _ := definition(t, "google-beta", "v1beta1")
	marked := 0
	for f := range model.Walk(beta.Fields) {
		path := f.API
		for outer := f.Parent; outer != nil; outer = outer.Parent {
			path = outer.API + "." + path
		}
		if f.MinVersion == "beta" {
			if marked++; ga.API.Schemas["Cluster"].At(path) != nil {
				t.Errorf("%s is marked beta, but v1 has %s", f.Path(), path)
			}
		}
	}
	if marked == 0 {
		t.Error("no field is marked beta")
	}
}
