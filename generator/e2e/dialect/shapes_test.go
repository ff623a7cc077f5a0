package dialect

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake"
)

func TestServerChosenIDAndPolling(t *testing.T) {
	server, tf := Setup(t)
	tf.Config(`resource "google_weave_thread" "a" { fiber = "wool" }`).Apply()
	// One read misses, two in a row pass, and the last fills state.
	const read = "GET threads/1"
	WantLines(t, server.Requests(), `POST threads {"fiber":"wool"}`, read, read, read, read)
	WantJSON(t, tf.State()["google_weave_thread.a"].Attributes["id"], `"projects/demo/threads/1"`)

	tf.Config(`resource "google_weave_thread" "a" { fiber = "silk" }`).Apply()
	WantLines(t, server.Writes(), `PUT threads/1 {"fiber":"silk"}`)
	tf.Apply("-destroy", "-refresh=false")
	WantLines(t, server.Requests(), "DELETE threads/1", read, read)
}

func TestStateUpgrades(t *testing.T) {
	_, tf := Setup(t)
	var config string
	var resources []string
	for version, attrs := range []string{`"material": "wool", "strands": 2`, `"fibre": "wool", "strands": 2`, `"fiber": "wool", "strands": 2`, `"fiber": "wool", "plies": 2`} {
		config += fmt.Sprintf("resource \"google_weave_thread\" \"v%d\" {\n  fiber = \"wool\"\n  plies = 2\n}\n", version)
		resources = append(resources, fmt.Sprintf(`{"mode": "managed", "type": "google_weave_thread", "name": "v%d",
			"provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
			"instances": [{"schema_version": %[1]d, "attributes": {"id": "projects/demo/threads/1", "project": "demo", "name": "1", %s}}]}`, version, attrs))
	}
	rig.Must(t, tf.Write("terraform.tfstate", `{"version": 4, "serial": 1, "lineage": "l", "resources": [`+strings.Join(resources, ",")+`]}`))
	// Without a refresh, only the hooks can make state match.
	tf.Config(config).WantEmpty("-refresh=false")
}

func TestNestedQuery(t *testing.T) {
	server, tf := Setup(t)
	const rack = "weave/projects/demo/racks/r"
	server.Edit(func(store fake.Store) {
		store[rack] = fake.Object{"tags": []any{"theirs"}, "contents": fake.Object{"bobbins": []any{fake.Object{"slot": 1}}}}
	})
	const config = `
resource "google_weave_bobbin" "a" {
  rack  = "r"
  slot  = 2
  color = "red"
}
resource "google_weave_tag" "a" {
  rack = "r"
  tag  = "ours"
}
resource "google_weave_lamp" "a" {
  rack  = "r"
  name  = "top"
  watts = 40
}
`
	sorted := func() []*fake.Request {
		return slices.SortedFunc(slices.Values(server.Writes()), func(a, b *fake.Request) int {
			return strings.Compare(Lines([]*fake.Request{a})[0], Lines([]*fake.Request{b})[0])
		})
	}
	tf.Config(config).Apply()
	WantLines(t, sorted(),
		`PATCH racks/r {"contents":{"bobbins":[{"slot":1},{"color":"red","slot":2}]}}`,
		`PATCH racks/r?updateMask=tags {"tags":["theirs","ours"]}`,
		`POST racks/r:setLamp {"name":"top","watts":40}`)

	// An update keeps the keys that no field declares, and an item that has gone is made again.
	server.Edit(func(store fake.Store) {
		store[rack]["contents"].(fake.Object)["bobbins"].([]any)[1].(fake.Object)["worn"] = true
		store[rack]["tags"] = []any{"theirs"}
	})
	blue := strings.Replace(config, "red", "blue", 1)
	tf.Config(blue + "data \"google_weave_bobbin\" \"a\" {\n  rack = \"r\"\n  slot = 2\n  depends_on = [google_weave_bobbin.a]\n}\n").Apply()
	WantJSON(t, tf.State()["data.google_weave_bobbin.a"].Attributes["color"], `"blue"`)
	WantLines(t, sorted(),
		`PATCH racks/r {"contents":{"bobbins":[{"slot":1},{"color":"blue","slot":2,"worn":true}]}}`,
		`PATCH racks/r?updateMask=tags {"tags":["theirs","ours"]}`)

	tf.Config(blue+"resource \"google_weave_bobbin\" \"b\" {\n  rack = \"r\"\n  slot = 1\n}\n").Fails("already has this item", "apply", "-auto-approve")
	tf.Run("import", "google_weave_bobbin.b", "r/1")
	tf.WantEmpty()
	tf.Apply("-destroy")
	WantJSON(t, server.Get(rack), `{"name": "projects/demo/racks/r", "tags": ["theirs"], "contents": {"bobbins": []}, "lamp": null}`)
}
