package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
)

var googleName = regexp.MustCompile(`(?i)google|\bgke\b|\bgcp\b|compute engine`)

var locationRule = regexp.MustCompile(`"(projects?|regions?|zones?)/?"`)

func TestScaffoldFromOpenAPI(t *testing.T) {
	root := t.TempDir()
	tfloom(t, 0, []string{"init", "acme", "--root", root})
	tfloom(t, 1, []string{"init", "acme", "--root", root}, "already exists")
	args := []string{"scaffold", "--root", root, "--from", "testdata/apis/shop.yaml", "--product", "shop", "--resource"}
	tfloom(t, 1, append(args, "Carts"), `did you mean "Cart"?`)
	tfloom(t, 0, append(args, "Cart"))
	tfloom(t, 1, append(args, "Cart"), "already has Cart")
	golden.Check(t, "testdata/apis/Cart.golden", read(t, root, "products/shop/product.yaml")+"---\n"+read(t, root, "products/shop/Cart.yaml"))
	tfloom(t, 0, []string{"scaffold", "--root", root, "--from", "testdata/apis/shop.yaml", "--product", "Shop", "--resource", "Product"})
	golden.Check(t, "testdata/apis/Product.golden", read(t, root, "products/shop/ProductResource.yaml"))
	tfloom(t, 0, []string{"validate", "--strict", "--root", root})

	// SDKv2 itself brings gRPC and protobuf, which with the UUID library are the only trace of Google that may remain.
	tfloom(t, 0, generating(root, filepath.Join(root, "build")))
	for name, content := range contents(t, root) {
		for line := range strings.Lines(content) {
			line = strings.ReplaceAll(line, "github.com/google/uuid", "")
			if googleName.MatchString(line) && filepath.Base(name) != "go.sum" && !strings.HasSuffix(line, "// indirect\n") {
				t.Errorf("%s has %q", name, line)
			}
			if filepath.Ext(name) == ".go" && locationRule.MatchString(line) {
				t.Errorf("%s has a rule about locations: %q", name, line)
			}
		}
	}
}

func TestBrokenDocuments(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a request was sent") }))
	defer server.Close()
	shop := read(t, "testdata/apis/shop.yaml")
	for document, want := range map[string]string{
		strings.Replace(shop, "#/components/schemas/Node", server.URL+"/node.yaml", 1): "tfloom reads no other file or host",
		strings.Replace(shop, "#/components/schemas/Node", "../node.yaml#/Node", 1):    "tfloom reads no other file or host",
		strings.Replace(shop, "schemas/Node", "schemas/Nod", 1):                        "Nod",
		read(t, "testdata/apis/depot-beta.json")[:300]:                                 "not a discovery document",
		`{"swagger": "2.0"}`: "has no paths",
		"":                   "neither a discovery document nor",
	} {
		root := t.TempDir()
		write(t, root, "api.yaml", document)
		tfloom(t, 1, []string{"scaffold", "--root", root, "--from", filepath.Join(root, "api.yaml"), "--product", "shop", "--resource", "Cart"}, "api.yaml", want)
		if _, err := os.Stat(filepath.Join(root, "products")); err == nil {
			t.Errorf("%s: something was written", want)
		}
	}
	tfloom(t, 1, []string{"scaffold", "--list", "--from", server.URL}, "fetches nothing")
}

// depotWithAPI names a beta description, and a GA one that lacks the depth.
func depotWithAPI(t *testing.T) string {
	root, beta := depot(t), read(t, "testdata/apis/depot-beta.json")
	write(t, root, "beta.json", beta)
	write(t, root, "ga.json", strings.NewReplacer("v1beta/", "v1/", "depthCm", "other").Replace(beta))
	rig.Replace(t, root, "products/depot/product.yaml", "/v1/", "/v1/\n    discovery: ga.json")
	rig.Replace(t, root, "products/depot/product.yaml", "/v1beta/", "/v1beta/\n    discovery: beta.json")
	return root
}

func TestScaffoldFieldKeepsEveryOtherByte(t *testing.T) {
	const depth = `      - name: depthCm
        type: Integer
        description: Front to back.
        min_version: beta
        immutable: true
        codec: int64
`
	const alarm = `  - name: alarm
    type: NestedObject
    description: The alarm.
    properties:
      - name: volume
        type: Integer
        description: The volume.
`
	for _, newline := range []string{"\n", "\r\n", "\r"} {
		root := depotWithAPI(t)
		saved := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", newline) }
		const next = "\n  # Storage.  \n  - name:   'bins'\n"
		before := strings.Replace(read(t, root, shelf), "  - name: bins\n", "        # é\u2028        # ü\n"+next, 1)
		write(t, root, shelf, saved(strings.TrimSuffix(before, "\n")))
		args := []string{"scaffold", "--root", root, "--product", "depot", "--resource", "Shelf", "--field"}
		tfloom(t, 0, append(args, "dimensions.depth_cm"))
		tfloom(t, 0, append(args, "alarm.volume"))
		tfloom(t, 1, append(args, "dimensions.depthCm"), "already has dimensions.depth_cm")
		tfloom(t, 1, append(args, "alarm.onn"), `did you mean "on"?`)
		if diff := cmp.Diff(saved(strings.Replace(before, next, depth+next, 1)+alarm), read(t, root, shelf)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestScaffoldFieldInAFlattenedObject(t *testing.T) {
	root := depotWithAPI(t)
	rig.Replace(t, root, shelf, "- name: dimensions\n", "- name: dimensions\n    flatten_object: true\n")
	args := []string{"scaffold", "--root", root, "--product", "depot", "--resource", "Shelf", "--field"}
	tfloom(t, 1, append(args, "dimensions"), "already has dimensions")
	tfloom(t, 0, append(args, "dimensions.depthCm"), "Shelf.yaml:74\n      - name: depthCm\n")
	tfloom(t, 1, append(args, "dimensions.depthCm"), "already has depth_cm")
}

func TestScaffoldLeavesWhatItCannotEdit(t *testing.T) {
	root := depotWithAPI(t)
	args := []string{"scaffold", "--root", root, "--product", "depot", "--resource"}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(read(t, root, shelf))
	rig.Must(t, err)
	write(t, root, shelf, wide)
	before := contents(t, root)
	tfloom(t, 1, append(args, "Shelf", "--field", "alarm.on"), "save it as UTF-8")
	wantSame(t, before, contents(t, root))

	write(t, root, "products/depot/product.yaml", "name: [")
	tfloom(t, 1, append(args, "Rack"), "product.yaml:1:1: error: invalid YAML")
}

func TestCoverage(t *testing.T) {
	root := depotWithAPI(t)
	golden.Check(t, "testdata/apis/coverage.golden", strings.ReplaceAll(tfloom(t, 0, []string{"coverage", "--root", root}), root, "."))
}
