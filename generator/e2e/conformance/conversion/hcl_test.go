//go:build conformance

package conversion

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// variable stands for the value of an attribute that refers to one.
const variable = "(a variable)"

// resourcesOf reads the resource blocks of a configuration, by address.
func resourcesOf(t *testing.T, text []byte) map[string]mapping.Object {
	file, diags := hclsyntax.ParseConfig(text, "main.tf", hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	resources := map[string]mapping.Object{}
	for _, block := range file.Body.(*hclsyntax.Body).Blocks {
		if block.Type == "resource" {
			resources[block.Labels[0]+"."+block.Labels[1]] = valuesOf(t, block.Body)
		}
	}
	return resources
}

func valuesOf(t *testing.T, body *hclsyntax.Body) mapping.Object {
	values := mapping.Object{}
	for name, attr := range body.Attributes {
		var v any = variable
		if value, diags := attr.Expr.Value(nil); !diags.HasErrors() {
			data, err := ctyjson.Marshal(value, value.Type())
			rig.Must(t, err)
			rig.Must(t, json.Unmarshal(data, &v))
		}
		values[name] = v
	}
	for _, block := range body.Blocks {
		values[block.Type] = append(mapping.Items(values[block.Type]), valuesOf(t, block.Body))
	}
	return values
}

func (r *report) compareHCL(t *testing.T, name string, s *side) {
	text, _ := s.Run(render(t, glob(t, "cai2hcl/"+name+".json")[0]), "cai2hcl", "convert", "-")
	want, got := resourcesOf(t, render(t, glob(t, "cai2hcl/"+name+".tf")[0])), resourcesOf(t, text)
	if len(got) != len(want) {
		t.Errorf("%s gives %d resources, and upstream %d", name, len(got), len(want))
	}
	for _, address := range slices.Sorted(maps.Keys(want)) {
		at := difference{converted: converted{side: s, resource: resourceType.FindString(address)}}
		r.judge(t, "resource blocks", "cai2hcl/"+name+" "+address, differences(at, want[address], got[address]), blockRules)
	}
}

// roundTrip converts the fullest configuration of each resource that a converter has, in both
// directions. It must come back as the resource that it was.
func (r *report) roundTrip(t *testing.T, s *side) {
	listed, _ := s.Run(nil, "tfplan2cai", "list-supported-resources")
	var changes []any
	for _, name := range strings.Fields(string(listed)) {
		if resource := s.resources[name]; resource != nil {
			after := synth.Maker{Resource: resource}.Full()
			changes = append(changes, mapping.Object{"address": name + ".a", "type": name, "change": mapping.Object{"actions": []any{"create"}, "after": after}})
		}
	}
	plan, err := json.Marshal(mapping.Object{"format_version": "1.2", "resource_changes": changes})
	rig.Must(t, err)
	assets, _ := s.Assets(plan, "--project", project)
	if len(assets) != len(changes) {
		t.Errorf("%d resources give %d assets", len(changes), len(assets))
	}
	text, warnings := s.HCL(assets)
	back := map[string]bool{}
	for address := range resourcesOf(t, []byte(text)) {
		back[resourceType.FindString(address)] = true
	}
	for _, asset := range assets {
		if name := resourceType.FindString(mapping.Text(mapping.Dig(asset, "tfplan_address.0"))); back[name] {
			r.add("resources of the cases' products", "come back from their asset", name+": comes back")
		} else {
			t.Errorf("%s does not come back from %s %s", name, mapping.Dig(asset, "asset_type"), mapping.Dig(asset, "name"))
		}
	}
	if t.Failed() {
		t.Log(warnings)
	}
}
