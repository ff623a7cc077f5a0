//go:build conformance

package google

import (
	"fmt"
	"os"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/recorded"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// faked returns a workspace with the GA provider, and fakes that have the cluster c1.
func faked(t *testing.T) (*fake.Server, *rig.Terraform) {
	t.Parallel()
	server, tf := rig.Google(t, rig.Repo(), "google", "container", "v1", "compute", "v1")
	server.Mount(compute.Name, compute.New())
	gke.Mount(server)
	return server, tf
}

// replay is a workspace whose provider is answered from a recording.
type replay struct {
	t         *testing.T
	provider  string
	server    *fake.Server
	tf        *rig.Terraform
	exchanges []recorded.Exchange
}

// newReplay starts with each object as the recording last read it.
func newReplay(t *testing.T, file, provider string) *replay {
	t.Parallel()
	exchanges, err := recorded.Read(rig.Shared(t, "recorded/"+file))
	rig.Must(t, err)
	// The player answers in any version.
	server, tf := rig.Google(t, rig.Repo(), provider, "container", "v1", "compute", "v1")
	server.Mount(gke.Name, recorded.Player{})
	server.Mount(compute.Name, recorded.Player{})
	r := &replay{t, provider, server, tf, exchanges}
	r.load(exchanges...)
	return r
}

func (r *replay) load(exchanges ...recorded.Exchange) {
	r.server.Edit(func(store fake.Store) { recorded.Load(store, exchanges) })
}

// imported is a resource block, and the id to import into it.
type imported struct{ kind, label, id, body string }

func (i imported) address() string { return i.kind + "." + i.label }

// wantImported checks that one plan imports the objects, and changes none.
func (r *replay) wantImported(objects ...imported) *terraform.Plan {
	r.t.Helper()
	config := ""
	for _, o := range objects {
		config += fmt.Sprintf("import {\nto = %s\nid = %q\n}\nresource %q %q {\nprovider = %s\n%s\n}\n", o.address(), o.id, o.kind, o.label, r.provider, o.body)
	}
	plan := r.tf.Config(config).Plan()
	for _, o := range objects {
		if change := plan.Change(o.address()); change == nil || change.Importing == nil || !change.Actions.NoOp() {
			r.t.Fatalf("%s should be imported with no change:\n%s", o.address(), terraform.Excerpt(plan.Text, o.address()))
		}
	}
	return plan
}
