// Package plan compares a configuration with state, on whole values.
//
// SDKv2 compares flattened keys one at a time, and so cannot tell an item that the server added
// from one that the user removed, null from zero, or a reordered list from a changed one.
package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Path leads to an attribute by names and list indexes.
type Path []any

func (p Path) to(step any) Path { return append(slices.Clip(p), step) }

// Result is a plan for one resource.
type Result struct {
	// Planned is the state to expect. Where nothing changes it holds the prior values.
	Planned mapping.Object
	Changed bool
	// Replace has the attributes whose change forces replacement.
	Replace []Path
	// Slots has every field that some call carries, changed or not, in table order.
	Slots []*Slot
	// Writing becomes the memo's Written once the plan is applied.
	Writing []string
	// Drift has the fields that differ from the configuration although they have not been edited.
	Drift []Drift
	// Drifted becomes the memo's Drifted once the plan is applied.
	Drifted  mapping.Object
	Warnings []string
}

// Slot is a field that a call carries, at one place in the resource.
type Slot struct {
	Field *mapping.Field
	// Scope holds the planned attributes of the field's block.
	Scope *mapping.Scope
	// Old is what the server has, and New is what it should have.
	Old, New any
	// Planned is the value that was given: for Recall, New without what is the server's.
	Planned any
	// Dirty is true if a request must carry the change.
	Dirty bool
	// StatePath is the field's place in prior state.
	StatePath Path
	// Parent is the prior value of the list item that holds the field, and ParentAPI its path in a
	// response. Both are empty outside lists.
	Parent    mapping.Object
	ParentAPI string
}

// Make plans a create (prior is nil) or a change. The fields at the kept addresses stay as they are.
func Make(r *mapping.Resource, settings *mapping.Settings, prior, config mapping.Object, memo *mapping.Memo, kept ...string) (*Result, error) {
	if prior == nil {
		memo = &mapping.Memo{}
	}
	result, err := (&planner{memo: memo, kept: kept, creating: prior == nil}).run(r.Scope(settings, nil), prior, config)
	if err == nil && prior != nil && len(result.Replace) == 0 && mapping.HasUnknown(config) {
		// An error in the other outcome is for the plan at apply to report.
		other, _ := (&planner{memo: memo, kept: kept}).run(r.Scope(settings, nil), prior, asBefore(r.Scope(settings, prior), config))
		result.Planned = hedge(r.Fields, result.Planned, other.Planned)
	}
	return result, err
}

// Recall works out again, at apply, which changes a plan made by Make holds.
func Recall(r *mapping.Resource, settings *mapping.Settings, prior, planned mapping.Object, memo *mapping.Memo) (*Result, error) {
	return (&planner{memo: memo, recalling: true}).run(r.Scope(settings, nil), prior, planned)
}

type planner struct {
	Result
	memo      *mapping.Memo
	kept      []string
	creating  bool
	recalling bool
	// changedAt has the address of every changed field.
	changedAt map[string]bool
	// later holds the rules that depend on what else has changed.
	later []func()
	errs  []error
}

// place says where a block is, and what is happening to it.
type place struct {
	path Path
	// sealed stops path at a list whose indexes may differ between state and plan.
	sealed bool
	// before is the block in prior state.
	before    *mapping.Scope
	statePath Path
	api       string
	parent    mapping.Object
	parentAPI string
	// fresh marks a block that state lacks, and removed one that the configuration lacks.
	fresh, removed bool
	// carried marks an item that comes or goes whole, so the calls of its own fields are not used.
	carried bool
	// harmless marks changes that cannot force replacement.
	harmless bool
}

func (at place) step(step any) Path {
	if at.sealed {
		return at.path
	}
	return at.path.to(step)
}

// outcome says whether a value changed, and whether that still needs a request to carry it.
type outcome struct{ changed, dirty bool }

func (o outcome) or(other outcome) outcome {
	return outcome{o.changed || other.changed, o.dirty || other.dirty}
}

