package module_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
	"github.com/tfloom/tfloom/generator/target/module"
)

const (
	downstreams = "downstreams.yaml"
	barn        = "farm/Barn.yaml"
	herd        = "farm/Herd.yaml"
)

// edit replaces text in a file under products/.
type edit struct{ file, old, replacement string }

// open loads the test root with some edits.
func open(t *testing.T, opts generator.Options, edits ...edit) *generator.Session {
	t.Helper()
	opts.Root = t.TempDir()
	rig.Must(t, os.CopyFS(opts.Root, os.DirFS("testdata/root")))
	for _, e := range edits {
		rig.Replace(t, opts.Root, "products/"+e.file, e.old, e.replacement)
	}
	session, err := generator.Open(opts)
	rig.Must(t, err)
	return session
}

func render(t *testing.T, session *generator.Session) map[string]string {
	t.Helper()
	if len(session.Diagnostics) > 0 {
		t.Fatal(session.Diagnostics)
	}
	files, err := session.Render(session.Downstreams[0], nil)
	rig.Must(t, err)
	texts := map[string]string{}
	for _, f := range files {
		texts[f.Path] = string(f.Data)
	}
	return texts
}

func TestGolden(t *testing.T) {
	files := render(t, open(t, generator.Options{}))
	for path, text := range files {
		golden.Check(t, "testdata/golden/"+path, text)
	}
	rig.Must(t, fs.WalkDir(os.DirFS("testdata/golden"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && files[path] == "" {
			t.Errorf("%s is no longer generated", path)
		}
		return err
	}))
}

