//go:build conformance

package switching_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// wantGenerated imports all that a workspace has made, under Terraform and under OpenTofu. The
// configuration that each writes must be valid and plan no change.
func (w *world) wantGenerated(t *testing.T) {
	imports, state := "", w.State()
	for _, address := range slices.Sorted(maps.Keys(state)) {
		if !strings.HasPrefix(address, "data.") {
			imports += fmt.Sprintf("import {\n to = %s\n id = %q\n}\n", address, state[address].Attributes["id"])
		}
	}
	want := fmt.Sprintf("%d to import, 0 to add, 0 to change, 0 to destroy", strings.Count(imports, "import {"))
	w.Forget()
	w.Config(imports)
	for _, program := range []string{"terraform", "tofu"} {
		var err error
		w.Binary, err = exec.LookPath(program)
		rig.Must(t, err)
		// The second plan reads the file that the first has written.
		for _, args := range [][]string{{"plan", "-generate-config-out=generated.tf"}, {"plan"}} {
			if out, err := w.Workspace.Run(t.Context(), args...); err != nil || !strings.Contains(out, want) {
				t.Errorf("%s %v should give %q:\n%s", program, args, want, findings(out))
				break
			}
		}
		rig.Must(t, os.RemoveAll(filepath.Join(w.Dir, "generated.tf")))
	}
}

// findings keeps the lines of a plan that show a change, and the errors after it.
func findings(out string) string {
	plan, errors, _ := strings.Cut(out, "\nError: ")
	lines := slices.DeleteFunc(strings.Split(plan, "\n"), func(line string) bool {
		return strings.IndexAny(strings.TrimSpace(line), "#+-~") != 0 || strings.Contains(line, "will be ")
	})
	return strings.Join(lines, "\n") + "\n" + errors
}

func TestGeneratedConfigurationOfShippedResources(t *testing.T) {
	for name, c := range map[string]struct {
		provider string
		files    []string
	}{
		"clusters": {"google", []string{
			"generator/e2e/conformance/google/testdata/clusters.tf", "generator/e2e/cluster/testdata/1_full.tf",
		}},
		"cluster examples": {"google", []string{"products/container/examples/cluster_*.tf"}},
		"pools":            {"google", []string{"generator/e2e/conformance/google/testdata/pools.tf"}},
		"GPU pool":         {"google", []string{"products/container/examples/node_pool_gpu.tf"}},
		"tuned pool":       {"google", []string{"products/container/examples/node_pool_tuned.tf"}},
		"instances":        {"google", []string{"generator/e2e/conformance/google/testdata/instances.tf"}},
		"compute examples": {"google", []string{"products/compute/examples/instance_spot.tf", "products/compute/examples/reservation_*.tf"}},
		"EKS": {"aws", []string{
			"generator/e2e/conformance/switching/testdata/eks.tf", "products/eks/examples/eks_cluster_auto_mode.tf",
			"products/eks/examples/eks_cluster_guarded.tf",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := ""
			for _, pattern := range c.files {
				files, err := filepath.Glob(filepath.Join(rig.Repo(), pattern))
				if err != nil || len(files) == 0 {
					t.Fatalf("nothing matches %s", pattern)
				}
				for _, file := range files {
					config += rig.Read(t, file)
				}
			}
			w := newWorld(t, rig.Repo(), c.provider)
			w.Config(config).Apply()
			w.wantGenerated(t)
		})
	}
}

// What validation leaves to the plan is still refused there, unless it only repeats state.
func TestConflictsAreStillRefused(t *testing.T) {
	t.Parallel()
	const conflict = `"launch_template.0.id": conflicts with launch_template.0.name`
	config := rig.Read(t, "testdata/eks.tf")
	withID := func(id string) string {
		return strings.Replace(config, `version = "2"`, "version = \"2\"\nid = \""+id+"\"", 1)
	}
	w := newWorld(t, rig.Repo(), "aws")
	w.Config(withID("lt-custom-image")).Fails(conflict, "plan")
	w.Config(config).Apply()
	w.Config(withID("lt-custom-image")).WantEmpty()
	w.Fails(conflict, "plan", "-replace=aws_eks_node_group.templated")
	w.Config(withID("lt-other")).Fails(conflict, "plan")
}

// Each resource of Magic Modules' products is made with all its fields, and with the fewest.
func TestGeneratedConfigurationOfOtherResources(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	for _, product := range []string{"dataplex", "gkehub2", "logging", "monitoring", "netapp", "networkservices"} {
		rig.Must(t, os.CopyFS(filepath.Join(root, "products", product), os.DirFS(rig.Shared(t, "corpus/products/"+product))))
	}
	w := newWorld(t, root, "google")
	config := ""
	for _, r := range w.resources {
		if importsWhole(r) {
			config += synth.HCL(r, "full", synth.Maker{Resource: r, Label: "full"}.Full())
			config += synth.HCL(r, "least", synth.Maker{Resource: r, Label: "least"}.Minimal())
		}
	}
	// The APIs' descriptions refuse a few of the made-up values.
	_, err := w.Config(config).Workspace.Apply(t.Context())
	if made := len(w.State()); made < 60 {
		t.Fatalf("only %d objects were made: %v", made, err)
	}
	w.wantGenerated(t)
}

// importsWhole reports whether a resource needs no hook, and Terraform can write all that it requires.
func importsWhole(r *model.Resource) bool {
	if r.IAMOnly || r.Table.ImportFormats == nil || r.Table.ExcludeRead || r.Table.OwnName() == nil {
		return false
	}
	for f := range model.Walk(r.Fields) {
		if f.Sensitive || f.Required && f.NoRead {
			return false
		}
	}
	return true
}
