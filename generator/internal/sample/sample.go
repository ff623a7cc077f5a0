// Package sample finds the example configurations that a definition names, and gives their HCL.
package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
)

// Sample is one configuration, or several that are applied in turn.
type Sample struct {
	Name string
	// Label is the label of the resource that the sample is about. It may be empty.
	Label string
	// Test is false for a sample that must not be applied.
	Test  bool
	Steps []Step
}

// Step is one configuration.
type Step struct {
	Name string
	Pos  api.Pos
	// Doc is true for a step that belongs in the docs.
	Doc bool
	// File is where the HCL came from. It is empty, like HCL, if the step has no file.
	File string
	HCL  string

	// Details has what the HCL has a blank for, by its symbol in test_env_vars.
	Details map[string]Detail
	// ExcludeImport keeps a test from importing the step's objects. IgnoreOnImport has attributes' paths in state.
	ExcludeImport  bool
	IgnoreOnImport []string
}

// Complete reports whether every step has its file.
func (s Sample) Complete() bool {
	return !slices.ContainsFunc(s.Steps, func(step Step) bool { return step.File == "" })
}

// Of returns the samples and examples that a resource has at a version. A file that is missing is
// no error, since definitions are often copied without them. One that cannot be used is.
func Of(project *api.Project, r *model.Resource, version string) ([]Sample, error) {
	return loadOrFail(project, r, version, false)
}

// ForTests is Of for tests that may meet a real API. The HCL has blanks, which Step.Fill fills in.
func ForTests(project *api.Project, r *model.Resource, version string) ([]Sample, error) {
	return loadOrFail(project, r, version, true)
}

func loadOrFail(project *api.Project, r *model.Resource, version string, withBlanks bool) ([]Sample, error) {
	var diags api.Diagnostics
	samples := load(project, r, version, withBlanks, &diags)
	if len(diags) > 0 {
		return nil, fmt.Errorf("%s: %s", diags[0].Pos, diags[0].Message)
	}
	return samples, nil
}

// Check reports each sample of a model whose file cannot be used.
func Check(project *api.Project, m *model.Model) (diags api.Diagnostics) {
	for r := range m.Resources() {
		load(project, r, m.Version, false, &diags)
	}
	return diags
}

func load(project *api.Project, r *model.Resource, version string, withBlanks bool, diags *api.Diagnostics) []Sample {
	has := func(minVersion string) bool { return api.Rank(minVersion) <= api.Rank(version) }
	var samples []Sample
	for _, def := range definitions(r.Def) {
		if !has(def.MinVersion) {
			continue
		}
		s := Sample{Name: def.Name, Label: def.PrimaryResourceID, Test: !def.ExcludeTest}
		for i, step := range def.Steps {
			if !has(step.MinVersion) {
				continue
			}
			with := docValues(step)
			if withBlanks {
				with = testValues(step, slices.Contains(r.Def.Examples, step))
			}
			file, hcl := read(project, r.Product.Def.Folder, step, cmp.Or(step.PrimaryResourceID, s.Label), with, diags)
			// Only Magic Modules' test harness has these files.
			if strings.HasSuffix(file, ".tmpl") && strings.Contains(hcl, `"test-fixtures/`) {
				s.Test = false
			}
			doc := !step.ExcludeDocs && (step.IncludeStepDoc || i == 0 && !def.ExcludeBasicDoc)
			s.Steps = append(s.Steps, Step{
				Name: step.Name, Pos: step.Pos, Doc: doc, File: file, HCL: hcl, Details: detailsIn(hcl, r.Product.Def.Provider),
				ExcludeImport: step.ExcludeImportTest, IgnoreOnImport: step.IgnoreReadExtra,
			})
		}
		if len(s.Steps) > 0 {
			samples = append(samples, s)
		}
	}
	return samples
}

// definitions gives samples and the older examples one form, in which each has its steps.
func definitions(r *api.Resource) []api.Sample {
	var defs []api.Sample
	for _, s := range r.Samples {
		def := *s
		if len(def.Steps) == 0 {
			def.Steps = []*api.Step{{Source: s.Source, Name: s.Name}}
		}
		defs = append(defs, def)
	}
	for _, e := range r.Examples {
		defs = append(defs, api.Sample{Name: e.Name, PrimaryResourceID: e.PrimaryResourceID, ExcludeTest: e.ExcludeTest, Steps: []*api.Step{e}})
	}
	return defs
}
