package module_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// A replacement under the same name fails, and a new name with no need for one is a needless
// replacement. So for each field of a pool, set or changed, the name that Terraform works out must
// change exactly when the provider's planner would replace the pool, going one way or the other.
func TestNamesChangeExactlyWhenTheProviderReplaces(t *testing.T) {
	t.Parallel()
	pool := rig.Definition(t, "terraform-provider-google-beta", "NodePool")

	type change struct {
		what     string
		from, to synth.Config
	}
	var changes []change
	maker := synth.Maker{Resource: pool}
	for f := range model.Walk(pool.Fields) {
		set, ok := maker.With(maker.Minimal(), f)
		if !ok || !synth.Ordinary(pool, f) || f.Sensitive || slices.Contains([]string{"name", "name_prefix", "cluster"}, f.Path()) {
			continue
		}
		if unset, ok := maker.Without(set, f); ok {
			changes = append(changes, change{"setting " + f.Path(), unset, set})
		}
		if other, ok := maker.Changed(set, f); ok {
			changes = append(changes, change{"changing " + f.Path(), set, other})
		}
	}

	// Configurations that are equal share an entry, which saves Terraform a third of its work.
	entries, keys := map[string]any{}, map[string]string{}
	keyOf := func(config synth.Config) string {
		entry := asInput(pool.Fields, config)
		text := fmt.Sprint(entry)
		if keys[text] == "" {
			keys[text] = fmt.Sprint("p", len(keys))
			entries[keys[text]] = entry
		}
		return keys[text]
	}
	for _, c := range changes {
		keyOf(c.from)
		keyOf(c.to)
	}
	names := namesOf(t, entries)
	suffix := func(config synth.Config) string { return names[keyOf(config)][len(keyOf(config)):] }

	counts := map[bool]int{}
	for _, c := range changes {
		renamed, replaced := suffix(c.from) != suffix(c.to), replaces(t, pool, c.from, c.to) || replaces(t, pool, c.to, c.from)
		if counts[replaced]++; renamed != replaced {
			t.Errorf("%s: renamed is %v, but replaced is %v", c.what, renamed, replaced)
		}
	}
	if t.Logf("%d changes replace the pool, and %d do not", counts[true], counts[false]); min(counts[true], counts[false]) < 50 {
		t.Error("too few changes were tried")
	}
}

// namesOf has Terraform work out the beta update variant's name for each entry.
func namesOf(t *testing.T, entries map[string]any) (names map[string]string) {
	tf := rig.NewTerraform(t, nil)
	generated := filepath.Join(rig.Generate(t, rig.Repo(), gkeModule), "modules/beta-public-cluster-update-variant")
	for _, name := range []string{"variables.tf", "defaults.tf", "names.tf"} {
		rig.Must(t, os.Rename(filepath.Join(generated, name), filepath.Join(tf.Dir, name)))
	}
	inputs, err := json.Marshal(map[string]any{"name": "c2", "node_pools": entries})
	rig.Must(t, err)
	rig.Must(t, tf.Write("terraform.tfvars.json", string(inputs)))
	tf.Config(`output "names" { value = local.node_pools_names }`).Apply()
	rig.Must(t, json.Unmarshal([]byte(tf.Run("output", "-json", "names")), &names))
	return names
}

// asInput turns a configuration into a module's input, in which a single block is an object.
func asInput(fields []*model.Field, config synth.Config) map[string]any {
	input := map[string]any{}
	for name, v := range config {
		if f := model.Named(fields, name); f.Kind.Nested() {
			var blocks []any
			for _, item := range mapping.Items(v) {
				blocks = append(blocks, asInput(f.Children, mapping.AsObject(item)))
			}
			if v = blocks; f.Kind == mapping.Block {
				v = mapping.First(blocks)
			}
		}
		input[name] = v
	}
	return input
}

func replaces(t *testing.T, r *model.Resource, from, to synth.Config) bool {
	created, err := plan.Make(r.Table.Mapping, nil, nil, synth.Clone(from), nil)
	rig.Must(t, err)
	changed, err := plan.Make(r.Table.Mapping, nil, synth.Clone(created.Planned), synth.Clone(to), &mapping.PrivateState{Applied: true, Written: created.Writing})
	rig.Must(t, err)
	return len(changed.Replace) > 0
}
