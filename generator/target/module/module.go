// Package module renders Terraform modules whose inputs are the fields of a model's resources.
//
// A declaration is resolved into variants, each with a tree of inputs. Everything else is read from
// that tree: types, validation, resource blocks, names, the README and the report of changes.
package module

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target"
	"github.com/tfloom/tfloom/generator/target/provider"
)

// Target renders a module and its variants.
var Target = target.Target{Render: render, Check: check}

func check(in *target.Input) api.Diagnostics {
	_, diags := resolve(in)
	return append(diags, provider.CheckNamespaces(in)...)
}

func render(in *target.Input) ([]output.File, error) {
	variants, diags := resolve(in)
	for _, d := range diags {
		if d.Severity == api.Error {
			return nil, errors.New(d.String())
		}
	}
	files := make([][]output.File, len(variants))
	var workers errgroup.Group
	var layout formatter
	for i, v := range variants {
		workers.Go(func() (err error) {
			files[i], err = renderVariant(in, v, variants, &layout)
			return err
		})
	}
	err := workers.Wait()
	return slices.Concat(files...), err
}

func renderVariant(in *target.Input, v *variant, all []*variant, layout *formatter) ([]output.File, error) {
	overlays, names := overlayViews(v), nameViews(v)
	out := target.Files{In: in}
	for _, file := range []struct {
		dir, name, template string
		view                any
		wanted              bool
	}{
		{v.dir, "main.tf", "", resourceViews(v), true},
		{v.dir, "variables.tf", "", variableViews(v), true},
		{v.dir, "outputs.tf", "", outputViews(v), true},
		{v.dir, "versions.tf", "", v.provider, true},
		{v.dir, "keys.tf", "", newKeys(v), true},
		{v.dir, "defaults.tf", "", overlays, len(overlays) > 0},
		{v.dir, "names.tf", "", names, len(names) > 0},
		{v.dir, "README.md", "", newReadme(in.Downstream.Name, v, all), true},
		{v.exampleDir(), "main.tf", "example.tf", newExample(v), true},
	} {
		if file.wanted {
			out.Render(output.Owner{}, path.Join(file.dir, file.name), "module/"+cmp.Or(file.template, file.name)+".tmpl", file.view)
		}
	}
	files, err := out.Result()
	for i, f := range files {
		if err == nil && path.Ext(f.Path) == ".tf" {
			files[i].Data = layout.format(f.Data)
		}
	}
	return files, err
}
