package lifecycle

import (
	"cmp"
	"fmt"
	"maps"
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
	// Fields is the resource's table.
	Fields mapping.Fields

	private *mapping.PrivateState
	// kept has, by address, why a field is to be left as it is. An empty reason is not shown.
	kept map[string]string
}

// Keep leaves the field at an address as it is, with a warning that gives the reason. The plan is
// then made again, and the hooks run again.
func (c *Change) Keep(address, reason string) {
	if _, has := c.kept[address]; !has {
		c.kept[address] = reason
	}
}

// Edited reports whether a difference at an address is known to come from an edit. That is known only
// of an object that this provider has made, and only while the field has not drifted.
func (c *Change) Edited(address string) bool {
	_, drifted := c.private.Drifted[address]
	return c.Created() && !drifted
}

// Created reports whether this provider is known to have made the object.
func (c *Change) Created() bool { return c.private.Created }

// Imported reports whether the object has been imported, and not been through an apply since.
func (c *Change) Imported() bool { return c.private.Imported }

// Private returns what private state says of the object. A hook must not change it.
func (c *Change) Private() *mapping.PrivateState { return c.private }

// AssumeWritten takes a clear_on_removal field to have been in the configuration, so that its absence is
// a removal. The plan is then made again, and the hooks run again.
func (c *Change) AssumeWritten(address string) {
	if !c.private.Wrote(address) {
		private := *c.private
		private.Written = append(slices.Clip(private.Written), address)
		c.private = &private
	}
}

// adjustments counts what hooks have asked of the planner.
func (c *Change) adjustments() int { return len(c.kept) + len(c.private.Written) }

// Plan works out what applying a configuration would do. It sends no request.
func (res *Resource) Plan(settings *mapping.Settings, prior, config mapping.Object, private *mapping.PrivateState) (*Change, error) {
	change := &Change{
		Prior: prior, Config: config, Settings: settings, Fields: res.Mapping.Fields,
		private: cmp.Or(private, &mapping.PrivateState{}), kept: map[string]string{},
	}
	// A field that is to be kept, or taken as written, changes the plan. Both lists only grow, so this ends.
	for again := true; again; {
		before := change.adjustments()
		if err := res.planOnce(change); err != nil {
			return nil, err
		}
		change.keepDrift()
		again = change.adjustments() > before
	}
	change.warnOfKept()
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

// planOnce runs the planner and the hooks.
func (res *Resource) planOnce(c *Change) (err error) {
	kept := slices.Collect(maps.Keys(c.kept))
	if c.Result, err = plan.Make(res.Mapping, c.Settings, c.Prior, c.Config, c.private, kept...); err != nil {
		return err
	}
	if len(res.Hooks.Plan) > 0 && !c.Changed {
		c.Planned = mapping.Copy(c.Prior)
	}
	for _, hook := range res.Hooks.Plan {
		if err := hook(c); err != nil {
			return err
		}
	}
	return nil
}

// keepDrift leaves alone the drift that only a replacement could undo.
func (c *Change) keepDrift() {
	for _, path := range c.Replace {
		cause := plan.Address(c.Fields, path)
		for _, drift := range c.Drift {
			if !plan.Within(drift.Address, cause) && !plan.Within(cause, drift.Address) {
				continue
			}
			switch {
			case drift.Filled:
				c.Keep(drift.Address, "")
			default:
				c.Keep(drift.Address, "it has been changed outside Terraform, and no update can change it back")
			}
		}
	}
}

func (c *Change) warnOfKept() {
	for _, address := range slices.Sorted(maps.Keys(c.kept)) {
		if reason := c.kept[address]; reason != "" && len(c.Replace) == 0 {
			c.Warnings = append(c.Warnings, fmt.Sprintf("%s of %s differs from the configuration and is left as it is: %s. "+
				"Write its present value, or use -replace to get a new object.", address, mapping.Text(c.Prior["id"]), reason))
		}
	}
}

func (res *Resource) call(name string) *Call {
	return res.Calls[slices.IndexFunc(res.Calls, func(c *Call) bool { return c.Name == name })]
}
