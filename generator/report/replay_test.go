package report

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
	"github.com/tfloom/tfloom/generator/report/baseline"
)

const poolFile, modules = "products/container/NodePool.yaml", "terraform-google-kubernetes-engine"

// replay commits an edit to a small GKE root, and reports on that commit.
func replay(t *testing.T, file, old, replacement string) *Report {
	repo := t.TempDir()
	rig.Must(t, os.CopyFS(repo, os.DirFS("testdata/gke")))
	gittest.Commit(t, repo, files{"products/shop/product.yaml": product("Shop"), cartFile: cart("")})
	rig.Replace(t, repo, file, old, replacement)
	gittest.Commit(t, repo, nil)
	base, err := baseline.Open(t.Context(), api.Options{Root: repo}, "HEAD^")
	rig.Must(t, err)
	defer base.Close()
	opts := Options{Base: base.Options, Head: api.Options{Root: repo}}
	whole, err := build(t.Context(), opts)
	rig.Must(t, err)

	// Without falling back, the changed product alone must give the same.
	opts.Base.Products, opts.Head.Products, _ = differingProducts(opts.Base, opts.Head)
	narrow, err := build(t.Context(), opts)
	rig.Must(t, err)
	want(t, narrow.Markdown(), whole.Markdown())
	return whole
}

// The goldens leave out what any edit to a template would change: the diffs of code, and the counts.
// The tests of the command compare those with git's.
var (
	codeDiff   = regexp.MustCompile("(?s)\n<details><summary><code>([^<]*\\.(?:go|tf|json)|" + modules + "[^<]*)</code>.*?</details>\n")
	lineCounts = regexp.MustCompile(`\d+ files? |, \d+ (insertion|deletion)s?\(.\)|(?m:^@@ .*$)`)
)

func stable(r *Report) string {
	return lineCounts.ReplaceAllString(codeDiff.ReplaceAllString(r.Markdown(), ""), "")
}

func TestReplayLongerTimeout(t *testing.T) {
	t.Parallel()
	r := replay(t, poolFile, "_minutes: 30", "_minutes: 120")
	golden.Check(t, "testdata/timeout.md", stable(r))
	if n := strings.Count(r.Markdown(), "(120 * time.Minute)"); n != 6 {
		t.Errorf("the diffs have %d new timeouts, want three for each provider", n)
	}
}

func TestReplayBetaField(t *testing.T) {
	t.Parallel()
	r := replay(t, poolFile, "in each zone.}\n", `in each zone.}
  - name: placementPolicy
    type: NestedObject
    description: Puts the nodes close to each other.
    min_version: beta
    immutable: true
    properties:
      - {name: type, type: Enum, description: How close., enum_values: [COMPACT], required: true}
`)
	golden.Check(t, "testdata/beta-field.md", stable(r))
	want(t, r.Downstreams[0].FilesChanged, 0)
	var changed []string
	for _, f := range r.Downstreams[3].Files {
		if strings.Contains(f.Patch, "placement_policy") {
			changed = append(changed, f.Path)
		} else if path.Dir(f.Path) != "." && !strings.HasPrefix(f.Path, "modules/beta-") {
			t.Errorf("%s changed", f.Path)
		}
	}
	for _, variant := range []string{"beta-public-cluster", "beta-private-cluster"} {
		for _, file := range []string{"main.tf", "variables.tf", "README.md"} {
			if !slices.Contains(changed, path.Join("modules", variant, file)) {
				t.Errorf("%s of %s lacks the field", file, variant)
			}
		}
	}
}

func TestModuleFindings(t *testing.T) {
	t.Parallel()
	r := replay(t, poolFile, "in each zone.}", "in each zone., min_version: beta}")
	want(t, rules(r), []string{"becomes-beta-only node_count", "module-input-removed node_pools.node_count"})
}

func TestModuleThatSetsAValue(t *testing.T) {
	t.Parallel()
	r := replay(t, "products/downstreams.yaml", "each: name", "each: name, set: {node_count: 2}")
	want(t, rules(r), []string{"module-input-removed node_pools.node_count", "module-value node_pools.node_count"})
	message, _, _ := strings.Cut(r.Findings[1].Message, ",")
	want(t, message, "`node_pools.node_count` is now always `2`")
}

func TestModuleOfOtherProductsIsUnchanged(t *testing.T) {
	t.Parallel()
	r := replay(t, cartFile, "A cart.", "A trolley.")
	want(t, r.Downstreams[3], Downstream{Name: modules})
}

func TestBaseWithABrokenModule(t *testing.T) {
	t.Parallel()
	opts := Options{Base: api.Options{Root: t.TempDir()}, Head: api.Options{Root: "testdata/gke"}}
	rig.Must(t, os.CopyFS(opts.Base.Root, os.DirFS("testdata/gke")))
	rig.Replace(t, opts.Base.Root, poolFile, "type: Integer", "type: Whole")
	want(t, rules(compare(t, opts)), []string{"base-invalid", "base-invalid"})
}
