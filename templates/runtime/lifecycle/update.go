package lifecycle

import (
	"context"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// Update sends the calls that the planned changes need. If one fails, the attributes end as the
// server has them, so that what was refused stays pending.
func (r *Run) Update(ctx context.Context) error {
	res := r.Resource
	changes, err := plan.Recall(res.Mapping, r.Provider.Settings, r.Prior, r.Attrs, r.Memo)
	if err != nil {
		return err
	}
	r.Attrs = mapping.AsObject(mapping.Known(r.Attrs))
	r.Scope().FillParameters()
	applied := mapping.AsObject(mapping.Known(r.Prior))
	err = r.locked(ctx, func(ctx context.Context) error {
		if res.Hooks.CustomUpdate != nil {
			return res.Hooks.CustomUpdate(ctx, r)
		}
		update := &plan.Result{Planned: r.Attrs, Slots: changes.Slots}
		if err := res.checkPause(&Change{Result: update, Prior: r.Prior, Settings: r.Provider.Settings}); err != nil {
			return err
		}
		steps, err := r.steps(changes.Slots)
		if err != nil {
			return err
		}
		if err := r.runSteps(ctx, steps, applied); err != nil || len(steps) == 0 {
			return err
		}
		return r.step(ctx, res.Hooks.PostUpdate)
	})
	if err != nil {
		// What was written by either configuration may now be on the server.
		r.Memo.Written, r.Memo.Writing = append(r.Memo.Written, r.Memo.Writing...), nil
		hoped := mapping.AsObject(mapping.Known(applied))
		addItems(res.Mapping.Scope(r.Provider.Settings, hoped), r.Attrs)
		if r.Attrs = hoped; res.ExcludeRead || r.salvage(ctx) != nil || r.ID() == "" {
			r.Attrs = applied // the best that is known
		}
		return err
	}
	r.Memo.Commit()
	r.setID()
	return r.readBack(ctx)
}

// addItems gives state's keyed lists the items that the plan adds. A read then drops those that the
// server lacks, and the rest keep the fields that it never returns.
func addItems(state *mapping.Scope, planned mapping.Object) {
	for _, f := range state.Fields {
		if !f.Kind.Nested() || f.Output || f.CreateOnly || f.ReadPath() == "" {
			continue
		}
		have, want := mapping.Items(state.Attrs[f.Name]), mapping.Items(planned[f.Name])
		for i, j := range state.Pair(f, have, want) {
			if j >= 0 {
				addItems(state.Enter(f, j, mapping.First(have[j:])), mapping.AsObject(want[i]))
			} else if len(f.KeyedBy) > 0 {
				state.Attrs[f.Name] = append(mapping.Items(state.Attrs[f.Name]), want[i])
			}
		}
	}
}

// followUp sends, straight after a create, the fields that only an update can set and the declared
// items that the server was expected to add and did not.
func (r *Run) followUp(ctx context.Context, planned mapping.Object) error {
	res := r.Resource
	if !slices.ContainsFunc(res.Calls, func(c *Call) bool { return !c.Main }) && !hasServerItems(res.Mapping.Fields) {
		return nil
	}
	changes, err := plan.Make(res.Mapping, r.Provider.Settings, r.Attrs, planned, r.Memo)
	if err != nil {
		return err
	}
	for _, slot := range changes.Slots {
		slot.Planned = slot.New
		afterCreate := slices.ContainsFunc(slot.Field.Update, func(route mapping.Route) bool { return route.AfterCreate })
		unread := slot.Field.ReadPath() == "" && !mapping.IsEmpty(slot.New)
		slot.Dirty = afterCreate && (slot.Dirty || unread) || slot.Dirty && hasServerItems(mapping.Fields{slot.Field})
	}
	steps, err := r.steps(changes.Slots)
	if err != nil || len(steps) == 0 {
		return err
	}
	r.Prior = r.Attrs
	if err := r.runSteps(ctx, steps, mapping.Object{}); err != nil {
		return err
	}
	r.Attrs = mapping.AsObject(mapping.Known(changes.Planned))
	r.setID()
	return r.readBack(ctx)
}

func hasServerItems(fields mapping.Fields) bool {
	return anyField(fields, func(f *mapping.Field) bool { return len(f.ServerItems) > 0 })
}

// anyField reports whether a field at any depth passes a test.
func anyField(fields mapping.Fields, test func(*mapping.Field) bool) bool {
	return slices.ContainsFunc(fields, func(f *mapping.Field) bool { return test(f) || anyField(f.Fields, test) })
}
