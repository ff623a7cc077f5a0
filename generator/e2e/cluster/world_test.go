package cluster

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

const clusters = "projects/demo/locations/us-central1-a/clusters/"

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// world is a workspace with the shipped provider, and the fake that it talks to.
type world struct {
	*rig.Terraform
	t      *testing.T
	server *fake.Server
	api    *gke.API
}

func newWorld(t *testing.T, api gke.API) *world {
	t.Parallel()
	server, tf := rig.Google(t, rig.Repo(), "google", "container", "v1", "compute", "v1")
	server.Mount(gke.Name, &api)
	server.Mount(compute.Name, compute.New())
	_, described := definition(t, "google", "v1")
	server.Intercept(func(req *fake.Request, next func() *fake.Response) *fake.Response {
		if path, ours := strings.CutPrefix(req.API+"/"+req.Path, gke.Name+"/v1/"); ours {
			if violation := described.Request(req.Method, path, req.Query, req.Body); violation != nil {
				t.Errorf("%s %s: %v", req.Method, path, violation)
			}
		}
		return next()
	})
	return &world{tf, t, server, &api}
}

func cluster(name, body string) string {
	return fmt.Sprintf("resource \"google_container_cluster\" %q {\nname = %[1]q\n%s\n}\n", name, body)
}

func address(name string) string { return "google_container_cluster." + name }

func key(path string) string { return gke.Name + "/" + clusters + path }

// writes returns the writes since the last call, each as its method, path and body. What the fake
// makes up is left out.
func (w *world) writes() (lines []string) {
	for _, req := range w.server.Writes() {
		delete(req.Body, "labelFingerprint")
		delete(fake.Child(req.Body, "maintenancePolicy"), "resourceVersion")
		line := req.Method + " " + strings.TrimPrefix(req.Path, "v1/"+strings.TrimSuffix(clusters, "clusters/"))
		if body, _ := json.Marshal(req.Body); req.Body != nil {
			line += " " + strings.ReplaceAll(string(body), `"`, "")
		}
		lines = append(lines, line)
	}
	return lines
}

// update applies a configuration that must change the cluster in place, and returns the writes.
func (w *world) update(name, config string) []string {
	w.t.Helper()
	w.server.Requests()
	w.Config(config).Want(address(name), "update")
	w.Run("apply", terraform.PlanFile)
	w.WantEmpty()
	return w.writes()
}

// reimport forgets the state, and imports a cluster into a configuration.
func (w *world) reimport(name, config string) {
	w.t.Helper()
	w.Forget()
	w.Config(config).Run("import", address(name), "us-central1-a/"+name)
}
