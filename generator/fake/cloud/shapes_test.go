package cloud_test

import (
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
)

const (
	nameField = "properties:\n  - {name: name, type: String, description: d, required: true, immutable: true}\n"
	inList    = "self_link: things\nid_format: things/{{name}}\ndelete_url: things/{{name}}\nimmutable: true\n"
)

func TestPagesHaveTwoItems(t *testing.T) {
	const first, last = `[{"name":"a"},{"name":"b"}]`, `[{"name":"c"}]`
	for keys, pages := range map[string][]exchange{
		"nested_query: {}": {{"GET", things, "", 200, `[{"name":"a"},{"name":"b"},{"name":"c"}]`}},
		"nested_query: {}\npaging: {parameter: page}": {
			{"GET", things + "?page=1", "", 200, first}, {"GET", things + "?page=2", "", 200, last}, {"GET", things + "?page=3", "", 200, "[]"},
		},
		"nested_query: {}\npaging: {parameter: skip, by_items: true}": {
			{"GET", things + "?skip=0", "", 200, first}, {"GET", things + "?skip=2", "", 200, last}, {"GET", things + "?skip=-9", "", 200, first},
		},
		"nested_query: {keys: [data]}\npaging: {parameter: cursor, next: meta.next}": {
			{"GET", things, "", 200, `{"data":` + first + `,"meta":{"next":"2"}}`}, {"GET", things + "?cursor=2", "", 200, `{"data":` + last + "}"},
		},
		"nested_query: {keys: [data]}\npaging: {next: more}": {
			{"GET", things, "", 200, `"more":"http://example.com/lab/v1/things?fakeOffset=2"`}, {"GET", things + "?fakeOffset=2", "", 200, last + "}"},
		},
		"nested_query: {keys: [data]}\npaging: {parameter: after, next: data.-1.name}": {
			{"GET", things, "", 200, first + "}"}, {"GET", things + "?after=b", "", 200, last}, {"GET", things + "?after=c", "", 200, "[]"},
		},
	} {
		var creates []exchange
		for _, name := range []string{"a", "b", "c"} {
			creates = append(creates, exchange{"POST", things, `{"name":"` + name + `"}`, 200, ""})
		}
		t.Run(keys, func(t *testing.T) { play(t, lab(inList+keys+"\n"+nameField, ""), append(creates, pages...)...) })
	}
}

func TestAnUpdateRenames(t *testing.T) {
	const keys = `update_calls: [{name: update, wrapper: thing}]
properties:
  - {name: name, type: String, description: d, required: true, update: {call: update, as: newName}}
`
	play(t, lab(keys, ""),
		exchange{"POST", things, `{"name":"a"}`, 200, ""},
		exchange{"POST", things, `{"name":"b"}`, 200, ""},
		exchange{"PUT", thing, `{"thing":{"newName":"b"}}`, 409, "things/b already exists"},
		exchange{"PUT", thing, `{"thing":{"newName":"c"}}`, 200, `{"name":"c"}`},
		exchange{"GET", thing, "", 404, ""},
		exchange{"GET", things + "/c", "", 200, `{"name":"c"}`},
	)
}

func TestABodyNamesTheObject(t *testing.T) {
	const keys = `self_link: things
create_url: things
delete_url: things
read_verb: POST
delete_verb: POST
immutable: true
custom_code:
  pre_read: |-
    with_body('{"get": "{{name}}"}')
  pre_delete: |-
    with_body('{"drop": [{{serial}}]}')
` + nameField + "  - {name: serial, type: Integer, description: d, output: true}\n"
	play(t, lab(keys, ""),
		exchange{"POST", things, `{"name":"a"}`, 200, `{"name":"a","serial":1001}`},
		exchange{"POST", things, `{"name":"b"}`, 200, `{"name":"b","serial":1003}`},
		exchange{"POST", things, `{"get":"b"}`, 200, `"serial":1003`},
		exchange{"POST", things, `{"drop":[1003]}`, 200, ""},
		exchange{"POST", things, `{"drop":[1003]}`, 404, ""},
		exchange{"POST", things, `{"get":"b"}`, 404, ""},
		exchange{"POST", things, `{"get":"a"}`, 200, `"serial":1001`},
	)
}

func TestAPutCreatesAndUpdates(t *testing.T) {
	const keys = `create_verb: PUT
parameters: [{name: key, type: String, description: d, required: true, immutable: true, url_param_only: true}]
self_link: things/{{key}}
properties: [{name: size, type: Integer, description: d}]
`
	play(t, lab(keys, ""),
		exchange{"PUT", thing, `{"size":1}`, 200, `{"size":1}`},
		exchange{"PUT", thing, `{"size":0}`, 200, `{"size":0}`},
		exchange{"PUT", thing, `{}`, 200, `{}`},
		exchange{"GET", thing, "", 200, `{"key":"a"}`},
	)
}

func TestAnIDThatOnlyAHeaderGives(t *testing.T) {
	files := lab("self_link: things/{{serial}}\nimmutable: true\nproperties: [{name: serial, type: Integer, description: d, output: true}]\n", "")
	create := func() *httptest.ResponseRecorder {
		blueprint, _ := blueprintOf(t, files)
		w := httptest.NewRecorder()
		blueprint.NewServer().ServeHTTP(w, httptest.NewRequest("POST", things, strings.NewReader("{}")))
		return w
	}
	w := create()
	rig.Equal(t, "the answer with no description", []string{`{"serial":1001}`, ""}, []string{w.Body.String(), w.Header().Get("Location")})
	describe(files)
	w = create()
	rig.Equal(t, "the described answer", []string{"{}", "http://example.com" + things + "/1001"}, []string{w.Body.String(), w.Header().Get("Location")})
}
