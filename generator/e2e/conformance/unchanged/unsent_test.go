//go:build conformance

package unchanged_test

import (
	"regexp"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/hashicorp"
	"github.com/tfloom/tfloom/generator/e2e/unchanged"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/verify/plugin"
)

// unsentInPlace matches the fields that ours updates in place and theirs fails to send. verify --against
// finds those, since the requests differ.
var unsentInPlace = regexp.MustCompile(`cpu_cfs_quota$|min_node_cpus|ipv6_access_config|` +
	`^node_pool\.(node_locations|node_config\.(machine_type|disk_|boot_disk|storage_pools))`)

// HashiCorp's providers accept some values and never send them. Their provider takes a field through
// its values here, and ours must then leave the object alone, unless theirs would not.
func TestWhatHashiCorpNeverSent(t *testing.T) {
	for provider := range unchanged.Shipped {
		t.Run(provider, func(t *testing.T) {
			unchanged.EachField(t, provider, hashicorp.Binary(t, provider), func(b *unchanged.Bench) {
				if !b.Field.Replaces() && !unsentInPlace.MatchString(b.Field.Path()) {
					return
				}
				var stored *plugin.Object
				for i, config := range []synth.Config{b.With, b.Changed, b.Without} {
					if config == nil {
						continue
					}
					plan, err := b.Plan(b.Other, stored, config)
					if err == nil && i > 0 && plan.Action == plugin.Replace {
						continue // the new object would show no more than the first
					}
					if err == nil {
						stored, err = b.Other.Apply(b.Context(), b.Type(), plan)
					}
					if err != nil {
						b.Logf("theirs cannot do it: %v", err)
						return
					}
					wantNoMoreThanTheirs(b, stored, config)
				}
			})
		})
	}
}

func wantNoMoreThanTheirs(b *unchanged.Bench, stored *plugin.Object, config synth.Config) {
	ours, err := b.Plan(b.Ours, b.Open(stored), config)
	if err != nil {
		b.Fatalf("ours refuses what theirs has applied: %v", err)
	}
	if ours.Action == plugin.Nothing {
		return
	}
	theirs, err := b.Plan(b.Other, b.Must(b.Other.Refresh(b.Context(), b.Type(), stored)), config)
	if err != nil || theirs.Action == plugin.Replace {
		return
	}
	if theirs.Action != plugin.Nothing {
		if _, writes, _ := b.ApplyAndWatch(b.Other, theirs); len(writes) > 0 && ours.Action != plugin.Replace {
			return
		}
	}
	b.WantLeftAlone("from their state", b.Open(stored), config)
}
