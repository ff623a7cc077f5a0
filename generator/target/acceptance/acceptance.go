// Package acceptance renders a provider's acceptance tests from the definitions' examples. The tests
// use the standard library alone, so they add nothing to the downstream's dependencies.
package acceptance

import (
	"maps"
	"regexp"
	"strconv"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/gocode"
	"github.com/tfloom/tfloom/generator/internal/sample"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/provider"
)

// Target adds the tests to a provider downstream.
var Target = target.Target{Render: render}

const dir = "internal/acceptance/"

type harnessView struct {
	Downstream, ProviderImport string
	// Names are those that a configuration may know the provider by.
	Names []string
}

type resourceView struct {
	Source, Func string
	Examples     []exampleView
}

type exampleView struct {
	Name    string
	Details map[string]sample.Detail
	// Import is nil if the example is not imported.
	Import *importView
	// Steps are Go string literals.
	Steps []string
}

type importView struct {
	Type, Label, Format string
	// Ignore has the paths of the attributes that an import cannot know.
	Ignore []string
}

func render(in *target.Input) ([]output.File, error) {
	d := in.Downstream
	view := harnessView{Downstream: d.Name, ProviderImport: d.GoModule + "/internal/provider", Names: []string{d.Provider}}
	if own := provider.TypeName(d.Name); own != d.Provider {
		view.Names = append(view.Names, own)
	}
	files := target.Files{In: in}
	files.Add(target.Each(in.Model, func(r *model.Resource) ([]output.File, error) { return resource(in, r) }))
	for _, name := range []string{"harness_test.go", "fake_test.go", "import_test.go", "server_test.go", "terraform_test.go"} {
		files.Render(output.Owner{}, dir+name, "acceptance/"+name+".tmpl", view)
	}
	return files.Result()
}

func resource(in *target.Input, r *model.Resource) ([]output.File, error) {
	if in.Skipped[r] || r.IAMOnly && r.IAM == nil {
		return nil, nil
	}
	samples, err := sample.ForTests(in.Project, r, in.Downstream.Version)
	name, function := names(r)
	view := resourceView{Source: gocode.Comment(r.File), Func: function}
	for _, s := range samples {
		if !s.Test || !s.Complete() {
			continue
		}
		example := exampleView{Name: s.Name, Details: map[string]sample.Detail{}, Import: importOf(r, s)}
		for _, step := range s.Steps {
			example.Steps = append(example.Steps, literal(step.HCL))
			maps.Copy(example.Details, step.Details)
		}
		view.Examples = append(view.Examples, example)
	}
	if err != nil || len(view.Examples) == 0 {
		return nil, err
	}
	file, err := in.Templates.Render(dir+name, "acceptance/resource_test.go.tmpl", view)
	return []output.File{file}, err
}

// importOf says how to import the objects of a sample's first step. It returns nil if they are not imported.
func importOf(r *model.Resource, s sample.Sample) *importView {
	first := s.Steps[0]
	if r.IAMOnly || !r.Importable() || first.ExcludeImport {
		return nil
	}
	view := &importView{Type: r.Type, Label: s.Label, Ignore: []string{"timeouts"}}
	// What a hook takes is not known, so it is given the id.
	if r.HookIn(&r.Table.Hooks.CustomImport) == nil {
		view.Format = r.Table.ImportFormats[0]
	}
	for f := range model.Walk(r.Fields) {
		if !r.ImportLearns(f) && (f.Parent == nil || r.ImportLearns(f.Parent)) {
			view.Ignore = append(view.Ignore, f.Path())
		}
	}
	for _, path := range first.IgnoreOnImport {
		view.Ignore = append(view.Ignore, itemIndex.ReplaceAllString(path, "$1"))
	}
	return view
}

// itemIndex matches a step of a path in state that names no attribute, as in rule.0.port or tags.#.
var itemIndex = regexp.MustCompile(`\.(?:\d+|[#%])(\.|$)`)

var wordStart = regexp.MustCompile(`(^|_)[a-z]`)

// names gives a definition's test a file and a function that no other definition can have.
func names(r *model.Resource) (file, function string) {
	// An underscore that starts no word stays, so that disk_2 and disk2 remain two names.
	function = "TestAcc" + wordStart.ReplaceAllStringFunc(r.Type, api.Pascal)
	// The files' suffixes keep a type that ends in linux or arm from being read as a build constraint.
	if r.IAMOnly {
		// Another definition may give the resource itself, under the same type.
		return r.Type + "_iam_test.go", function + "_iam"
	}
	return r.Type + "_examples_test.go", function
}

// literal writes text as a raw string where Go can hold it in one.
func literal(text string) string {
	if strconv.CanBackquote(strings.ReplaceAll(text, "\n", "")) {
		return "`\n" + text + "`"
	}
	return strconv.Quote(text)
}
