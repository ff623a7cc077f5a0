//go:build conformance && unix

// Package rest_test tries paging and Location on real servers.
package rest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/servers"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

const team = `description: A team of Gitea, which is read from its organisation's list.
base_url: orgs/{{org}}/teams
self_link: orgs/{{org}}/teams
id_format: orgs/{{org}}/teams/{{name}}
delete_url: teams/{{number}}
nested_query: {}
immutable: true
generate_list_resource: true
parameters:
  - {name: org, type: String, description: Its organisation., required: true, url_param_only: true}
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: number, api_name: id, type: Integer, description: Its number., output: true}
  - {name: permission, type: String, description: What it may do., default_value: admin}
`

var definitions = map[string]string{
	"products/downstreams.yaml": "downstreams: [{name: terraform-provider-live, target: provider, provider: live}]",
	"products/api/product.yaml": "{name: Api, provider: live, versions: [{name: ga, base_url: 'https://api.example.com/'}]}",
	"products/api/Team.yaml":    "name: Team\npaging: {parameter: page}\n" + team,
	"products/api/Unpaged.yaml": "name: Unpaged\ndata_source: true\n" + team,
	"products/api/Org.yaml": `name: Org
description: An organisation of Gitea, whose list has a Link header.
base_url: orgs
self_link: orgs?page=1&limit=2
id_format: orgs/{{name}}
delete_url: orgs/{{name}}
nested_query: {}
immutable: true
properties: [{name: name, api_name: username, type: String, description: Its name., required: true}]
`,
	"products/api/Queue.yaml": `name: Queue
description: A queue of RabbitMQ.
base_url: queues/%2F
create_verb: PUT
immutable: true
properties:
  - {name: name, type: String, description: Its name., required: true}
  - {name: durable, type: Boolean, description: Whether it outlives a restart., default_value: true}
  - {name: arguments, type: String, description: Its settings., codec: json, server_keys: [{key: x-queue-type, value: classic}]}
`,
	"products/api/Binding.yaml": `name: Binding
description: A binding of RabbitMQ.
base_url: bindings/%2F/e/{{source}}/q/{{destination}}
self_link: bindings/%2F/e/{{source}}/q/{{destination}}/{{properties_key}}
immutable: true
parameters:
  - {name: source, type: String, description: The exchange., required: true, url_param_only: true}
  - {name: destination, type: String, description: The queue., required: true, url_param_only: true}
properties:
  - {name: routing_key, type: String, description: What it matches.}
  - {name: properties_key, type: String, description: Its name., output: true}
`,
}

func TestRealServers(t *testing.T) {
	providers := map[string]string{"live": rig.Provider(t, rig.Root(t, definitions), "terraform-provider-live")}

	t.Run("37 teams", func(t *testing.T) {
		s := servers.ForTest(t, servers.Gitea)
		tf := rig.NewTerraform(t, providers, s.Env("live", "api")...)
		const config = `
			resource "live_api_org" "it" {
			  count = 5
			  name  = "o${count.index}"
			}
			resource "live_api_team" "it" {
			  count = 36
			  org   = live_api_org.it[0].name
			  name  = "t${count.index}"
			}
		`
		tf.Config(config).Apply()
		rig.Equal(t, "teams on the first page", 30, len(mapping.Items(s.Send(t, "GET", "orgs/o0/teams", ""))))
		rig.Equal(t, "organisations on the first page", 2, len(mapping.Items(s.Send(t, "GET", "orgs?page=1&limit=2", ""))))
		tf.WantEmpty()

		// This list has a total and no Link header, so it needs the key.
		const last = "live_api_team.it[9]"
		tf.Config(config+"data \"live_api_unpaged\" \"it\" {\norg = \"o0\"\nname = \"t9\"\n}").
			Fails("the response counts 37, and 30 were seen. Give the definition the key paging", "plan", "-target=data.live_api_unpaged.it")
		rig.Must(t, tf.Config(config).Write("all.tfquery.hcl", "list \"live_api_team\" \"all\" {\nprovider = live\nconfig { org = \"o0\" }\n}"))
		rig.Equal(t, "teams listed, with Owners", 37, strings.Count(tf.Run("query", "-json"), `"type":"list_resource_found"`))

		s.Send(t, "DELETE", "teams/"+mapping.Text(tf.State()[last].Attributes["number"]), "")
		tf.Want(last, "create")
		tf.Apply("-destroy")
		rig.Equal(t, "organisations left", 0, len(mapping.Items(s.Send(t, "GET", "orgs", ""))))
	})

	t.Run("a binding", func(t *testing.T) {
		s := servers.ForTest(t, servers.RabbitMQ)
		tf := rig.NewTerraform(t, providers, s.Env("live", "api")...)
		tf.Config(`
			resource "live_api_queue" "it" {
			  name      = "q"
			  arguments = jsonencode({ x-message-ttl = 1000 })
			}
			resource "live_api_binding" "it" {
			  for_each    = toset(["a.b/c", "", "plain"])
			  source      = "amq.topic"
			  destination = live_api_queue.it.name
			  routing_key = each.key
			}`).Apply()
		tf.WantEmpty()
		rig.Has(t, "the queue", s.Object(t, "queues/%2F/q"), map[string]string{"arguments.x-queue-type": "classic"})
		const bindings = "bindings/%2F/e/amq.topic/q/q"
		held, state := mapping.Items(s.Send(t, "GET", bindings, "")), tf.State()
		rig.Equal(t, "bindings", 3, len(held))
		for _, binding := range held {
			address := fmt.Sprintf("live_api_binding.it[%q]", mapping.Dig(binding, "routing_key"))
			rig.Equal(t, address, mapping.Dig(binding, "properties_key"), state[address].Attributes["properties_key"])
		}
		tf.Apply("-destroy", "-target=live_api_binding.it")
		rig.Equal(t, "bindings left", 0, len(mapping.Items(s.Send(t, "GET", bindings, ""))))
	})
}
