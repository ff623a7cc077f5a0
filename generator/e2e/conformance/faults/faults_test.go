//go:build conformance

package faults_test

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/faults"
	"github.com/tfloom/tfloom/generator/e2e/faults/sweep"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

const downstream = "terraform-provider-acme"

var tally = regexp.MustCompile(`(broken in )?\d+ runs.*`)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

func TestEveryShapeWithTheCloudVendors(t *testing.T) {
	for _, vendor := range []string{"google", "aws"} {
		provider := rig.Generate(t, faults.Root(t, t.TempDir(), vendor), "terraform-provider-"+vendor)
		out, err := faults.Sweep(t, provider, vendor, ".*")
		if err != nil || !tally.MatchString(out) {
			t.Fatalf("%s: %v\n%s", vendor, err, out)
		}
		t.Log(vendor, tally.FindString(out))
	}
}

// released returns a root and the provider that the release generates from it.
func released(t *testing.T) (root, provider string) {
	root, output := faults.Root(t, t.TempDir(), "acme"), t.TempDir()
	rig.Must(t, os.Remove(filepath.Join(root, "products/yard/Branch.yaml"))) // its hook is newer
	rig.Command(t, root, rig.Released(t), "generate", "--output", output)
	return root, filepath.Join(output, downstream)
}

// A sweep that passed whatever the runtime did would prove nothing.
func TestSweepFindsEachKindOfLossInTheRelease(t *testing.T) {
	_, provider := released(t)
	out, err := faults.Sweep(t, provider, "acme", ".*")
	found := strings.Join(tally.FindAllString(out, -1), "\n")
	t.Log("\n" + found)
	for _, rule := range []string{
		"an object was made twice", "an object was orphaned", "an object left state although it exists", "a read changed state",
		"someone else's object was changed or deleted", "state is not usable", "a secret that the server shows once was lost",
		"success was reported", "one fault made the provider hang",
	} {
		if err == nil || !strings.Contains(found, rule) {
			t.Errorf("the sweep should find that %s", rule)
		}
	}
}

// The release could store an id with no name in it, and a secret that was given as write-only.
func TestStateThatTheReleaseSpoiltIsMended(t *testing.T) {
	root, source := released(t)
	old := t.TempDir()
	rig.Must(t, terraform.Build(t.Context(), source, old, "acme"))
	network := &sweep.Network{API: sweep.NewAPI("acme")}
	tf := faults.Workspace(t, old, http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if req.URL.Path != "/v1/numbereds" {
			network.ServeHTTP(w, req)
		}
	}))
	const vault = "resource \"acme_yard_vault\" \"v\" {\nname = \"a\"\nmotto = \"m\"\npin_wo = \"hush\"\npin_wo_version = \"1\"\n}\n"
	tf.Config(vault+`resource "acme_yard_numbered" "n" {}`).Fails("name is not set", "apply", "-auto-approve")
	rig.Equal(t, "the id", "numbereds/", tf.State()["acme_yard_numbered.n"].Attributes["id"])
	rig.Equal(t, "the pin", "hush", tf.State()["acme_yard_vault.v"].Attributes["pin"])

	tf.Providers["acme"] = rig.Provider(t, root, downstream)
	if out := tf.Config(vault).Apply(); !strings.Contains(out, "never said what this object is called") {
		t.Errorf("no warning says that the object may exist:\n%s", out)
	}
	tf.WantEmpty()
	rig.Equal(t, "objects in state", 1, len(tf.State()))
	rig.Equal(t, "the pin", nil, tf.State()["acme_yard_vault.v"].Attributes["pin"])
}
