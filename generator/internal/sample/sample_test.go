package sample

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/model"
)

func resource(def api.Resource) *model.Resource {
	return &model.Resource{Def: &def, Product: &model.Product{Def: &api.Product{Folder: "shop"}}}
}

func TestOf(t *testing.T) {
	root := gittest.Write(t, t.TempDir(), gittest.Files{
		"products/shop/examples/plain.tf":    "\ufeffa = \"{{ stays }}\"\r\n\r\n",
		"products/shop/examples/replaced.tf": "root",
		"layer/shop/examples/replaced.tf":    "layer",
		"elsewhere/b.tf":                     "beta",
		"templates/terraform/samples/services/shop/first.tf.tmpl": "# [START x]\n" +
			`{{$.PrimaryResourceId}} {{index $.ResourceIdVars "id"}} {{index $.TestEnvVars "org"}} {{index $.Vars "not_set"}}` + "\n# [END x]",
		"templates/terraform/examples/cert.tf.tmpl": `a = file("test-fixtures/cert.pem")`,
		"templates/terraform/examples/old.tf.tmpl":  `{{.PrimaryResourceId}} {{index $.Vars "v"}}{{$.Vars.not_set}}`,
	})
	project := &api.Project{Root: root, Layers: []string{filepath.Join(root, "layer")}}
	r := resource(api.Resource{
		Samples: []*api.Sample{
			{Name: "plain"}, {Name: "replaced", ExcludeBasicDoc: true, ExcludeTest: true}, {Name: "later", MinVersion: "alpha"},
			{Name: "steps", PrimaryResourceID: "main", Steps: []*api.Step{
				{Name: "first", ResourceIDVars: map[string]string{"id": "cart"}, TestEnvVars: map[string]string{"org": "ORG_ID"}},
				{Name: "missing"},
				{Name: "beta", ConfigPath: "elsewhere/b.tf", MinVersion: "beta", IncludeStepDoc: true},
			}},
		},
		Examples: []*api.Step{{Name: "old", PrimaryResourceID: "it", Vars: map[string]string{"v": "1"}}, {Name: "cert"}},
	})
	want := []Sample{
		{Name: "plain", Test: true, Steps: []Step{{Name: "plain", Doc: true, HCL: "a = \"{{ stays }}\"\n"}}},
		{Name: "replaced", Steps: []Step{{Name: "replaced", HCL: "layer\n"}}},
		{Name: "steps", Label: "main", Test: true, Steps: []Step{
			{Name: "first", Doc: true, HCL: "main cart 123456789 not-set\n"}, {Name: "missing"}, {Name: "beta", Doc: true, HCL: "beta\n"},
		}},
		{Name: "old", Label: "it", Test: true, Steps: []Step{{Name: "old", Doc: true, HCL: "it 1\n"}}},
		{Name: "cert", Steps: []Step{{Name: "cert", Doc: true, HCL: "a = file(\"test-fixtures/cert.pem\")\n"}}},
	}
	for _, version := range []string{"beta", "ga"} {
		got, err := Of(project, r, version)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Step{}, "File")); diff != "" {
			t.Fatalf("%s: %s", version, diff)
		}
		if !got[0].Complete() || got[2].Complete() {
			t.Error("only a sample with all its files is complete")
		}
		want[2].Steps = want[2].Steps[:2]
	}
}

func TestUnusableFiles(t *testing.T) {
	dir := gittest.Write(t, t.TempDir(), gittest.Files{
		"outside.tf": "a", "root/bad.tf.tmpl": "\n{{.Nope}}", "root/big.tf.tmpl": "{{range 2000000}}0123456789{{end}}",
	})
	root := filepath.Join(dir, "root")
	if err := os.Symlink("../outside.tf", filepath.Join(root, "link.tf")); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ name, path, want string }{
		{"../../../../outside", "", "leads out of the root"},
		{"a", "../outside.tf", "leads out of the root"},
		{"a", filepath.Join(dir, "outside.tf"), "leads out of the root"},
		{"a", "link.tf", "escapes"},
		{"a", ".", "not a file"},
		{"a", "bad.tf.tmpl", "bad.tf.tmpl:2"},
		{"a", "big.tf.tmpl", "at most 1 MiB"},
	} {
		r := resource(api.Resource{Examples: []*api.Step{{Name: c.name, ConfigPath: c.path}}})
		if _, err := Of(&api.Project{Root: root}, r, "ga"); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.name, c.path, err, c.want)
		}
	}
}

