package nodepool_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/gke"
)

const (
	ga, beta = "terraform-provider-google", "terraform-provider-google-beta"
	codeFile = "internal/services/container/node_pool_resource.go"
	docsFile = "docs/resources/container_node_pool.md"
)

// patched returns a copy of the shipped definitions with an override of the node pool.
func patched(t *testing.T, patch string) string {
	t.Helper()
	root := rig.CopyRepo(t)
	rig.Must(t, os.WriteFile(filepath.Join(root, "overrides/container/NodePool.yaml"), []byte(patch), 0o666))
	return root
}

// Without their keys, the taint and the affinity bring back the reported faults.
func TestNegativeControls(t *testing.T) {
	t.Parallel()
	root := patched(t, `
properties:
  - name: nodeConfig
    properties:
      - name: taint
        server_items: !remove
      - name: reservationAffinity
        server_default: !remove
`)
	w := worldOf(t, root, "google", "v1")
	w.Config(pool("gpu", nodes(gpus())) + pool("written", nodes()) + pool("plain", nodes())).Apply()
	w.set(func(api *gke.API) { api.AddAnyReservation = true })
	others := pool("gpu", nodes(gpus())) + pool("plain", nodes()) + pool("returned", nodes())
	w.Config(others + pool("written", nodes())).Apply("-target=" + address("returned"))

	plan := w.Config(others + pool("written", affinity("ANY_RESERVATION"))).Plan()
	for name, want := range map[string]string{"gpu": "update", "written": "replace", "returned": "replace", "plain": "no-op"} {
		rig.Equal(t, name, want, plan.Action(address(name)))
	}
	values{"node_config.taint": "[" + gpuJSON + "]"}.check(t, "before", plan.Change(address("gpu")).Before)
	values{"node_config.taint": "[]"}.check(t, "after", plan.Change(address("gpu")).After)
}

func wantHolds(t *testing.T, dir, file string, texts ...string) {
	t.Helper()
	content := rig.Read(t, dir, file)
	for _, text := range texts {
		if !strings.Contains(content, text) {
			t.Errorf("%s lacks %q", file, text)
		}
	}
}

func TestDefaultTimeouts(t *testing.T) {
	t.Parallel()
	dir := rig.Generate(t, rig.Repo(), ga)
	for _, action := range []string{"Create", "Update", "Delete"} {
		wantHolds(t, dir, codeFile, action+": schema.DefaultTimeout(120 * time.Minute)")
		wantHolds(t, dir, docsFile, "`"+strings.ToLower(action)+"` - 120 minutes")
	}
	edited := rig.Generate(t, patched(t, "timeouts: {update_minutes: 45}"), ga)
	wantHolds(t, edited, codeFile, "Update: schema.DefaultTimeout(45 * time.Minute)")
	wantHolds(t, edited, docsFile, "`update` - 45 minutes", "`create` - 120 minutes")
}

// changedFiles lists the files that differ between two downstreams. The manifest follows from them.
func changedFiles(t *testing.T, before, after string) (changed []string) {
	t.Helper()
	rig.Must(t, fs.WalkDir(os.DirFS(after), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path, ".") && rig.Read(t, before, path) != rig.Read(t, after, path) {
			changed = append(changed, path)
		}
		return err
	}))
	return changed
}

// placement_policy arrived as a beta field.
func TestBetaFieldReachesOnlyBeta(t *testing.T) {
	t.Parallel()
	before := patched(t, "properties:\n  - !remove {name: placementPolicy}")
	after := patched(t, "properties:\n  - {name: placementPolicy, min_version: beta}")
	rig.Equal(t, "GA files", []string(nil), changedFiles(t, rig.Generate(t, before, ga), rig.Generate(t, after, ga)))

	dir := rig.Generate(t, after, beta)
	rig.Equal(t, "beta files", []string{"docs/data-sources/container_node_pool.md", docsFile, codeFile}, changedFiles(t, rig.Generate(t, before, beta), dir))
	wantHolds(t, dir, codeFile, `"placement_policy"`)
	wantHolds(t, dir, docsFile, "* `placement_policy` - ")
}
