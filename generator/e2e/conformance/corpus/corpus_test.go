//go:build conformance

// Package corpus runs Magic Modules' own definitions through tfloom.
package corpus

import (
	"bytes"
	"go/format"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

const beta = "terraform-provider-google-beta"

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// open resolves a root at every version, which is what validate does, and fails on any error.
func open(t *testing.T, root string) (*generator.Session, *model.Model) {
	t.Helper()
	session, err := generator.Open(generator.Options{Options: api.Options{Root: root}, Downstreams: []string{beta}})
	rig.Must(t, err)
	if session.CheckAll(); session.Diagnostics.HasErrors() {
		t.Fatal(slices.DeleteFunc(session.Diagnostics, func(d api.Diagnostic) bool { return d.Severity != api.Error }))
	}
	return session, session.Model(session.Downstreams[0])
}

func run(t *testing.T, dir string, command ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	// Without paths in them, compiled packages are found in the cache from any folder.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS="+os.Getenv("GOFLAGS")+" -trimpath")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
}

// generate writes a root's beta provider, checks its formatting, and counts its resources.
func generate(t *testing.T, root string) (dir string, resources int) {
	t.Helper()
	dir = rig.Generate(t, root, beta)
	rig.Must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		if strings.HasSuffix(path, "_resource.go") {
			resources++
		}
		source, err := os.ReadFile(path)
		if formatted, _ := format.Source(source); !bytes.Equal(source, formatted) {
			t.Errorf("%s is not as gofmt would leave it", path)
		}
		return err
	}))
	return dir, resources
}

// The corpus lists each resource's hooks. One is generated only if none of those is missing.
func TestUnportedResourcesAreThoseWithOtherHooks(t *testing.T) {
	session, m := open(t, rig.Shared(t, "corpus"))
	unported := map[*model.Resource]bool{}
	for _, u := range session.Unported(session.Downstreams[0]) {
		unported[u.Resource] = true
	}
	builtIn := map[string]bool{}
	for spelling := range model.Spellings {
		builtIn[spelling] = true
	}
	for _, b := range model.Builtins {
		for _, alias := range b.Aliases {
			builtIn[alias] = true
		}
	}
	table, err := os.ReadFile(rig.Shared(t, "corpus/resources.tsv"))
	rig.Must(t, err)
	blocked := map[string]string{}
	for line := range strings.Lines(string(table)) {
		columns := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for use := range strings.SplitSeq(columns[6], " | ") {
			key, ref, _ := strings.Cut(use, "=")
			if use != "" && key != "state_func" && !builtIn[strings.TrimSuffix(ref, "(...)")] {
				blocked["products/"+columns[0]+"/"+columns[1]] = use
			}
		}
	}
	for r := range m.Resources() {
		if !r.IAMOnly && unported[r] != (blocked[r.File] != "") {
			t.Errorf("%s: unported is %t, but the hook that it lacks is %q", r.Type, unported[r], blocked[r.File])
		}
	}
}

// State holds a parent's path, and a configuration may give its bare name: both must find it again.
func TestIAMParentsAreFoundByPathAndByName(t *testing.T) {
	_, m := open(t, rig.Shared(t, "corpus"))
	parents := 0
	for r := range m.Resources() {
		if r.IAM == nil {
			continue
		}
		parents++
		parent, attrs := r.IAM.Table, mapping.Object{}
		for _, name := range parent.Attributes() {
			attrs[name] = "my-" + name
		}
		want := new(mapping.Resource).Scope(nil, attrs).Render(parent.Path)
		for _, given := range []mapping.Object{attrs, {parent.Attribute: want}} {
			if got, err := parent.PathOf(nil, given); got != want || err != nil {
				t.Errorf("%s: %v gives %q (%v), not %q", r.Type, given, got, err, want)
			}
		}
	}
	if parents != 135 {
		t.Errorf("%d resources have IAM, not 135", parents)
	}
}

func TestCorpusWithoutHooks(t *testing.T) {
	root := t.TempDir()
	run(t, root, "python3", rig.Shared(t, "corpus/without-hooks"), rig.Shared(t, "corpus/products"), root)
	dir, resources := generate(t, root)
	if resources != 876 {
		t.Errorf("%d resources were generated, not 876", resources)
	}
	run(t, dir, "go", "vet", "./...")
	rig.Must(t, os.CopyFS(filepath.Join(dir, "internal/provider"), os.DirFS("testdata")))
	// This runs InternalValidate too. A cached result would write no file.
	run(t, dir, "go", "test", "-vet=off", "-count=1", "./internal/provider")
	compareSchemas(t, filepath.Join(dir, "internal/provider/schemas.json"))
}
