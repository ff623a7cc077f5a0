package verify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
)

func open(t *testing.T, root string) *verify.Root {
	t.Helper()
	opts := generator.Options{Options: api.Options{Root: root}}
	return &verify.Root{Session: rig.Open(t, opts), Options: opts}
}

// outcomes has, for each resource, the line, field and check of each failure, and the fields changed.
func outcomes(t *testing.T, root string, opts verify.Options) (map[string][]string, map[string]*verify.Result) {
	t.Helper()
	results, err := verify.Run(t.Context(), open(t, root), opts)
	rig.Must(t, err)
	failures, byName := map[string][]string{}, map[string]*verify.Result{}
	for _, r := range results {
		byName[r.Resource.Name], failures[r.Resource.Name] = r, nil
		for _, f := range r.Failures {
			t.Logf("%s: %s: %s: %s", f.Pos, f.Field, f.Check, f.Message)
			// Which of several test cases meets a fault first does not matter.
			check, _, _ := strings.Cut(f.Check, " ")
			if line := fmt.Sprintf("%d %s: %s", f.Pos.Line, f.Field, check); !slices.Contains(failures[r.Resource.Name], line) {
				failures[r.Resource.Name] = append(failures[r.Resource.Name], line)
			}
		}
	}
	return failures, byName
}

// Each wrong definition is a negative control: it has one mistake, which must be found at its line.
func TestRightDefinitionsPassAndWrongOnesFail(t *testing.T) {
	t.Parallel()
	got, results := outcomes(t, "testdata/shop", verify.Options{})
	want := map[string][]string{
		"Widget": nil, "Gadget": nil, "Rule": nil,
		"WrongName":   {"8 title: API", "8 title: create"},
		"WrongOutput": {"8 status: API"},
		"WrongType":   {"8 fragile: create", "8 fragile: API"},
		"WrongEnum":   {"8 size: API"},
		"WrongPath":   {"1 : create", "3 : API"},
		"WrongMask":   {"8 title: change"},
		"Unaware":     {"8 tags: create", "9 size: create"},
	}
	for _, lines := range []map[string][]string{want, got} {
		for name := range lines {
			slices.Sort(lines[name])
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("failures (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff([]int{9, 2, 1}, []int{results["Widget"].Fields, results["Gadget"].Fields, results["Rule"].Fields}); diff != "" {
		t.Errorf("fields changed (-want +got):\n%s", diff)
	}
	if !slices.ContainsFunc(results["Unaware"].Failures, func(f *verify.Failure) bool {
		return f.Field == "size" && strings.Contains(f.Plan, `"MEDIUM" -> null # forces replacement`)
	}) {
		t.Error("no failure shows the plan that replaces the object")
	}
}

// The new root adds a block that the server fills in, and an immutable Boolean inside a list.
func TestUpgrade(t *testing.T) {
	t.Parallel()
	got, _ := outcomes(t, "testdata/upgrade-new", verify.Options{Base: open(t, "testdata/upgrade-base")})
	want := map[string][]string{
		"Safe":    nil,
		"Unsafe":  {"15 disks.force_attach: upgrade", "16 affinity: upgrade"},
		"Dropped": {"1 : upgrade"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("failures (-want +got):\n%s", diff)
	}
}

func TestMistakesInTheFakeFolder(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, text, want string }{
		{"quirks.yaml", "Widget:\n  - {field: a, revers: true}\n", `quirks.yaml:2:16: unknown key "revers"`},
		{"quirks.yaml", "Widget:\n  - {field: a, reverse: true}\n  - {field: a}\n", "quirks.yaml:3:5: a quirk needs a key"},
		{"quirks.yaml", "\ufeff# é\r\nWidgit: []\r\n", `quirks.yaml:2:1: Shop has no resource "Widgit"; did you mean "Widget"?`},
		{"values.yaml", "Widget:\n  size: {}\n  box.color: {}\n", `values.yaml:3:3: Widget has no field box.color; did you mean "box.colour"?`},
		{"values.yaml", "Widget:\n  size: {with: {fragile: very}}\n", `values.yaml:2:10: fragile cannot be "very"`},
	} {
		root := t.TempDir()
		rig.Must(t, os.CopyFS(root, os.DirFS("testdata/shop")))
		rig.Must(t, os.WriteFile(filepath.Join(root, "products/shop/fake", c.file), []byte(c.text), 0o666))
		if _, err := verify.Run(t.Context(), open(t, root), verify.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %v, want %s", c.text, err, c.want)
		}
	}
}
