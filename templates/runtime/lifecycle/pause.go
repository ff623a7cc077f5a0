package lifecycle

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// changeThatPauses returns a changed field whose call needs the resource stopped, or nil.
func (res *Resource) changeThatPauses(fieldChanges []*plan.FieldChange) *plan.FieldChange {
	for _, change := range fieldChanges {
		if change.Pending && slices.ContainsFunc(change.Field.Update, func(route mapping.Route) bool {
			return (route.Paused || res.call(route.Call).Paused) && change.Scope.Holds(route.If)
		}) {
			return change
		}
	}
	return nil
}

// checkPause refuses an update that would stop the resource without permission.
func (res *Resource) checkPause(change *Change) error {
	if res.Pause == nil || res.Pause.AllowedBy == "" || change.Prior == nil || len(change.Replace) > 0 {
		return nil
	}
	planned := res.Mapping.Scope(change.Settings, change.Planned)
	allowed := !mapping.IsEmpty(planned.Get(res.Pause.AllowedBy))
	running := res.Mapping.Scope(change.Settings, change.Prior).Holds(res.Pause.If)
	if allowed || !running || res.Pause.staysStopped(planned) {
		return nil
	}
	if change := res.changeThatPauses(change.FieldChanges); change != nil {
		return fmt.Errorf("changing %s means stopping the resource; set %s = true to allow that",
			change.Scope.Address(change.Field.Name), res.Pause.AllowedBy)
	}
	return nil
}

func (p *Pause) staysStopped(planned *mapping.Scope) bool {
	return p.StayStopped != nil && planned.Holds(*p.StayStopped)
}

// changes works out what an update must send. If that needs the resource stopped, it first reads
// whether the resource runs, since someone may have stopped or started it after the plan.
func (r *Run) changes(ctx context.Context) (*plan.Result, error) {
	res := r.Resource
	changes, err := plan.AtApply(res.Mapping, r.Provider.Settings, r.Prior, r.Attrs, r.Private)
	if err != nil || res.Pause == nil || res.ExcludeRead || res.changeThatPauses(changes.FieldChanges) == nil {
		return changes, err
	}
	now := &Run{Provider: r.Provider, Resource: res, Attrs: mapping.Copy(r.Prior), Private: &mapping.PrivateState{}}
	object, err := now.Fetch(ctx)
	if err == nil {
		err = now.flatten(ctx, object)
	}
	if err != nil {
		return nil, fmt.Errorf("reading whether it must be stopped: %w", err)
	}
	paths := res.Pause.If.Paths()
	if res.Pause.StayStopped != nil {
		paths = append(paths, res.Pause.StayStopped.Paths()...)
	}
	r.Prior = maps.Clone(r.Prior)
	for _, f := range res.Mapping.Fields {
		if v := now.Attrs[f.Name]; slices.Contains(paths, f.Name) && !f.Unset(v) {
			r.Prior[f.Name] = v
			if !f.Output && f.Unset(r.Config[f.Name]) && !f.Unset(r.Attrs[f.Name]) {
				r.Attrs[f.Name] = v // the plan only repeated state
			}
		}
	}
	return plan.AtApply(res.Mapping, r.Provider.Settings, r.Prior, r.Attrs, r.Private)
}
