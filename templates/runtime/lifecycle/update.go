package lifecycle

import (
	"context"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Update sends the calls that the planned changes need, and checks that they have had their effect.
// If it fails, the attributes end as the server has them, so that what was not done stays pending.
func (r *Run) Update(ctx context.Context) error {
	res := r.Resource
	changes, err := r.changes(ctx)
	if err != nil {
		r.Attrs = r.Prior
		return err
	}
	r.Attrs = mapping.Copy(r.Attrs)
	r.Attrs["id"] = r.Prior["id"] // it changes only once a rename has succeeded
	for _, f := range res.readAddressFields() {
		if r.Attrs[f.Name] == nil && (f.Output || f.Computed) {
			r.Attrs[f.Name] = r.Prior[f.Name] // it is unknown in the plan, and requests need it
		}
	}
	r.Scope().FillParameters()
	from, to := r.renamed()
	if len(to) > 0 {
		release, err := r.claimName(ctx)
		if err == nil {
			defer release()
			err = r.checkNameFree(ctx, from, to)
		}
		if err != nil {
			r.Attrs = r.Prior
			return err
		}
	}

	planned, private := r.Attrs, *r.Private
	applied := mapping.Copy(r.Prior)
	r.oldAddress = maps.Clone(from)
	err = r.locked(ctx, func(ctx context.Context) error { return r.sendUpdate(ctx, changes.FieldChanges, applied) })
	r.oldAddress = nil
	if err == nil {
		r.Private.Commit()
		r.Private.Drifted = changes.Drifted
		r.setID()
		if err = r.confirmUpdate(ctx); err != nil {
			// Nothing shows that any request has had its effect, so the next plan sends them all again.
			applied = mapping.Copy(r.Prior)
		}
	}
	if err != nil {
		*r.Private = private
		maps.Copy(applied, from)
		return r.failUpdate(ctx, err, applied, planned, to)
	}
	if len(to) > 0 {
		r.warnIfLeftBehind(ctx, from, to)
	}
	return nil
}

// sendUpdate sends the requests, and records in applied the fields that they have changed.
func (r *Run) sendUpdate(ctx context.Context, fieldChanges []*plan.FieldChange, applied mapping.Object) error {
	res := r.Resource
	if res.Hooks.CustomUpdate != nil {
		return res.Hooks.CustomUpdate(ctx, r)
	}
	update := &plan.Result{Planned: r.Attrs, FieldChanges: fieldChanges}
	if err := res.checkPause(&Change{Result: update, Prior: r.Prior, Settings: r.Provider.Settings}); err != nil {
		return err
	}
	steps, err := r.steps(fieldChanges)
	if err != nil || len(steps) == 0 && !r.changesOutsideCalls() {
		return err
	}
	if err := r.runSteps(ctx, steps, applied); err != nil {
		return err
	}
	return r.runHook(ctx, res.Hooks.PostUpdate)
}

// failUpdate sets the attributes from the server after a failure, or else to what is known to be applied.
// renaming has the new values of the address, if the update was to change it.
func (r *Run) failUpdate(ctx context.Context, failure error, applied, planned, renaming mapping.Object) error {
	res := r.Resource
	// What was written by either configuration may now be on the server.
	r.Private.Written, r.Private.Writing = append(r.Private.Written, r.Private.Writing...), nil
	if len(renaming) > 0 {
		r.Private.Renaming = renaming
	}
	r.Attrs = mapping.Copy(applied)
	addItems(r.Scope(), planned)
	if res.ExcludeRead || r.readAfterFailure(ctx) != nil || r.ID() == "" {
		r.Attrs = applied
		r.keepAnswered()
	}
	mayYetLand := !operationFailed(failure) && (rest.MayHaveLanded(failure) || res.isAsync())
	if len(renaming) > 0 && r.ID() == mapping.Text(r.Prior["id"]) && mayYetLand {
		r.Private.Renaming = renaming // the next refresh looks for the object at both addresses
	}
	return failure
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

// anyField reports whether a field at any depth passes a test.
func anyField(fields mapping.Fields, test func(*mapping.Field) bool) bool {
	return slices.ContainsFunc(fields, func(f *mapping.Field) bool { return test(f) || anyField(f.Fields, test) })
}
