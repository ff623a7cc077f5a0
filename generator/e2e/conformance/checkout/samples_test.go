//go:build conformance

package checkout

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/internal/sample"
)

// generatedSteps returns the sample steps of the resources that the beta provider has, and the types of those.
func generatedSteps(t *testing.T, root string) (steps []sample.Step, types map[string]bool) {
	session := open(t, root)
	types = map[string]bool{}
	for r := range session.Newest().Resources() {
		if len(r.Missing()) > 0 {
			continue
		}
		if !r.IAMOnly {
			types[r.Type] = true
		}
		samples, err := sample.Of(session.Project, r, "beta")
		rig.Must(t, err)
		for _, s := range samples {
			steps = append(steps, s.Steps...)
		}
	}
	return steps, types
}

func sampleNamed(t *testing.T, root, name string) string {
	steps, _ := generatedSteps(t, root)
	i := slices.IndexFunc(steps, func(step sample.Step) bool { return step.Name == name })
	if i < 0 {
		t.Fatalf("no generated resource has the sample %s", name)
	}
	return steps[i].HCL
}

// parse returns nil for a step that is not HCL.
func parse(step sample.Step) *hclsyntax.Body {
	file, diags := hclsyntax.ParseConfig([]byte(step.HCL), step.File, hcl.InitialPos)
	if diags.HasErrors() || step.File == "" {
		return nil
	}
	return file.Body.(*hclsyntax.Body)
}

func TestSamplesRender(t *testing.T) {
	// These lack a closing brace in Magic Modules, which shows them in its docs and never runs them.
	unclosed := []string{
		"developer_connect_connection_gitlab_doc", "developer_connect_connection_gitlab_enterprise_doc",
		"developer_connect_connection_bbc_doc", "developer_connect_connection_bbdc_doc",
	}
	eachCheckout(t, func(t *testing.T, _, root string) {
		steps, types := generatedSteps(t, root)
		if len(types) < 350 {
			t.Errorf("only %d resources need no Go", len(types))
		}
		var broken []string
		for _, step := range steps {
			if parse(step) == nil {
				broken = append(broken, step.Name)
			}
		}
		t.Logf("%d resources need no Go, and %d of the %d steps of their samples give HCL", len(types), len(steps)-len(broken), len(steps))
		rig.Equal(t, "the steps that give no HCL", unclosed, broken)
	})
}

// needsOthers reports whether a configuration uses anything but resources of these types.
func needsOthers(body *hclsyntax.Body, types map[string]bool) bool {
	return slices.ContainsFunc(body.Blocks, func(block *hclsyntax.Block) bool {
		isOwn := block.Type == "resource" && types[block.Labels[0]]
		return !isOwn && block.Type != "locals" && block.Type != "output"
	})
}

// mistaken has the steps that Terraform refuses for a mistake of their own. Magic Modules tests none of them.
var mistaken = []string{
	"eventarc_enrollment_with_pipeline_destination",                    // refers to a resource that it lacks
	"gemini_code_tools_setting_binding_basic",                          // the same
	"sac_realm_symantec_cloud_swg",                                     // has an argument in camel case
	"scc_event_threat_detection_custom_module",                         // sets a field that is not defined
	"scc_management_organization_event_threat_detection_custom_module", // the same
}

// validateSamples has Terraform check the steps that need no other resources or files, each as a module.
func validateSamples(t *testing.T, root string, providers map[string]string) {
	tf := rig.NewTerraform(t, map[string]string{"google": asGoogle(t, providers, "google-beta"), "google-beta": providers["google-beta"]})
	steps, types := generatedSteps(t, root)
	var modules []string
	for i, step := range steps {
		if body := parse(step); body == nil || needsOthers(body, types) || strings.Contains(step.HCL, "test-fixtures/") {
			continue
		}
		folder := fmt.Sprintf("%s-%d", step.Name, i)
		rig.Must(t, os.Mkdir(filepath.Join(tf.Dir, folder), 0o777))
		rig.Must(t, tf.Write(folder+"/main.tf", step.HCL))
		modules = append(modules, fmt.Sprintf("module %q { source = %q }", folder, "./"+folder))
	}
	tf.Config(strings.Join(modules, "\n")).Run("get")

	out, _ := tf.Workspace.Run(t.Context(), "validate", "-json") // the output says what failed
	var result tfjson.ValidateOutput
	if err := json.Unmarshal([]byte(out), &result); err != nil {
		t.Fatalf("%v:\n%s", err, out)
	}
	failed := map[string]bool{}
	for _, d := range result.Diagnostics {
		if d.Severity != tfjson.DiagnosticSeverityError {
			continue
		}
		if d.Range == nil {
			t.Fatalf("%s: %s", d.Summary, d.Detail)
		}
		step, _, _ := strings.Cut(d.Range.Filename, "-")
		failed[step] = true
		t.Logf("%s: %s: %s", step, d.Summary, d.Detail)
	}
	t.Logf("Terraform accepts %d of the %d steps that need nothing else", len(modules)-len(failed), len(modules))
	rig.Equal(t, "the steps that Terraform refuses", mistaken, slices.Sorted(maps.Keys(failed)))
}