func TestARunForOneResourceLeavesTheModuleAlone(t *testing.T) {
	if files := render(t, open(t, generator.Options{Resource: "Herd"})); len(files) > 0 {
		t.Errorf("%d files were rendered without the barn", len(files))
	}
	whole := render(t, open(t, generator.Options{}))
	if diff := cmp.Diff(whole, render(t, open(t, generator.Options{Options: api.Options{Products: []string{"farm"}}}))); diff != "" {
		t.Errorf("a run for the module's product should give all of it:\n%s", diff)
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct {
		old, replacement string
		line             int
		want             string
	}{
		{"acme_farm_herd", "acme_farm_hurd", 14, "no resource acme_farm_hurd; did you mean"},
		{"          type: acme_farm_herd\n", "", 13, "lacks the key type"},
		{"each: name", "each: size", 15, "top-level string"},
		{"each: name", "each: name\n          common: [feed]", 16, "not a block"},
		{"each: name", "each: name\n          exclude: [breed]", 16, "which is required"},
		{"barn.name", "herds.name", 16, "earlier resource"},
		{"barn.name", "barn.fence.height", 16, "the same type"},
		{"barn.name", "herds_defaults.breed", 16, "to a resource without"},
		{"type: acme_farm_barn", "type: acme_farm_barn\n          from: {version: herds_defaults.size}", 12, "the same type"},
		{"type: acme_farm_barn", "type: acme_farm_barn\n          from: {version: herds_defaults.bull.name}", 12, "inside a list"},
		{"size: 5", "sise: 5", 17, "sise, which is not a field of acme_farm_herd; did you mean"},
		{"size: 5", "size: 1.5", 17, "size takes a whole number"},
		{"size: 5", "breed: JERSY", 17, `breed cannot be "JERSY"; did you mean`},
		{"[size]", "[bull.name]", 18, "inside the list bull"},
		{"herd_ids: id", "address: id", 19, "two of the output address"},
		{"herd_ids: id", `'a"b': id`, 19, "must match"},
		{"        name: north\n", "", 20, "the example lacks name"},
		{"name: north", "name: north\n        namez: south", 22, "namez, which is not an input"},
		{"breed: JERSEY", "bread: JERSEY", 23, `no input "bread"; did you mean`},
		{"[{name: a1}]", "[{}]", 23, "bull lacks name"},
		{"fence.closed: true", "fence: {height: 1}", 28, "cannot take the block fence"},
		{"fence.closed: true", "address: here", 28, "which is an output"},
		{"{name: herds, create", "{name: herds, each: breed, create", 29, "cannot change"},
		{"{name: barn, set: {fence.closed: true}}", "{name: barn, create_before_destroy: true}", 28, "needs a resource with each"},
		{"{name: herds, create_before_destroy: true}", "{name: written, type: acme_farm_herd, each: name}", 29, "uses the local value written"},
		{"{name: open}", "{name: ../open}", 33, "must match"},
		{"{name: open}", "{name: guarded}", 34, "two of the variant guarded"},
		{"{name: open}", "{name: open, features: [garded]}", 33, `no feature "garded"; did you mean`},
		{"'>= 1.2'", "soon", 8, "must be a constraint"},
		{"provider_namespace: acme", "provider_namespace: a b", 7, "NAMESPACE"},
	} {
		diags := open(t, generator.Options{}, edit{downstreams, c.old, c.replacement}).Diagnostics
		if inExample := c.line >= 20 && c.line <= 23; diags.HasErrors() == inExample {
			t.Errorf("%s: only a mistake in the example should be a mere warning, but got %v", c.replacement, diags)
		}
		if len(diags) == 0 || slices.ContainsFunc(diags, func(d api.Diagnostic) bool {
			return d.Line != c.line || filepath.Base(d.File) != downstreams || !strings.Contains(d.Message, c.want)
		}) {
			t.Errorf("%s: want diagnostics only at line %d with %q, got %v", c.replacement, c.line, c.want, diags)
		}
	}
}

func TestChanges(t *testing.T) {
	const both = " [open guarded]"
	newField := func(keys string) edit {
		return edit{herd, "  - name: feed\n", "  - {name: age, type: Integer, description: In years., " + keys + "}\n  - name: feed\n"}
	}
	before := open(t, generator.Options{})
	for _, c := range []struct {
		edits []edit
		want  []string
	}{
		{[]edit{{herd, "How many.", "The count."}, {herd, "JERSEY, ANGUS", "JERSEY, ANGUS, DEXTER"}, {barn, "(1, 3)", "(0, 4)"}}, nil},
		{[]edit{newField("immutable: true")}, []string{"note input-added herds.age" + both}},
		{[]edit{newField("min_version: beta")}, []string{"note input-added herds.age [guarded]"}},
		{[]edit{newField("required: true")}, []string{"breaking input-required herds.age" + both}},
		{
			[]edit{newField("immutable: true"), {downstreams, "size: 5", "size: 5, age: 2"}},
			[]string{"note input-added herds.age" + both, "breaking value herds.age" + both},
		},
		{[]edit{{downstreams, "each: name", "each: name\n          exclude: [brand]"}}, []string{"breaking input-removed herds.brand" + both}},
		{[]edit{{herd, "name: grain, type: String", "name: grain, type: Integer"}}, []string{"breaking input-type herds.feed.grain" + both}},
		{[]edit{{barn, "name: version,", "name: version, required: true,"}, {downstreams, "name: north", "name: north\n        barn_version: a"}}, []string{"breaking input-required barn_version" + both}},
		{[]edit{{downstreams, "size: 5", "size: 6"}}, []string{"breaking input-default herds.size" + both}},
		{[]edit{{herd, "JERSEY, ANGUS", "JERSEY"}}, []string{"breaking input-narrowed herds.breed" + both}},
		{[]edit{{barn, "(1, 3)", "(1, 2)"}}, []string{"breaking input-narrowed fence.height" + both}},
		{[]edit{{herd, "Which grain.,", "Which grain., immutable: true,"}}, []string{"breaking renames herds.feed.grain [guarded]"}},
		{[]edit{{downstreams, "fence.closed: true", "fence.closed: false"}}, []string{"breaking value barn.fence.closed [guarded]"}},
		{[]edit{{downstreams, "set: {fence.closed: true}", "set: {}"}}, []string{
			"note input-added fence.closed [guarded]", "breaking value barn.fence.closed [guarded]",
		}},
		{[]edit{{downstreams, "set: {fence.closed", "defaults: {fence.closed"}}, []string{"note input-added fence.closed [guarded]"}},
		{[]edit{{downstreams, "set: {fence.closed: true}", "exclude: [fence.closed]"}}, []string{"breaking value barn.fence.closed [guarded]"}},
		{
			[]edit{{downstreams, "create_before_destroy: true", "create_before_destroy: false"}},
			[]string{"breaking input-removed herds.revision [guarded]", "breaking renames herds [guarded]"},
		},
		{[]edit{{downstreams, "herd_ids: id", "ids: id"}}, []string{"breaking output-removed herd_ids" + both}},
		{[]edit{{barn, "output: true", "output: true, sensitive: true"}}, []string{"breaking output-changed address" + both}},
		{[]edit{{downstreams, "{name: barn,", "{name: shed,"}, {downstreams, "name: barn\n", "name: shed\n"}, {downstreams, "barn.name", "shed.name"}}, []string{
			"breaking input-removed barn_timeouts" + both, "breaking input-removed barn_version" + both, "note input-added shed_timeouts" + both,
			"note input-added shed_version" + both, "breaking resource-removed barn" + both, "breaking value herds.barn" + both,
			"breaking output-changed address" + both, "breaking output-changed door_code" + both, "breaking output-changed fence_height" + both,
		}},
		{[]edit{{downstreams, "provider_namespace: acme", "provider_namespace: other"}}, []string{"breaking provider  [open]", "breaking provider  [guarded]"}},
		{[]edit{{downstreams, "{name: guarded, version", "{name: safe, version"}}, []string{"breaking variant-removed  [guarded]"}},
	} {
		after := open(t, generator.Options{}, c.edits...)
		if after.Diagnostics.HasErrors() {
			t.Fatal(after.Diagnostics)
		}
		var got []string
		for _, change := range module.Changes(before.Input(before.Downstreams[0]), after.Input(after.Downstreams[0])) {
			severity := map[bool]string{true: "breaking", false: "note"}[change.Breaking]
			got = append(got, fmt.Sprint(severity, " ", strings.TrimPrefix(change.Rule, "module-"), " ", change.Subject, " ", change.Variants))
			if change.Pos.Line == 0 {
				t.Errorf("%s has no position", change.Message)
			}
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%v:\n%s", c.edits, diff)
		}
	}
}

func BenchmarkShippedModules(b *testing.B) {
	session, err := generator.Open(generator.Options{Options: api.Options{Root: rig.Repo()}})
	rig.Must(b, err)
	for b.Loop() {
		for _, d := range session.Downstreams {
			if d.Target == "module" {
				_, err := session.Render(d, nil)
				rig.Must(b, err)
			}
		}
	}
}
