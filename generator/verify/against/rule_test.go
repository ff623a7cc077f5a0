package against

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
)

const crate = `name: Crate
description: D.
base_url: crates
idempotency_token: "?requestId"
properties:
  - {name: name, type: String, description: D., required: true}
  - {name: title, type: String, description: D.}
  - {name: secret, type: String, description: D., ignore_read: true}
  - {name: labels, type: KeyValueLabels, description: D.}
  - {name: notes, type: KeyValuePairs, description: D., required: true}
  - {name: tags, type: Array, description: D., is_set: true, item_type: {type: String}}
  - {name: steps, type: Array, description: D., item_type: {type: String}}
  - name: lid
    type: NestedObject
    description: D.
    update_mask_fields: [lid.colour]
    properties:
      - {name: colour, type: String, description: D.}
      - {name: locked, type: Boolean, description: D., required: true}
      - {name: spare, type: Boolean, description: D., send_empty_value: true}
      - {name: sealed, type: Boolean, description: D.}
  - {name: mark, type: NestedObject, description: D., allow_empty_object: true, properties: [{name: size, type: Integer, description: D.}]}
`

func crateTrial(t *testing.T) *trial {
	project, _, err := api.Load(api.Options{Root: rig.Root(t, map[string]string{
		"products/p/product.yaml": "name: P\nscopes: [s]\nversions: [{name: ga, base_url: 'https://p.test/'}]",
		"products/p/Crate.yaml":   crate,
	})})
	rig.Must(t, err)
	m, _ := model.Resolve(project, "ga")
	return &trial{kind: kindsOf(m.Products[0].Resources[0])[0], theirs: &side{config: plugin.Config{Value: cty.EmptyObjectVal}}}
}

// Each rule passes over one thing, and not over the faults that look like it.
func TestRulesForRequestsAreNarrow(t *testing.T) {
	tr := crateTrial(t)
	type sent struct{ query, body string }
	for name, c := range map[string]struct {
		method       string
		ours, theirs sent
		agree        bool
	}{
		"a token of ours":           {"POST", sent{query: "requestId=1&alt=json"}, sent{query: "prettyPrint=false"}, true},
		"a token of theirs":         {"POST", sent{}, sent{query: "requestId=1"}, false},
		"another format":            {"GET", sent{query: "alt=media"}, sent{query: "alt=json"}, false},
		"a set's order":             {"POST", sent{body: `{"tags":["a","b"]}`}, sent{body: `{"tags":["b","a"]}`}, true},
		"a list's order":            {"POST", sent{body: `{"steps":["a","b"]}`}, sent{body: `{"steps":["b","a"]}`}, false},
		"a set's items":             {"POST", sent{body: `{"tags":["a","a"]}`}, sent{body: `{"tags":["b","a"]}`}, false},
		"a required zero":           {"POST", sent{body: `{"lid":{"locked":false}}`}, sent{}, true},
		"a required zero of theirs": {"POST", sent{}, sent{body: `{"lid":{"locked":false}}`}, false},
		"an optional zero":          {"POST", sent{body: `{"lid":{"locked":false,"sealed":false}}`}, sent{}, false},
		"a block of marks":          {"POST", sent{body: `{"lid":{"spare":false}}`}, sent{}, true},
		"a mark beside a value":     {"POST", sent{body: `{"lid":{"colour":"c","spare":false}}`}, sent{body: `{"lid":{"colour":"c"}}`}, false},
		"a blank block":             {"POST", sent{body: `{"lid":{}}`}, sent{}, false},
		"a meant blank block":       {"POST", sent{body: `{"mark":{}}`}, sent{body: `{"mark":null}`}, true},
		"a meant blank of theirs":   {"POST", sent{}, sent{body: `{"mark":{}}`}, false},
		"a blank for a value":       {"POST", sent{body: `{"mark":{}}`}, sent{body: `{"mark":{"size":1}}`}, false},
		"a required value":          {"POST", sent{body: `{"lid":{"locked":true}}`}, sent{}, false},
		"an entry of a map":         {"POST", sent{body: `{"notes":{"a":"1","b":""}}`}, sent{body: `{"notes":{"a":"1"}}`}, false},
		"a removal":                 {"PATCH", sent{body: `{"title":null}`}, sent{}, true},
		"a null beside a mask":      {"PATCH", sent{"updateMask=title", `{"title":null}`}, sent{query: "updateMask=title"}, false},
		"a null in a create":        {"POST", sent{body: `{"title":null}`}, sent{}, false},
		"a null for a value":        {"PATCH", sent{body: `{"title":null}`}, sent{body: `{"title":"t"}`}, false},
		"a null in a whole map":     {"PATCH", sent{body: `{"notes":{"a":"1","b":null}}`}, sent{body: `{"notes":{"a":"1"}}`}, false},
		"a mask's order":            {"PATCH", sent{query: "updateMask=a,b"}, sent{query: "updateMask=b,a"}, true},
		"a completed mask":          {"PATCH", sent{query: "updateMask=lid.colour,lid.sealed"}, sent{query: "updateMask=lid.colour"}, true},
		"a wider mask":              {"PATCH", sent{query: "updateMask=lid.colour,title"}, sent{query: "updateMask=lid.colour"}, false},
		"a narrower mask":           {"PATCH", sent{query: "updateMask=lid.colour"}, sent{query: "updateMask=lid.colour,lid.sealed"}, false},
		"a body that is no JSON":    {"POST", sent{body: "a=1"}, sent{body: "a=2"}, false},
	} {
		ours := newRequest(c.method, "p.test/crates", c.ours.query, []byte(c.ours.body))
		theirs := newRequest(c.method, "p.test/crates", c.theirs.query, []byte(c.theirs.body))
		if found := contentMismatches(ours, theirs, tr.sameOrMore(ours)); (len(found) == 0) != c.agree {
			t.Errorf("%s: want agreement %t, got %v", name, c.agree, found)
		}
	}
}

