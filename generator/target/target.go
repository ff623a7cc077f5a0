// Package target holds what every target is given, and the means to render its files.
package target

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
)

// Target turns a model into one downstream's files. It writes nothing.
type Target struct {
	Render func(*Input) ([]output.File, error)
	// Needs lists the hooks that a resource cannot be rendered without. Nil means that the target
	// uses no hooks.
	Needs func(*model.Resource) []*model.Hook
	// Check finds mistakes in what a downstream declares for this target. It may be nil.
	Check func(*Input) api.Diagnostics
}

// Input is what a target renders from.
type Input struct {
	Project    *api.Project
	Downstream *api.Downstream
	// Model has the downstream's products, at its version.
	Model *model.Model
	// ModelAt gives the same products at another version, for a downstream that covers several.
	ModelAt func(version string) *model.Model
	// Skipped has the resources that must get no code, because hooks are missing.
	Skipped map[*model.Resource]bool
	// Partial is true if the model has only some products or resources. Files that list them all
	// must then be left out.
	Partial   bool
	Templates *Templates
}

// OwnerOf says whose a resource's files are.
func OwnerOf(r *model.Resource) output.Owner {
	return output.Owner{Product: r.Product.Def.Folder, Resource: r.Name}
}

// Each renders the resources in parallel, and returns their files in order.
func Each(m *model.Model, render func(*model.Resource) ([]output.File, error)) ([]output.File, error) {
	resources := slices.Collect(m.Resources())
	files := make([][]output.File, len(resources))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, r := range resources {
		workers.Go(func() (err error) {
			files[i], err = render(r)
			for j := range files[i] {
				files[i][j].Owner = OwnerOf(r)
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(files...), nil
}