func (p *planner) run(root *mapping.Scope, prior, config mapping.Object) (*Result, error) {
	p.changedAt, p.Drifted = map[string]bool{}, mapping.Object{}
	root.Attrs = maps.Clone(config)
	if !p.recalling {
		p.parameters(root, prior)
	}
	result := p.block(root, place{before: root.Resource.Scope(root.Settings, prior), fresh: prior == nil})
	for _, rule := range p.later {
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
	var silent, set []*mapping.Field
	if !p.recalling && !at.removed {
		silent, set = p.fill(s, at)
	}
	for _, f := range s.Fields {
		p.noteDrift(s, f, at)
		p.keep(s, f, at)
	}
	var all outcome
	for _, f := range s.Fields {
		v, result := p.field(s, f, at, slices.Contains(silent, f))
		s.Attrs[f.Name] = v
		p.carryDrift(s, f, at, result.changed)
		if slices.Contains(set, f) {
			p.noteWritten(s, f, at, result.changed)
		}
		if result.changed {
			p.changedAt[s.Address(f.Name)] = true
		}
		all = all.or(result)
	}
	return all
}

// field plans one attribute. A silent field is one whose value the server chooses.
func (p *planner) field(s *mapping.Scope, f *mapping.Field, at place, silent bool) (any, outcome) {
	old, want := at.before.Attrs[f.Name], s.Attrs[f.Name]
	slot := p.slot(s, f, at)
	switch {
	case f.WriteOnly && p.recalling:
		return want, outcome{}
	case f.WriteOnly:
		return nil, outcome{}
	case silent, p.recalling && mapping.IsUnknown(want), at.removed && f.Output && !f.Echo:
		p.recompute(s, f, at)
		return want, outcome{}
	case f.Output && !f.Echo:
		return want, outcome{changed: f.OwnKeys && !s.Same(&mapping.Field{Kind: mapping.Map}, old, want)}
	}

	matchesLive := p.matchesLive(s, f, at)
	adopting := matchesLive || p.adopts(s, f, old)
	// Leaving out a computed field replaces nothing, and neither does leaving out the block around it.
	leftToServer := at.removed && !at.carried && f.Computed
	at.harmless = at.harmless || adopting || leftToServer
	var v any
	var result outcome
	if f.Kind.Nested() {
		v, result = p.nested(s, f, at, slot)
	} else {
		v, result = p.leaf(s, f, at, slot)
	}
	if adopting && result.dirty && !matchesLive {
		p.warnOfAdoption(s, f, old)
	}
	if adopting || f.Labels != nil {
		result.dirty = false
	}
	if f.Frozen && (result.dirty || result.changed && f.API == "") {
		p.replace(at, f)
	}
	if slot != nil {
		slot.Dirty, result.dirty = result.dirty, false
		if slot.Dirty {
			p.later = append(p.later, func() {
				if !p.routed(s, f, v) {
					p.replace(at, f)
				}
			})
		}
	}
	if f.API == "" {
		result.dirty = false
	}
	return v, result
}

// adopts reports whether state should take the configured value without any request: after an
// import, the API cannot say what these fields were created with.
func (p *planner) adopts(s *mapping.Scope, f *mapping.Field, old any) bool {
	unread := f.ReadPath() == "" && f.EntryOf == nil || s.Fields.HasTwin(f)
	guessed := f.GuessedOnImport
	unreadable := unread && (f.ForceNew || f.Frozen) && (f.Unset(old) || guessed)
	// A number that the server owns may have grown since the configuration was written. Asking for
	// more than there is can only be meant.
	have, _ := old.(int64)
	want, _ := s.Attrs[f.Name].(int64)
	return p.memo.Imported && (unreadable || f.CreateOnly || s.IsServerOwned(f) && want <= have)
}

// matchesLive reports whether a create-only field has been edited to what the object holds anyway,
// such as the image that a family stood for.
func (p *planner) matchesLive(s *mapping.Scope, f *mapping.Field, at place) bool {
	want := s.Attrs[f.Name]
	if !f.CreateOnly || f.Unset(want) || at.fresh {
		return false
	}
	live := p.memo.LiveValue(at.before, f)
	return live != nil && s.Same(f, live, want)
}

func (p *planner) warnOfAdoption(s *mapping.Scope, f *mapping.Field, old any) {
	finding := " differs from the imported object."
	if f.Unset(old) {
		finding = " cannot be read from the imported object, which may not have it."
	}
	p.Warnings = append(p.Warnings, s.Address(f.Name)+finding+" State takes the configured value, and the object stays as it is.")
}

func (p *planner) slot(s *mapping.Scope, f *mapping.Field, at place) *Slot {
	if f.Call == "" && len(f.Update) == 0 || at.carried {
		return nil
	}
	slot := &Slot{
		Field: f, Scope: s, Old: at.before.Attrs[f.Name], New: s.Attrs[f.Name], Planned: s.Attrs[f.Name],
		StatePath: at.statePath.to(f.Name), Parent: at.parent, ParentAPI: at.parentAPI,
	}
	p.Slots = append(p.Slots, slot)
	return slot
}

func (p *planner) replace(at place, f *mapping.Field) {
	if !at.harmless && !p.creating {
		p.Replace = append(p.Replace, at.step(f.Name))
	}
}

func (p *planner) anyChanged(s *mapping.Scope, paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return p.changedAt[s.Holder(path).Address(path)] })
}

// recompute makes a computed field unknown if a field that it follows has changed.
func (p *planner) recompute(s *mapping.Scope, f *mapping.Field, at place) {
	if len(f.ChangesWith) == 0 || p.recalling || at.removed {
		return
	}
	p.later = append(p.later, func() {
		if p.anyChanged(s, f.ChangesWith) {
			s.Attrs[f.Name] = mapping.Unknown
		}
	})
}

func (p *planner) errorf(format string, args ...any) {
	if !p.recalling {
		p.errs = append(p.errs, fmt.Errorf(format, args...))
	}
}
