// Package released_test gives today's generator the definitions and hooks of the released commit.
package released_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/report"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// extract returns a root with some folders of the release, or with all of it.
func extract(t *testing.T, folders ...string) string {
	root, archive := t.TempDir(), filepath.Join(t.TempDir(), "release.tar")
	rig.Command(t, rig.Repo(), "git", append([]string{"archive", "--output", archive, rig.Release}, folders...)...)
	rig.Command(t, root, "tar", "-xf", archive)
	return root
}

func open(t *testing.T, root string) *generator.Session {
	return rig.Open(t, generator.Options{Options: api.Options{Root: root}})
}

// rendered returns every downstream's files by path.
func rendered(t *testing.T, root string) map[string]string {
	session, all := open(t, root), map[string]string{}
	for _, d := range session.Downstreams {
		rig.Equal(t, "the resources of "+d.Name+" that lack hooks", 0, len(session.Unported(d)))
		files, err := session.Render(d, nil)
		rig.Must(t, err)
		for _, file := range files {
			all[d.Name+"/"+file.Path] = string(file.Data)
		}
	}
	return all
}

func TestDefinitionsAndHooksStillBuild(t *testing.T) {
	bare := extract(t, "products", "overrides")
	// The two roots give the same bytes, so one build answers for both.
	rig.Equal(t, "the files from the whole checkout", rendered(t, bare), rendered(t, extract(t)))

	providers := map[string]string{}
	var modules []string
	for _, d := range open(t, bare).Downstreams {
		switch d.Target {
		case "provider":
			providers[provider.TypeName(d.Name)] = rig.Provider(t, bare, d.Name)
		case "conversion":
			binary := filepath.Join(t.TempDir(), "tgc")
			source := rig.Generate(t, bare, d.Name)
			rig.Must(t, terraform.Compile(t.Context(), source, "./cmd/tgc", binary))
			rig.Command(t, source, "go", "build", "-trimpath", "./pkg/...")
		default:
			modules = append(modules, moduleFolders(t, rig.Generate(t, bare, d.Name))...)
		}
	}
	if len(providers) == 0 || len(modules) == 0 {
		t.Fatalf("the release should have providers and modules, but has %v and %v", providers, modules)
	}
	for _, folder := range modules {
		tf := rig.NewTerraform(t, providers)
		rig.Must(t, os.CopyFS(tf.Dir, os.DirFS(folder)))
		tf.Run("validate")
	}
}

// moduleFolders lists the folders of a downstream that hold a module.
func moduleFolders(t *testing.T, dir string) (folders []string) {
	for _, pattern := range []string{"variables.tf", "modules/*/variables.tf"} {
		found, err := fs.Glob(os.DirFS(dir), pattern)
		rig.Must(t, err)
		for _, file := range found {
			folders = append(folders, filepath.Join(dir, filepath.Dir(file)))
		}
	}
	return folders
}

func TestDiffFromTheReleaseNamesRuntimeChanges(t *testing.T) {
	base, head := extract(t), extract(t)
	const file = "templates/runtime/rest/backoff.go"
	gittest.Write(t, head, gittest.Files{file: rig.Read(t, head, file) + "\n// Edited.\n"})
	for root, want := range map[string]string{
		head:       "the runtime or the templates changed: `runtime/rest/backoff.go`. The diffs leave this out",
		rig.Repo(): "the base is from a tfloom with another generator",
	} {
		result, err := report.Make(t.Context(), report.Options{
			Base: api.Options{Root: base}, Head: api.Options{Root: root}, Downstreams: []string{"terraform-provider-aws"},
		})
		rig.Must(t, err)
		says := func(f report.Finding) bool { return f.Rule == "runtime-changed" && strings.Contains(f.Message, want) }
		if !slices.ContainsFunc(result.Findings, says) {
			t.Errorf("no finding says %q: %+v", want, result.Findings)
		}
	}
}
