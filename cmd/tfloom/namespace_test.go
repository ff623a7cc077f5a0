package main

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const widgetModule = `  - name: terraform-acme-widget
    target: module
    provider: acme
    module:
      description: A widget.
      resources: [{name: widget, type: acme_store_widget}]
      example: {name: a}
`

var sourceAddress = regexp.MustCompile(`"(?:registry\.terraform\.io/)?([\w./-]+)/acme"`)

func TestProviderIsNamedByItsOwnNamespace(t *testing.T) {
	for _, c := range []struct{ source, goModule, want string }{
		{"acme", "example.com/", "example.com/local"},
		{"acme", "github.com/Acme-Corp/", "acme-corp"},
		{"acme-corp/acme", "github.com/other/", "acme-corp"},
		{"registry.example.com/infra/acme", "example.com/", "registry.example.com/infra"},
	} {
		root := t.TempDir()
		tfloom(t, 0, []string{"init", c.source, "--root", root})
		const list = "products/downstreams.yaml"
		rig.Replace(t, root, list, "go_module: example.com/", "go_module: "+c.goModule)
		write(t, root, list, read(t, root, list)+widgetModule)
		tfloom(t, 0, []string{"validate", "--strict", "--root", root})
		out := filepath.Join(root, "build")
		tfloom(t, 0, generating(root, out))

		got := map[string]string{}
		for name, content := range contents(t, out) {
			if match := sourceAddress.FindStringSubmatch(content); match != nil {
				got[name] = match[1]
			}
			if strings.Contains(content, "hashicorp/acme") {
				t.Errorf("%s names HashiCorp's provider", name)
			}
		}
		want := map[string]string{
			"terraform-provider-acme/docs/index.md":                 c.want,
			"terraform-provider-acme/examples/provider/provider.tf": c.want,
			"terraform-provider-acme/internal/provider/address.go":  c.want,
			"terraform-acme-widget/versions.tf":                     c.want,
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%+v:\n%s", c, diff)
		}
		if strings.Contains(c.source, "/") && !strings.Contains(read(t, root, "README.md"), `source = "`+c.source+`"`) {
			t.Errorf("the README lacks %s", c.source)
		}
	}
}

func TestBadNamespaces(t *testing.T) {
	root := t.TempDir()
	tfloom(t, 1, []string{"init", "a b/acme", "--root", root}, `the namespace "a b" must be`)
	if names := slices.Collect(maps.Keys(contents(t, root))); len(names) > 0 {
		t.Errorf("%v were written", names)
	}
	tfloom(t, 0, []string{"init", "acme", "--root", root})
	const provider = "downstreams:\n  - name: terraform-provider-acme\n    target: provider\n    provider: acme\n"
	for list, want := range map[string]string{
		provider + "    namespace: acme-corp/acme\n":      `downstreams.yaml:5:5: error: the namespace "acme-corp/acme" must be`,
		provider + widgetModule + "    namespace: acme\n": "downstreams.yaml:12:5: error: namespace is a key of providers",
		"downstreams:\n" + widgetModule:                   "warning: no downstream builds the acme provider",
	} {
		write(t, root, "products/downstreams.yaml", list)
		tfloom(t, 1, []string{"validate", "--strict", "--root", root}, want)
	}
}

func TestVerifyKnowsTheNamespaceAndTracesAnImport(t *testing.T) {
	root := t.TempDir()
	tfloom(t, 0, []string{"init", "acme-corp/acme", "--root", root})
	const example, widget = "products/store/examples/widget_basic.tf", "products/store/Widget.yaml"
	const required = "terraform {\n  required_providers {\n    acme = { source = \"acme-corp/acme\" }\n  }\n}\n"
	write(t, root, example, required+read(t, root, example))
	// An import's error names no address.
	gadget, _, _ := strings.Cut(read(t, root, widget), "samples:")
	write(t, root, "products/store/Gadget.yaml", strings.NewReplacer("Widget", "Gadget", "widgets", "gadgets").Replace(gadget)+
		"custom_code: {post_import: Refuse}\nproperties: [{name: name, type: String, description: D., required: true}]\n")
	write(t, root, "overrides/store/hooks.go", `package store

import (
	"context"
	"errors"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

func Refuse(context.Context, *lifecycle.Run) error { return errors.New("not today") }
`)
	tfloom(t, 2, []string{"verify", "--quick", "--root", root},
		"Gadget.yaml:1:1: error: acme_store_gadget: import: Importing acme_store_gadget: not today", "ok    acme_store_widget")

	write(t, root, widget, read(t, root, widget)+"id_format: '{{nam}}'\n")
	tfloom(t, 1, []string{"validate", "--root", root}, "error: id_format has the placeholder {{nam}}")
}
