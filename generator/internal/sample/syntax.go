package sample

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
)

// CheckFiles reports the samples of a model that are not valid HCL, and those that have no file.
// Definitions are often copied without any samples, so a missing file counts only where its
// product has another.
func CheckFiles(project *api.Project, m *model.Model) (diags api.Diagnostics) {
	for _, p := range m.Products {
		var steps []Step
		for _, r := range p.Resources {
			samples, _ := Of(project, r, m.Version) // Check reports a file that cannot be used
			for _, s := range samples {
				steps = append(steps, s.Steps...)
			}
		}
		hasFiles := slices.ContainsFunc(steps, func(step Step) bool { return step.File != "" })
		for _, step := range steps {
			if step.File != "" {
				checkSyntax(step, &diags)
			} else if hasFiles {
				diags.Warnf(step.Pos, "the sample %s has no file, so it is not shown or tested; write examples/%s.tf", step.Name, step.Name)
			}
		}
	}
	return diags
}

// harnessVariable matches what Magic Modules' tests fill in, and HCL's own %{if} and %{for} with it.
var harnessVariable = regexp.MustCompile(`%\{[^{}"\n]*\}`)

// checkSyntax reports a step's first syntax error, as the later ones mostly follow from it.
func checkSyntax(step Step, diags *api.Diagnostics) {
	text := []byte(step.HCL)
	isTemplate := strings.HasSuffix(step.File, ".tmpl")
	if isTemplate {
		text = harnessVariable.ReplaceAll(text, []byte("x"))
	} else if whole, err := api.ReadFile(step.File); err == nil {
		text = api.Text(whole) // the step's text lacks the blank lines at the top
	}
	_, problems := hclsyntax.ParseConfig(text, step.File, hcl.InitialPos)
	if !problems.HasErrors() {
		return
	}
	first := problems[0]
	at := hcl.InitialPos
	if first.Subject != nil {
		at = first.Subject.Start
	}
	if isTemplate {
		// Magic Modules has a few of these, which must not keep its definitions from validating.
		diags.Warnf(step.Pos, "the sample %s gives invalid HCL, on line %d of its output: %s", step.File, at.Line, first.Summary)
		return
	}
	diags.Errorf(api.Pos{File: step.File, Line: at.Line, Column: at.Column}, "invalid HCL: %s. %s", first.Summary, first.Detail)
}
