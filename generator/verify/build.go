package verify

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/provider"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// selection is the part of a root that a provider is built from.
type selection struct {
	session *generator.Session
	model   *model.Model
	// types has what a configuration can name. A data source's name starts with "data.".
	types map[string]bool
}

// needed selects the subjects, and whatever else of the root their examples use.
func (r *run) needed(root *Root, subjects []*subject) selection {
	wanted := map[string]bool{}
	for _, subject := range subjects {
		if subject.Skipped {
			continue
		}
		wanted[subject.Resource.Type] = true
		for _, example := range subject.examples {
			for _, name := range example.types {
				wanted[strings.TrimPrefix(name, "data.")] = true
			}
		}
	}
	// Hooks may call other products too, so a whole root is served if it loads.
	s := root.Session
	if opts := root.Options; s.Partial() {
		opts.Products, opts.Resource = nil, ""
		if whole, err := generator.Open(opts); err == nil && !whole.Diagnostics.HasErrors() {
			s = whole
		}
	}
	names := slices.Collect(maps.Keys(wanted))
	chosen := selection{session: s, types: map[string]bool{}}
	chosen.model = s.Model(r.downstream).Filter(nil, func(res *model.Resource) bool {
		hasPolicy := func(name string) bool { return strings.HasPrefix(name, res.Type+"_iam_") }
		return len(res.Missing()) == 0 && (wanted[res.Type] || slices.ContainsFunc(names, hasPolicy))
	})
	for res := range chosen.model.Resources() {
		chosen.types[res.Type], chosen.types["data."+res.Type] = !res.IAMOnly, res.DataSource
		for _, suffix := range []string{"_iam_policy", "_iam_binding", "_iam_member"} {
			if res.IAM != nil {
				chosen.types[res.Type+suffix], chosen.types["data."+res.Type+"_iam_policy"] = true, true
			}
		}
	}
	if r.downstream.Auth == "google" {
		chosen.types["data.google_client_config"] = true
	}
	return chosen
}

// build generates and compiles a provider, and returns its folder under each name that it goes by.
func (r *run) build(ctx context.Context, from selection, name string) (map[string]string, error) {
	d, dir := r.downstream, filepath.Join(r.dir, name)
	r.progress("building the %s", strings.ReplaceAll(name, "-", " "))
	in := from.session.Input(d)
	in.Model = from.model
	files, err := provider.Target.Render(in)
	if err != nil {
		return nil, err
	}
	source := filepath.Join(dir, "source")
	if err := output.Recover(source); err != nil {
		return nil, err
	}
	plan, err := output.NewPlan(source, files, func(output.Owner) bool { return true })
	if err == nil {
		err = output.Apply([]*output.Plan{plan}, false)
	}
	if err == nil {
		err = terraform.Build(ctx, source, dir, d.Provider)
	}
	folders := map[string]string{d.Provider: dir}
	// An example may name the downstream's own provider, as in provider = google-beta.
	if own := provider.TypeName(d.Name); err == nil && own != d.Provider {
		folders[own] = filepath.Join(dir, own)
		link := terraform.ProviderFile(folders[own], own)
		_ = os.Remove(link) // an earlier run's
		if err = os.MkdirAll(folders[own], 0o777); err == nil {
			err = os.Link(terraform.ProviderFile(dir, d.Provider), link)
		}
	}
	return folders, err
}
