package lifecycle

import (
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
)

// Change is a plan for one object. A plan hook may edit Planned, add to Replace and set Changed.
type Change struct {
	*plan.Result
	// Prior is nil for a create.
	Prior    mapping.Object
	Config   mapping.Object
	Settings *mapping.Settings
}

// Plan works out what applying a configuration would do. It sends no request.
func (res *Resource) Plan(settings *mapping.Settings, prior, config mapping.Object, memo *mapping.Memo) (*Change, error) {
	result, err := plan.Make(res.Mapping, settings, prior, config, memo)
	if err != nil {
		return nil, err
	}
	change := &Change{Result: result, Prior: prior, Config: config, Settings: settings}
	if len(res.Hooks.Plan) > 0 && !result.Changed {
		result.Planned = mapping.AsObject(mapping.Known(prior))
	}
	for _, hook := range res.Hooks.Plan {
		if err := hook(change); err != nil {
			return nil, err
		}
	}
	if change.Changed {
		if err := res.checkAddress(res.Mapping.Scope(settings, change.Planned), prior); err != nil {
			return nil, err
		}
	}
	if err := res.checkPause(change); err != nil {
		change.Warnings = append(change.Warnings, "The apply will fail: "+err.Error())
	}
	return change, nil
}

// checkPause refuses an update that would stop the resource without permission.
func (res *Resource) checkPause(change *Change) error {
	if res.Pause == nil || res.Pause.AllowedBy == "" || change.Prior == nil || len(change.Replace) > 0 {
		return nil
	}
	planned := res.Mapping.Scope(change.Settings, change.Planned)
	if !mapping.IsEmpty(planned.Get(res.Pause.AllowedBy)) || res.Pause.staysStopped(planned) ||
		!res.Mapping.Scope(change.Settings, change.Prior).Holds(res.Pause.If) {
		return nil
	}
	for _, slot := range change.Slots {
		if slot.Dirty && slices.ContainsFunc(slot.Field.Update, func(route mapping.Route) bool {
			return (route.Paused || res.call(route.Call).Paused) && slot.Scope.Holds(route.If)
		}) {
			return fmt.Errorf("changing %s means stopping the resource; set %s = true to allow that",
				slot.Scope.Address(slot.Field.Name), res.Pause.AllowedBy)
		}
	}
	return nil
}

func (p *Pause) staysStopped(planned *mapping.Scope) bool {
	return p.StayStopped != nil && planned.Holds(*p.StayStopped)
}

func (res *Resource) call(name string) *Call {
	return res.Calls[slices.IndexFunc(res.Calls, func(c *Call) bool { return c.Name == name })]
}
