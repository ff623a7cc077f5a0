//go:build conformance

// Package report_test runs the docs and the diff report over Magic Modules' definitions, and checks
// the workflows.
package report_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/report"
	"github.com/tfloom/tfloom/generator/report/baseline"
	"github.com/tfloom/tfloom/generator/target/docs"
)

// registryLimit is the size at which the Terraform Registry cuts a page.
const registryLimit = 500_000

func TestEveryDefinitionHasSoundPages(t *testing.T) {
	s, err := generator.Open(generator.Options{Options: api.Options{Root: rig.Shared(t, "corpus")}, Downstreams: []string{"terraform-provider-google-beta"}})
	rig.Must(t, err)
	in := s.Input(s.Downstreams[0])
	files, err := docs.Target.Render(in)
	rig.Must(t, err)
	pages, link := map[string]bool{}, regexp.MustCompile(`\]\(#(nested--[\w-]+)\)`)
	for _, f := range files {
		text := string(f.Data)
		if !strings.HasSuffix(f.Path, ".md") {
			if _, diags := hclsyntax.ParseConfig(f.Data, f.Path, hcl.InitialPos); diags.HasErrors() {
				t.Error(diags)
			}
			continue
		}
		pages[f.Path] = true
		var front map[string]string
		if err := yaml.Unmarshal([]byte(strings.Split(text, "---\n")[1]), &front); err != nil || front["page_title"] == "" {
			t.Errorf("%s: the front matter is %v: %v", f.Path, front, err)
		}
		if len(text) > registryLimit {
			t.Errorf("%s has %d bytes", f.Path, len(text))
		}
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			if n := strings.Count(text, `<a id="`+match[1]+`">`); n != 1 {
				t.Errorf("%s has the anchor %s %d times", f.Path, match[1], n)
			}
		}
	}
	for r := range in.Model.Resources() {
		if !r.IAMOnly && !pages["docs/resources/"+strings.TrimPrefix(r.Type, "google_")+".md"] {
			t.Errorf("%s has no page", r.Type)
		}
	}
	t.Logf("%d pages", len(pages))
}

// editedCorpus is a repository with the corpus committed, and one more field in its largest product.
func editedCorpus(t testing.TB) api.Options {
	root := t.TempDir()
	rig.Must(t, os.CopyFS(filepath.Join(root, "products"), os.DirFS(rig.Shared(t, "corpus/products"))))
	gittest.Commit(t, root, nil)
	rig.Replace(t, root, "products/compute/Network.yaml", "\nproperties:\n", "\nproperties:\n  - {name: extra, type: String, description: More.}\n")
	return api.Options{Root: root}
}

func sinceHead(t testing.TB, head api.Options, whole bool) *report.Report {
	base, err := baseline.Open(t.Context(), head, "HEAD")
	rig.Must(t, err)
	defer base.Close()
	r, err := report.Make(t.Context(), report.Options{Base: base.Options, Head: head, Patch: whole})
	rig.Must(t, err)
	return r
}

func TestOneFieldInTheCorpus(t *testing.T) {
	head := editedCorpus(t)
	narrow, whole := sinceHead(t, head, false), sinceHead(t, head, true)
	if diff := cmp.Diff(whole.Markdown(), narrow.Markdown()); diff != "" {
		t.Errorf("one product alone gives another report than all:\n%s", diff)
	}
	want := []report.ReleaseNote{{Type: "enhancement", Text: "compute: added `extra` field to `google_compute_network` resource"}}
	if diff := cmp.Diff(want, whole.ReleaseNotes); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkDocs(b *testing.B) {
	s, err := generator.Open(generator.Options{Options: api.Options{Root: rig.Shared(b, "corpus")}, Downstreams: []string{"terraform-provider-google-beta"}})
	rig.Must(b, err)
	for b.Loop() {
		_, err := docs.Target.Render(s.Input(s.Downstreams[0]))
		rig.Must(b, err)
	}
}
