package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestWriteOnlyFieldTakesItsNamedCall(t *testing.T) {
	project, _, err := api.Load(api.Options{Root: rig.Root(t, map[string]string{
		"products/p/product.yaml": "name: P\nscopes: [s]\nversions: [{name: ga, base_url: 'https://h.example.com/'}]",
		"products/p/Thing.yaml": `{name: Thing, description: D., base_url: things, immutable: true, update_calls: [{name: rotate}], properties: [
			{name: name, type: String, description: D., required: true},
			{name: key, type: String, description: D., write_only: true, update: {call: rotate}}]}`,
	})})
	rig.Must(t, err)
	m, diags := model.Resolve(project, "ga")
	got := map[string][]mapping.Route{}
	for r := range m.Resources() {
		for _, f := range r.Table.Mapping.Fields {
			if len(f.Update) > 0 {
				got[f.Name] = f.Update
			}
		}
	}
	value := []mapping.Route{{Call: "rotate", As: "key", Group: "key"}}
	want := map[string][]mapping.Route{"key": value, "key_wo": value, "key_wo_version": {{Call: "rotate", Send: mapping.Nothing, Group: "key"}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff, diags)
	}
}

func resolveThing(t *testing.T, definition string) (*model.Resource, api.Diagnostics) {
	t.Helper()
	project, _, err := api.Load(api.Options{Root: rig.Root(t, map[string]string{
		"products/p/product.yaml": "name: P\nscopes: [s]\nversions: [{name: ga, base_url: 'https://h.example.com/'}]",
		"products/p/Thing.yaml":   "{name: Thing, description: D., " + definition + "}",
	})})
	rig.Must(t, err)
	m, diags := model.Resolve(project, "ga")
	return m.Products[0].Resources[0], diags
}

const nameField = "{name: name, type: String, description: D., required: true}"

func TestWriteOnlyIsNeverPassedOver(t *testing.T) {
	r, diags := resolveThing(t, `base_url: things, properties: [`+nameField+`,
		{name: keyWo, type: String, description: D., immutable: true, write_only_legacy: true}]`)
	if f := model.Named(r.Fields, "key_wo"); !f.WriteOnly || f.ForceNew || diags.HasErrors() {
		t.Errorf("write-only %v, forces replacement %v, %v", f.WriteOnly, f.ForceNew, diags)
	}
	_, diags = resolveThing(t, `base_url: things, properties: [`+nameField+`, {name: users, type: Array, description: D.,
		item_type: {type: NestedObject, properties: [{name: key, type: String, description: D., write_only: true}]}}]`)
	if !diags.HasErrors() || !strings.Contains(fmt.Sprint(diags), "key cannot be write_only") {
		t.Errorf("a secret in a list would be stored, but the diagnostics are %v", diags)
	}
}

func TestEffectiveLabelsAreReadWhenLabelsAreNot(t *testing.T) {
	r, _ := resolveThing(t, `base_url: things, properties: [`+nameField+`, {name: labels, type: KeyValueLabels, description: D., ignore_read: true}]`)
	got := []string{model.Named(r.Fields, "labels").ReadPath(), model.Named(r.Fields, "effective_labels").ReadPath()}
	if diff := cmp.Diff([]string{"", "labels"}, got); diff != "" {
		t.Errorf("paths that are read (-want +got):\n%s", diff)
	}
}
