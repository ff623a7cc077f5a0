package tfplan2cai_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
	"github.com/tfloom/tfloom/templates/runtime/converter/tfplan2cai"
	"github.com/tfloom/tfloom/templates/runtime/iam"
	m "github.com/tfloom/tfloom/templates/runtime/mapping"
)

// convertHushed converts a plan, and fails if the word hush is in any output.
func convertHushed(t *testing.T, opts tfplan2cai.Options, plan []byte) (assets []cai.Asset, warnings []string) {
	t.Helper()
	assets, warnings = convert(t, opts, plan)
	if all, _ := json.Marshal([]any{assets, warnings}); strings.Contains(strings.ToLower(string(all)), "hush") {
		t.Errorf("a secret shows: %s", all)
	}
	return assets, warnings
}

// sources is a plan's start with each source of a value. It takes the provider's expressions.
const sources = `"variables": {"s": {"value": "root-secret"}, "open": {"value": "plain"}},
"prior_state": {"values": {"root_module": {"resources": [{"address": "data.vault.v", "mode": "data",
  "values": {"secret": "data-secret", "path": "p"}, "sensitive_values": {"secret": true}}]}}},
"configuration": {
  "provider_config": {"google": {"expressions": {%s}}},
  "root_module": {
    "variables": {"s": {"sensitive": true}, "open": {}, "fleeting": {}},
    "resources": [{"address": "google_shelf.a", "provider_config_key": "google", "expressions": {"name": {"constant_value": "a"}}}],
    "module_calls": {"m": {
      "expressions": {"given": {"references": ["var.s"]}},
      "module": {"variables": {"given": {}}, "outputs": {
        "marked": {"sensitive": true}, "passed": {"expression": {"references": ["var.given"]}}, "fixed": {"expression": {"constant_value": 1}}}}}}}},`

func TestSettingsAreTracedToTheirSources(t *testing.T) {
	for references, hidden := range map[string]bool{
		`"var.s"`:                               true,
		`"var.open", "var.s"`:                   true,
		`"var.fleeting"`:                        true,
		`"local.any"`:                           true,
		``:                                      true,
		`"module.m.marked", "module.m"`:         true,
		`"module.m.passed", "module.m"`:         true,
		`"data.vault.v.secret", "data.vault.v"`: true,
		`"ephemeral.vault.v.x"`:                 true,
		`"var.open"`:                            false,
		`"module.m.fixed", "module.m"`:          false,
		`"data.vault.v.path", "data.vault.v"`:   false,
	} {
		t.Run(references, func(t *testing.T) {
			settings := fmt.Sprintf(`"project": {"references": [%s]}, "zone": {"references": [%[1]s]}, "default_labels": {"references": [%[1]s]}`, references)
			// The values are made from the source, and hold none of its text.
			plan := planOf(fmt.Sprintf(sources, settings), change("google_shelf.a", "update", `"after": {"name": "a", "project": "hush1", "zone": "hush2-a",
				"next": "projects/hush1/zones/y/shelves/b", "room": "r", "labels": {"own": "x"}, "effective_labels": {"own": "x", "hush3": "hush4"}}`))
			if !hidden {
				assets, warnings := convert(t, defaults, plan)
				same(t, []any{"projects/hush1/zones/hush2-a/shelves/a", 2, 0}, []any{names(assets)[0], len(m.AsObject(assets[0].Resource.Data["labels"])), len(warnings)})
				return
			}
			assets, warnings := convertHushed(t, defaults, plan)
			same(t, m.Object{"own": "x"}, assets[0].Resource.Data["labels"])
			for _, named := range []string{"withheld as sensitive: default_labels, next", "the provider's project", "the provider's zone"} {
				if !strings.Contains(strings.Join(warnings, "\n"), named) {
					t.Errorf("%q is not in %q", named, warnings)
				}
			}
		})
	}
}

func TestValueOfALocalIsShownWhereItIsKnownToBeOpen(t *testing.T) {
	const local = `"project": {"references": ["local.p"]}`
	noSecrets := `"configuration": {"provider_config": {"google": {"expressions": {` + local + `}}}},`
	vouched := tfplan2cai.Options{NotSensitive: []string{"project"}}
	for name, tc := range map[string]struct {
		start, planned string
		opts           tfplan2cai.Options
		want           string
	}{
		"the plan has no secrets":       {start: noSecrets, planned: "p", want: "p"},
		"it is an ordinary variable's":  {start: fmt.Sprintf(sources, local), planned: "plain", want: "plain"},
		"the user passes it":            {start: fmt.Sprintf(sources, local), planned: "p", opts: defaults, want: "p"},
		"the user vouches for it":       {start: fmt.Sprintf(sources, local), planned: "p", opts: vouched, want: "p"},
		"the user is wrong":             {start: fmt.Sprintf(sources, local), planned: "a-root-secret", opts: vouched, want: "?"},
		"the plan shows it as a secret": {start: fmt.Sprintf(sources, `"project": {"references": ["var.s"]}`), planned: "p", opts: vouched, want: "?"},
	} {
		t.Run(name, func(t *testing.T) {
			assets, _ := convert(t, tc.opts, planOf(tc.start, change("google_shelf.a", "create", fmt.Sprintf(`"after": {"name": "a", "zone": "z", "project": %q}`, tc.planned))))
			same(t, []string{"projects/" + tc.want + "/zones/z/shelves/a"}, names(assets))
		})
	}
}

