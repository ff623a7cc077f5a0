package verify

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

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
	if !isTfloomCheckout(base.Root) {
		return r.render(ctx, from, dir)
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

func isTfloomCheckout(dir string) bool {
	for _, file := range []string{"templates/templates.go", "cmd/tfloom/main.go"} {
		if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
			return false
		}
	}
	return true
}

// build generates and compiles a provider, and returns its folder under each name that it goes by.
func (r *run) build(ctx context.Context, from selection, name string, generate writer) (map[string]string, error) {
	d, dir := r.downstream, filepath.Join(r.dir, name)
	r.progress("building the %s", strings.ReplaceAll(name, "-", " "))
	source, err := generate(ctx, from, dir)
	if err != nil {
		return nil, err
	}
	if err := terraform.Build(ctx, source, dir, d.Provider); err != nil {
		return nil, err
	}
	folders := map[string]string{d.Provider: dir}
	alias := provider.TypeName(d.Name)
	if alias == d.Provider {
		return folders, nil
	}
	// An example may use the downstream's own name, as in provider = acme-beta.
	folders[alias] = filepath.Join(dir, alias)
	if err := os.MkdirAll(folders[alias], 0o777); err != nil {
		return nil, err
	}
	link := terraform.ProviderFile(folders[alias], alias)
	_ = os.Remove(link) // an earlier run may have left it
	return folders, os.Link(terraform.ProviderFile(dir, d.Provider), link)
}
