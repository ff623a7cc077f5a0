package cloud_test

import (
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/fake/cloud"
)

const (
	things = "/lab/v1/things"
	thing  = things + "/a"

	thingFields = `
properties:
  - {name: name, type: String, description: d, required: true, immutable: true}
  - {name: x, type: String, description: d}
  - {name: y, type: Integer, description: d}
  - {name: tags, type: KeyValuePairs, description: d}
  - name: box
    type: NestedObject
    description: d
    properties: [{name: lid, type: Boolean, description: d}, {name: size, type: Integer, description: d}]
  - name: rules
    type: Array
    description: d
    item_type: {type: NestedObject, properties: [{name: id, type: String, description: d}, {name: port, type: Integer, description: d}]}
`
)

// lab returns a root of a provider that is not Google's. Its one resource has some keys and quirks.
func lab(keys, quirks string) map[string]string {
	return map[string]string{
		"products/downstreams.yaml":     "downstreams: [{name: terraform-provider-acme, target: provider, provider: acme}]\n",
		"products/lab/product.yaml":     "name: Lab\nprovider: acme\nversions: [{name: ga, base_url: 'https://lab.example.com/v1/'}]\n",
		"products/lab/Thing.yaml":       "name: Thing\ndescription: d\nbase_url: things\n" + keys,
		"products/lab/fake/quirks.yaml": "Thing: [" + quirks + "]\n",
	}
}

func TestQuirksOfUpdates(t *testing.T) {
	for _, c := range []struct {
		quirks, created, verb, sent string
		// want is the answer's object after its name, or else the refusal.
		want string
	}{
		{"", `"x":"1","y":2`, "PUT", `"y":0`, `"y":0`},
		{"{omitted: kept}", `"x":"1","y":2`, "PUT", `"y":3`, `"x":"1","y":3`},
		{"{omitted: cleared}", `"x":"1","y":2`, "PATCH", `"y":3`, `"y":3`},
		{"{omitted: cleared}, {field: x, omitted: kept}", `"x":"1","y":2`, "PATCH", ``, `"x":"1"`},
		{"{omitted: cleared}, {field: x, default: d}", `"x":"1"`, "PATCH", ``, `"x":"d"`},
		{"{omitted: cleared}, {field: x, on_update: ignored}", `"x":"1","y":2`, "PATCH", ``, `"x":"1"`},
		{"{omitted: kept}", `"box":{"lid":true,"size":1}`, "PUT", `"box":{"size":2}`, `"box":{"lid":true,"size":2},"name":"a"`},
		{"{omitted: kept}", `"box":{"lid":true},"y":1`, "PUT", `"box":null`, `{"name":"a","y":1`},
		{"{omitted: kept}, {field: box, on_empty: cleared}", `"box":{"lid":true},"y":1`, "PUT", `"box":{}`, `{"name":"a","y":1`},
		{"{omitted: kept}", `"rules":[{"id":"p","port":1}]`, "PUT", `"rules":[{"id":"q"}]`, `"rules":[{"id":"q"}]`},
		{"{field: box.lid, omitted: kept}", `"box":{"lid":true,"size":1}`, "PUT", ``, `"box":{"lid":true},"name":"a"`},
		{"{on_null: kept}", `"x":"1"`, "PATCH", `"x":null`, `"x":"1"`},
		{"{omitted: kept, on_null: cleared}", `"x":"1","y":2`, "PUT", `"x":null`, `"y":2`},
		{"{field: x, on_null: refused}", `"x":"1"`, "PATCH", `"x":null`, "x cannot be null"},
		{"{on_empty: kept}", `"x":"1","y":2`, "PUT", `"x":"","y":0`, `"x":"1","y":2`},
		{"{field: y, on_empty: cleared, default: 5}", `"y":2`, "PUT", `"y":0`, `"y":5`},
		{"{field: y, default: 5}", `"y":2`, "PUT", `"y":0`, `"y":0`},
		{"{field: rules, on_empty: refused}", `"rules":[{}]`, "PUT", `"rules":[]`, "rules cannot be empty"},
		{"{field: x, on_update: ignored}", `"x":"1"`, "PUT", `"x":"2"`, `"x":"1"`},
		{"{field: x, on_update: refused}", `"x":"1"`, "PUT", `"x":"2"`, "x cannot be changed"},
		{"{field: x, on_update: refused}", `"x":"1"`, "PATCH", `"x":null`, "x cannot be changed"},
		{"{field: x, on_update: refused}", `"x":"1"`, "PUT", `"x":"1","y":1`, `"x":"1","y":1`},
		{"{field: x, on_update: refused, default: d}", `"y":2`, "PUT", `"x":"d"`, `"x":"d"`},
		{"{field: rules.id, on_update: refused}", `"rules":[{"id":"p"}]`, "PUT", `"rules":[{"id":"q"}]`, "rules.id cannot be changed"},
		{"{field: rules.id, on_update: refused}", `"rules":[{"id":"p"}]`, "PUT", `"rules":[{"id":"p"},{"id":"q"}]`, `"rules":[{"id":"p"},{"id":"q"}]`},
		{"{on_update: refused}", `"x":"1"`, "PUT", `"x":"1"`, "the object cannot be updated"},
		{"{field: tags, merges: true}", `"tags":{"a":"1","b":"2"}`, "PUT", `"tags":{"b":null,"c":"3"}`, `"tags":{"a":"1","c":"3"}`},
		{"", `"tags":{"a":"1"}`, "PATCH", `"tags":{"b":"2"}`, `"tags":{"a":"1","b":"2"}`},
		{"{on_null: kept}", `"tags":{"a":"1"}`, "PATCH", `"tags":{"b":"2","c":null}`, `"tags":{"b":"2"}`},
		{"{field: tags, omitted: kept}", `"tags":{"a":"1"}`, "PATCH", `"tags":{}`, `"tags":{}`},
		{"{field: tags, omitted: kept, merges: true}", `"tags":{"a":"1"}`, "PATCH", `"tags":{}`, `"tags":{"a":"1"}`},
		{"{field: x, chosen: true}", `"x":"1"`, "PUT", ``, `"x":"chosen-1"`},
	} {
		t.Run(c.quirks+" "+c.sent, func(t *testing.T) {
			update := exchange{c.verb, thing, "{" + c.sent + "}", 200, c.want + "}"}
			switch {
			case !strings.Contains(c.want, `"`):
				update.status, update.text = 422, `{"code":"invalid","message":"`+c.want+`"}`
			case !strings.Contains(c.want, `"name"`):
				update.text = `{"name":"a",` + update.text
			}
			play(t, lab("update_verb: "+c.verb+thingFields, c.quirks), exchange{"POST", things, `{"name":"a",` + c.created + "}", 200, ""}, update)
		})
	}
}