func TestDefaultLabelsStayIfEachSecretIsFound(t *testing.T) {
	for name, tc := range map[string]struct {
		references, labels string
		want               any
	}{
		"a value":            {`"var.s"`, `"k": "root-secret"`, m.Object{"team": "x"}},
		"a key and a part":   {`"var.s", "var.open", "var.s"`, `"root-secret": "v", "k": "a-root-secret"`, m.Object{"team": "x"}},
		"one use is changed": {`"var.s", "var.s"`, `"k": "root-secret", "digest": "hush"`, nil},
		"there is a local":   {`"var.s", "local.l"`, `"k": "root-secret", "digest": "hush"`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			start := fmt.Sprintf(sources, `"default_labels": {"references": [`+tc.references+`]}`)
			assets, warnings := convertHushed(t, defaults, planOf(start, change("google_shelf.a", "create", `"after": {"name": "a", "effective_labels": {"team": "x", `+tc.labels+`}}`)))
			same(t, tc.want, assets[0].Resource.Data["labels"])
			same(t, []string{"google_shelf.a: withheld as sensitive: default_labels"}, warnings)
		})
	}
}

func TestCopiesWithinAResourceAreWithheld(t *testing.T) {
	assets, warnings := convertHushed(t, defaults, planOf("",
		change("google_book.a", "create", `"after": {"name": "a", "title": "t", "shelf": "projects/hush1/zones/hush2/shelves/s", "project": "hush1", "zone": "hush2"},
			"after_sensitive": {"shelf": true}`),
		change("google_desk.b", "update", `"after": {"name_prefix": "hush", "name": "hush20270101"}, "after_sensitive": {"name_prefix": true}`)))
	same(t, []string{"projects/p/locations/z/desks/?", "projects/?/zones/?/shelves/?/books/a"}, names(assets))
	same(t, []string{"google_book.a: withheld as sensitive: project, shelf, zone", "google_desk.b: withheld as sensitive: name, name_prefix"}, warnings)
}

func TestCopiesInOtherResourcesAreWithheld(t *testing.T) {
	const rest = `"configuration": {"root_module": {"resources": [
	  {"address": "google_shelf.a", "expressions": {"slot": [{"text": {"constant_value": "web"}}]}}]}},`
	assets, warnings := convertHushed(t, defaults, planOf(rest,
		change("google_account.a", "update", `"before": {"id": "hush-before"}, "before_sensitive": {"id": true},
			"after": {"id": "Hush", "short": "web"}, "after_sensitive": {"id": true, "short": true}`),
		change("google_shelf.a", "create", `"after": {"name": "webs", "tags": ["a", "hush@p.iam", "xhush-before"], "notes": {"hush": "v", "k": "v"}, "slot": [{"text": "web"}]}`)))
	same(t, m.Object{
		"name": "webs", "tags": []any{"a"}, "notes": []any{m.Object{"key": "k", "value": "v"}}, "slots": []any{m.Object{"text": "web"}},
	}, assets[0].Resource.Data)
	same(t, "google_shelf.a: withheld as sensitive: notes[*], tags[1], tags[2]", warnings[1])
}

func TestInstanceKeyThatHoldsASecretIsWithheld(t *testing.T) {
	assets, warnings := convertHushed(t, defaults, planOf("",
		change(`google_other.a["hush"]`, "create", `"after": {"id": "hush"}, "after_sensitive": {"id": true}`),
		change(`module.m["open"].google_shelf.a["x-hush"]`, "create", `"after": {"name": "a"}`)))
	address := assets[0].TfplanAddress[0]
	same(t, `module.m["open"].google_shelf.a["?"]`, hash.ReplaceAllString(address, "?"))
	same(t, address+": a placeholder stands for a key in its address, which is sensitive", warnings[1])
}

func TestSensitiveGrants(t *testing.T) {
	const rest = `"prior_state": {"values": {"root_module": {"resources": [{"address": "data.google_iam_policy.p", "mode": "data",
	  "values": {"binding": [{"members": ["user:hush@x"]}]}, "sensitive_values": {"binding": true}}]}}},
	"configuration": {"root_module": {"resources": [
	  {"address": "data.google_iam_policy.p", "expressions": {"binding": [{"members": {"references": ["local.m"]}}]}},
	  {"address": "google_shelf_iam_policy.p", "expressions": {"policy_data": {"references": ["data.google_iam_policy.p.policy_data", "data.google_iam_policy.p"]}}}]}},`
	assets, warnings := convertHushed(t, defaults, planOf(rest,
		change("google_shelf_iam_policy.p", "create", `"after": {"shelf": "a", "policy_data": "{\"bindings\": [{\"role\": \"r\", \"members\": [\"user:hush@x\"]}]}"}`),
		change("google_shelf_iam_binding.b", "create", `"after": {"shelf": "a", "role": "r1", "members": ["user:hush@x"]}, "after_sensitive": {"members": true}`),
		change("google_shelf_iam_member.m", "create", `"after": {"shelf": "a", "role": "r2", "member": "allUsers", "condition": [{"title": "t", "expression": "hush()"}]},
			"after_sensitive": {"condition": [{"expression": true}]}`),
		change("google_shelf_iam_member.path", "update", `"after": {"shelf": "projects/hush1/zones/hush2/shelves/s", "project": "hush1", "zone": "hush2", "role": "r", "member": "allUsers"},
			"after_sensitive": {"shelf": true}`)))
	condition := iam.Condition{Title: "t", Expression: cai.Placeholder("google_shelf_iam_member.m", "expression")}
	same(t, []iam.Binding{{Role: "r2", Members: []string{"allUsers"}, Condition: condition}}, assets[0].IAMPolicy.Bindings)
	same(t, []string{
		"google_shelf_iam_policy.p: withheld as sensitive: policy_data",
		"google_shelf_iam_binding.b: withheld as sensitive: members",
		"google_shelf_iam_member.m: withheld as sensitive: condition.expression",
	}, warnings[:3])
}
