package cloud_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
)

const computeProduct = "name: Compute\nversions: [{name: ga, base_url: 'https://compute.googleapis.com/compute/v1/'}]\n"

func blueprintOf(t *testing.T, files map[string]string) (*cloud.Blueprint, *model.Model) {
	session := rig.Open(t, generator.Options{Options: api.Options{Root: rig.Root(t, files)}})
	d, blueprint := session.Downstreams[0], &cloud.Blueprint{}
	rig.Must(t, blueprint.Add(t.Context(), session.Project, d, session.Model(d)))
	return blueprint, session.Model(d)
}

// exchange is a request, and a status and text that its answer must have.
type exchange struct {
	verb, path, body string
	status           int
	text             string
}

func play(t *testing.T, files map[string]string, exchanges ...exchange) {
	t.Helper()
	blueprint, _ := blueprintOf(t, files)
	served, err := blueprint.Start(0)
	rig.Must(t, err)
	defer served.Close()
	for _, x := range exchanges {
		w := httptest.NewRecorder()
		served.ServeHTTP(w, httptest.NewRequest(x.verb, x.path, strings.NewReader(x.body)))
		if w.Code != x.status || !strings.Contains(w.Body.String(), x.text) {
			t.Errorf("%s %s gave %d %s, want %d with %s", x.verb, x.path, w.Code, w.Body, x.status, x.text)
		}
	}
}

// The definition is wrong about the operation's status and address, the wrapper, and the type of id.
func TestTheFakeFollowsTheDescriptionAndNotTheDefinition(t *testing.T) {
	const (
		project = "/compute/v1/projects/demo/"
		poll    = project + "regions/r/operations/operation-fake-1"
		link    = `"region":"https://www.googleapis.com/compute/v1/projects/demo/regions/r",` +
			`"selfLink":"https://www.googleapis.com/compute/v1/projects/demo/regions/r/operations/operation-fake-1"`
	)
	done := exchange{"GET", poll, "", 200, `{"name":"operation-fake-1",` + link + `,"status":"DONE"}`}
	play(t, map[string]string{
		"products/compute/product.yaml": computeProduct,
		"products/compute/NodeTemplate.yaml": `
name: NodeTemplate
description: A regional resource.
base_url: projects/{{project}}/regions/{{region}}/nodeTemplates
response_wrapper: template
async:
  operation: {base_url: "projects/{{project}}/global/operations/{{op_id}}", status: done, done: ["true"]}
properties:
  - {name: name, type: String, description: Its name., required: true, immutable: true}
  - {name: region, type: String, description: Its region., required: true, immutable: true, url_param_only: true}
  - {name: number, api_name: id, type: Boolean, description: Its number., output: true}
  - {name: status, type: String, description: Its status., output: true}
`},
		exchange{"POST", project + "regions/r/nodeTemplates", `{"name": "a"}`, 200, link + `,"status":"PENDING"}`},
		exchange{"GET", project + "global/operations/operation-fake-1", "", 400, "has this operation at /compute/v1/projects/demo/regions/r/"},
		done, done, done, done, done,
		exchange{"GET", poll, "", 400, "the provider has not noticed"},
		exchange{"GET", project + "regions/r/nodeTemplates/a", "", 200, `{"id":"7","name":"a","status":"CREATING"}`},
	)
}

func TestAHandWrittenAnswerIsChecked(t *testing.T) {
	play(t, map[string]string{
		"products/compute/product.yaml": strings.Replace(computeProduct, "}]", ", discovery: old.json}]", 1),
		"old.json": `{"discoveryVersion": "v1", "rootUrl": "https://compute.googleapis.com/", "servicePath": "compute/v1/",
			"methods": {"get": {"id": "networks.get", "httpMethod": "GET", "path": "projects/{project}/global/networks/{name}",
				"response": {"type": "object", "properties": {"name": {"type": "integer"}}}}}}`,
		"products/compute/Thing.yaml": "name: Thing\ndescription: A thing.\nbase_url: things\n" + nameOnly,
	}, exchange{"GET", "/compute/v1/projects/demo/global/networks/given", "", 400, "the hand-written fake's answer to networks.get"})
}

const nameOnly = "immutable: true\nproperties:\n  - {name: name, type: String, description: Its name., required: true}\n"

func TestJudges(t *testing.T) {
	define := func(name, path string) string {
		return "name: " + name + "\ndescription: It.\nbase_url: projects/{{project}}/" + path + "\n" + nameOnly
	}
	blueprint, m := blueprintOf(t, map[string]string{
		"products/compute/product.yaml":     computeProduct,
		"products/compute/Reservation.yaml": define("Reservation", "zones/z/reservations"),
		"products/compute/Network.yaml":     define("Network", "global/networks"),
		"products/compute/Route.yaml":       define("Route", "global/ruotes"),
		"products/compute/Novelty.yaml":     define("Novelty", "global/novelties"),
		"products/future/product.yaml":      "name: Future\nversions: [{name: ga, base_url: 'https://pubsub.googleapis.com/v99/'}]\n",
		"products/future/Topic.yaml":        define("Topic", "topics"),
	})
	got := map[string]string{}
	for r := range m.Resources() {
		got[r.Name] = blueprint.Judge(r).Kind()
	}
	rig.Equal(t, "judges", map[string]string{
		"Reservation": "a hand-written fake and the API's description",
		"Network":     "the generic fake and the API's description",
		// The description has routes at another address, so a misspelling cannot pass for a new resource.
		"Route":   "the generic fake and the API's description",
		"Novelty": "the generic fake alone",
		"Topic":   "the generic fake alone",
	}, got)
}
