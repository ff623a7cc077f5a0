//go:build conformance

package unchanged_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tfloom/tfloom/generator/e2e/conformance/hashicorp"
	"github.com/tfloom/tfloom/generator/e2e/rig"
	"github.com/tfloom/tfloom/generator/e2e/unchanged"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/generator/verify/terraform"
)

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// HashiCorp's providers leave a field alone, when it is unset, if their schema has it optional and
// computed. Ours must have each such field so too, and agree with what theirs really plans for it.
func TestWhatHashiCorpLeavesAlone(t *testing.T) {
	for provider := range unchanged.Shipped {
		t.Run(provider, func(t *testing.T) {
			var fields, judged atomic.Int64
			t.Cleanup(func() {
				if t.Logf("theirs left %d of %d computed fields alone", judged.Load(), fields.Load()); judged.Load()*2 <= fields.Load() {
					t.Error("too few fields could be compared")
				}
			})
			unchanged.EachField(t, provider, hashicorp.Binary(t, provider), func(b *unchanged.Bench) {
				theirs := attribute(b.Other.Of(b.Type()).Block, b.Field)
				if theirs == nil || !theirs.Optional && !theirs.IsBlock || b.Unset() == nil {
					return
				}
				// The protocol does not say whether a block is computed, so their plan decides for each.
				if theirs.Computed && !b.Field.Computed && b.Field.ServerDefault == nil {
					b.Error("it is optional and computed in their schema, and not computed in ours")
				}
				if theirs.Computed {
					fields.Add(1)
				}
				if (theirs.Computed || theirs.IsBlock) && compareUnset(b) && theirs.Computed {
					judged.Add(1)
				}
			})
		})
	}
}

func attribute(top plugin.Block, f *model.Field) *plugin.Attribute {
	if f.Parent == nil {
		return top[f.Name]
	}
	if outer := attribute(top, f.Parent); outer != nil {
		return outer.Block()[f.Name]
	}
	return nil
}

// compareUnset has their provider import an object that has the field, and plan a configuration that
// lacks it. If that leaves the object alone, ours must do so too.
func compareUnset(b *unchanged.Bench) (judged bool) {
	created := b.Must(b.Apply(b.Ours, nil, b.With))
	stored, err := b.Import(b.Other, created)
	var plan *plugin.Plan
	if err == nil {
		plan, err = b.Plan(b.Other, stored, b.Unset())
	}
	if err != nil {
		b.Logf("theirs gives no plan: %v", err)
		return false
	}
	if plan.Action == plugin.Replace || slices.ContainsFunc(b.Resource.Fields, func(f *model.Field) bool { return sends(plan, f) }) {
		return false
	}
	imported := b.Must(b.Import(b.Ours, created))
	b.WantLeftAlone("from their state", b.Open(stored), b.Unset())
	b.WantLeftAlone("after an import", imported, b.Unset())
	b.WantLeftAlone("with ignore_changes dropped", b.Ignoring(imported), b.Unset())
	return true
}

// sends reports whether a plan changes a top-level field that is more than a setting of the provider's own.
func sends(plan *plugin.Plan, f *model.Field) bool {
	local := f.Output || f.API == "" && len(f.Update) == 0 && f.EntryOf == nil || strings.HasPrefix(f.Name, "effective_")
	return !local && plan.Before.Type().HasAttribute(f.Name) && !plan.Before.GetAttr(f.Name).RawEquals(plan.After.GetAttr(f.Name))
}

// releasedRoot returns a folder with the release's definitions and hooks.
func releasedRoot(t *testing.T) string {
	t.Helper()
	root := t.TempDir()
	rig.Command(t, rig.Repo(), "git", "archive", "--output", filepath.Join(root, "root.tar"), rig.Release, "products", "overrides")
	rig.Command(t, root, "tar", "-xf", "root.tar")
	return root
}

// The release's hooks have the Go names of several built-ins, and its definitions still get their own.
func TestDefinitionsOfTheRelease(t *testing.T) {
	root := releasedRoot(t)
	for provider := range unchanged.Shipped {
		binary := terraform.ProviderFile(rig.Provider(t, root, "terraform-provider-"+provider), provider)
		started, err := plugin.Start(t.Context(), binary, t.TempDir(), nil, nil)
		rig.Must(t, err)
		t.Cleanup(started.Close)
		for _, name := range unchanged.Shipped[provider] {
			if started.Of(plugin.Type{Name: name}) == nil {
				t.Errorf("the provider has no %s", name)
			}
		}
	}
}

// What the released provider stored, with its private state, is left alone too.
func TestStateOfTheRelease(t *testing.T) {
	source, output := releasedRoot(t), t.TempDir()
	released := rig.Released(t)
	for provider := range unchanged.Shipped {
		t.Run(provider, func(t *testing.T) {
			downstream := "terraform-provider-" + provider
			rig.Command(t, source, released, "generate", "--downstream", downstream, "--output", output)
			built := t.TempDir()
			rig.Must(t, terraform.Build(t.Context(), filepath.Join(output, downstream), built, provider))
			var made atomic.Int64
			t.Cleanup(func() {
				if t.Logf("the release made %d objects", made.Load()); made.Load() == 0 {
					t.Error("nothing was compared")
				}
			})
			unchanged.EachField(t, provider, terraform.ProviderFile(built, provider), func(b *unchanged.Bench) {
				// These are the fields whose plan depends on private state, or on what a read leaves out.
				f := b.Field
				if !f.ClearOnRemoval && !f.CreateOnly && f.ServerDefault == nil && len(f.ServerOwned)+len(f.ServerKeys)+len(f.ServerItems) == 0 {
					return
				}
				stored, err := b.Apply(b.Other, nil, b.With)
				if err != nil {
					b.Logf("the release cannot make it: %v", err)
					return
				}
				made.Add(1)
				b.WantLeftAlone("without a refresh", b.Must(b.Ours.Open(b.Context(), b.Type(), stored)), b.With)
				b.WantLeftAlone("after a refresh", b.Open(stored), b.With)
			})
		})
	}
}
