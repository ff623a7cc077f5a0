package unchanged_test

import (
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/unchanged"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

func TestMain(m *testing.M) {
	debug.SetGCPercent(800) // most of the time goes in encoding a cluster's values
	os.Exit(rig.Main(m))
}

func TestEveryField(t *testing.T) {
	for provider := range unchanged.Shipped {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			unchanged.EachField(t, provider, "", func(b *unchanged.Bench) {
				created := b.Must(b.Apply(b.Ours, nil, b.With))
				leftAlone(b, created)
				if mayReplace(b, created) {
					drift(b, created)
				}
			})
		})
	}
}

// plainAtHashiCorp matches the fields that only ours lets the server choose, and whose removal it
// therefore notices in HashiCorp's state too.
var plainAtHashiCorp = regexp.MustCompile(`(ephemeral_storage_local_ssd_config|additional_node_network_configs|private_endpoint_subnetwork|confidential_instance_type)$`)

// leftAlone tries the object's own configuration, and one that leaves out a value which the server
// may choose. Conformance shows that those are all the fields that HashiCorp's providers treat so.
func leftAlone(b *unchanged.Bench, created *plugin.Object) {
	foreign, imported := b.Must(b.Ours.Refresh(b.Context(), b.Type(), created.Bare())), b.Must(b.Import(b.Ours, created))
	b.WantLeftAlone("from another provider's state", foreign, b.With)
	if returned(b) {
		b.WantLeftAlone("after an import", imported, b.With)
	}
	if unset := b.Unset(); b.Field.Computed && unset != nil {
		if !plainAtHashiCorp.MatchString(b.Field.Path()) {
			b.WantLeftAlone("unset, from another provider's state", foreign, unset)
		}
		b.WantLeftAlone("unset, after an import", imported, unset)
		b.WantLeftAlone("unset, with ignore_changes dropped", b.Ignoring(imported), unset)
	}
}

// returned reports whether an import can see all that the configuration sets. What it cannot, any provider sends again.
func returned(b *unchanged.Bench) bool {
	for f := range model.Walk(b.Resource.Fields) {
		if synth.Get(b.With, f) != nil && f.ReadPath() == "" && !f.Replaces() && (f.API != "" || len(f.Update) > 0) {
			return false
		}
	}
	return true
}

// mayReplace reports whether some edit of the field may replace the object. A number may do so only when it is lowered.
func mayReplace(b *unchanged.Bench, created *plugin.Object) bool {
	return b.Field.Replaces() || b.Field.Kind == mapping.Int || slices.ContainsFunc([]synth.Config{b.Changed, b.Without}, func(next synth.Config) bool {
		if next == nil {
			return false
		}
		plan, err := b.Plan(b.Ours, created, next)
		return err == nil && plan.Action == plugin.Replace
	})
}

// drift takes the server through the field's other values. Each time, the state from before is
// refreshed and its own configuration planned, as if someone else had made the change.
func drift(b *unchanged.Bench, state *plugin.Object) {
	config := b.With
	for _, next := range []synth.Config{b.Changed, b.Without, b.With} {
		if next == nil {
			continue
		}
		changed, err := b.Apply(b.Ours, state, next)
		if err != nil {
			b.Logf("the server makes no such change: %v", err)
			return
		}
		plan, err := b.Plan(b.Ours, b.Must(b.Ours.Refresh(b.Context(), b.Type(), state)), config)
		if rig.Must(b.T, err); plan.Action == plugin.Replace {
			b.Fatalf("drift from %v to %v replaces the object because of %v", synth.Get(config, b.Field), synth.Get(next, b.Field), plan.Replacing)
		}
		state, config = changed, next
	}
}