func TestQuirksHoldForNamedCalls(t *testing.T) {
	const keys = `immutable: true
update_calls: [{name: edit, url: /edit}, {name: resize, url: /resize}]
properties:
  - {name: name, type: String, description: d, required: true}
  - {name: w, type: String, description: d, update: {call: edit}}
  - {name: x, type: String, description: d, update: {call: edit, as: newX}}
  - {name: y, type: Integer, description: d, update: {call: resize}}
`
	play(t, lab(keys, "{omitted: cleared}, {field: x, on_empty: kept, on_null: refused, omitted: cleared}"),
		exchange{"POST", things, `{"name":"a","w":"1","x":"2","y":3}`, 200, ""},
		exchange{"POST", thing + "/resize", `{"y":4}`, 200, `{"name":"a","w":"1","x":"2","y":4}`},
		exchange{"POST", thing + "/edit", `{"newX":null}`, 422, "x cannot be null"},
		exchange{"POST", thing + "/edit", `{"newX":""}`, 200, `{"name":"a","x":"2","y":4}`},
		exchange{"POST", thing + "/edit", `{"w":"5"}`, 200, `{"name":"a","w":"5","y":4}`},
	)
}

func TestQuirksOfCreates(t *testing.T) {
	quirks := "{field: x, required: true}, {field: y, on_create: ignored, chosen: true}, {field: tags, chosen: true}, {field: rules.id, required: true}"
	play(t, lab(thingFields, quirks),
		exchange{"POST", things, `{"name":"a"}`, 422, "x is required"},
		exchange{"POST", things, `{"name":"a","x":"","rules":[{"id":"p"},{}]}`, 422, "rules.id is required"},
		exchange{"POST", things, `{"name":"a","x":"","y":1}`, 200, `{"name":"a","tags":{"chosen":"chosen-1"},"x":"","y":1001}`},
		exchange{"POST", things, `{"name":"b","x":""}`, 200, `"y":1002`},
		exchange{"GET", thing, "", 200, `"y":1001`},
	)
}

func TestQuirksOfResponses(t *testing.T) {
	quirks := "{field: x, only_in_create: true, masked: '***'}, {field: y, only_in_create: true}, {field: rules.id, respell: {p/: p}}," +
		"{field: name, case: lower}, {field: raw, add_keys: {kind: plain}}, {wrapper: result.item}"
	play(t, lab(thingFields, quirks),
		exchange{"POST", things, `{"name":"A","x":"pin","y":1,"rules":[{"id":"p/"},{"id":"q/"}],"raw":"{\"a\":1}"}`, 200, `"x":"pin","y":1}}}`},
		exchange{"GET", thing, "", 200,
			`{"result":{"item":{"name":"a","raw":"{\"a\":1,\"kind\":\"plain\"}","rules":[{"id":"p"},{"id":"q/"}],"x":"***"}}}`},
	)
	play(t, lab("response_wrapper: data"+thingFields, "{wrapper: .}"), exchange{"POST", things, `{"name":"a"}`, 200, ""},
		exchange{"GET", thing, "", 200, `{"name":"a"}`})
}