func TestValuesOfTheTestHarnessAreFilledIn(t *testing.T) {
	step := &api.Step{
		Vars:           map[string]string{"range": `"10.0.0.0/8"`},
		ResourceIDVars: map[string]string{"id": "cart-%{random_suffix}"},
		TestEnvVars:    map[string]string{"org_id": "ORG_ID"},
	}
	const directives = `"%{if a}b%{else}c%{endif} %%{org_id}"`
	for source, want := range map[string]string{
		`"tf-%{random_suffix}/%{org_id}/%{kms_key}"`:             `"tf-abc123/123456789/kms-key"`,
		`"{{index $.ResourceIdVars "id"}}"`:                      `"cart-abc123"`,
		`["{{index $.Vars "range"}}", {{index $.Vars "range"}}]`: `["10.0.0.0/8", "10.0.0.0/8"]`,
		directives: directives,
	} {
		got, err := expand("a.tf.tmpl", []byte(source), "", "", docValues(step))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, string(got)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTestsGetUniqueNamesAndTheAccountsDetails(t *testing.T) {
	const plain = `# my-cart
resource "acme_cart" "my-cart" {
  name   = "my-cart"
  link   = "orgs/example-org/carts/my-cart/${var.x}"
  labels = { "my-cart" = "my-cartwheel" }
}
`
	root := gittest.Write(t, t.TempDir(), gittest.Files{
		"products/shop/examples/plain.tf": plain,
		"templates/terraform/samples/services/shop/new.tf.tmpl": `{{index $.ResourceIdVars "id"}} {{index $.Vars "size"}} ` +
			`{{index $.TestEnvVars "project"}} x%{random_suffix}`,
		"templates/terraform/examples/old.tf.tmpl": `{{index $.Vars "id"}} {{index $.Vars "guard"}} {{index $.Vars "net"}} {{index $.Vars "key"}}`,
	})
	r := resource(api.Resource{
		Samples: []*api.Sample{{Name: "both", Steps: []*api.Step{
			{Name: "plain", ResourceIDVars: map[string]string{"id": "my-cart"}, TestEnvVars: map[string]string{"example-org": "SHOP_OWNER"}},
			{
				Name: "new", ResourceIDVars: map[string]string{"id": "a_b"}, Vars: map[string]string{"size": "big"},
				TestEnvVars: map[string]string{"project": "PROJECT_NAME"},
			},
		}}},
		Examples: []*api.Step{{
			Name: "old", Vars: map[string]string{"id": "cart", "guard": "true", "net": "n", "key": "k"},
			TestVarsOverrides: map[string]string{"guard": "false", "net": `"net" + randomSuffix`, "key": "bootstrap(t)"},
		}},
	})
	r.Product.Def.Provider = "google"
	samples, err := ForTests(&api.Project{Root: root}, r, "ga")
	if err != nil {
		t.Fatal(err)
	}
	env := map[string]string{"SHOP_OWNER": `a"${b}`, "GCLOUD_PROJECT": "real"}
	var got []string
	for _, step := range append(samples[0].Steps, samples[1].Steps...) {
		text, err := step.Fill("123", func(name string) string { return env[name] })
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, text)
	}
	want := []string{`# my-cart
resource "acme_cart" "my-cart" {
  name   = "tf-test-my-cart123"
  link   = "orgs/a\"$${b}/carts/tf-test-my-cart123/${var.x}"
  labels = { "my-cart" = "my-cartwheel" }
}
`, "tf_test_a_b123 big real x123\n", "cart123 false net123 k\n"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	_, err = samples[0].Steps[1].Fill("123", func(string) string { return "" })
	if diff := cmp.Diff("GOOGLE_PROJECT is not set", fmt.Sprint(err)); diff != "" {
		t.Error(diff)
	}
}
