package builtin

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// Another provider may have planned a change to a field and never sent it. Its users then have a
// configuration that differs from the object, and must not lose the object when they switch.
//
// State does not say whether such a difference is old or new, and an empty plan can store nothing.
// So every difference is held back until this provider's first apply, which notes the configured
// value. From then on only that value is held back, and any other is an edit.

const unsentReason = "the provider that managed it before may never have sent this value. " +
	"Edits to it count once this provider has applied some other change, such as one to timeouts"

// OnlyIfEdited leaves a field as it is unless its difference is known to be an edit. The path has no
// indexes. A block around the field that comes or goes is no difference in the field.
func OnlyIfEdited(path string) lifecycle.PlanHook {
	return func(change *lifecycle.Change) error {
		HoldUnsent(change, path, func(string, any) bool { return true })
		return nil
	}
}

// HoldUnsent is OnlyIfEdited for a hook that can rule some differences out. Before the first apply,
// suspect is asked whether the value that is configured at an address of state may never have been sent.
func HoldUnsent(change *lifecycle.Change, path string, suspect func(address string, config any) bool) {
	if change.Prior == nil || change.Created() {
		return
	}
	table, private := &mapping.Resource{Fields: change.Fields}, change.Private()
	top := blockViews{
		prior:   table.Scope(change.Settings, change.Prior),
		config:  table.Scope(change.Settings, change.Config),
		planned: table.Scope(change.Settings, change.Planned),
	}
	top.each(path, func(at blockViews, f *mapping.Field) {
		address := at.prior.Address(f.Name)
		have, want := at.prior.Attrs[f.Name], at.config.Attrs[f.Name]
		if want == nil {
			want = f.Default
		}
		held := private.Wrote(unsentNote(address, want)) || !private.Applied && suspect(address, want)
		if !held || at.config.Same(f, have, want) {
			return
		}
		change.Writing = append(change.Writing, unsentNote(at.config.Address(f.Name), want))
		if touchesObject(change) && !at.planned.Same(f, have, at.planned.Attrs[f.Name]) {
			change.Keep(address, unsentReason)
		}
	})
}

// touchesObject reports whether a plan does more than change state.
func touchesObject(change *lifecycle.Change) bool {
	needsRequest := func(f *plan.FieldChange) bool { return f.Pending }
	return len(change.Replace) > 0 || slices.ContainsFunc(change.FieldChanges, needsRequest)
}

// unsentNote is the entry among private state's written addresses for a value that is held back.
func unsentNote(address string, config any) string {
	return fmt.Sprintf("%s=%v", address, config)
}

// blockViews is one block as state, the configuration and the plan have it.
type blockViews struct{ prior, config, planned *mapping.Scope }

// each visits the field at a path, in every block that all three have.
func (b blockViews) each(path string, visit func(blockViews, *mapping.Field)) {
	name, rest, deeper := strings.Cut(path, ".")
	f := b.prior.Fields.Named(name)
	if f == nil {
		return // the field is in another version of the provider
	}
	if !deeper {
		visit(b, f)
		return
	}
	stored := mapping.Items(b.prior.Attrs[name])
	for j, item := range stored {
		inner := blockViews{
			prior:   b.prior.Enter(f, j, mapping.AsObject(item)),
			config:  counterpart(b.config, f, stored, j),
			planned: counterpart(b.planned, f, stored, j),
		}
		if inner.config != nil && inner.planned != nil {
			inner.each(rest, visit)
		}
	}
}

// counterpart returns the block of a scope's field that stands for the j'th in state, or nil.
func counterpart(s *mapping.Scope, f *mapping.Field, stored []any, j int) *mapping.Scope {
	items := mapping.Items(s.Attrs[f.Name])
	i := slices.Index(s.Pair(f, stored, items), j)
	if i < 0 || mapping.IsUnknown(items[i]) {
		return nil
	}
	return s.Enter(f, i, mapping.AsObject(items[i]))
}
