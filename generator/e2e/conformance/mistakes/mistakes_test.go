//go:build conformance

// Package mistakes_test checks the loader against the shared one-mistake and awkward-but-valid roots.
package mistakes_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
)

func roots(t *testing.T, kind string) []string {
	dirs, err := filepath.Glob(filepath.Join(rig.Shared(t, "mistakes/"+kind), "*"))
	if len(dirs) == 0 {
		t.Fatalf("no %s cases: %v", kind, err)
	}
	return dirs
}

func open(t *testing.T, root string) *generator.Session {
	session, err := generator.Open(generator.Options{Options: api.Options{Root: root}})
	rig.Must(t, err)
	session.CheckAll()
	return session
}

func TestBad(t *testing.T) {
	for _, root := range roots(t, "bad") {
		t.Run(filepath.Base(root), func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(root, "expect"))
			rig.Must(t, err)
			var expect struct{ File, Lines, Word string }
			rig.Must(t, yaml.Unmarshal([]byte(strings.ReplaceAll(string(data), "word: -", "word: ''")), &expect))
			var first, last int
			_, err = fmt.Sscanf(expect.Lines, "%d-%d", &first, &last)
			rig.Must(t, err)
			diags := open(t, root).Diagnostics
			if !slices.ContainsFunc(diags, func(d api.Diagnostic) bool {
				return strings.HasSuffix(d.File, expect.File) && strings.Contains(d.Message, expect.Word) && (last == 0 || first <= d.Line && d.Line <= last)
			}) {
				t.Errorf("want %+v, got %v", expect, diags)
			}
		})
	}
}

// The good cases become the products of one provider, so that one build covers them all.
func TestGood(t *testing.T) {
	all := t.TempDir()
	for i, root := range roots(t, "good") {
		if diags := open(t, root).Diagnostics; len(diags) > 0 {
			t.Errorf("%s: %v", root, diags)
		}
		folder := fmt.Sprint("products/depot", i)
		rig.Must(t, os.CopyFS(filepath.Join(all, folder), os.DirFS(filepath.Join(root, "products/depot"))))
		rig.Replace(t, all, folder+"/product.yaml", "name: Depot", fmt.Sprint("name: Depot", i))
	}
	session := open(t, all)
	beta := session.Downstreams[1]
	dir := rig.Generate(t, all, beta.Name)
	for r := range session.Model(beta).Resources() {
		source, err := os.ReadFile(filepath.Join(dir, "internal/services", r.Product.Package, "shelf_resource.go"))
		rig.Must(t, err)
		for f := range model.Walk(r.Fields) {
			if f.Def == nil {
				continue
			}
			texts := []string{strings.TrimSpace(f.Def.Description)}
			if _, isText := f.Default.(string); isText {
				texts = append(texts, f.Def.DefaultValue.Node.Value)
			}
			for _, text := range append(texts, f.Def.EnumValues...) {
				if !strings.Contains(string(source), strconv.Quote(text)) {
					t.Errorf("%s: the code lacks %q", f.Pos, text)
				}
			}
		}
	}
	cmd := exec.Command("go", "test", "-trimpath", "-run", "InternalValidate", "./internal/provider")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "no tests") {
		t.Errorf("%v\n%s", err, out)
	}
}
