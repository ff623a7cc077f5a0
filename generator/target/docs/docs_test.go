package docs_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
)

const ga, beta = "terraform-provider-google", "terraform-provider-google-beta"

func render(t *testing.T, root, downstream string, products ...string) map[string]string {
	t.Helper()
	s, err := generator.Open(generator.Options{Options: api.Options{Root: root, Products: products}, Downstreams: []string{downstream}})
	rig.Must(t, err)
	if s.Diagnostics.HasErrors() {
		t.Fatal(s.Diagnostics)
	}
	files, err := s.Render(s.Downstreams[0], s.Unported(s.Downstreams[0]))
	rig.Must(t, err)
	pages := map[string]string{}
	for _, f := range files {
		if strings.HasPrefix(f.Path, "docs/") || strings.HasPrefix(f.Path, "examples/") {
			pages[f.Path] = string(f.Data)
		}
	}
	return pages
}

func TestPages(t *testing.T) {
	pages := render(t, "testdata/root", beta, "shop")
	for path, text := range pages {
		golden.Check(t, "testdata/golden/"+path, text)
	}
	rig.Must(t, fs.WalkDir(os.DirFS("testdata/golden"), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && pages[path] == "" {
			t.Errorf("%s is no longer generated", path)
		}
		return err
	}))
	if pages["docs/index.md"] != "" {
		t.Error("a run for one product must leave the index alone")
	}
}

func TestIndex(t *testing.T) {
	pages := render(t, "testdata/root", beta)
	for _, want := range []string{
		`source = "example.com/local/google-beta"`, "* `PRODUCT_custom_endpoint` - (Optional, String)", "Environment: `GOOGLE_PROJECT`, ",
		"| Shop: \"big\" \\| small | `shop` | `https://shop.example.com/v1beta/` |\n",
	} {
		if !strings.Contains(pages["docs/index.md"], want) {
			t.Errorf("the index lacks %q", want)
		}
	}
	if !strings.Contains(pages["docs/data-sources/client_config.md"], "* `access_token` - (String, Sensitive)") {
		t.Error("the vendor's own data source has no page")
	}
}

func TestFrontMatterIsYAML(t *testing.T) {
	var got map[string]string
	rig.Must(t, yaml.Unmarshal([]byte(strings.Split(render(t, "testdata/root", ga)["docs/resources/shop_cart.md"], "---\n")[1]), &got))
	want := map[string]string{
		"page_title": "google_shop_cart Resource - google", "subcategory": `Shop: "big" | small`,
		"description": `A cart: "full" of {{things}}, at <address>.`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBetaFieldChangesNothingInGA(t *testing.T) {
	root := t.TempDir()
	rig.Must(t, os.CopyFS(root, os.DirFS("testdata/root")))
	rig.Replace(t, root, "products/shop/Cart.yaml", "\nproperties:\n",
		"\nproperties:\n  - {name: extra, type: String, description: More., min_version: beta, required: true}\n")
	if diff := cmp.Diff(render(t, "testdata/root", ga), render(t, root, ga)); diff != "" {
		t.Error(diff)
	}
	if !strings.Contains(render(t, root, beta)["docs/resources/shop_cart.md"], "* `extra` - (Required, String, **Beta**)") {
		t.Error("the beta page lacks the field")
	}
}
