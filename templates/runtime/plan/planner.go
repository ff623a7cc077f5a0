package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// planner holds one walk through a resource.
type planner struct {
	Result
	private *mapping.PrivateState
	// kept has the addresses of the fields that are to stay as they are.
	kept     []string
	creating bool
	// atApply is true if the walk is given a planned state, and not a configuration.
	atApply bool
	// changedAt has the address of every changed field.
	changedAt map[string]bool
	// afterWalk holds the rules that depend on what else has changed.
	afterWalk []func()
	errs      []error
}

// place says where a block is, and what is happening to it.
type place struct {
	// path is the block's place in the plan. It ends at a list whose items have no fixed index, and
	// pathEnded is then true.
	path      Path
	pathEnded bool
	// before is the block in prior state, and statePath its place there.
	before    *mapping.Scope
	statePath Path
	// api is the block's path in a response.
	api string
	// parent is the nearest list item around the block, as state has it, and parentAPI its path in a response.
	parent    mapping.Object
	parentAPI string
	// added marks a block that state lacks, and removed one that the configuration lacks.
	added, removed bool
	// inWholeItem is true in a list item that comes or goes. The list's call sends it whole, so the
	// calls of its own fields are not used.
	inWholeItem bool
	// neverReplaces is true where no change forces replacement.
	neverReplaces bool
}

// pathTo returns the plan's path to something in the block.
func (at place) pathTo(step any) Path {
	if at.pathEnded {
		return at.path
	}
	return at.path.to(step)
}

// outcome says whether a value has changed, and whether a request has yet to be found for that change.
type outcome struct{ changed, needsRequest bool }

var changedOnServer = outcome{changed: true, needsRequest: true}

func (o outcome) or(other outcome) outcome {
	return outcome{changed: o.changed || other.changed, needsRequest: o.needsRequest || other.needsRequest}
}

func (p *planner) run(root *mapping.Scope, prior, config mapping.Object) (*Result, error) {
	p.changedAt, p.Drifted = map[string]bool{}, mapping.Object{}
	root.Attrs = maps.Clone(config)
	if !p.atApply {
		p.fillParameters(root, prior)
	}
	result := p.block(root, place{before: root.Resource.Scope(root.Settings, prior), added: prior == nil})
	for _, rule := range p.afterWalk {
		rule()
	}
	p.Planned, p.Changed = root.Attrs, result.changed || p.creating
	if !p.Changed {
		p.Planned = prior
	}
	return &p.Result, errors.Join(p.errs...)
}

// block plans the scope's attributes in place. They start as the configuration.
func (p *planner) block(s *mapping.Scope, at place) outcome {
	var leftToServer, configured []*mapping.Field
	if !p.atApply && !at.removed {
		leftToServer, configured = p.fill(s, at)
	}
	for _, f := range s.Fields {
		p.noteDrift(s, f, at)
		p.keep(s, f, at)
	}
	var all outcome
	for _, f := range s.Fields {
		planned, result := p.field(s, f, at, slices.Contains(leftToServer, f))
		s.Attrs[f.Name] = planned
		p.carryDrift(s, f, at, result.changed)
		if slices.Contains(configured, f) {
			p.noteWritten(s, f, at, result.changed)
		}
		if result.changed {
			p.changedAt[s.Address(f.Name)] = true
		}
		all = all.or(result)
	}
	return all
}

// field returns the planned value of one attribute.
func (p *planner) field(s *mapping.Scope, f *mapping.Field, at place, leftToServer bool) (any, outcome) {
	old, want := at.before.Attrs[f.Name], s.Attrs[f.Name]
	change := p.addFieldChange(s, f, at)
	stillUnknown := p.atApply && mapping.IsUnknown(want)
	switch {
	case f.WriteOnly && p.atApply:
		return want, outcome{}
	case f.WriteOnly:
		return nil, outcome{}
	case leftToServer || stillUnknown || at.removed && f.IsReadOnly():
		p.unknownIfSourceChanges(s, f, at)
		return want, outcome{}
	case f.IsReadOnly():
		// Of all outputs, only the provider's share of the labels is planned, and can change by itself.
		labelsChanged := f.OwnKeys && !s.Same(&mapping.Field{Kind: mapping.Map}, old, want)
		return want, outcome{changed: labelsChanged}
	}

	holdsAlready := p.serverHoldsAlready(s, f, at)
	onlyInState := holdsAlready || p.adopts(s, f, old)
	// Leaving out a computed field replaces nothing, and neither does leaving out the block around it.
	leftOutWithBlock := at.removed && !at.inWholeItem && f.Computed
	at.neverReplaces = at.neverReplaces || onlyInState || leftOutWithBlock

	compare := p.leaf
	if f.Kind.Nested() {
		compare = p.nested
	}
	planned, result := compare(s, f, at, change)
	if onlyInState && result.needsRequest && !holdsAlready {
		p.warnOfAdoption(s, f, old)
	}
	// Labels are sent as part of the effective map beside them.
	if onlyInState || f.Labels != nil {
		result.needsRequest = false
	}
	return planned, p.findRequest(s, f, at, change, planned, result)
}

// findRequest gives a field's change to its call, or else replaces the object if no call can have it.
// What it returns is left to the blocks around the field.
func (p *planner) findRequest(s *mapping.Scope, f *mapping.Field, at place, change *FieldChange, planned any, result outcome) outcome {
	inNoBody := f.API == ""
	if f.Frozen && (result.needsRequest || result.changed && inNoBody) {
		p.replace(at, f)
	}
	if change != nil && result.needsRequest {
		change.Pending = true
		p.afterWalk = append(p.afterWalk, func() {
			if !p.routesReach(s, f, planned) {
				p.replace(at, f)
			}
		})
	}
	if change != nil || inNoBody {
		result.needsRequest = false
	}
	return result
}

// addFieldChange returns nil for a field that no call carries.
func (p *planner) addFieldChange(s *mapping.Scope, f *mapping.Field, at place) *FieldChange {
	if !f.HasCall() || at.inWholeItem {
		return nil
	}
	change := &FieldChange{
		Field: f, Scope: s,
		Old: at.before.Attrs[f.Name], New: s.Attrs[f.Name], Planned: s.Attrs[f.Name],
		StatePath: at.statePath.to(f.Name), Parent: at.parent, ParentAPI: at.parentAPI,
	}
	p.FieldChanges = append(p.FieldChanges, change)
	return change
}

func (p *planner) replace(at place, f *mapping.Field) {
	if !at.neverReplaces && !p.creating {
		p.Replace = append(p.Replace, at.pathTo(f.Name))
	}
}

// anyChanged may be asked only after the walk.
func (p *planner) anyChanged(s *mapping.Scope, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return p.changedAt[s.Holder(path).Address(path)] })
}

// unknownIfSourceChanges makes a value of the server's unknown if a field in its changes_with has changed.
func (p *planner) unknownIfSourceChanges(s *mapping.Scope, f *mapping.Field, at place) {
	if len(f.ChangesWith) == 0 || p.atApply || at.removed {
		return
	}
	p.afterWalk = append(p.afterWalk, func() {
		if p.anyChanged(s, f.ChangesWith) {
			s.Attrs[f.Name] = mapping.Unknown
		}
	})
}

// errorf refuses a configuration. A planned state has been through these checks already.
func (p *planner) errorf(format string, args ...any) {
	if !p.atApply {
		p.errs = append(p.errs, fmt.Errorf(format, args...))
	}
}
