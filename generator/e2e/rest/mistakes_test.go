package rest_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator"
	"github.com/tfloom/tfloom/generator/e2e/rig"
)

// Each mistake starts on line 6, after a list of fields that it may go on with.
func TestMistakesAreNamedAtTheirLine(t *testing.T) {
	const start = "name: Thing\ndescription: A thing.\nbase_url: things\nproperties:\n" +
		"  - {name: name, type: String, description: Its name., required: true}\n"
	const field = "  - {name: size, type: String, description: Its size., "
	for mistake, want := range map[string]string{
		`paging: {by_items: true}`:                                      "needs parameter",
		`paging: {next: meta..next}`:                                    "must be a name or a dotted path",
		`headers: {authorization: x}`:                                   "the provider takes care of",
		`headers: {"X: Y": x}`:                                          "not a header's name",
		`headers: {X-A: "x\nY: z"}`:                                     "line break",
		`headers: {X-A: x, x-a: y}`:                                     "twice",
		`headers: {X-A: '{{title}}'}`:                                   "not a top-level attribute",
		`update_calls: [{name: update, separate: true}]`:                "cannot be separate",
		"update_calls: [{name: update}]\nimmutable: true":               "an immutable resource lacks",
		"update_calls: [{name: update, verb: POST}]\nupdate_verb: PUT":  "keep one",
		`read_error_transform: gone_if(403, "(")`:                       "not a valid RE2 expression",
		`read_error_transform: gone_if(200, "")`:                        "use gone_if_empty",
		`custom_code: {pre_read: "with_body('[{{title}}]')"}`:           "not a top-level attribute",
		`custom_code: {pre_read: "with_body('[{{name}}')"}`:             "not JSON",
		`custom_code: {post_read: "with_body('[]')"}`:                   "hooks that run before one",
		`custom_code: {post_create: new_only_if(201)}`:                  "is for pre_create",
		field + `diff_suppress_func: 'ignore_pattern("[")'}`:            "not a valid RE2 expression",
		field + `server_keys: [{key: a}]}`:                              "with codec: json",
		field + `update: {call: update, group: g}}`:                     "group is for a named call",
		field + `update: {call: update, as: '?size'}}`:                  "must be a JSON key",
		field + `update: {call: update}, immutable: true}`:              "both immutable and update",
		field + "update: {call: update}}\nimmutable: true":              "has no main update",
		field + `update: {call: update, send: nothing, as: otherSize}}`: "cannot go with as",
	} {
		files := map[string]string{"products/shop/Thing.yaml": start + mistake}
		for _, name := range []string{"products/downstreams.yaml", "products/shop/product.yaml"} {
			files[name] = rig.Read(t, root(), name)
		}
		session, err := generator.Open(generator.Options{Options: api.Options{Root: rig.Root(t, files)}})
		rig.Must(t, err)
		if !session.Diagnostics.HasErrors() {
			t.Errorf("%s is accepted", mistake)
			continue
		}
		got := filepath.ToSlash(session.Diagnostics[0].String())
		if !strings.Contains(got, "shop/Thing.yaml:6:") || !strings.Contains(got, want) {
			t.Errorf("%s should give %q at line 6, but gives %s", mistake, want, got)
		}
	}
}
