package model_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
)

// hooksOf resolves one definition, and gives each hook's slot and Go, or what is missing, or the errors.
func hooksOf(t *testing.T, product, definition, hooks string) (got []string) {
	project, diags, err := api.Load(api.Options{Root: rig.Root(t, map[string]string{
		"products/p/product.yaml": "name: " + product + "\nscopes: [s]\nversions: [{name: ga, base_url: 'https://h.example.com/'}]",
		"products/p/Thing.yaml":   "name: Thing\ndescription: D.\nbase_url: projects/{{project}}/regions/{{region}}/things\n" + definition,
		"overrides/p/hooks.go":    "package p\n" + hooks,
	})})
	rig.Must(t, err)
	m, more := model.Resolve(project, "ga")
	if diags = append(diags, more...); diags.HasErrors() {
		return []string{fmt.Sprint(diags)}
	}
	for r := range m.Resources() {
		for _, h := range r.Hooks {
			if h.Go == "" {
				got = append(got, "missing "+h.Ref)
			} else if h.Key != "" || r.Table.Operation != nil && h.Slot == &r.Table.Operation.Poller {
				got = append(got, h.Go)
			}
		}
	}
	return got
}

func TestHooksThatADefinitionNeeds(t *testing.T) {
	const (
		name  = "properties:\n- {name: name, type: String, description: D., required: true}\n"
		async = name + "async: {operation: {base_url: '{{op_id}}'}}\n"
	)
	block := func(keys string) string {
		return name + "- {name: b, type: NestedObject, description: D., " + keys +
			", properties: [{name: c, type: String, description: D., custom_flatten: x/inner.tmpl}]}\n"
	}
	for title, c := range map[string]struct {
		product, definition, hooks string
		want                       []string
	}{
		"an unknown poller":    {"Other", async, "", []string{"missing OtherPoller"}},
		"a supplied poller":    {"Other", async, "func OtherPoller(*lifecycle.Run, mapping.Object) (string, error)", []string{"phooks.OtherPoller"}},
		"a generated poller":   {"Other", async + "autogen_async: true", "", nil},
		"a reproduced poller":  {"VertexAI", async, "", []string{"gcp.LocatedOperation"}},
		"a replaced poller":    {"Compute", async + "autogen_async: true", "", []string{"gcp.ComputeOperation"}},
		"a fixed argument":     {"P", name + "custom_code: {post_create: templates/terraform/post_create/sleep_1_min.go.tmpl}", "", []string{"builtin.Sleep(60)"}},
		"inside an unread one": {"P", block("ignore_read: true"), "", nil},
		"inside a hooked one":  {"P", block("custom_flatten: x/outer.tmpl"), "", []string{"missing x/outer.tmpl"}},
		"on a flattened one":   {"P", block("flatten_object: true, custom_expand: x/outer.tmpl"), "", []string{"missing x/outer.tmpl", "missing x/inner.tmpl"}},
		"an IAM parent":        {"P", name + "exclude_resource: true\niam_policy: {parent_resource_attribute: thing, custom_diff_suppress: x/y.tmpl}", "", []string{"missing x/y.tmpl"}},
		"a full path": {
			"P", name + "- {name: twin, type: ResourceRef, resource: Thing, description: D., custom_expand: full_path}", "",
			[]string{`gcp.FullPath("projects/{{project}}/regions/{{region}}/things")`},
		},
		"upgrades": {
			"P", name + "schema_version: 3\nstate_upgraders: true\nstate_upgrade_base_schema_version: 1\nidentity_schema_version: 2\nidentity_upgraders: true",
			"func ResourcePThingUpgradeV1(mapping.Object) (mapping.Object, error)",
			[]string{"missing IdentityPThingUpgradeV1", "phooks.ResourcePThingUpgradeV1", "missing ResourcePThingUpgradeV2"},
		},
	} {
		if diff := cmp.Diff(c.want, hooksOf(t, c.product, c.definition, c.hooks)); diff != "" {
			t.Errorf("%s:\n%s", title, diff)
		}
	}
	for definition, want := range map[string]string{
		name + "- {name: x, type: String, description: D., custom_expand: full_path}":        "needs the key resource",
		name + "generate_list_resource: true\nexclude_identity_generation: true":             "Thing has none",
		name + "self_link: things/{{name}}/x\niam_policy: {parent_resource_attribute: role}": "attribute of their own",
		name + "iam_policy: {base_url: 'a/{{thing}}', parent_resource_attribute: thingy}":    "does not hold",
		name + "schema_version: 99999999\nstate_upgraders: true":                             "the limit is",
	} {
		if got := strings.Join(hooksOf(t, "P", definition, ""), "\n"); !strings.Contains(got, want) {
			t.Errorf("%s\nshould be refused with %q, but gave %s", definition, want, got)
		}
	}
}

func TestDocsListEveryBuiltin(t *testing.T) {
	var want []string
	for _, b := range model.Builtins {
		name, others := b.Name, slices.Clone(b.Aliases)
		if b.Args != "" {
			name += "(" + strings.TrimSuffix(strings.NewReplacer("s", `"TEXT", `, "i", "N, ").Replace(b.Args), ", ") + ")"
		}
		for spelling, use := range model.Spellings {
			if called, _, _ := strings.Cut(use, "("); called == b.Name {
				others = append(others, spelling)
			}
		}
		slices.Sort(others)
		for i, other := range others {
			others[i] = "`" + strings.Replace(other, "templates/terraform/", "~/", 1) + "`"
		}
		want = append(want, fmt.Sprintf("| `%s` | %s | %s | %s |", name, b.Kind, b.Doc, strings.Join(others, ", ")))
	}
	for _, c := range model.Codecs {
		want = append(want, fmt.Sprintf("| `%s%s` | %s |", c.Name, map[string]string{"s": `("TEXT")`}[c.Args], c.Doc))
	}
	page, err := os.ReadFile(filepath.Join(rig.Repo(), "docs/hooks.md"))
	rig.Must(t, err)
	_, section, _ := strings.Cut(string(page), "### Built-in hooks")
	section, _, _ = strings.Cut(section, "### Example")
	if got := regexp.MustCompile("(?m)^\\| `.*\\|").FindAllString(section, -1); !slices.Equal(want, got) {
		t.Errorf("the tables in docs/hooks.md should have these rows:\n%s", strings.Join(want, "\n"))
	}
}
