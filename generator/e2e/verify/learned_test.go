package verify_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/verify"
)

// control is a resource with a name and the field x. Its server has quirks that call for one key.
type control struct {
	name string
	// key is the learned key. It is the field's, or with onResource the resource's.
	key        string
	onResource bool
	// field and resource are the other keys, and quirks the entries of quirks.yaml.
	field, resource, quirks string
	// check is the one that must fail without the key.
	check string
}

const (
	text    = "type: String"
	number  = "type: Integer"
	flag    = "type: Boolean"
	texts   = "type: Array, item_type: {type: String}"
	entries = "type: KeyValuePairs"
	rules   = "type: Array, item_type: {type: NestedObject, properties: [{name: id, type: String, description: d, required: true}]}"
	fixed   = ", immutable: true"
)

var controls = []control{
	{name: "Required", key: "required: true", field: text, quirks: "{field: x, required: true}", check: "create"},
	{name: "Output", key: "output: true", field: text, quirks: "{field: x, chosen: true, on_create: ignored, on_update: ignored}", check: "create"},
	{name: "DefaultText", key: "server_default: main", field: text, quirks: "{field: x, default: main}", check: "create"},
	{name: "DefaultNumber", key: "server_default: 10", field: number + ", nullable: true", quirks: "{field: x, default: 10}", check: "create"},
	{name: "DefaultTrue", key: "server_default: true", field: flag, resource: "send_zeros: true", quirks: "{field: x, default: true}", check: "create"},
	{name: "SendFalse", key: "send_zeros: true", onResource: true, field: flag + fixed + ", server_default: true", quirks: "{field: x, default: true}", check: "create"},
	{name: "SendZero", key: "send_zeros: true", onResource: true, field: number + ", server_default: 10", quirks: "{field: x, default: 10}", check: "create"},
	{name: "Chosen", key: "default_from_api: true", field: text, quirks: "{field: x, chosen: true}", check: "create"},
	{name: "ChangeRefused", key: "immutable: true", field: text, quirks: "{field: x, on_update: refused}", check: "change"},
	{name: "ChangeIgnored", key: "immutable: true", field: text, quirks: "{field: x, on_update: ignored}", check: "change"},
	{name: "NoUpdate", key: "immutable: true", onResource: true, field: text, quirks: "{on_update: refused}", check: "change"},
	{name: "Masked", key: "ignore_read: true", field: text, quirks: "{field: x, masked: '***'}", check: "create"},
	{name: "ShownOnce", key: "ignore_read: true", field: text, quirks: "{field: x, only_in_create: true}", check: "create"},
	{name: "SendEmpty", key: "send_empty_value: true", field: texts, quirks: "{omitted: kept, on_null: kept}", check: "removal"},
	{name: "SendEmptyText", key: "send_empty_value: true", field: text, resource: "update_verb: PATCH", quirks: "{on_null: kept}", check: "removal"},
	{name: "SendEmptyMap", key: "send_empty_value: true", field: entries, resource: "update_verb: PATCH", quirks: "{on_null: kept}", check: "removal"},
	{name: "SendNull", key: "nullable: true", field: text, quirks: "{omitted: kept, on_null: cleared}", check: "removal"},
	{name: "AfterCreate", key: "update: {call: update, after_create: true}", field: text, quirks: "{field: x, on_create: ignored}", check: "create"},
	{name: "Nullable", key: "nullable: true", field: flag + ", default_from_api: true", quirks: "{field: x, chosen: true}", check: "create"},
	{name: "Unordered", key: "unordered_list: true", field: texts + fixed, quirks: "{field: x, reverse: true}", check: "create"},
	{name: "Keyed", key: "keyed_by: [id]", field: rules + fixed, quirks: "{field: x, reverse: true}", check: "create"},
	{name: "AddedItem", key: "server_items: [{value: all}]", field: texts, quirks: "{field: x, add_items: [all]}", check: "create"},
	{name: "AddedKey", key: "server_keys: [{key: kind}]", field: entries, quirks: "{field: x, add_keys: {kind: plain}}", check: "create"},
	{name: "AddedJSON", key: "server_keys: [{key: kind}]", field: text + ", codec: json", quirks: "{field: x, add_keys: {kind: plain}}", check: "create"},
	{name: "Trimmed", key: "diff_suppress_func: 'ignore_pattern(\"/$\")'", field: text, quirks: "{field: x, respell: {docs/: docs}}", check: "create"},
	{name: "Lowered", key: "diff_suppress_func: ignore_case", field: text, quirks: "{field: x, case: lower}", check: "create"},
	{
		name: "Zoned", key: "diff_suppress_func: same_time", field: "type: Time",
		quirks: "{field: x, respell: {'2040-01-02T15:04:05+02:00': '2040-01-02T13:04:05Z'}}", check: "create",
	},
	{name: "Wrapped", key: "response_wrapper: data", onResource: true, field: text + fixed, quirks: "{wrapper: data}", check: "create"},
	{
		name: "Forbidden", key: `read_error_transform: gone_if(403, "no such")`, onResource: true, field: text + fixed,
		quirks: "{gone: {status: 403, message: no such thing}}", check: "destroy",
	},
	{
		name: "Kept", key: `custom_code: {decoder: 'gone_when("deleted", "true")'}`, onResource: true, field: text + fixed,
		quirks: `{gone: {field: deleted, value: "true"}}`, check: "destroy",
	},
}

// definition writes the resource under a name, with its learned key or without.
func (c control) definition(name string, withKey bool) string {
	field, resource := c.field, c.resource
	if withKey && c.onResource {
		resource += "\n" + c.key
	} else if withKey {
		field += ", " + c.key
	}
	return fmt.Sprintf(`name: %s
description: d
base_url: %ss
%s
properties:
  - {name: name, type: String, description: d, required: true, immutable: true}
  - {name: x, description: d, %s}
`, name, strings.ToLower(name), resource, field)
}

// A provider waits for a write to show before it gives up. The fake never lags, so a short wait will do.
const impatient = `package lab

import (
	"time"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

func init() { lifecycle.Patience = time.Second / 4 }

// Anything lets a definition refer to this file.
func Anything(any) error { return nil }
`

// Each control is defined twice against the same quirks: with its key, and without.
func TestTakingOutALearnedKeyFails(t *testing.T) {
	t.Parallel()
	const without = "Without"
	files := map[string]string{
		"products/downstreams.yaml": "downstreams: [{name: terraform-provider-acme, target: provider, provider: acme}]\n",
		"products/lab/product.yaml": "name: Lab\nprovider: acme\nversions: [{name: ga, base_url: 'https://lab.example.com/v1/'}]\n",
		"overrides/lab/lab.go":      impatient,
		"overrides/lab/Output.yaml": "properties: [{name: name, validation: {function: Anything}}]\n",
	}
	for _, c := range controls {
		for name, withKey := range map[string]bool{c.name: true, c.name + without: false} {
			files["products/lab/"+name+".yaml"] = c.definition(name, withKey)
			files["products/lab/fake/quirks.yaml"] += name + ": [" + c.quirks + "]\n"
		}
	}
	got, _ := outcomes(t, rig.Root(t, files), verify.Options{})
	for _, c := range controls {
		rig.Equal(t, "the failures of "+c.name, []string(nil), got[c.name])
		failures := got[c.name+without]
		if !slices.ContainsFunc(failures, func(line string) bool { return strings.HasSuffix(line, ": "+c.check) }) {
			t.Errorf("without %q, %s should fail at %s, and fails at: %s", c.key, c.name, c.check, cmp.Or(strings.Join(failures, "; "), "nothing"))
		}
	}
}
