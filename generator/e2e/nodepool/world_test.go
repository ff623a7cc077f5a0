// Package nodepool_test runs the shipped node pool under real Terraform against the fake GKE API.
package nodepool_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/compute"
	"github.com/tfloom/tfloom/generator/fake/gke"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// world is a workspace, and a fake that has the cluster c1.
type world struct {
	*rig.Terraform
	server *fake.Server
	api    *gke.API
}

func newWorld(t *testing.T) *world { return worldOf(t, rig.Repo(), "google", "v1") }

func worldOf(t *testing.T, root, provider, version string) *world {
	t.Helper()
	server, tf := rig.Google(t, root, provider, "container", version, "compute", "v1")
	server.Mount(compute.Name, compute.New())
	rig.Must(t, tf.Write("versions.tf", fmt.Sprintf("terraform {\n required_providers {\n google = { source = %q }\n }\n}\n", "hashicorp/"+provider)))
	return &world{tf, server, gke.Mount(server)}
}

// set changes the fake's behaviour.
func (w *world) set(change func(*gke.API)) *world {
	w.server.Edit(func(fake.Store) { change(w.api) })
	return w
}

const poolType = "google_container_node_pool"

func address(name string) string { return poolType + "." + name }
func key(name string) string     { return gke.C1 + "/nodePools/" + name }
func id(name string) string      { return strings.TrimPrefix(key(name), gke.Name+"/") }

// pool writes a resource in c1. In its body, a semicolon ends a line.
func pool(name, body string) string {
	return fmt.Sprintf("resource %q %q {\nname = %[2]q\ncluster = \"c1\"\n%s\n}\n", poolType, name, strings.ReplaceAll(body, ";", "\n"))
}

func block(name string, lines ...string) string {
	return name + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func nodes(lines ...string) string { return block("node_config", lines...) }

// poolOf names the pool that a request is about.
func poolOf(req *fake.Request) string {
	if name, creates := mapping.Dig(req.Body, "nodePool.name").(string); creates {
		return name
	}
	if name, throughCluster := mapping.Dig(req.Body, "update.desiredNodePoolId").(string); throughCluster {
		return name
	}
	_, rest, _ := strings.Cut(req.Path, "/nodePools/")
	name, _, _ := strings.Cut(rest, ":")
	return name
}

// writesTo describes the writes to one pool: "create", "delete", or an update's call and body.
func writesTo(name string, log []*fake.Request) (writes []string) {
	for _, req := range log {
		_, call, named := strings.Cut(req.Path, ":")
		switch {
		case poolOf(req) != name:
		case named:
			writes = append(writes, call+" "+compact(req.Body))
		case req.Body["update"] != nil:
			update := maps.Clone(fake.Child(req.Body, "update"))
			delete(update, "desiredNodePoolId")
			writes = append(writes, "cluster "+compact(update))
		case req.Method == "PUT":
			writes = append(writes, "update "+compact(req.Body))
		case req.Method == "POST":
			writes = append(writes, "create")
		case req.Method == "DELETE":
			writes = append(writes, "delete")
		}
	}
	return writes
}

// compact gives JSON with sorted keys, and with single quotes to keep expectations legible.
func compact(v any) string {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(data), `"`, "'")
}

// values has compact JSON by dotted path. What is absent is null.
type values map[string]string

func (want values) check(t *testing.T, what string, object any) {
	t.Helper()
	for path, value := range want {
		if got := compact(mapping.Dig(object, path)); got != value {
			t.Errorf("%s: %s is %s, want %s", what, path, got, value)
		}
	}
}
