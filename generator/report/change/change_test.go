package change

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig/gittest"
	"github.com/tfloom/tfloom/generator/model"
)

// load resolves a cart. Of the lines, separated by " | ", one that starts with a field's name in
// brackets is a field, and any other a key of the resource.
func load(t *testing.T, lines string) (Side, string) {
	t.Helper()
	fields, keys, product := "", "", "Shop"
	for line := range strings.SplitSeq(lines, " | ") {
		if name, rest, _ := strings.Cut(line, "] "); strings.HasPrefix(line, "[") {
			fields += "  - {name: " + name[1:] + ", description: A., type: " + rest + "}\n"
		} else if name, ok := strings.CutPrefix(line, "PRODUCT "); ok {
			product = name
		} else {
			keys += line + "\n"
		}
	}
	text := "name: Cart\ndescription: A cart.\nbase_url: projects/{{project}}/carts\n" + keys +
		"properties:\n  - {name: name, type: String, description: A., required: true, immutable: true}\n" + fields
	project, diags, err := api.Load(api.Options{Root: gittest.Write(t, t.TempDir(), gittest.Files{
		"products/shop/Cart.yaml": text,
		"products/shop/product.yaml": "name: " + product + "\nlegacy_name: shop\nversions:\n" +
			"  - {name: ga, base_url: 'https://example.com/v1/'}\n  - {name: beta, base_url: 'https://example.com/beta/'}\n",
	})})
	if err != nil {
		t.Fatal(err)
	}
	ga, more := model.Resolve(project, "ga")
	if diags = append(diags, more...); diags.HasErrors() {
		t.Fatal(diags)
	}
	return Side{ga, func() *model.Model { beta, _ := model.Resolve(project, "beta"); return beta }}, text
}

const (
	list     = "Array, item_type: {type: String}"
	inside   = "properties: [{name: x, type: String, description: A.}]"
	block    = "NestedObject, " + inside
	blocks   = "Array, item_type: {type: NestedObject, " + inside + "}"
	ab       = "[a] String | [b] String"
	oneOfAB  = "[a] String, exactly_one_of: [a, b] | [b] String, exactly_one_of: [a, b]"
	leastAB  = "[a] String, at_least_one_of: [a, b] | [b] String, at_least_one_of: [a, b]"
	iam      = "iam_policy: {parent_resource_attribute: cart}"
	gpuItem  = "[a] " + blocks + ", keyed_by: [x], server_items: [{value: {x: gpu}"
	between  = "[a] Integer, validation: {function: 'int_between(1, 5)'}"
	fraction = "[a] Double, validation: {function: 'validation.FloatBetween(0, 1.5)'}"
	called   = "update_calls: [{name: set}] | [b] String | [a] String, update: {call: set, "
	byA      = "import_format: ['projects/{{project}}/carts/{{name}}', 'projects/{{project}}/a/{{a}}/carts/{{name}}']"
	anyBlock = "[a] " + block + ", immutable: true"
)

