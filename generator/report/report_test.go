package report

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/rig/golden"
	"github.com/tfloom/tfloom/generator/report/gitdiff"
)

const (
	ga, beta = "terraform-provider-google", "terraform-provider-google-beta"
	cartFile = "products/shop/Cart.yaml"
)

type files = map[string]string

func product(name string) string {
	return "name: " + name + "\nversions:\n  - {name: ga, base_url: 'https://shop.example.com/v1/'}\n  - {name: beta, base_url: 'https://shop.example.com/v1beta/'}\n"
}

// cart is a definition with more lines at its end: fields, and then perhaps keys of the resource.
func cart(more string) string {
	return "name: Cart\ndescription: A cart.\nbase_url: projects/{{project}}/carts\nproperties:\n" +
		"  - {name: name, type: String, description: Its name., required: true, immutable: true}\n" + more + "\n"
}

const colour = "  - {name: colour, type: String, description: Its colour.}"

// root has two products. An empty change removes a file.
func root(t testing.TB, changes files) string {
	all := files{
		"products/downstreams.yaml":  "downstreams:\n  - {name: " + ga + ", target: provider}\n  - {name: " + beta + ", target: provider, version: beta}\n",
		"products/shop/product.yaml": product("Shop"), cartFile: cart(""),
		"products/yard/product.yaml": product("Yard"), "products/yard/Cart.yaml": cart(""),
	}
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_, content string) bool { return content == "" })
	return rig.Root(t, all)
}

func options(t testing.TB, before, after files) Options {
	return Options{Base: api.Options{Root: root(t, before)}, Head: api.Options{Root: root(t, after)}}
}

func compare(t testing.TB, opts Options) *Report {
	t.Helper()
	r, err := Make(t.Context(), opts)
	if invalid, ok := errors.AsType[Invalid](err); ok {
		t.Fatal(invalid.Diagnostics)
	}
	rig.Must(t, err)
	return r
}

func rules(r *Report) (names []string) {
	for _, f := range r.Findings {
		names = append(names, strings.TrimSpace(f.Rule+" "+f.Field+" "+f.Acknowledged))
	}
	return names
}

// blocking lists the rule and resource of each finding that fails the check.
func blocking(r *Report) (names []string) {
	for _, f := range r.Findings {
		if f.Blocks() {
			names = append(names, f.Rule+" "+f.Resource)
		}
	}
	return names
}

