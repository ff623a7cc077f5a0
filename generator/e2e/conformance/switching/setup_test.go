//go:build conformance

// Package switching_test moves configurations and state between HashiCorp's providers and ours.
package switching_test

import (
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// hashiCorps returns the folder of HashiCorp's google or aws provider.
func hashiCorps(t *testing.T, provider string) string {
	variable := map[string]string{"google": "TFLOOM_GOOGLE_PROVIDER", "aws": "TFLOOM_AWS_PROVIDER"}[provider]
	if os.Getenv(variable) == "" {
		t.Fatalf("%s must name the folder that holds HashiCorp's %s provider", variable, provider)
	}
	return os.Getenv(variable)
}

// world is a workspace with our provider, and the fakes of its APIs.
type world struct {
	*rig.Terraform
	cloud *fake.Server
	// resources are those that need no missing hook.
	resources []*model.Resource
}

func newWorld(t *testing.T, root, provider string) *world {
	name := "terraform-provider-" + provider
	session := rig.Open(t, generator.Options{Options: api.Options{Root: root}, Downstreams: []string{name}})
	d := session.Downstreams[0]
	var blueprint cloud.Blueprint
	rig.Must(t, blueprint.Add(t.Context(), session.Project, d, session.Model(d)))
	fakes := blueprint.NewServer()
	listener := httptest.NewServer(fakes)
	t.Cleanup(listener.Close)
	env := blueprint.Env(listener.URL)
	tf := rig.NewTerraform(t, map[string]string{provider: rig.Provider(t, root, name)}, env...)
	// HashiCorp's AWS provider knows only the SDK's variable, which covers every service.
	for _, variable := range env {
		if address, ok := strings.CutPrefix(variable, "AWS_EKS_CUSTOM_ENDPOINT="); ok {
			tf.Env = append(tf.Env, "AWS_ENDPOINT_URL="+strings.TrimSuffix(address, "/"))
		}
	}
	resources := slices.Collect(session.Model(d).Resources())
	for _, unported := range session.Unported(d) {
		resources = slices.DeleteFunc(resources, func(r *model.Resource) bool { return r == unported.Resource })
	}
	return &world{tf, fakes, resources}
}