// alarms has, for each change, the findings as "rule field".
var alarms = []struct{ before, after, want string }{
	{"", "exclude: true", "resource-removed"},
	{"", "legacy_name: google_trolley", "resource-removed"},
	{iam, "", "resource-removed, data-source-removed, resource-removed, resource-removed"},
	{"data_source: true", "", "data-source-removed"},
	{"generate_list_resource: true", "", "data-source-removed"},
	{"", "min_version: beta", "becomes-beta-only"},
	{"", "PRODUCT Store", "endpoint-setting-removed shop_custom_endpoint"},
	{"", "timeouts: {delete_minutes: 5}", "timeout-cut timeouts.delete"},
	{"[a] String", "immutable: true | [a] String", "timeout-cut timeouts.update, becomes-immutable a"},
	{"", "exclude_import: true", "importer-removed"},
	{"", "import_format: ['carts/{{project}}/{{name}}']", "import-format-changed"},
	{"", "exclude_identity_generation: true", "identity-changed identity"},
	{"exclude_import: true", "exclude_import: true | exclude_identity_generation: true", "identity-changed identity"},
	{"[a] String", "import_format: ['projects/{{project}}/carts/{{name}}', 'projects/{{a}}/carts/{{name}}'] | [a] String", "import-format-changed"},
	{"identity_schema_version: 2", "", "identity-changed identity"},
	{byA + " | [a] String", byA + " | [a] String, sensitive: true", "identity-changed identity, becomes-sensitive a"},
	{byA + " | [a] String", "[a] String", "identity-changed identity, import-format-changed"},
	{byA + " | [a] String", "identity_schema_version: 2 | [a] String", "import-format-changed identity, import-format-changed"},
	{"[a] String, output: true", "custom_code: {custom_identity: [a]} | [a] String, output: true", "import-format-changed identity"},
	{"", "id_format: '{{name}}'", "id-format-changed"},
	{"", "deletion_policy_default: ABANDON", "deletion-changed"},
	{"exclude_delete: true", "", "deletion-changed"},
	{"", "[a] Boolean, client_side: true, prevents_delete: true, default_value: true", "deletion-changed"},
	{"schema_version: 1", "", "schema-version-lowered"},
	{"", "exclude_read: true", "identity-changed identity, becomes-unread"},

	{"[a] " + block, "", "field-removed a"},
	{"[a] String", "[a] String, min_version: beta", "becomes-beta-only a"},
	{"[a] String", "[a] Integer", "type-changed a"},
	{"[a] " + list, "[a] " + list + ", is_set: true", "type-changed a"},
	{"[a] " + list, "[a] Array, item_type: {type: Integer}", "type-changed a"},
	{"", "[a] String, required: true", "new-required-field a"},
	{"[a] " + block, "[a] " + strings.Replace(block, "]", ", {name: z, type: String, description: A., required: true}]", 1), "new-required-field a.z"},
	{"[a] String", "[a] String, required: true", "optional-to-required a"},
	{"[a] " + block, "[a] " + block + ", output: true", "becomes-output a"},
	{"[a] String, default_from_api: true", "[a] String", "computed-to-optional a"},
	{"[a] String, output: true", "[a] String", "computed-to-optional a"},
	{"[a] Integer, default_value: 1", "[a] Integer, default_value: 2", "default-changed a"},
	{"[a] String", "[a] String, default_value: x", "default-changed a"},
	{"[a] Boolean, default_value: true", "[a] Boolean", "default-changed a"},
	{"", "[a] Boolean, immutable: true, default_value: false", "new-immutable-default a"},
	{"[a] " + list, "[a] " + list + ", min_size: 2", "minimum-grew a"},
	{"[a] " + list + ", max_size: 3", "[a] " + list + ", max_size: 2", "maximum-shrank a"},
	{"[a] " + blocks, "[a] " + block, "maximum-shrank a"},
	{ab, called + "cannot_clear: true}", "becomes-immutable a"},
	{ab, called + "only_with: [b]}", "becomes-immutable a"},
	{"[a] String", "[a] String, immutable: true", "becomes-immutable a"},
	{"[a] " + block, anyBlock, "becomes-immutable a"},
	{"[a] " + block, "[a] " + block + ", sensitive: true", "becomes-sensitive a"},
	{"[a] String, sensitive: true", "[a] String", "no-longer-sensitive a"},
	{"[a] String", "[a] String, ignore_read: true", "becomes-unread a"},
	{"[a] Enum, enum_values: [X, Z]", "[a] Enum, enum_values: [X]", "enum-value-removed a"},
	{"[a] String", "[a] Enum, enum_values: [X]", "validation-changed a"},
	{"[a] String", "[a] String, validation: {regex: x}", "validation-changed a"},
	{"[a] String, validation: {regex: x}", "[a] String, validation: {regex: z}", "validation-changed a"},
	{"[a] " + list, "[a] " + list + ", item_validation: {function: verify.Unported}", "validation-changed a"},
	{between, strings.Replace(between, "5", "4", 1), "validation-changed a"},
	{fraction, strings.Replace(fraction, "1.5", "1.25", 1), "validation-changed a"},
	{fraction, strings.Replace(fraction, "1.5", "2 - 1", 1), "validation-changed a"},
	{"[a] KeyValuePairs", "[a] KeyValuePairs, server_keys: [{key: k, reserved: true}]", "validation-changed a"},
	{ab, oneOfAB, "new-exactly-one-of a"},
	{"[a] String", oneOfAB, "new-exactly-one-of a"},
	{leastAB, oneOfAB, "new-exactly-one-of a"},
	{"", oneOfAB, "new-exactly-one-of a"},
	{ab, leastAB, "new-at-least-one-of a"},
	{ab, "[a] String, conflicts: [b] | [b] String, conflicts: [a]", "new-conflict a"},
	{"[a] String", "[a] String, required_with: [b] | [b] String", "new-required-with a"},
	{"[a] String, diff_suppress_func: ignore_case", "[a] String", "diff-suppression-removed a"},
	{"[a] " + list + ", unordered_list: true", "[a] " + list, "diff-suppression-removed a"},
	{"[a] String, diff_suppress_func: ignore_case", "[a] String, diff_suppress_func: same_duration", "diff-suppression-changed a"},
	{anyBlock + ", server_default: {x: ANY}", anyBlock, "server-default-withdrawn a"},
	{"[a] String, server_default: X", "[a] String, server_default: Z", "server-default-withdrawn a"},
	{gpuItem + "}]", "[a] " + blocks + ", keyed_by: [x]", "server-item-withdrawn a"},
	{gpuItem + "}]", gpuItem + ", when_set: name}]", "server-item-withdrawn a"},
	{"[a] KeyValuePairs, server_keys: [{prefix: k}]", "[a] KeyValuePairs, server_keys: [{key: k}]", "server-item-withdrawn a"},
	{"[a] Integer, server_owned: {}", "[a] Integer", "server-item-withdrawn a"},
	{"", anyBlock, "server-default-unknown a"},
	{"immutable: true", "immutable: true | [a] String", "server-default-unknown a"},
}