func want[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(gitdiff.File{}, "Patch")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNothingChanged(t *testing.T) {
	r := compare(t, options(t, nil, files{cartFile: "\ufeff# A comment.\r\n" + strings.ReplaceAll(cart(""), "\n", "\r\n")}))
	want(t, r.Markdown()+r.Patch(), "## Diff report\n\nThis change makes no difference to any downstream repository.\n")
}

func TestNarrowReportEqualsWhole(t *testing.T) {
	sampled := cart(colour + "\nsamples: [{name: basic, steps: [{name: basic, config_path: templates/terraform/basic.tf}]}]")
	for name, c := range map[string]struct {
		before, after files
		loads         []string
	}{
		"field":    {nil, files{cartFile: cart(colour)}, []string{"shop"}},
		"resource": {nil, files{"products/yard/Van.yaml": strings.Replace(cart(""), "Cart", "Van", 1)}, []string{"yard"}},
		"product":  {nil, files{"products/zoo/product.yaml": product("Zoo"), "products/zoo/Cart.yaml": cart("")}, []string{"shop", "zoo"}},
		"removal":  {nil, files{"products/yard/product.yaml": "", "products/yard/Cart.yaml": ""}, []string{"shop"}},
		"override": {nil, files{"overrides/yard/Cart.yaml": "description: Other.\n"}, []string{"yard"}},
		"sample": {
			files{"products/yard/Cart.yaml": "", "products/yard/Cart.YML": sampled, "templates/terraform/basic.tf": "# a\n"},
			files{"products/yard/Cart.yaml": "", "products/yard/Cart.YML": sampled, "templates/terraform/basic.tf": "# b\n"}, []string{"yard"},
		},
		"template": {nil, files{"templates/docs/page.md.tmpl": "{{.Title}}\n"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			opts := options(t, c.before, c.after)
			_, loads, _ := differingProducts(opts.Base, opts.Head)
			want(t, loads, c.loads)
			narrow := compare(t, opts)
			opts.Patch = true
			whole := compare(t, opts)
			want(t, narrow, whole)
			want(t, narrow.Markdown(), whole.Markdown())
			if whole.Downstreams[0].FilesChanged == 0 {
				t.Error("the change went unnoticed")
			}
		})
	}
}

func TestRuntimeChange(t *testing.T) {
	// Each root is a copy of the embedded templates, so the new file is one that the base lacks.
	const marker, file = "templates/templates.go", "templates/runtime/plan/extra.go"
	own := rig.Read(t, rig.Repo(), marker)
	opts := options(t, files{marker: own}, files{marker: own, file: "package plan\n"})
	for _, dir := range []string{opts.Base.Root, opts.Head.Root} {
		rig.Must(t, os.CopyFS(filepath.Join(dir, "templates/runtime"), os.DirFS(filepath.Join(rig.Repo(), "templates/runtime"))))
	}
	r := compare(t, opts)
	want(t, rules(r), []string{"runtime-changed"})
	want(t, []string{r.Findings[0].File, r.Findings[0].Message}, []string{file, "the runtime changed, which touches every resource: `plan/extra.go`"})
	want(t, r.Findings[0].Downstreams, []string{ga, beta})
}

func TestAcknowledgement(t *testing.T) {
	const entry = "- rule: field-removed\n  resource: google_shop_cart\n  field: colour\n  reason: Never worked.\n"
	had := files{cartFile: cart(colour)}
	r := compare(t, options(t, had, files{AcknowledgementFile: entry}))
	want(t, rules(r), []string{"field-removed colour Never worked."})
	want(t, r.ReleaseNotes, []ReleaseNote{{"breaking-change", "shop: `colour` of `google_shop_cart` was removed"}})

	r = compare(t, options(t, had, files{AcknowledgementFile: strings.Replace(entry, "colour", "color", 1)}))
	want(t, rules(r), []string{"field-removed colour", "unused-acknowledgement color"})

	r = compare(t, options(t, had, files{AcknowledgementFile: "# None yet.\n", "breaking-changes.yml": "\ufeff" + strings.ReplaceAll(entry, "\n", "\r\n")}))
	want(t, rules(r), []string{"field-removed colour Never worked."})

	had[AcknowledgementFile] = entry
	want(t, rules(compare(t, options(t, had, files{AcknowledgementFile: entry}))), []string{"field-removed colour"})
}

func TestBadAcknowledgements(t *testing.T) {
	for content, message := range map[string]string{
		"rule: a":                           "1:1: error: the file must be a list",
		"- a: b\n- [":                       "2:1: error: invalid YAML",
		"- {rule: field-removed}":           "1:3: error: an entry needs a rule and a reason",
		"- {rule: field-remove, reason: a}": `did you mean "field-removed"?`,
		"- {rule: field-removed, reason: a, feild: b}":                               `1:36: error: unknown key "feild"`,
		"- {rule: field-removed, reason: a, field: [b]}":                             "field must be text",
		"- {rule: field-removed, reason: a}\n---\n- {rule: type-changed, reason: a}": "2:1: error: a second YAML document",
		"- rule: field-removed\n  reason: a\n  rule: type-changed":                   "3:3: error: ",
	} {
		_, diags := readEntries(rig.Root(t, files{AcknowledgementFile: content}))
		if !strings.Contains(fmt.Sprint(diags), message) {
			t.Errorf("%q gives %v, want %q", content, diags, message)
		}
	}
}

func TestBaseWithErrors(t *testing.T) {
	r := compare(t, options(t, files{cartFile: cart(colour + "\nretired_key: true")}, nil))
	want(t, blocking(r), []string{"base-invalid " + cartFile, "field-removed google_shop_cart"})

	for _, broken := range []files{{cartFile: "name: ["}, {"products/shop/product.yaml": "name: Shop"}, {cartFile: cart("  - {name: a, type: Integer, default_value: b}")}} {
		r = compare(t, options(t, broken, nil))
		file := slices.Collect(maps.Keys(broken))[0]
		want(t, blocking(r), []string{"base-invalid " + file})
		want(t, r.ReleaseNotes, nil)

		r = compare(t, options(t, broken, files{AcknowledgementFile: "- {rule: base-invalid, resource: " + file + ", reason: Read it.}"}))
		want(t, rules(r), []string{"base-invalid  Read it."})
		want(t, blocking(r), nil)
	}

	_, err := Make(t.Context(), options(t, nil, files{cartFile: "name: ["}))
	if _, ok := errors.AsType[Invalid](err); !ok {
		t.Errorf("a root with errors gives %v", err)
	}
}

func TestChangedDownstreams(t *testing.T) {
	list := func(entry string) files { return files{"products/downstreams.yaml": "downstreams: [{" + entry + "}]"} }
	const provider = "name: " + ga + ", target: provider"
	for _, c := range []struct{ before, after, want string }{
		{provider, "name: terraform-provider-other, target: provider", "downstream-removed"},
		{provider, "name: " + ga + ", target: conversion", "downstream-removed"},
		{provider, provider + ", auth: token", "provider-changed"},
		{provider + ", namespace: a", provider + ", namespace: b", "provider-changed"},
		{provider + ", go_module: github.com/a/x", provider + ", go_module: github.com/b/x", "provider-changed"},
		{provider + ", go_module: github.com/A/x", provider + ", namespace: registry.terraform.io/a", ""},
		{provider, provider + ", namespace: a", ""},
	} {
		var wanted []string
		if c.want != "" {
			wanted = []string{c.want + " " + ga}
		}
		want(t, blocking(compare(t, options(t, list(c.before), list(c.after)))), wanted)
	}
}

// GitHub makes a mention or a link of such text anywhere but in code.
func TestDefinitionsTextIsShownAsCode(t *testing.T) {
	side := func(text string) files {
		const module = `
  - name: terraform-google-cart
    target: module
    module:
      description: TEXT
      resources: [{name: cart, type: google_shop_cart, set: {fixed: TEXT}, defaults: {colour: TEXT}}]
      example: {name: a}`
		const fields = colour + `
  - {name: fixed, type: String, description: TEXT, deprecation_message: TEXT}
  - {name: size, type: Enum, description: A., enum_values: [TEXT], default_value: TEXT}
  - {name: code, type: String, description: A., validation: {regex: TEXT}, server_default: TEXT}
  - {name: tags, type: KeyValuePairs, description: A., server_keys: [{prefix: TEXT}]}
mutex: TEXT`
		fill := strings.NewReplacer("TEXT", "'"+text+"'").Replace
		return files{
			"products/downstreams.yaml": fill("downstreams:\n  - {name: " + ga + ", target: provider}" + module),
			cartFile:                    fill(cart(fields)),
		}
	}
	r := compare(t, options(t, side("@team #1"), side("@org/others www.example.com")))
	for i := range r.Downstreams {
		r.Downstreams[i].Files = nil
	}
	comment := r.Markdown()
	for _, rule := range []string{"module-value", "module-input-default", "module-input-narrowed", "default-changed"} {
		if !regexp.MustCompile(rule + `.*@org/others`).MatchString(comment) {
			t.Errorf("%s does not show the new value:\n%s", rule, comment)
		}
	}
	prose := regexp.MustCompile("(?s)```.*?```|`[^`]*`").ReplaceAllString(comment, "")
	want(t, regexp.MustCompile(`.*(@|#1|www).*`).FindAllString(prose, -1), nil)
}

func TestFieldsThatNoExampleUses(t *testing.T) {
	block := "  - {name: %s, type: NestedObject, description: A., properties: [{name: a, type: String, description: A.}, {name: b, type: String, description: B.}]}\n"
	r := compare(t, options(t, nil, files{
		cartFile: cart(colour + "\n" + fmt.Sprintf(block+block, "wheel", "lid") + "  - {name: age, type: String, description: A., output: true}\nsamples: [{name: basic}]"),
		"products/shop/examples/basic.tf": "resource \"google_yard_cart\" \"other\" {\n  colour = \"red\"\n}\n" +
			"resource \"google_shop_cart\" \"it\" {\n  dynamic \"wheel\" {\n    for_each = [1]\n    content {\n      a = 1\n    }\n  }\n}\n",
	}))
	want(t, rules(r), []string{"not-in-example colour", "not-in-example wheel.b", "not-in-example lid"})
}

// TestWholeComment has each section, and text that would be markup if it were not kept as text.
func TestWholeComment(t *testing.T) {
	r := compare(t, options(t,
		files{cartFile: cart(colour + "\n  - {name: size, type: Enum, description: A., enum_values: [S, '`</details> @all']}\n  - {name: old, type: String, description: A.}")},
		files{
			cartFile: cart("  - {name: size, type: Enum, description: \"```\\n</details>\", enum_values: [S, L]}\n" +
				"  - {name: old, type: String, description: A., deprecation_message: Gone soon.}\n" +
				"  - {name: lock, type: String, description: A., immutable: true, min_version: beta}\n" +
				"  - {name: key, type: String, description: A., min_version: beta}\ndata_source: true"),
			AcknowledgementFile: "- {rule: field-removed, resource: google_shop_cart, field: colour, reason: '<b>Never</b> worked.'}",
		}))
	for i := range r.Downstreams {
		// The templates' own changes must not reach the golden file.
		r.Downstreams[i].Files = []gitdiff.File{{Path: "a<b>.md", Insertions: 2, Patch: "diff --git a b\n@@ -0,0 +1,2 @@\n+```\n+</details>\n"}}
		r.Downstreams[i].Stat = gitdiff.Sum(r.Downstreams[i].Files)
	}
	golden.Check(t, "testdata/comment.md", r.Markdown())
}

func TestCommentFits(t *testing.T) {
	for _, size := range []struct{ files, lines, findings int }{{1, 50000, 0}, {40, 500, 0}, {3000, 5, 0}, {10, 500, 5000}} {
		d := Downstream{Name: ga, Files: []gitdiff.File{{Path: "short", Patch: "\n@@ @@\n+kept whole\n"}}}
		for i := range size.files {
			d.Files = append(d.Files, gitdiff.File{Path: fmt.Sprint(i), Patch: "\n@@ @@\n" + strings.Repeat("+é line of text\n", size.lines)})
		}
		d.Stat = gitdiff.Sum(d.Files)
		r := &Report{Downstreams: []Downstream{d}}
		for range size.findings {
			r.Findings = append(r.Findings, Finding{Severity: "breaking"}, Finding{Severity: "warning"})
			r.ReleaseNotes = append(r.ReleaseNotes, ReleaseNote{"note", "a"})
		}
		text := r.Markdown()
		if len(text) > CommentLimit || len(text) < CommentLimit*9/10 {
			t.Errorf("%v: %d bytes", size, len(text))
		}
		if strings.Count(text, "<details>") != strings.Count(text, "</details>") || strings.Count(text, "```")%2 != 0 || text != strings.ToValidUTF8(text, "") {
			t.Errorf("%v: something is cut in half", size)
		}
		if !strings.Contains(text, "+kept whole\n```\n\n</details>") || !strings.Contains(text, "`--format patch` has") {
			t.Errorf("%v: a short diff must stay whole, and a cut must be mentioned", size)
		}
	}
}
