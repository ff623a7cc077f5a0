//go:build conformance

package checkout

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// compute serves Compute Engine from its discovery document, and knows no definition. A write takes
// effect only when its operation has been polled to the end.
type compute struct {
	*contract.Contract
	operations map[string]*operation // by path
	// finished has the method of each write that has taken effect, and the one that polled it.
	finished []string
}

type operation struct {
	*contract.Operation
	// stages are the answers that are still to come.
	stages []fake.Object
	write  string
	effect func()
}

// refusal is not retried, so a provider that goes wrong fails at once and not at its timeout.
func refusal(format string, args ...any) *fake.Response {
	return fake.Error(http.StatusBadRequest, "invalid", fmt.Sprintf(format, args...))
}

func (c *compute) Serve(store fake.Store, req *fake.Request) *fake.Response {
	path := "/compute/" + req.Path
	if violation := c.Request(req.Method, req.Path, req.Query, req.Body); violation != nil {
		return refusal("%v", violation)
	}
	method := c.Method(req.Method, req.Path)
	object := store[path]
	switch verb := method.ID[strings.LastIndexByte(method.ID, '.')+1:]; {
	case strings.Contains(path, "/operations/"):
		return c.poll(path)
	case verb == "insert":
		path += "/" + fake.Text(req.Body, "name")
		req.Body["selfLink"] = "https://www.googleapis.com" + path
		return c.start(method, path, func() { store[path] = req.Body })
	case object == nil:
		return fake.Error(http.StatusNotFound, "notFound", "The resource was not found")
	case verb == "get":
		return fake.OK(object)
	case verb == "update" || verb == "patch":
		return c.start(method, path, func() { fake.Merge(object, req.Body) })
	case verb == "delete":
		return c.start(method, path, func() { delete(store, path) })
	}
	return refusal("%s is not served", method.ID)
}

func (c *compute) start(write *discovery.Method, target string, effect func()) *fake.Response {
	described := c.Operation(write, nil, strings.TrimPrefix(target, "/compute/"), fmt.Sprint("operation-", len(c.operations)))
	finished := described.Finished()
	if strings.HasSuffix(target, "/over-quota") {
		effect = func() {
			fake.Set(finished, "error.errors", []any{fake.Object{"code": "QUOTA_EXCEEDED", "message": "There is no quota left."}})
		}
	}
	c.operations[described.Path] = &operation{described, []fake.Object{described.Running(), finished}, write.ID, effect}
	return fake.OK(described.Running())
}

func (c *compute) poll(path string) *fake.Response {
	op := c.operations[path]
	switch {
	case op == nil:
		return refusal("there is no operation at %s", path)
	case len(op.stages) == 0:
		return refusal("%s is polled again after it was DONE", path)
	}
	answer := op.stages[0]
	if op.stages = op.stages[1:]; len(op.stages) == 0 {
		op.effect()
		c.finished = append(c.finished, strings.ReplaceAll(op.write+" "+op.Getter.ID, "compute.", ""))
	}
	if violation := c.Response(op.Getter, answer); violation != nil {
		return refusal("the server is wrong: %v", violation)
	}
	return fake.OK(answer)
}

// The zonal resource's sample needs a disk, which is not ported.
const snapshot = `
resource "google_compute_instant_snapshot" "zonal" {
  name        = "zonal"
  zone        = "europe-west1-b"
  source_disk = "projects/demo/zones/europe-west1-b/disks/d"
}
`

// applyCompute takes the samples of a global and a regional resource, and a zonal one, through their lives.
func applyCompute(t *testing.T, root, binaries, version string) {
	description, err := cloud.Library(t.Context()).Find("https://compute.googleapis.com/compute/" + version + "/")
	rig.Must(t, err)
	api := &compute{Contract: &contract.Contract{API: description, BasePath: "compute/"}, operations: map[string]*operation{}}
	server, address := rig.Serve(t)
	server.Mount("compute", api)
	want := func(stored int, finished ...string) {
		t.Helper()
		server.Edit(func(store fake.Store) {
			rig.Equal(t, "the operations that were polled to their end", finished, slices.Sorted(slices.Values(api.finished)))
			rig.Equal(t, fmt.Sprint("the count of ", slices.Collect(maps.Keys(store))), stored, len(store))
			api.finished = nil
		})
	}

	tf := rig.NewTerraform(t, map[string]string{"google": binaries}, rig.GoogleEnv(address, "compute", version)...)

	config := sampleNamed(t, root, "http_health_check_basic") + sampleNamed(t, root, "node_template_basic") + snapshot
	tf.Config(config).Apply()
	want(3,
		"httpHealthChecks.insert globalOperations.get",
		"instantSnapshots.insert zoneOperations.get",
		"nodeTemplates.insert regionOperations.get")
	tf.WantEmpty()

	config = strings.Replace(config, "/health_check", "/ready", 1)
	tf.Config(config).Apply()
	want(3, "httpHealthChecks.update globalOperations.get")

	tf.Apply("-destroy")
	want(0,
		"httpHealthChecks.delete globalOperations.get",
		"instantSnapshots.delete zoneOperations.get",
		"nodeTemplates.delete regionOperations.get")

	tf.Config(`resource "google_compute_http_health_check" "refused" { name = "over-quota" }`)
	tf.Fails("There is no quota left.", "apply", "-auto-approve")
	rig.Equal(t, "the count of objects in state", 0, len(tf.State()))
}