var harmless = [][2]string{
	{"", "[a] String"},
	{"", "[a] String, default_value: x"},
	{"", "[a] String, output: true"},
	{"", "[a] KeyValueLabels"},
	{"", "[a] " + strings.Replace(block, "A.", "A., required: true, immutable: true", 1)},
	{"", anyBlock + ", server_default: {x: ANY}"},
	{"", anyBlock + ", default_from_api: true"},
	{"", "timeouts: {insert_minutes: 120} | data_source: true | " + iam},
	{"", "deprecation_message: Going."},
	{"", "import_format: ['projects/{{project}}/carts/{{name}}', 'old/{{name}}']"},
	{"[a] String, required: true", byA + " | [a] String, required: true"},
	{"min_version: beta", ""},
	{anyBlock + ", min_version: beta", anyBlock},
	{"[a] Enum, enum_values: [X]", "[a] Enum, enum_values: [Z, X]"},
	{"[a] Enum, enum_values: [X]", "[a] String"},
	{"[a] String", "[a] Time, api_name: b, diff_suppress_func: ignore_case"},
	{"[a] String", "[a] String, default_from_api: true"},
	{"[a] String, output: true", "[a] String, default_from_api: true"},
	{"[a] String, required: true", "[a] String, default_value: x"},
	{"[a] String, immutable: true", "[a] String"},
	{"[a] Boolean", "[a] Boolean, default_value: false"},
	{"[aWo] String, write_only_legacy: true", "[aWo] String, ignore_read: true"},
	{"[a] String, default_value: X", "[a] String, server_default: X"},
	{"[a] " + block, "[a] " + blocks},
	{"[a] " + blocks + ", required: true", "[a] " + blocks + ", required: true, min_size: 1"},
	{"[a] " + list + ", max_size: 2, min_size: 1", "[a] " + list + ", max_size: 3"},
	{"[a] Enum, output: true, enum_values: [X, Z]", "[a] Enum, output: true, enum_values: [X]"},
	{between, "[a] Integer, validation: {function: 'validation.IntBetween(0, 9)'}"},
	{between, "[a] Integer, validation: {function: 'int_at_least(1)'}"},
	{between, "[a] Integer"},
	{fraction, strings.Replace(fraction, "1.5", "2", 1)},
	{"[a] String, diff_suppress_func: ignore_case", "[a] String, diff_suppress_func: tpgresource.CaseDiffSuppress"},
	{"[a] String, required: true", oneOfAB},
	{"[a] String, required: true", leastAB},
	{oneOfAB, "[a] String, exactly_one_of: [a, b, c] | [b] String, exactly_one_of: [a, b, c] | [c] String, exactly_one_of: [a, b, c]"},
	{oneOfAB, leastAB},
	{oneOfAB, "[a] String, conflicts: [b] | [b] String"},
	{"[a] String", "[a] String, conflicts: [b] | [b] String, conflicts: [a]"},
	{"[a] String", "[a] String | [b] String, required_with: [a]"},
	{gpuItem + ", when_set: name}]", gpuItem + "}, {value: {x: arm}}]"},
}

