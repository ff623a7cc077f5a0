package discovery

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sketch writes a schema's type, and the marks that matter to these tests.
func sketch(s *Schema) string {
	words := append([]string{s.Type, s.Name, s.Fault}, s.Enum...)
	if s.ReadOnly {
		words = append(words, "output")
	}
	if s.Items != nil {
		words = append(words, "of", s.Items.Type)
	}
	for key, property := range s.Properties {
		if len(property.Enum) > 0 {
			words = append(words, key+"="+strings.Join(property.Enum, "|"))
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestSchemas(t *testing.T) {
	const document = `openapi: 3.1.0
paths: {/a: {get: {responses: {2XX: {content: {application/json: {schema: %s}}}}}}}
components:
  schemas:
    Tree: {type: array, items: {properties: {more: {$ref: '#/components/schemas/Tree'}}}}
    Loop: {$ref: '#/components/schemas/Loop'}
    a/b c: {type: boolean}
`
	for schema, want := range map[string]string{
		`{type: [string, "null"]}`:                                                "string",
		`{type: [string, integer]}`:                                               "any",
		`{type: integer, nullable: true}`:                                         "integer",
		`{anyOf: [{type: integer}, {type: number}, {type: null}]}`:                "number",
		`{anyOf: [{$ref: '#/components/schemas/Tree'}, {type: "null"}]}`:          "array Tree of object",
		`{$ref: '#/components/schemas/Tree', readOnly: true}`:                     "array Tree output of object",
		`{$ref: '#/components/schemas/Tree/items/properties/more'}`:               "array more of object",
		`{$ref: '#/components/schemas/a~1b%20c'}`:                                 "boolean a~1b%20c",
		`{oneOf: [{properties: {k: {const: a}}}, {properties: {k: {const: b}}}]}`: "object k=a|b",
		`{allOf: [{type: object}, {$ref: '#/none'}]}`:                             "object #/none is referred to but not defined",
		`{$ref: '#/components/schemas/Loop'}`:                                     "any #/components/schemas/Loop leads only to more references",
		`{type: array, items: true}`:                                              "array of any",
	} {
		api, err := parseOpenAPI(fmt.Appendf(nil, document, schema))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, sketch(api.Methods[0].Response)); diff != "" {
			t.Errorf("%s: %s", schema, diff)
		}
	}
}

func TestBaseURL(t *testing.T) {
	for keys, want := range map[string]string{
		`basePath: /api`: "https://api.example.com/api/",
		`host: "a.test:81", schemes: [http], basePath: /`: "http://a.test:81/",
		`host: a.test, schemes: [http, https]`:            "https://a.test/",
		`servers: [{url: ./v2}]`:                          "https://api.example.com/v2/",
		`servers: [{url: //a.test/v2}]`:                   "https://a.test/v2/",
	} {
		if api, err := parseOpenAPI([]byte("{swagger: 2.0, paths: {}, " + keys + "}")); err != nil || api.BaseURL != want {
			t.Errorf("%s: got %+v, %v", keys, api, err)
		}
	}
}

// Whatever one value inside the paths or the definitions becomes, the document is still read.
func TestAFaultStaysWhereItIs(t *testing.T) {
	data, err := os.ReadFile("../../../cmd/tfloom/testdata/apis/library.yaml")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	faults := []any{nil, "text", true, []any{nil, "a"}, map[string]any{"$ref": "#/paths"}, map[string]any{"$ref": "other.yaml"}}
	for range 200 {
		root, err := parseTree(data)
		if err != nil {
			t.Fatal(err)
		}
		at := root.child([]string{"paths", "definitions"}[random.IntN(2)])
		for {
			key := at.keys()[random.IntN(len(at))]
			if inner := at.child(key); len(inner) > 0 && random.IntN(4) > 0 {
				at = inner
				continue
			}
			at[key] = faults[random.IntN(len(faults))]
			break
		}
		broken, err := json.Marshal(root)
		if err != nil {
			t.Fatal(err)
		}
		if api, err := parseOpenAPI(broken); err != nil || len(api.Methods) < 20 {
			t.Fatalf("%v, for %s", err, broken)
		}
	}
}