func TestWhatMeansGone(t *testing.T) {
	create := exchange{"POST", things, `{"name":"a"}`, 200, `{"name":"a"}`}
	play(t, lab(thingFields, "{gone: {status: 403, message: no such thing}}"),
		exchange{"GET", thing, "", 403, `"message":"no such thing"`},
		create,
		exchange{"DELETE", thing, "", 200, ""},
		exchange{"DELETE", thing, "", 403, "no such thing"},
		exchange{"GET", "/lab/v1/others/a", "", 404, `{"code":"notFound","message":`},
	)
	play(t, lab(thingFields+"  - {name: deleted, type: Boolean, description: d, output: true}\n", `{gone: {field: deleted, value: "true"}}`),
		create,
		exchange{"DELETE", thing, "", 200, ""},
		exchange{"GET", thing, "", 200, `{"deleted":true,"name":"a"}`},
		exchange{"DELETE", thing, "", 404, ""},
		create,
		exchange{"GET", thing, "", 200, `{"name":"a"}`},
	)
}

// The description has no wrapper, lacks x in the update and y in responses, and lacks a value of x.
const labDescription = `
openapi: 3.0.0
info: {title: Lab, version: "1"}
servers: [{url: "https://lab.example.com/v1"}]
paths:
  /things:
    post:
      requestBody: {content: {application/json: {schema: {properties: {name: {type: string}, x: {type: string}, y: {type: integer}}}}}}
      responses: &thing {"200": {content: {application/json: {schema: {properties: {name: {type: string}, x: {type: string, enum: [p]}}}}}}}
  /things/{name}:
    get: {responses: *thing}
    delete: {responses: {"204": {}}}
    put:
      requestBody: {content: {application/json: {schema: {properties: {name: {type: string}, y: {type: integer}}}}}}
      responses: *thing
`

// describe gives a root from lab the description.
func describe(files map[string]string) {
	files["lab.yaml"] = labDescription
	files["products/lab/product.yaml"] = strings.Replace(files["products/lab/product.yaml"], "}]", ", discovery: lab.yaml}]", 1)
}

func TestAQuirkOutranksTheDescription(t *testing.T) {
	described := func(keys, quirks string) map[string]string {
		files := lab(keys+strings.Split(thingFields, "  - {name: tags")[0], quirks)
		describe(files)
		return files
	}
	problems := func(files map[string]string) (messages []string) {
		blueprint, m := blueprintOf(t, files)
		r := m.Products[0].Resources[0]
		for _, problem := range blueprint.Contract(r).Review(r).Problems {
			messages = append(messages, problem.Message)
		}
		return messages
	}
	const wrapper, quirks = "response_wrapper: data", "{wrapper: data}, {field: x, default: q}, {field: y, omitted: cleared}"
	rig.Equal(t, "the problems with no quirks", []string{
		`the API has the object at the top of the body, and not under "data"`, `the API's object has no field "y"`,
	}, trimHints(problems(described(wrapper, ""))))
	rig.Equal(t, "the problems with quirks", []string(nil), problems(described(wrapper, quirks)))
	rig.Equal(t, "the problems with no wrapper", []string{`the API has the object under "data"`}, trimHints(problems(described("", quirks))))

	play(t, described(wrapper, ""), exchange{"PUT", thing, `{"x":"p"}`, 400, `has no field \"x\"`})
	play(t, described(wrapper, quirks),
		exchange{"POST", things, `{"name":"a","y":1}`, 200, `{"data":{"name":"a","x":"q","y":1}}`},
		exchange{"PUT", thing, `{"x":"p"}`, 200, `{"data":{"name":"a","x":"p"}}`},
		exchange{"PUT", thing, `{"z":"p"}`, 400, `has no field \"z\"`},
	)
}

func trimHints(messages []string) []string {
	for i, message := range messages {
		messages[i], _, _ = strings.Cut(message, ";")
	}
	return messages
}

func TestMistakesInQuirks(t *testing.T) {
	for quirk, want := range map[string]string{
		"{default: 1}":                            "needs a field",
		"{}":                                      "needs a field",
		"{field: x, wrapper: data}":               "about the whole resource",
		"{gone: {status: 200}}":                   "from 400 to 599",
		"{gone: {field: deleted}}":                "both a field and its value",
		"{gone: {status: 403, field: a}}":         "either a status",
		"{field: x, omitted: refused}":            "kept",
		"{field: x, respell: [not, a, map, yet]}": "respell",
	} {
		project := rig.Open(t, generator.Options{Options: api.Options{Root: rig.Root(t, lab(thingFields, quirk))}}).Project
		_, diags := cloud.ReadQuirks(project, project.Products[0])
		if err := diags.Err(); err == nil || !strings.Contains(err.Error(), "quirks.yaml:1:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want an error at its line with %q", quirk, err, want)
		}
	}
}
