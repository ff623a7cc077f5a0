package tfplan2cai_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/templates/runtime/converter/tfplan2cai"
)

const unplaced = `"after": {"name": "a"}, "after_unknown": {"project": true, "zone": true, "location": true}`

func TestEachResourceHasItsOwnProvider(t *testing.T) {
	const rest = `"configuration": {
	  "provider_config": {
	    "google": {"expressions": {"project": {"constant_value": "root"}, "zone": {"constant_value": null}}},
	    "google.b": {"expressions": {"project": {"constant_value": "b"}, "zone": {"constant_value": "y"}}},
	    "module.own:google": {"module_address": "module.own", "expressions": {"project": {"constant_value": "own"}}}},
	  "root_module": {
	    "resources": [
	      {"address": "google_shelf.a", "provider_config_key": "google"},
	      {"address": "google_shelf.b", "provider_config_key": "google.b"},
	      {"address": "google_shelf.c", "provider_config_key": "google", "expressions": {"project": {"references": ["random_id.p.hex", "random_id.p"]}}}],
	    "module_calls": {
	      "old": {"module": {"resources": [{"address": "google_shelf.d", "provider_config_key": "old:google"}]}},
	      "own": {"module": {"resources": [{"address": "google_shelf.e", "provider_config_key": "module.own:google"}]}}}}},`
	var changes []string
	for i, address := range []string{"google_shelf.a[0]", `google_shelf.b["x].y"]`, "google_shelf.c", `module.old["k"].google_shelf.d`, "module.own.google_shelf.e"} {
		changes = append(changes, change(address, "create", strings.Replace(unplaced, `"a"`, fmt.Sprintf(`"%c"`, 'a'+i), 1)))
	}
	located := func(opts tfplan2cai.Options) map[string]string {
		assets, _ := convert(t, opts, planOf(rest, changes...))
		places := map[string]string{}
		for _, name := range names(assets) {
			steps := strings.Split(name, "/")
			places[steps[5]] = steps[1] + " " + steps[3]
		}
		return places
	}
	same(t, map[string]string{"a": "root ?", "b": "b y", "c": "? ?", "d": "root ?", "e": "own ?"}, located(tfplan2cai.Options{}))
	same(t, map[string]string{"a": "flag env", "b": "flag y", "c": "? env", "d": "flag env", "e": "flag env"},
		located(tfplan2cai.Options{Project: "flag", DefaultZone: "env"}))
}

func TestComputedSettingIsNotGuessed(t *testing.T) {
	// The zone is "${var.region}-b".
	const rest = `"variables": {"region": {"value": "us-east1"}},
	"configuration": {
	  "provider_config": {"google": {"expressions": {
	    "project": {"constant_value": "p"}, "region": {"constant_value": "us-east1"}, "zone": {"references": ["var.region"]}}}},
	  "root_module": {"variables": {"region": {}}, "resources": [
	    {"address": "google_desk.a", "provider_config_key": "google"},
	    {"address": "google_shelf.b", "provider_config_key": "google", "expressions": {"name": {"constant_value": "b"}}}]}},`
	desk := change("google_desk.a", "create", unplaced)
	const inZone = `"after": {"name": "b", "zone": "us-east1-b"}`
	const warning = "google_desk.a: a placeholder stands for the provider's zone, " +
		"which is computed from var.region in a way that the plan does not show; pass --zone"
	for name, tc := range map[string]struct {
		opts         tfplan2cai.Options
		other, place string
	}{
		"alone":                            {place: "?"},
		"the environment does not apply":   {opts: tfplan2cai.Options{DefaultZone: "env"}, place: "?"},
		"the user says":                    {opts: tfplan2cai.Options{Zone: "flag"}, place: "flag"},
		"a new resource shows it":          {other: change("google_shelf.b", "create", inZone), place: "us-east1-b"},
		"an old resource may have another": {other: change("google_shelf.b", "update", inZone), place: "?"},
	} {
		t.Run(name, func(t *testing.T) {
			assets, warnings := convert(t, tc.opts, planOf(rest, strings.TrimSuffix(desk+","+tc.other, ",")))
			same(t, "projects/p/locations/"+tc.place+"/desks/a", names(assets)[0])
			same(t, tc.place == "?", strings.Join(warnings, "\n") == warning)
		})
	}
}

func TestComputedDefaultLabelsAreNotGuessed(t *testing.T) {
	const rest = `"variables": {"labels": {"value": {"team": "x"}}},
	"configuration": {"provider_config": {"google": {"expressions": {"default_labels": {"references": ["var.labels"]}}}}},`
	assets, warnings := convert(t, defaults, planOf(rest, change("google_shelf.a", "create", `"after": {"name": "a", "labels": {"a": "b"}}`)))
	same(t, map[string]any{"a": "b"}, assets[0].Resource.Data["labels"])
	same(t, []string{"google_shelf.a: not known from the plan: default_labels"}, warnings)
}
