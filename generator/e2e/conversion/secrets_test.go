package conversion_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// marker is in every secret, and in everything that a route makes of one.
const marker = "hush"

// routes are the ways from a module's sensitive variable to an expression. NAME is the case's own
// word. Those that reverse the text leave nothing that a search for the variable's value would find.
var routes = []string{
	`var.secret`,
	`"x${var.secret}x"`,
	`strrev(var.reversed)`,
	`local.plain`,
	`local.changed`,
	`var.passed`,
	`module.inner.changed`,
	`jsondecode(var.document).name`,
}

// literal is a route only where it is alone. Beside a reference, a plan has no trace of it.
const literal = `sensitive("hushNAMEf")`

// sinks has the places of testdata/secrets.tf.tmpl where a secret may go, each with its open value.
var sinks = [][2]string{
	{"PROJECT", `"demo"`}, {"DEFAULT_VALUE", `"v"`}, {"DEFAULT_KEY", `"k"`},
	{"VM_NAME", `"vmNAME"`}, {"LABEL_VALUE", `"v"`}, {"LABEL_KEY", `"own"`}, {"METADATA_VALUE", `"v"`}, {"METADATA_KEY", `"k"`},
	{"TAG", `"t"`}, {"ACCOUNT", `"a"`}, {"POOL_PREFIX", `"pNAME"`}, {"ZONE", `"a"`},
}

// plantSecrets writes a module for each sink with a secret there, and some with several.
func plantSecrets(t *testing.T, tf *rig.Terraform) (modules int) {
	random, template := rand.New(rand.NewPCG(5, *seeds)), rig.Read(t, "testdata", "secrets.tf.tmpl")
	var root strings.Builder
	modules = len(sinks) + int(*seeds)
	for i := range modules {
		name, text := fmt.Sprint("m", i), template
		for j, sink := range sinks {
			value := sink[1]
			switch several := i >= len(sinks); {
			case j == i && random.IntN(4) == 0:
				value = literal
			case j == i, several && random.IntN(4) == 0:
				value = routes[random.IntN(len(routes))]
			}
			text = strings.ReplaceAll(text, "<"+sink[0]+">", value)
		}
		rig.Must(t, os.MkdirAll(filepath.Join(tf.Dir, name), 0o777))
		rig.Must(t, tf.Write(filepath.Join(name, "main.tf"), strings.ReplaceAll(text, "NAME", name)))
		fmt.Fprintf(&root, "module %q {\n  source = \"./%[1]s\"\n  passed = \"${strrev(var.root)}%[1]s\"\n}\n", name)
	}
	rig.Must(t, os.Mkdir(filepath.Join(tf.Dir, "inner"), 0o777))
	rig.Must(t, tf.Write("inner/main.tf", "variable \"given\" {}\noutput \"changed\" { value = \"${strrev(var.given)}o\" }\n"))
	tf.Config(root.String() + "variable \"root\" {\n  default   = \"rhsuh\"\n  sensitive = true\n}\n").Run("get")
	return modules
}

func TestNoSecretReachesTheOutput(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	tf := c.workspace("")
	modules := plantSecrets(t, tf)
	plan := tf.PlanJSON()
	if !regexp.MustCompile(`"project":"\w*` + marker).Match(plan) {
		t.Fatal("the plan has no unmarked copy of a secret, so the test would show nothing")
	}
	assets, stderr := c.wantNoSecret(plan)
	same(t, 2*modules, len(assets))
	for i, sink := range sinks {
		if !strings.Contains(stderr, fmt.Sprintf("module.m%d.", i)) {
			t.Errorf("nothing names the secret in %s", sink[0])
		}
	}
	for _, asset := range assets {
		if mapping.Dig(asset, "resource.data.description") != "open" && mapping.Dig(asset, "resource.data.initialNodeCount") != 1.0 {
			t.Errorf("an open value is missing from %v", asset)
		}
	}
}

// A server makes links and names from what it is given, and Terraform does not mark those.
func TestNoSecretReachesTheOutputFromState(t *testing.T) {
	t.Parallel()
	c := newCloud(t)
	tf := c.workspace(rig.Read(t, "testdata", "secrets_applied.tf"))
	tf.PlanJSON()
	tf.Apply(terraform.PlanFile)
	assets, stderr := c.wantNoSecret(tf.PlanJSON(), "--convert-unchanged")
	same(t, 2, len(assets))
	for _, named := range []string{"boot_disk.source", "network_interface.subnetwork", "can_ip_forward", "default_labels", "the provider's project"} {
		if !strings.Contains(stderr, named) {
			t.Errorf("%s is not named in:\n%s", named, stderr)
		}
	}
	vm := mapping.Dig(byAddress(assets)["google_compute_instance.vm"], "resource.data")
	same(t, mapping.Object{"team": "web", "goog-terraform-provisioned": "true"}, mapping.Dig(vm, "labels"))
}

// wantNoSecret converts a plan to assets and those to HCL, and looks for the marker in all output.
func (c *cloud) wantNoSecret(plan []byte, flags ...string) (assets []any, stderr string) {
	assets, stderr = c.Assets(plan, flags...)
	hcl, warnings := c.HCL(assets)
	outputs := []string{stderr, hcl, warnings}
	for _, asset := range assets {
		text, _ := json.Marshal(asset)
		outputs = append(outputs, string(text))
	}
	for line := range strings.Lines(strings.Join(outputs, "\n")) {
		if strings.Contains(strings.ToLower(line), marker) {
			c.t.Errorf("a secret shows: %s", line)
		}
	}
	return assets, stderr
}
