// Package sdk_test checks, under real Terraform, the boundary between generated resources and the SDK.
package sdk_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// yard stores sheds, and paints green each shed, door and roof that comes with no color.
type yard struct{}

func (yard) Serve(store fake.Store, req *fake.Request) *fake.Response {
	key := fake.LastSegment(req.Path)
	if req.Method == http.MethodPost {
		key = fake.Text(req.Body, "name")
	} else if store[key] == nil {
		return fake.Error(http.StatusNotFound, "notFound", "there is no such shed")
	}
	switch req.Method {
	case http.MethodDelete:
		delete(store, key)
		return fake.OK(fake.Object{})
	case http.MethodPost, http.MethodPut:
		shed := fake.Clone(req.Body)
		shed["name"] = key
		paint(shed)
		doors, _ := shed["doors"].([]any)
		for _, door := range doors {
			paint(door.(fake.Object))
		}
		if roof, ok := shed["roof"].(fake.Object); ok {
			paint(roof)
		}
		store[key] = shed
	}
	return fake.OK(store[key])
}

func paint(part fake.Object) {
	if fake.Text(part, "color") == "" {
		part["color"] = "green"
	}
}

// setup returns an empty yard, and a workspace whose provider talks to it.
func setup(t *testing.T) (*fake.Server, *rig.Terraform) {
	t.Parallel()
	server, address := rig.Serve(t)
	server.Mount("yard", yard{})
	provider := rig.Provider(t, filepath.Join(rig.Repo(), "generator/e2e/sdk/testdata"), "terraform-provider-acme")
	endpoint := "ACME_YARD_CUSTOM_ENDPOINT=" + address + "/yard/v1/"
	return server, rig.NewTerraform(t, map[string]string{"acme": provider}, endpoint)
}

// shed returns the configuration of acme_yard_shed.a.
func shed(body string) string {
	return "resource \"acme_yard_shed\" \"a\" {\nname = \"a\"\n" + body + "\n}\n"
}
