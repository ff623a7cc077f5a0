package verify

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// selection is the part of a root that a provider is built from.
type selection struct {
	session *generator.Session
	model   *model.Model
	// types has what a configuration can name. A data source's name starts with "data.".
	types map[string]bool
}

// needed selects the suites, and whatever else of the root their examples use.
func (r *run) needed(root *Root, suites []*suite) selection {
	wanted := map[string]bool{}
	for _, suite := range suites {
		if suite.Skipped {
			continue
		}
		wanted[suite.Resource.Type] = true
		for _, example := range suite.examples {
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

// writer writes a provider's source under a folder, and returns the source's own folder.
type writer func(ctx context.Context, from selection, dir string) (source string, err error)

// render is the writer that uses this tfloom.
func (r *run) render(_ context.Context, from selection, dir string) (string, error) {
	in := from.session.Input(r.downstream)
	in.Model = from.model
	files, err := provider.Target.Render(in)
	if err != nil {
		return "", err
	}
	source := filepath.Join(dir, "source")
	if err := output.Recover(source); err != nil {
		return "", err
	}
	plan, err := output.NewPlan(source, files, func(output.Owner) bool { return true })
	if err != nil {
		return "", err
	}
	return source, output.Apply([]*output.Plan{plan}, false)
}

// renderBase is the writer for the base. A checkout of tfloom is written by its own generator, since
// its runtime may lack what this one's code refers to.
func (r *run) renderBase(ctx context.Context, from selection, dir string) (string, error) {
	base := r.Base.Options
	for _, file := range []string{"templates/templates.go", "cmd/tfloom/main.go"} {
		if _, err := os.Stat(filepath.Join(base.Root, file)); err != nil {
			return r.render(ctx, from, dir)
		}
	}
	binary := filepath.Join(dir, "tfloom.exe") // Windows needs the ending, and other systems do not mind it
	if err := terraform.Compile(ctx, base.Root, "./cmd/tfloom", binary); err != nil {
		return "", err
	}
	into := filepath.Join(dir, "generated")
	args := []string{"generate", "--root", base.Root, "--downstream", r.downstream.Name, "--output", into, "--skip-unported"}
	for _, layer := range base.Overrides {
		args = append(args, "--overrides", layer)
	}
	if out, err := exec.CommandContext(ctx, binary, args...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("the base's own generator: %w\n%s", err, out)
	}
	return filepath.Join(into, r.downstream.Name), nil
}

// build generates and compiles a provider, and returns its folder under each name that it goes by.
func (r *run) build(ctx context.Context, from selection, name string, generate writer) (map[string]string, error) {
	d, dir := r.downstream, filepath.Join(r.dir, name)
	r.progress("building the %s", strings.ReplaceAll(name, "-", " "))
	source, err := generate(ctx, from, dir)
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
