package nodepool_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

const everyField = "testdata/every_field.tf"

func TestEveryField(t *testing.T) {
	t.Parallel()
	w := worldOf(t, rig.Repo(), "google-beta", "v1beta1")
	w.Config(rig.Read(t, everyField))
	var sent strings.Builder
	for stage := range 3 {
		variable := fmt.Sprint("-var=stage=", stage)
		w.Plan(variable)
		w.Apply(terraform.PlanFile)
		log := w.server.Writes()
		for _, name := range []string{"changing", "alternative", "fixed"} {
			fmt.Fprintf(&sent, "# %s, stage %d\n", name, stage)
			for _, write := range writesTo(name, log) {
				if write == "create" {
					write += " " + compact(createOf(name, log))
				}
				fmt.Fprintln(&sent, write)
			}
		}
		w.WantEmpty(variable)
	}
	golden.Check(t, "testdata/every_field.writes", sent.String())
	if regexp.MustCompile(`(?m)^delete$`).MatchString(sent.String()) {
		t.Error("a pool was replaced")
	}
}

// A field that is added to the definition must be added to the test above.
func TestEveryFieldIsTried(t *testing.T) {
	file, diags := hclsyntax.ParseConfig([]byte(rig.Read(t, everyField)), everyField, hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	written := map[string]bool{}
	var note func(prefix string, body *hclsyntax.Body)
	note = func(prefix string, body *hclsyntax.Body) {
		for name := range body.Attributes {
			written[prefix+name] = true
		}
		for _, b := range body.Blocks {
			switch b.Type {
			case "resource", "content":
				note(prefix, b.Body)
			case "dynamic":
				note(prefix+b.Labels[0]+".", b.Body)
			default:
				note(prefix+b.Type+".", b.Body)
			}
		}
	}
	note("", file.Body.(*hclsyntax.Body))
	for f := range model.Walk(rig.Definition(t, beta, "NodePool").Fields) {
		if f.Settable() && !f.Kind.Nested() && !written[f.Path()] {
			t.Errorf("%s does not set %s", everyField, f.Path())
		}
	}
}
