package model_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

func replacing(r *model.Resource) (paths []string) {
	for f := range model.Walk(r.Fields) {
		if f.Settable() && f.Replaces() && f.Name != "name" {
			paths = append(paths, f.Path())
		}
	}
	return paths
}

func TestChangeThatAHookMayCarryIsNoReplacement(t *testing.T) {
	const block = `{name: copies, type: NestedObject, description: D., immutable: true, properties: [{name: key, type: String, description: D.}]}`
	const nested = `{name: spec, type: NestedObject, description: D., properties: [{name: size, type: Integer, description: D., update_url: resize}]}`
	const masked = "update_verb: PATCH, update_mask: true"
	for _, c := range []struct {
		keys, field string
		want        []string
	}{
		{masked, block, []string{"copies", "copies.key"}},
		{masked + ", custom_code: {pre_update: h.go}", block, []string{"copies"}},
		{masked + ", custom_code: {post_update: h.go}", block, []string{"copies"}},
		{masked + ", custom_code: {custom_update: h.go}", block, []string{"copies"}},
		{masked + ", custom_code: {update_encoder: h.go}", block, []string{"copies", "copies.key"}},
		{"update_verb: PATCH, custom_code: {update_encoder: h.go}", block, []string{"copies"}},
		{"immutable: true", nested, []string{"spec", "spec.size"}},
		{"immutable: true, custom_code: {encoder: h.go}", nested, []string{"spec", "spec.size"}},
		{"immutable: true, custom_code: {post_update: h.go}", nested, []string{"spec"}},
	} {
		r, _ := resolveThing(t, "base_url: things, "+c.keys+", properties: ["+nameField+", "+c.field+"]")
		if diff := cmp.Diff(c.want, replacing(r)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.keys, diff)
		}
	}
}

// randomFields writes fields of every shape, with the keys that bear on replacement.
func randomFields(random *rand.Rand, depth int) string {
	sometimes := func(key string) string {
		if random.IntN(5) > 0 {
			return ""
		}
		return ", " + key
	}
	var fields []string
	for i := range 3 {
		shape := []string{"type: String", "type: KeyValuePairs", "type: Array, item_type: {type: String}"}[random.IntN(3)]
		if depth > 0 && random.IntN(2) == 0 {
			inner := "[{name: key, type: String, description: D., required: true" + sometimes("immutable: true") + "}, " + randomFields(random, depth-1) + "]"
			items := "type: Array, item_type: {type: NestedObject, properties: " + inner + "}"
			shape = []string{
				"type: NestedObject, properties: " + inner, items, items + ", is_set: true", items + ", keyed_by: [key]",
				"type: Map, key_name: entry, value_type: {type: NestedObject, properties: " + inner + "}",
			}[random.IntN(5)]
		} else if shape == "type: String" {
			shape += sometimes("client_side: true")
		}
		update := ""
		if !strings.Contains(shape, "client_side: true") {
			update = sometimes("update: {call: edit}")
		}
		if update == "" {
			update = sometimes("immutable: true")
		}
		fields = append(fields, fmt.Sprintf("{name: f%d, description: D., %s%s}", i, shape, update))
	}
	return strings.Join(fields, ", ")
}

// The schema's ForceNew, the docs and diff all come from Replaces, so it must say what a plan does.
func TestReplacesSaysWhatThePlanDoes(t *testing.T) {
	outcomes := map[bool]int{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 0))
		keys := []string{"immutable: true", "update_verb: PATCH, update_mask: true", "update_verb: PUT"}[seed%3]
		labels := fmt.Sprintf("{name: labels, type: KeyValueLabels, description: D., immutable: %t}", seed%2 == 0)
		definition := fmt.Sprintf("base_url: things, %s, update_calls: [{name: edit}], properties: [%s, %s, %s]", keys, nameField, labels, randomFields(random, 2))
		r, diags := resolveThing(t, definition)
		if diags.HasErrors() {
			t.Fatalf("%s: %v", definition, diags)
		}
		m := synth.Maker{Resource: r}
		for f := range model.Walk(r.Fields) {
			before, _ := m.With(m.Minimal(), f)
			after, changed := m.Changed(before, f)
			if !changed || f.Kind.Nested() || !synth.Ordinary(r, f) {
				continue
			}
			got := plansReplacement(t, r, before, after)
			outcomes[got]++
			if got != f.Replaces() {
				t.Errorf("seed %d: %s: the plan replaces: %t, but Replaces says otherwise\n%s", seed, f.Path(), got, lineage(f))
			}
		}
	}
	if slices.Min([]int{outcomes[true], outcomes[false]}) < 300 {
		t.Errorf("too few changes had each outcome: %v", outcomes)
	}
}

func lineage(f *model.Field) string {
	if f == nil {
		return ""
	}
	return fmt.Sprintf("%s%s: kind %d, set %t, keys %v, ForceNew %t, Frozen %t, routes %d, API %q\n",
		lineage(f.Parent), f.Name, f.Kind, f.Set, f.KeyedBy, f.ForceNew, f.Frozen, len(f.Update), f.API)
}

func plansReplacement(t *testing.T, r *model.Resource, before, after synth.Config) bool {
	t.Helper()
	created, err := plan.Make(r.Table.Mapping, nil, nil, before, &mapping.PrivateState{})
	if err != nil {
		t.Fatal(err)
	}
	result, err := plan.Make(r.Table.Mapping, nil, synth.Clone(created.Planned), after, &mapping.PrivateState{})
	if err != nil {
		t.Fatal(err)
	}
	return len(result.Replace) > 0
}
