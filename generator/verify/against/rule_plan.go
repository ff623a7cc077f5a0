package against

import (
	"context"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/plugin"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// sparesObject reports whether our plan does less than theirs only where theirs has no cause to act:
// for a blank block, or for what an import could not know.
func (t *trial) sparesObject(ours, theirs *plugin.Plan) bool {
	needless := func(path []string) bool {
		f := t.kind.fieldAt(path)
		if f == nil || t.importID == "" {
			return false
		}
		unsetLocation := len(f.Settings) > 0 && t.leavesOut(f)
		return f.OwnKeys || unsetLocation || theirs.Action == plugin.Replace && isUnread(f)
	}
	before, after := plain(theirs.Before), plain(theirs.After)
	// The SDK turns the nulls around a change into zeros, and back.
	same := func(path []string, a, b any) bool { return mapping.IsUnknown(b) || isZero(a) && isZero(b) }
	changes := mismatches(nil, before, after, same)
	causes := slices.DeleteFunc(slices.Clone(changes), func(m mismatch) bool {
		return needless(m.path) || t.bothBlank(m.path, m.ours, m.theirs) || t.lacksBlankItems(m.path, m.ours, m.theirs, same)
	})
	switch {
	case theirs.Action == plugin.Update && ours.Action == plugin.Nothing:
		return len(changes) > 0 && len(causes) == 0
	case theirs.Action == plugin.Replace && ours.Action != plugin.Create:
		return all(theirs.Replacing, func(path string) bool {
			if needless(strings.Split(path, ".")) {
				return true
			}
			bears := func(m mismatch) bool { return overlap(strings.Join(m.path, "."), path) }
			return !slices.ContainsFunc(causes, bears) && slices.ContainsFunc(changes, bears)
		})
	}
	return false
}

// overlap reports whether one dotted path is another, or leads to it.
func overlap(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}

func isUnread(f *model.Field) bool { return f != nil && (f.ReadPath() == "" || isUnread(f.Parent)) }

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// updatesInVain reports whether we replace the object for a change that their update does not make.
// It tries that update, so the case cannot go on from their object.
func (t *trial) updatesInVain(ctx context.Context) bool {
	ours, s := t.ours.plan, t.theirs
	if ours.Action != plugin.Replace || s.plan.Action != plugin.Update {
		return false
	}
	causes := t.causes(ours)
	var err error
	requests := t.record(s, func() { err = s.apply(ctx, t.item) })
	if _, writes := t.split(s, requests); len(writes) == 0 && err == nil {
		return true
	}
	if err != nil {
		// An update that is sent to the new address finds nothing there.
		return all(causes, func(f *model.Field) bool { return f != nil && synth.Addresses(t.Resource, f) })
	}
	planned := s.plan
	defer func() { s.plan = planned }()
	t.record(s, func() {
		if err = s.refresh(ctx, t.item); err == nil {
			err = s.planItem(ctx, t.item)
		}
	})
	if err != nil || s.plan.Action != plugin.Update {
		return false
	}
	pending := t.causes(s.plan)
	return all(causes, func(f *model.Field) bool {
		return slices.ContainsFunc(pending, func(other *model.Field) bool { return synth.Within(f, other) || synth.Within(other, f) })
	})
}
