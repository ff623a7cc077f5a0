//go:build conformance

package corpus

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/dialect"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
)

// These tests are here for their Terraform: identity needs 1.12, and query 1.14.

func identities(t *testing.T, tf *rig.Terraform) map[string]any {
	data, err := os.ReadFile(filepath.Join(tf.Dir, "terraform.tfstate"))
	rig.Must(t, err)
	var state struct {
		Resources []struct {
			Name      string
			Instances []struct{ Identity any }
		}
	}
	rig.Must(t, json.Unmarshal(data, &state))
	byName := map[string]any{}
	for _, r := range state.Resources {
		byName[r.Name] = r.Instances[0].Identity
	}
	return byName
}

func seed(server *fake.Server) {
	server.Edit(func(store fake.Store) {
		for _, path := range []string{"locations/eu/looms/a", "locations/eu/looms/b", "locations/us/looms/c", "threads/7"} {
			store["weave/projects/demo/"+path] = fake.Object{"name": "projects/demo/" + path, "weave": "PLAIN", "fiber": "wool", "displayName": path}
		}
		store["weave/projects/demo/racks/r"] = fake.Object{"tags": []any{"x", "y"}, "contents": fake.Object{"bobbins": []any{fake.Object{"slot": 1}}}}
		store["weave/projects/demo/threads/7:policy"] = fake.Object{"bindings": []any{
			fake.Object{"role": "r", "members": []any{"allUsers"}, "condition": fake.Object{"title": "t", "expression": "e"}},
		}}
	})
}

func TestIdentity(t *testing.T) {
	server, tf := dialect.Setup(t)
	seed(server)
	const config = `
resource "google_weave_thread" "old" { fiber = "wool" }
resource "google_weave_thread" "made" { fiber = "silk" }
resource "google_weave_bobbin" "bobbin" {
  rack = "r"
  slot = 1
}
import {
  to       = google_weave_bobbin.bobbin
  identity = { rack = "r", slot = 1 }
}
resource "google_weave_thread_iam_member" "member" {
  thread = "7"
  role   = "r"
  member = "allUsers"
  condition {
    title      = "t"
    expression = "e"
  }
}
import {
  to       = google_weave_thread_iam_member.member
  identity = { thread = "7", role = "r", member = "allUsers", condition_title = "t" }
}
`
	rig.Must(t, tf.Write("terraform.tfstate", `{"version": 4, "serial": 1, "lineage": "l", "resources": [{
		"mode": "managed", "type": "google_weave_thread", "name": "old", "provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
		"instances": [{"schema_version": 3, "attributes": {"id": "projects/demo/threads/7", "project": "demo", "name": "7", "fiber": "wool"},
			"identity_schema_version": 1, "identity": {"project": "demo", "thread_id": "7"}}]}]}`))
	// Without a refresh, only the hook can give the old identity its name.
	if out := tf.Config(config).Apply("-refresh=false"); !strings.Contains(out, "2 imported, 1 added, 0 changed") {
		t.Errorf("two objects should be imported as they are:\n%s", out)
	}
	const want = `{
		"old": {"project": "demo", "name": "7"}, "made": {"project": "demo", "name": "1"}, "bobbin": {"project": "demo", "rack": "r", "slot": 1},
		"member": {"project": "demo", "thread": "7", "role": "r", "member": "allUsers", "condition_title": "t"}}`
	dialect.WantJSON(t, identities(t, tf), want)

	tf.Config(strings.Replace(config, "silk", "flax", 1)).Apply()
	dialect.WantJSON(t, identities(t, tf), want)
	tf.Apply("-replace=google_weave_thread.made")
	dialect.WantJSON(t, identities(t, tf)["made"], `{"project": "demo", "name": "2"}`)
	tf.Apply("-destroy")
}

func TestQuery(t *testing.T) {
	server, tf := dialect.Setup(t)
	seed(server)
	tf.Config(`provider "google" {}`)
	rig.Must(t, tf.Write("main.tfquery.hcl", `
list "google_weave_loom" "all" {
  provider         = google
  include_resource = true
  config { location = "eu" }
}
list "google_weave_thread" "first" {
  provider = google
  limit    = 1
}
list "google_weave_tag" "nested" {
  provider = google
  config { rack = "r" }
}
`))
	var found []string
	for line := range strings.Lines(tf.Run("query", "-json", "-generate-config-out=found.tf")) {
		var event struct {
			Found *struct {
				Name     string `json:"display_name"`
				Identity json.RawMessage
				Object   struct{ Title string } `json:"resource_object"`
			} `json:"list_resource_found"`
		}
		if json.Unmarshal([]byte(line), &event) == nil && event.Found != nil {
			found = append(found, strings.TrimSpace(event.Found.Name+" "+string(event.Found.Identity)+" "+event.Found.Object.Title))
		}
	}
	slices.Sort(found)
	dialect.WantJSON(t, found, `[
		"7 {\"name\":\"7\",\"project\":\"demo\"}",
		"projects/demo/locations/eu/looms/a {\"location\":\"eu\",\"loom_id\":\"a\",\"project\":\"demo\"} locations/eu/looms/a",
		"projects/demo/locations/eu/looms/b {\"location\":\"eu\",\"loom_id\":\"b\",\"project\":\"demo\"} locations/eu/looms/b",
		"projects/demo/racks/r/x {\"project\":\"demo\",\"rack\":\"r\",\"tag\":\"x\"}",
		"projects/demo/racks/r/y {\"project\":\"demo\",\"rack\":\"r\",\"tag\":\"y\"}"]`)
	const page = "GET locations/eu/looms?filter=state=ACTIVE"
	const token = "&pageToken=weave/projects/demo/locations/eu/looms/"
	requests := dialect.Lines(server.Requests())
	slices.Sort(requests)
	dialect.WantJSON(t, requests, `["`+page+`", "`+page+token+`a", "`+page+token+`b", "GET racks/r", "GET threads"]`)

	// The configuration that query wrote imports everything, and changes nothing.
	if out := tf.Apply(); !strings.Contains(out, "5 imported, 0 added, 0 changed") {
		t.Errorf("the found objects should be imported as they are:\n%s", out)
	}
}
