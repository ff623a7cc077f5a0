//go:build conformance

package checkout

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// command runs a program, and returns what it printed and its exit status.
func command(t *testing.T, dir string, args ...string) (string, int) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	// Without paths in them, compiled packages are found in the cache from any folder.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath")
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		rig.Must(t, err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// run runs a program that must succeed.
func run(t *testing.T, dir string, args ...string) string {
	t.Helper()
	out, status := command(t, dir, args...)
	if status != 0 {
		t.Fatalf("%v: exit status %d\n%s", args, status, out)
	}
	return out
}

func buildTfloom(t *testing.T) string {
	binary := filepath.Join(t.TempDir(), "tfloom")
	rig.Must(t, terraform.Compile(t.Context(), rig.Repo(), "./cmd/tfloom", binary))
	return binary
}

// The manual's first commands work, and so does what they write.
func TestCheckoutsGenerateBuildAndRun(t *testing.T) {
	tfloom := buildTfloom(t)
	eachCheckout(t, func(t *testing.T, _, root string) {
		work := t.TempDir()
		run(t, work, tfloom, "validate", "--root", root)
		t.Log(run(t, work, tfloom, "generate", "--root", root, "--output", "build", "--skip-unported"))

		providers := map[string]string{}
		for _, downstream := range []string{ga, beta, converter} {
			source, binaries := filepath.Join(work, "build", downstream), t.TempDir()
			rig.Equal(t, "the files that gofmt changes", "", run(t, source, "go", "fmt", "./..."))
			if downstream == converter {
				run(t, source, "go", "build", "./...")
			} else {
				rig.Must(t, terraform.Build(t.Context(), source, binaries, provider.TypeName(downstream)))
				providers[provider.TypeName(downstream)] = binaries
			}
			// This covers every package, with its tests.
			run(t, source, "go", "vet", "./...")
		}

		t.Run("Compute at GA", func(t *testing.T) { applyCompute(t, root, providers["google"], "v1") })
		t.Run("Compute at beta", func(t *testing.T) { applyCompute(t, root, asGoogle(t, providers, "google-beta"), "beta") })
		t.Run("samples", func(t *testing.T) { validateSamples(t, root, providers) })
	})
}

// asGoogle returns a folder in which a provider runs as google. Most samples name no provider, and
// Magic Modules' tests run those under either.
func asGoogle(t *testing.T, providers map[string]string, name string) string {
	dir := t.TempDir()
	rig.Must(t, os.Link(terraform.ProviderFile(providers[name], name), terraform.ProviderFile(dir, "google")))
	return dir
}

func TestCheckoutsCanBeCompared(t *testing.T) {
	tfloom, work := buildTfloom(t), t.TempDir()
	eachCheckout(t, func(t *testing.T, _, root string) {
		run(t, work, tfloom, "diff", "--root", root, "--base", root)
	})
	// The later commit is on the way to a major version, which drops this resource.
	out, status := command(t, work, tfloom, "diff", "--root", rig.Shared(t, "mmv1/head"), "--base", rig.Shared(t, "mmv1/7.33"))
	if status != 2 || !strings.Contains(out, "google_notebooks_instance") {
		t.Errorf("diff should find breaking changes, but gave status %d:\n%s", status, out)
	}
}
