// Package mistakes_test checks the generator on copies of a small product, each of which has one
// mistake or is awkward but valid.
package mistakes_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
)

func open(t *testing.T, root string) *generator.Session {
	session, err := generator.Open(generator.Options{Options: api.Options{Root: root}})
	rig.Must(t, err)
	session.CheckAll()
	return session
}

func TestBaseIsValid(t *testing.T) {
	if diags := open(t, testCase{}.root(t)).Diagnostics; len(diags) > 0 {
		t.Error(diags)
	}
}

func TestEachMistakeIsReportedAtItsLine(t *testing.T) {
	for name, c := range readCases(t, "bad.yaml") {
		t.Run(name, func(t *testing.T) {
			wanted := func(d api.Diagnostic) bool {
				inFile := strings.HasSuffix(filepath.ToSlash(d.File), product+c.Want.File)
				atLine := c.Want.Last == 0 || c.Want.First <= d.Line && d.Line <= c.Want.Last
				return inFile && atLine && strings.Contains(d.Message, c.Want.Word)
			}
			if diags := open(t, c.root(t)).Diagnostics; !slices.ContainsFunc(diags, wanted) {
				t.Errorf("want %+v, got %v", c.Want, diags)
			}
		})
	}
}

// The cases become the products of one provider, so that one build covers them all.
func TestAwkwardDefinitionsGiveAValidProvider(t *testing.T) {
	all, cases := t.TempDir(), readCases(t, "good.yaml")
	for i, name := range slices.Sorted(maps.Keys(cases)) {
		root := cases[name].root(t)
		if diags := open(t, root).Diagnostics; len(diags) > 0 {
			t.Errorf("%s: %v", name, diags)
		}
		folder := fmt.Sprint("products/depot", i)
		rig.Must(t, os.CopyFS(filepath.Join(all, folder), os.DirFS(filepath.Join(root, product))))
		rig.Replace(t, all, folder+"/product.yaml", "name: Depot", fmt.Sprint("name: Depot", i))
	}
	session := open(t, all)
	beta := session.Downstreams[1]
	dir := rig.Generate(t, all, beta.Name)
	resources := slices.Collect(session.Model(beta).Resources())
	rig.Equal(t, "resources", len(cases), len(resources))
	for _, r := range resources {
		wantTexts(t, r, rig.Read(t, dir, "internal/services", r.Product.Package, "shelf_resource.go"))
	}
	cmd := exec.Command("go", "test", "-trimpath", "-vet=off", "-run", "InternalValidate", "./internal/provider")
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "no tests") {
		t.Errorf("%v\n%s", err, out)
	}
}

// wantTexts checks that a resource's descriptions, defaults and enum values reach its code unchanged.
func wantTexts(t *testing.T, r *model.Resource, source string) {
	for f := range model.Walk(r.Fields) {
		if f.Def == nil {
			continue
		}
		texts := []string{strings.TrimSpace(f.Def.Description)}
		if _, isText := f.Default.(string); isText {
			texts = append(texts, f.Def.DefaultValue.Node.Value)
		}
		for _, text := range append(texts, f.Def.EnumValues...) {
			if !strings.Contains(source, strconv.Quote(text)) {
				t.Errorf("%s: the code lacks %q", f.Pos, text)
			}
		}
	}
}