func TestRulesForPlansAreNarrow(t *testing.T) {
	tr := crateTrial(t)
	type attrs = map[string]cty.Value
	text, none := cty.StringVal("x"), cty.NullVal(cty.String)
	lid := func(colour cty.Value) cty.Value {
		return cty.TupleVal([]cty.Value{cty.ObjectVal(attrs{"colour": colour})})
	}
	for name, c := range map[string]struct {
		imported, replaces bool
		field              string
		before, after      cty.Value
		agree              bool
	}{
		"a blank block":                  {false, false, "lid", cty.EmptyTupleVal, lid(none), true},
		"a blank block that replaces":    {false, true, "lid", cty.EmptyTupleVal, lid(none), true},
		"a block with a value":           {false, false, "lid", cty.EmptyTupleVal, lid(text), false},
		"a value in a block":             {false, false, "lid", lid(none), lid(text), false},
		"a zero that is now written":     {false, false, "title", none, cty.StringVal(""), false},
		"labels after an import":         {true, false, "labels", cty.EmptyObjectVal, cty.ObjectVal(attrs{"a": text}), true},
		"labels":                         {false, false, "labels", cty.EmptyObjectVal, cty.ObjectVal(attrs{"a": text}), false},
		"what an import cannot read":     {true, true, "secret", none, text, true},
		"what an import could have read": {true, true, "title", none, text, false},
		"an edit to what is never read":  {false, true, "secret", none, text, false},
	} {
		theirs := &plugin.Plan{Action: plugin.Update, Before: cty.ObjectVal(attrs{c.field: c.before}), After: cty.ObjectVal(attrs{c.field: c.after})}
		if c.replaces {
			theirs.Action, theirs.Replacing = plugin.Replace, []string{c.field}
		}
		if tr.importID = ""; c.imported {
			tr.importID = "crates/a"
		}
		if got := tr.sparesObject(&plugin.Plan{Action: plugin.Nothing}, theirs); got != c.agree {
			t.Errorf("%s: agreement is %t", name, got)
		}
	}
}