func findings(t *testing.T, before, after string) string {
	old, _ := load(t, before)
	now, text := load(t, after)
	result := Compare(old, now, func(*model.Resource) bool { return false })
	if len(result.Changes) == 0 {
		t.Error("the summary is silent")
	}
	var found []string
	for _, f := range result.Findings {
		found = append(found, strings.TrimSpace(f.Rule.Name+" "+f.Field))
		// A finding about a field that is still there points at its line.
		top, _, _ := strings.Cut(f.Field, ".")
		lines := strings.Split(text, "\n")
		if f.Pos.Line == 0 || len(top) == 1 && strings.Contains(after, "["+top+"]") && !strings.Contains(lines[f.Pos.Line-1], "name: "+top) && lines[f.Pos.Line-1] != "immutable: true" {
			t.Errorf("%s is at %s", f.Rule.Name, f.Pos)
		}
	}
	return strings.Join(found, ", ")
}

func TestAlarms(t *testing.T) {
	for _, c := range alarms {
		t.Run(c.want, func(t *testing.T) {
			if diff := cmp.Diff(c.want, findings(t, c.before, c.after)); diff != "" {
				t.Errorf("from %q to %q:\n%s", c.before, c.after, diff)
			}
		})
	}
}

func TestHarmlessChanges(t *testing.T) {
	for _, c := range harmless {
		t.Run(c[1], func(t *testing.T) {
			if got := findings(t, c[0], c[1]); got != "" {
				t.Errorf("from %q: %s", c[0], got)
			}
		})
	}
}

func TestNothingDiffersFromItself(t *testing.T) {
	for _, c := range alarms {
		old, _ := load(t, c.after)
		now, _ := load(t, "# Other lines. | "+c.after)
		if diff := cmp.Diff(&Result{}, Compare(old, now, nil)); diff != "" {
			t.Errorf("%q:\n%s", c.after, diff)
		}
	}
}

func TestEveryRuleIsShownAndDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range Rules {
		if !strings.Contains(string(manual), "| `"+rule.Name+"` |") {
			t.Errorf("docs/ci.md lacks %s", rule.Name)
		}
		// The module and report packages test what their own rules find.
		elsewhere := strings.HasPrefix(rule.Name, "module-") || slices.Contains([]*Rule{BaseInvalid, DownstreamRemoved, ProviderChanged}, rule)
		if rule.Severity == Breaking && !elsewhere && !slices.ContainsFunc(alarms, func(c struct{ before, after, want string }) bool { return strings.Contains(c.want, rule.Name) }) {
			t.Errorf("no case shows %s", rule.Name)
		}
	}
}
