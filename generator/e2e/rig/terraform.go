package rig

import (
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

// Serve starts an empty fake on loopback for the length of a test, and returns it with its address.
func Serve(t testing.TB) (*fake.Server, string) {
	server := fake.NewServer()
	listener := httptest.NewServer(server)
	t.Cleanup(listener.Close)
	return server, listener.URL
}

// Terraform is a workspace whose failures end the test.
type Terraform struct {
	*terraform.Workspace
	t testing.TB
	// log is the file that gets Terraform's warnings.
	log string
}

// NewTerraform returns an empty workspace. The providers' traffic to any host but loopback goes to
// a proxy that refuses it. The test fails if Terraform has to tolerate an avoidable fault of theirs.
func NewTerraform(t testing.TB, providers map[string]string, env ...string) *Terraform {
	t.Helper()
	binary, err := terraform.Find()
	Must(t, err)
	_, refusing := Serve(t)
	env = append([]string{"HTTPS_PROXY=" + refusing, "HTTP_PROXY=" + refusing, "AWS_EC2_METADATA_DISABLED=true"}, env...)
	const shipped = "tfloom" // the namespace that the shipped modules take their providers from
	workspace := &terraform.Workspace{Binary: binary, Dir: t.TempDir(), Providers: providers, Namespace: shipped, Env: env}
	tf := &Terraform{Workspace: workspace, t: t, log: filepath.Join(t.TempDir(), "warnings.log")}
	t.Cleanup(tf.failOnAvoidableFaults)
	return tf
}

// GoogleEnv points a Google provider at a fake, with the project demo and the zone us-central1-a.
// endpoints alternates the products' names and their API versions.
func GoogleEnv(address string, endpoints ...string) []string {
	env := []string{"GOOGLE_OAUTH_ACCESS_TOKEN=dummy-token", "GOOGLE_PROJECT=demo", "GOOGLE_ZONE=us-central1-a"}
	for i := 0; i < len(endpoints); i += 2 {
		env = append(env, "GOOGLE_"+strings.ToUpper(endpoints[i])+"_CUSTOM_ENDPOINT="+address+"/"+endpoints[i]+"/"+endpoints[i+1]+"/")
	}
	return env
}

// Google returns an empty fake, and a workspace that talks to it through a root's google or
// google-beta provider. endpoints is as for GoogleEnv.
func Google(t testing.TB, root, provider string, endpoints ...string) (*fake.Server, *Terraform) {
	t.Helper()
	server, address := Serve(t)
	providers := map[string]string{provider: Provider(t, root, "terraform-provider-"+provider)}
	return server, NewTerraform(t, providers, GoogleEnv(address, endpoints...)...)
}

// Forget empties the state.
func (tf *Terraform) Forget() {
	tf.t.Helper()
	Must(tf.t, tf.Write(terraform.StateFile, ""))
}

// Config writes main.tf.
func (tf *Terraform) Config(hcl string) *Terraform {
	tf.t.Helper()
	Must(tf.t, tf.Write("main.tf", hcl))
	return tf
}

// Run runs a command that must succeed.
func (tf *Terraform) Run(args ...string) string {
	tf.t.Helper()
	out, err := tf.watched().Run(tf.t.Context(), args...)
	Must(tf.t, err)
	return out
}

// Fails runs a command that must fail with a message that holds want, however it is wrapped.
func (tf *Terraform) Fails(want string, args ...string) string {
	tf.t.Helper()
	out, err := tf.watched().Run(tf.t.Context(), args...)
	if err == nil || !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
		tf.t.Fatalf("%v should fail with %q, but gave:\n%s", args, want, out)
	}
	return out
}

// Apply applies the configuration.
func (tf *Terraform) Apply(args ...string) string {
	tf.t.Helper()
	return tf.Run(append([]string{"apply", "-auto-approve"}, args...)...)
}

// Plan plans the configuration.
func (tf *Terraform) Plan(args ...string) *terraform.Plan {
	tf.t.Helper()
	plan, err := tf.watched().Plan(tf.t.Context(), args...)
	Must(tf.t, err)
	return plan
}

// WantEmpty checks that the plan changes nothing.
func (tf *Terraform) WantEmpty(args ...string) {
	tf.t.Helper()
	if plan := tf.Plan(args...); !plan.Empty() {
		tf.t.Fatalf("the plan should be empty:\n%s", plan.Text)
	}
}

// Want checks what the plan does to a resource: create, update, replace or delete.
func (tf *Terraform) Want(address, action string, args ...string) *terraform.Plan {
	tf.t.Helper()
	plan := tf.Plan(args...)
	if got := plan.Action(address); got != action {
		tf.t.Fatalf("the plan for %s should be %s, but is %s:\n%s", address, action, got, plan.Text)
	}
	return plan
}

// State returns the objects in state, by address.
func (tf *Terraform) State() map[string]terraform.Instance {
	tf.t.Helper()
	state, err := tf.Workspace.State()
	Must(tf.t, err)
	return state
}
