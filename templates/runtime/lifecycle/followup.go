package lifecycle

import (
	"context"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// followUp sends, straight after a create, the fields that only an update can set and the declared
// items that the server was expected to add and did not.
func (r *Run) followUp(ctx context.Context, planned mapping.Object) error {
	res := r.Resource
	hasNamedCalls := slices.ContainsFunc(res.Calls, func(c *Call) bool { return !c.Main })
	if !hasNamedCalls && !hasServerItems(res.Mapping.Fields) && !anyField(res.Mapping.Fields, isAfterCreate) {
		return nil
	}
	changes, err := plan.Make(res.Mapping, r.Provider.Settings, r.Attrs, planned, r.Private)
	if err != nil {
		return err
	}
	for _, change := range changes.FieldChanges {
		change.Planned = change.New
		unread := change.Field.ReadPath() == "" && !mapping.IsEmpty(change.New)
		isSet := !change.Field.Unset(planned[change.Field.Name]) || change.Scope.Outer != nil
		notSentYet := hasRouteAfterCreate(change.Field) && isSet && (change.Pending || unread)
		leftOut := awaitsMainUpdate(change.Field, planned[change.Field.Name])
		notAddedByServer := change.Pending && hasServerItems(mapping.Fields{change.Field})
		change.Pending = notSentYet || leftOut || notAddedByServer
	}
	steps, err := r.steps(changes.FieldChanges)
	if err != nil || len(steps) == 0 {
		return err
	}
	r.Prior = r.Attrs
	if slices.ContainsFunc(steps, func(st *step) bool { return st.call.Main }) {
		// The main update sends every field, and takes them from the attributes.
		r.Attrs = mapping.Copy(changes.Planned)
		r.Attrs["id"] = r.Prior["id"]
		copyWriteOnly(res.Mapping.Fields, planned, r.Attrs)
	}
	if err := r.runSteps(ctx, steps, mapping.Object{}); err != nil {
		return err
	}
	r.Attrs = mapping.Copy(changes.Planned)
	r.setID()
	return r.readBack(ctx)
}

func hasServerItems(fields mapping.Fields) bool {
	return anyField(fields, func(f *mapping.Field) bool { return len(f.ServerItems) > 0 })
}

func isAfterCreate(f *mapping.Field) bool { return f.AfterCreate }

func hasRouteAfterCreate(f *mapping.Field) bool {
	return slices.ContainsFunc(f.Update, func(route mapping.Route) bool { return route.AfterCreate })
}

// awaitsMainUpdate reports whether a value, or one inside it, is set and was left out of the create.
func awaitsMainUpdate(f *mapping.Field, planned any) bool {
	if f.AfterCreate {
		return !f.Unset(planned)
	}
	return slices.ContainsFunc(mapping.Items(planned), func(item any) bool {
		return slices.ContainsFunc(f.Fields, func(child *mapping.Field) bool {
			return awaitsMainUpdate(child, mapping.AsObject(item)[child.Name])
		})
	})
}

// copyWriteOnly gives attributes the write-only values that a plan leaves out.
func copyWriteOnly(fields mapping.Fields, from, to mapping.Object) {
	for _, f := range fields {
		if f.WriteOnly && to != nil {
			to[f.Name] = from[f.Name]
		} else if f.Kind == mapping.Block {
			copyWriteOnly(f.Fields, mapping.First(from[f.Name]), mapping.First(to[f.Name]))
		}
	}
}
