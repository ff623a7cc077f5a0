package verify_test

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
)

// The depot has an OpenAPI description, with wrappers and jobs, and definitions with write-only twins.
func TestResponsesJobsAndSecrets(t *testing.T) {
	t.Parallel()
	got, results := outcomes(t, "testdata/depot", verify.Options{})
	rig.Equal(t, "failures", map[string][]string{
		"Crate": nil, "Pallet": nil, "Safe": nil, "Box": nil,
		"Leaky":      {"9 pin_wo: create"},
		"Stale":      {"9 password_wo: change"},
		"Unreturned": {"9 password: create"},
	}, got)
	for name, want := range map[string]string{
		"Leaky":      "the write-only value is in the state",
		"Stale":      "the new value was sent, but the server does not hold it",
		"Unreturned": "the server does not hold what was planned",
	} {
		var messages strings.Builder
		for _, f := range results[name].Failures {
			messages.WriteString(f.Message + "\n")
		}
		if !strings.Contains(messages.String(), want) {
			t.Errorf("%s should fail with %q, and fails with:\n%s", name, want, &messages)
		}
	}
	rig.Equal(t, "the fields of Safe that were changed", 2, results["Safe"].Fields)
	rig.Equal(t, "the judge of Crate", "the generic fake and the API's description (Depot 1)", results["Crate"].Judge.String())
	rig.Equal(t, "the summary", `Resources: 2 passed, 1 failed, 0 skipped
  by the generic fake alone, which shows little: 1 passed, 0 failed
  by the generic fake and the API's description: 1 passed, 1 failed
`, verify.Summary([]*verify.Result{results["Box"], results["Crate"], results["Leaky"]}))
}

// A Compute Engine operation has no done flag, and a regional one is not under global. The product
// names no description, as in Magic Modules.
func TestComputeOperationsPolledAsStandardOnesFail(t *testing.T) {
	t.Parallel()
	root := rig.Root(t, map[string]string{
		"products/compute/product.yaml": "name: Compute\nversions: [{name: ga, base_url: 'https://compute.googleapis.com/compute/v1/'}]\n",
		"products/compute/NodeTemplate.yaml": `name: NodeTemplate
description: A regional resource.
base_url: projects/{{project}}/regions/{{region}}/nodeTemplates
immutable: true
async:
  operation:
    base_url: projects/{{project}}/global/operations/{{op_id}}
    status: done
    done: ["true"]
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: region, type: String, description: Its region., required: true, url_param_only: true}
  - {name: novelty, type: String, description: The description lacks it.}
`})
	got, results := outcomes(t, root, verify.Options{})
	rig.Equal(t, "failures", []string{"7 : API", "8 : API", "13 novelty: API"}, got["NodeTemplate"])
	result := results["NodeTemplate"]
	for i, want := range []string{
		"/global/operations/op-1 is polled, and the operation is at https://compute.googleapis.com/compute/v1/projects/my-project/regions/my-region/",
		"the wait is for done, which the API's Operation lacks; it ends when status is DONE",
		"may be older than the definition",
	} {
		if f := result.Failures[i]; !strings.Contains(f.Message, want) || f.Unconfirmed != (f.Field == "novelty") {
			t.Errorf("the failure %+v should say %q", f, want)
		}
	}
	rig.Equal(t, "the count of checks, as no object is waited for", 1, result.Checks)
}

// The yard has the shapes of ordinary REST APIs: arrays, pages, ids in headers and names in bodies.
func TestRESTShapes(t *testing.T) {
	t.Parallel()
	got, results := outcomes(t, "testdata/shapes", verify.Options{})
	rig.Equal(t, "failures", map[string][]string{"Link": nil, "Tag": nil, "Note": nil, "Host": nil, "Key": nil}, got)
	changed := map[string]int{}
	for name, result := range results {
		changed[name] = result.Fields
	}
	rig.Equal(t, "the fields that were changed", map[string]int{"Link": 0, "Tag": 1, "Note": 1, "Host": 2, "Key": 1}, changed)
}
