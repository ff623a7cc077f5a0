// Package rig sets up tests that run generated providers under real Terraform. Nothing here skips:
// a missing tool or folder fails the test.
package rig

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/target/provider"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

var (
	scratch string
	built   sync.Map // root and downstream to func() (string, error)
)

// Main runs a package's tests, and then removes the providers that they built. Call it from TestMain.
func Main(m *testing.M) int {
	var err error
	if scratch, err = os.MkdirTemp("", "tfloom-test"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	return m.Run()
}

// repo is the module around the folder that a test starts in. The path of this source file would
// not do, as -trimpath removes it.
var repo = func() string {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}()

// Repo returns the repository's root, which holds the shipped definitions.
func Repo() string { return repo }

// Shared returns a path in the third-party material that conformance tests read.
func Shared(t testing.TB, path string) string {
	t.Helper()
	full := filepath.Join(os.Getenv("TFLOOM_SHARED"), path)
	if _, err := os.Stat(full); err != nil || os.Getenv("TFLOOM_SHARED") == "" {
		t.Fatalf("TFLOOM_SHARED must name a folder that holds %s; run make conformance SHARED=DIR", path)
	}
	return full
}

// Root makes a root from file names and contents.
func Root(t testing.TB, files map[string]string) string {
	t.Helper()
	return gittest.Write(t, t.TempDir(), files)
}

// CopyRepo copies the shipped definitions and overrides into a root that a test may edit.
func CopyRepo(t testing.TB) string {
	t.Helper()
	root := t.TempDir()
	for _, dir := range []string{"products", "overrides"} {
		Must(t, os.CopyFS(filepath.Join(root, dir), os.DirFS(filepath.Join(Repo(), dir))))
	}
	return root
}

// Replace edits a file of a root. The old text must be in it.
func Replace(t testing.TB, root, name, old, replacement string) {
	t.Helper()
	text := Read(t, root, name)
	if !strings.Contains(text, old) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	Must(t, os.WriteFile(filepath.Join(root, name), []byte(strings.ReplaceAll(text, old, replacement)), 0o666))
}

// Generate writes one downstream of a root into a new folder, and returns the downstream's folder.
// Unported resources are left out.
func Generate(t testing.TB, root, downstream string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), downstream)
	Must(t, generate(root, downstream, dir))
	return dir
}

// Open loads a root that must have no errors.
func Open(t testing.TB, opts generator.Options) *generator.Session {
	t.Helper()
	session, err := open(opts)
	Must(t, err)
	return session
}

// Definition returns a shipped resource as a downstream has it.
func Definition(t testing.TB, downstream, resource string) *model.Resource {
	t.Helper()
	session := Open(t, generator.Options{Options: api.Options{Root: Repo()}, Downstreams: []string{downstream}, Resource: resource})
	return slices.Collect(session.Model(session.Downstreams[0]).Resources())[0]
}

func open(opts generator.Options) (*generator.Session, error) {
	session, err := generator.Open(opts)
	if err == nil && session.Diagnostics.HasErrors() {
		for _, d := range session.Diagnostics {
			err = errors.Join(err, errors.New(d.String()))
		}
	}
	return session, err
}

func generate(root, downstream string, dir string) error {
	session, err := open(generator.Options{Options: api.Options{Root: root}, Downstreams: []string{downstream}})
	if err != nil {
		return err
	}
	d := session.Downstreams[0]
	files, err := session.Render(d, session.Unported(d))
	if err != nil {
		return err
	}
	plan, err := output.NewPlan(dir, files, nil)
	if err != nil {
		return err
	}
	return output.Apply([]*output.Plan{plan}, false)
}

// Provider generates and builds a provider, once for each root and downstream, and returns the folder
// of its binary. The package's TestMain must call Main.
func Provider(t testing.TB, root, downstream string) string {
	t.Helper()
	return buildOnce(t, root, downstream, func(source, dir string) error {
		return terraform.Build(context.Background(), source, dir, provider.TypeName(downstream))
	})
}

// buildOnce generates a downstream, and returns the folder that compile has put its binary in.
func buildOnce(t testing.TB, root, downstream string, compile func(source, dir string) error) string {
	t.Helper()
	if scratch == "" {
		t.Fatal("TestMain must call rig.Main")
	}
	build, _ := built.LoadOrStore([2]string{root, downstream}, sync.OnceValues(func() (string, error) {
		dir, err := os.MkdirTemp(scratch, "build")
		source := filepath.Join(dir, "source")
		if err == nil {
			err = generate(root, downstream, source)
		}
		if err == nil {
			err = compile(source, dir)
		}
		return dir, err
	}))
	dir, err := build.(func() (string, error))()
	Must(t, err)
	return dir
}
